"""Write the report of `growth`, for a terminal and as JSON."""

import math
from collections.abc import Iterable, Mapping, Sequence

from linkproof.growth.families import Family
from linkproof.growth.search import Search, TimedFamily
from linkproof.model.text import count, spell, to_json
from linkproof.reports.terminal import say, say_facts
from linkproof.status import Account, Gap
from linkproof.targets.pool import TargetPool

_INDENT = " " * 12
_MOST_PRINTED = 12
_FEWEST_TRIED = 25  # The first so many families hold each shape of slow code, so --seconds cannot rule them out.
_CHANGES = {
    "new": "NEW: the baseline does not accept it",
    "worse": "WORSE: it is clearly worse than what the baseline accepts",
    "known": "known",
    "fixed": "no longer slow; --update-baseline takes it out of the baseline",
}


class GrowthReport:
    """The slow families, the worst first. Linear ones are listed only if they were fixed, or if all were timed well."""

    def __init__(
        self,
        pool: TargetPool,
        chosen: Mapping[str, Iterable[Family]],
        searches: Sequence[Search],
        baseline: str | None,
        is_updated: bool,
    ) -> None:
        self.target, self.baseline, self.is_updated = pool.target.abilities, baseline, is_updated
        self.tried = sum(len(search.tried) for search in searches)
        groups = [one for search in searches for one in search.groups()]
        shown = [one for one in groups if one.is_slow or one.change or len(groups) == self.tried]
        self.shown = sorted(shown, key=lambda one: one.severity, reverse=True)
        self.slow = [one for one in shown if one.is_slow]
        self.failing = [one for one in shown if one.fails and not is_updated]

        tried = {search.watch.operation.name: search.tried for search in searches}
        left = [
            place
            for op, families in chosen.items()
            for place, family in enumerate(families)
            if family not in tried.get(op, ())
        ]
        # A run that has failed stops early on purpose.
        missed = 0 if self.failing else sum(bool(pool.gave_up) or place < _FEWEST_TRIED for place in left)
        slow, failed = (sum(1 + len(one.alike) for one in some) for some in (self.slow, self.failing))
        blind = [] if self.slow else list(filter(pool.finds_nothing, tried))
        self.account = Account(
            "family",
            passed=self.tried - slow,
            failed=failed,
            known=slow - failed,
            ruled_out=len(left) - missed,
            gaps=[Gap(missed, "family", pool.gave_up or "the time ran out; raise --seconds")],
            vacuous=f"the target found nothing in any input of {blind[0]}, so its work was not timed" if blind else "",
        )

    def print(self) -> None:
        say_facts([("target", spell(self.target.described))])
        say()
        # Named families are all printed: then each stands for itself.
        most = self.tried if len(self.shown) == self.tried else _MOST_PRINTED
        for timed in self.shown[:most]:
            self._print_family(timed)
        if more := len(self.shown[most:]):
            say((f"{more:,} more; --json FILE lists them all", "dim"))
        if self.failing and self.baseline:
            say("--update-baseline accepts these.")
        elif self.failing:
            say("To fail only on new ones, add --baseline FILE --update-baseline.")
        if self.shown:
            say()

    def _print_family(self, timed: TimedFamily) -> None:
        style = "bold red" if timed in self.failing else "yellow" if timed.is_slow else "green"
        say((f"{timed.growth.kind:<12}", style), f"{timed.op}: {timed.family.name}  ", (_evidence(timed), "dim"))
        if timed.cost and timed.is_slow:
            say(f"{_INDENT}{timed.cost} on a 10 KB message")
        if timed.alike:
            how = "fail alike" if timed.growth.kind == "error" else "repeat the same and look slow"
            say((f"{_INDENT}{len(timed.alike):,} more that {how}, such as {timed.alike[0].name}", "dim"))
        if timed.change and not self.is_updated:
            say((_INDENT + _CHANGES[timed.change], style))

    @property
    def summary(self) -> str:
        tried = f"{count(self.tried, 'family')} tried"
        if self.tried < self.account.total:
            tried = f"{self.tried:,} of {count(self.account.total, 'family')} tried"
        slow = f"{len(self.slow):,} slow or failing"
        if self.is_updated:
            return f"{self.baseline} now accepts {slow}; {tried}"
        if self.slow and self.baseline:
            return f"{len(self.failing):,} new or worse, of {slow}; {tried}"
        return f"{slow}; {tried}" if self.slow else f"none found to grow faster than linearly; {tried}"

    def to_json(self) -> str:
        summary = {
            "families": self.account.total,
            "tried": self.tried,
            "slow": len(self.slow),
            "not_judged": self.account.not_judged,
        }
        report = {"version": 1, "ok": self.account.is_ok, "target": self.target.name, "summary": summary}
        return to_json({**report, "findings": [_as_json(timed) for timed in self.shown]}, indent=1) + "\n"


def _length(timed: TimedFamily) -> int:
    return len(timed.family.text(timed.growth.repeats))


def _evidence(timed: TimedFamily) -> str:
    growth, size = timed.growth, f"{_length(timed):,} characters"
    if growth.kind == "error":
        return f"at {size}: {spell(growth.error, limit=200)}"
    if growth.kind == "hangs":
        return f"no answer within {growth.seconds:g} s at {size}"
    evidence = f"{growth.seconds:.2f} s at {size}"
    if growth.kind == "exponential":
        return f"{evidence}, time ~ c^n"
    if growth.exponent is None:
        return evidence
    name = " (quadratic)" if round(growth.exponent) == 2 else ""
    return f"{evidence}, time ~ n^{growth.exponent:.1f}{name}"


def _as_json(timed: TimedFamily) -> dict[str, object]:
    growth, cost = timed.growth, timed.cost
    return {
        "op": timed.op,
        "name": timed.family.name,
        "family": timed.family._asdict(),
        "verdict": growth.kind,
        "change": timed.change,
        "length": _length(timed),
        "seconds": round(growth.seconds, 4),
        "exponent": None if growth.exponent is None else round(growth.exponent, 2),
        "seconds_at_10kb": round(cost.seconds, 4) if cost and cost.seconds < math.inf else None,
        "error": growth.error or None,
        "alike": [family.name for family in timed.alike],
    }
