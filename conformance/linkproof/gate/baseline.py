"""The gate: how a run differs from its baseline, and the baseline that would record it. No I/O."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from linkproof.judging.judge import Change, Verdict
from linkproof.judging.result import Result
from linkproof.judging.selection import Filter
from linkproof.model.case import Fault
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count
from linkproof.suite import Suite

FORMAT_VERSION = 1
_MANY_CASES = 50

ADVICE: dict[Change, str] = {
    "new failure": "It passed when the baseline was written. Fix the regression.",
    "new case": "The baseline has not seen this case. Fix it, or record it with --update-baseline.",
    "changed answer": "Still wrong, but in another way. If you meant that, record it with --update-baseline.",
    "unexpected pass": "A known failure passes now. Lock the fix in with --update-baseline.",
}


class Known(Struct, frozen=True, forbid_unknown_fields=True):
    """A known failure: its wrong answer, or its error."""

    answer: str | None = None
    error: str | None = None
    reason: str = ""


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    suites: list[str]
    profiles: dict[str, str]  # By family.
    operations: dict[str, str]  # What each was judged on: spans or strings.
    features: list[str]  # Those that the judged cases need.
    known: dict[str, Known]
    judged: dict[str, str]  # The digest of every case that was judged, to tell what is new and what is lost.


EMPTY = Baseline(FORMAT_VERSION, [], {}, {}, [], {}, {})


class Gate(NamedTuple):
    baseline: Baseline
    suite: Suite
    # What the command line narrowed this one run to. Narrowing in the settings is permanent, so it is lost coverage.
    narrowed: Filter = Filter()
    suites_were_named: bool = False

    def check(self, result: Result) -> Result:
        verdicts = [self.check_verdict(verdict) for verdict in result.verdicts]
        judged = _judged(result)
        notes = list(result.notes)
        if new := [id for id, verdict in judged.items() if verdict.outcome == "passed" and self._is_new(verdict)]:
            notes.append(f"New since the baseline, and passing: {_some(new)}. --update-baseline pins them.")
        if outside := [id for id in self.baseline.known if not self._in_scope(id)]:
            notes.append(f"This run is filtered, so it did not judge {count(len(outside), 'known failure')}.")
        skipped = {verdict.case.id: verdict.note for verdict in result.verdicts if verdict.outcome == "skipped"}
        problems = self._coverage_problems(result.profiles, set(judged), skipped)
        problems += [
            f"Less coverage than the baseline pins: {op} was judged on spans, and now the target gives only strings. "
            "Restore that, or accept it with --update-baseline."
            for op, kind in result.judged_on.items()
            if kind == "strings" and self.baseline.operations.get(op) == "spans"
        ]
        return replace(result, verdicts=verdicts, problems=problems, notes=notes)

    def check_verdict(self, verdict: Verdict) -> Verdict:
        known = self.baseline.known.get(verdict.case.id)
        if verdict.outcome == "skipped" or verdict.was_not_run:
            return verdict
        if not verdict.is_wrong:
            return replace(verdict, change="unexpected pass", note=known.reason) if known else verdict
        if not known:
            return replace(verdict, change="new case" if self._is_new(verdict) else "new failure")
        if _entry(verdict, known.reason) == known:
            return replace(verdict, outcome="known", note=known.reason)
        change: Change = "new case" if self._is_new(verdict) else "changed answer"
        return replace(verdict, change=change, note=known.error or known.answer or "")

    def _coverage_problems(self, profiles: dict[str, str], judged: set[str], skipped: dict[str, str]) -> list[str]:
        """What the baseline pins, and a run that judged these IDs, and skipped those for these reasons, lacks."""
        baseline = self.baseline
        problems = [
            f"The baseline pins the profile {baseline.profiles[family]}, and this run is judged by {profile}. "
            "Leave out --profile, or switch with --update-baseline."
            for family, profile in profiles.items()
            if baseline.profiles.get(family, profile) != profile
        ]
        recorded = sorted(id for id in {*baseline.judged, *baseline.known} - judged if self._in_scope(id))
        if gone := [id for id in recorded if id not in self.suite.cases]:
            problems.append(
                f"The baseline names IDs that no longer exist in the suite: {_some(gone)}. "
                f"It was made with: {', '.join(baseline.suites)}. Check --suite, or drop them with --update-baseline."
            )
        lost = defaultdict(list)
        for id in recorded:
            if id in baseline.judged and (case := self.suite.cases.get(id)):
                lost[skipped.get(id, f"not selected by this run's {case.op} operation, level or profile")].append(id)
        return problems + [
            f"Less coverage than the baseline pins ({why}): {_some(ids)}. "
            "Restore it, or accept it with --update-baseline."
            for why, ids in lost.items()
        ]

    def updated(self, result: Result) -> Baseline:
        """Record the run. What it did not run stays, and so does the reason of every failure that stays."""
        old, judged = self.baseline, _judged(result)
        if any(verdict.was_not_run for verdict in judged.values()):
            raise CannotRun(f"the baseline is left as it was, since not every case was run. {result.notes[0]}")
        if len(judged) >= _MANY_CASES and all(verdict.outcome == "error" for verdict in judged.values()):
            first = next(iter(judged.values())).actual
            raise CannotRun(f"the baseline is left as it was, since every case is an error. The first: {first}")
        untouched = {id: digest for id, digest in old.judged.items() if not self._in_scope(id)}
        switched = {family for family, profile in result.profiles.items() if old.profiles.get(family) != profile}
        if switched & {OPERATIONS[id.partition("/")[0]].family for id in untouched}:
            raise CannotRun("a filtered run cannot switch the baseline's profile; leave out -k, --op and --level")

        known = {
            id: entry
            for id, entry in old.known.items()
            if id not in judged and (id in self.suite.cases or not self._in_scope(id))
        }
        missing_suites = sorted(set(old.suites) - set(self.suite.names))
        explained = [id for id, entry in old.known.items() if entry.reason and id not in known and id not in judged]
        if missing_suites and explained:
            raise CannotRun(
                f"the baseline is left as it was: this run lacks the suite {', '.join(missing_suites)}, and would "
                f"delete the reasons for {_some(explained)}. Add that --suite, or delete those entries yourself."
            )
        for id, verdict in judged.items():
            if verdict.is_wrong:
                known[id] = _entry(verdict, old.known.get(id, Known()).reason)
        digests = {**untouched, **{id: verdict.case.digest() for id, verdict in judged.items()}}
        ops = sorted({id.partition("/")[0] for id in digests})
        kinds = {**old.operations, **result.judged_on}
        features = {need for id in digests if (case := self.suite.cases.get(id)) for need in case.needs}
        return Baseline(
            version=FORMAT_VERSION,
            suites=old.suites if self._has_fewer_suites else self.suite.names,
            profiles=dict(sorted({**old.profiles, **result.profiles}.items())),
            operations={op: kinds.get(op, "strings") for op in ops},
            features=sorted(features.union(old.features if self._has_fewer_suites else ())),
            known=dict(sorted(known.items())),
            judged=dict(sorted(digests.items())),
        )

    @property
    def _has_fewer_suites(self) -> bool:
        return self.suites_were_named and set(self.suite.names) < set(self.baseline.suites)

    def _in_scope(self, id: str) -> bool:
        if case := self.suite.cases.get(id):
            return self.narrowed.admits(case, self.baseline.profiles.get(OPERATIONS[case.op].family, ""))
        return self.narrowed.admits_id(id) and not self._has_fewer_suites

    def _is_new(self, verdict: Verdict) -> bool:
        return self.baseline.judged.get(verdict.case.id) != verdict.case.digest()


def _judged(result: Result) -> dict[str, Verdict]:
    return {verdict.case.id: verdict for verdict in result.verdicts if verdict.outcome != "skipped"}


def _entry(verdict: Verdict, reason: str) -> Known:
    if isinstance(verdict.reply, Fault):
        return Known(error=verdict.actual, reason=reason)
    return Known(answer=verdict.actual, reason=reason)


def _some(ids: list[str], most: int = 5) -> str:
    return ", ".join(ids[:most]) + (f" and {len(ids) - most:,} more" if len(ids) > most else "")
