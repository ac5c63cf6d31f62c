"""Write the report of `growth`, for a terminal and as JSON."""

import math
from collections.abc import Sequence

from linkproof.growth.search import GrowthFinding, Search
from linkproof.model.text import count, spell, to_json
from linkproof.reports.terminal import say, say_facts

_INDENT = " " * 12
_CHANGES = {
    "new": "NEW: it was not slow in the baseline",
    "worse": "WORSE: it is clearly worse than in the baseline",
    "known": "known",
    "unseen": "the baseline does not list it, and does not show that it was any faster",
    "fixed": "no longer slow; --update-baseline takes it out of the baseline",
}


class GrowthReport:
    """A report lists the slow families, the worst first. It lists linear ones only if they were asked for or fixed."""

    def __init__(self, target: str, searches: Sequence[Search], baseline: str | None, is_updated: bool) -> None:
        self.target, self.baseline, self.is_updated = target, baseline, is_updated
        shown = [
            finding
            for search in searches
            for finding in search.findings.values()
            if finding.is_slow or finding.change or not search.screen.times
        ]
        self.findings = sorted(shown, key=lambda one: (not one.is_red, not one.is_slow, -_seconds(one)))
        self.slow = [finding for finding in shown if finding.is_slow]
        self.red = [finding for finding in shown if finding.is_red]
        self.ok = is_updated or not self.red
        self.families = sum(len({*search.screen.families, *search.findings}) for search in searches)
        self.tried = sum(len({*search.screen.times, *search.screen.errors, *search.findings}) for search in searches)
        self.suspects_left = sum(search.suspects_left for search in searches)

    def print(self) -> None:
        say_facts([("target", spell(self.target)), ("families", self._coverage())])
        say()
        for finding in self.findings:
            self._print_finding(finding)
        if self.findings:
            say()
        say((self._summary(), "bold green" if self.ok else "bold red"))

    def _coverage(self) -> str:
        coverage = f"{self.tried:,} tried"
        if self.tried < self.families:
            coverage += f", of {self.families:,}"
        if self.suspects_left:
            coverage += f"; {count(self.suspects_left, 'more suspect')} left untimed"
        if self.tried < self.families or self.suspects_left:
            coverage += " (--seconds gives it more time)"
        return coverage

    def _print_finding(self, finding: GrowthFinding) -> None:
        style = "bold red" if finding.is_red else "yellow" if finding.is_slow else "green"
        name = f"{finding.op}: {finding.family.name}  "
        say((f"{finding.growth.verdict:<12}", style), name, (_evidence(finding), "dim"))
        if finding.cost and finding.is_slow:
            say(f"{_INDENT}{finding.cost} on a 10 KB message")
        if finding.alike:
            examples = ", ".join(family.name for family in finding.alike[:2])
            say((f"{_INDENT}{len(finding.alike):,} more with what seems the same cause, such as {examples}", "dim"))
        if finding.change and not self.is_updated:
            say((_INDENT + _CHANGES[finding.change], style))

    def _summary(self) -> str:
        slow = f"{len(self.slow):,} slow or failing {'family' if len(self.slow) == 1 else 'families'}"
        if self.is_updated:
            return f"OK: {spell(self.baseline or '')} now accepts this run's {slow}"
        if self.red and self.baseline:
            return f"FAILED: {len(self.red):,} new or worse, of {slow}. --update-baseline accepts them."
        if self.red:
            return f"FAILED: {slow}. To fail only on new ones, add --baseline FILE --update-baseline."
        if self.slow:
            return f"OK: nothing is new or clearly worse, of {slow}"
        return "OK: no family was found to grow faster than linearly"

    def to_json(self) -> str:
        summary = {
            "families": self.families,
            "tried": self.tried,
            "slow": len(self.slow),
            "suspects_left": self.suspects_left,
        }
        findings = [_as_json(finding) for finding in self.findings]
        report = {"version": 1, "ok": self.ok, "target": self.target, "summary": summary, "findings": findings}
        return to_json(report, indent=1) + "\n"


def _seconds(finding: GrowthFinding) -> float:
    return finding.cost.seconds if finding.cost else 0


def _length(finding: GrowthFinding) -> int:
    return len(finding.family.text(finding.growth.repeats))


def _evidence(finding: GrowthFinding) -> str:
    growth, size = finding.growth, f"{_length(finding):,} characters"
    if growth.verdict == "error":
        return f"at {size}: {spell(growth.error, limit=200)}"
    if growth.verdict == "hangs":
        return f"no answer within {growth.seconds:g} s at {size}"
    evidence = f"{growth.seconds:.2f} s at {size}"
    if growth.verdict == "exponential":
        return f"{evidence}, time ~ c^n"
    if growth.exponent is None:
        return evidence
    name = " (quadratic)" if round(growth.exponent) == 2 else ""
    return f"{evidence}, time ~ n^{growth.exponent:.1f}{name}"


def _as_json(finding: GrowthFinding) -> dict[str, object]:
    growth, cost = finding.growth, finding.cost
    return {
        "op": finding.op,
        "name": finding.family.name,
        "family": finding.family._asdict(),
        "verdict": growth.verdict,
        "change": finding.change,
        "length": _length(finding),
        "seconds": round(growth.seconds, 4),
        "exponent": None if growth.exponent is None else round(growth.exponent, 2),
        "seconds_at_10kb": round(cost.seconds, 4) if cost and cost.seconds < math.inf else None,
        "error": growth.error or None,
        "alike": [family.name for family in finding.alike],
    }
