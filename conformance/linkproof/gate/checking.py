"""Say how a run differs from its baseline. It reads and writes no file.

Each verdict is held against what the baseline says of its case:

    in the baseline      now                   the verdict is
    passed               wrong                 a "new failure"
    absent or changed    wrong                 a "new case"
    a known failure      wrong, as before      "known", and the only one of these that leaves the run green
    a known failure      wrong in a new way    a "changed answer"
    a known failure      right                 an "unexpected pass"

The run as a whole has a *problem* if it checks less than the baseline did: it judges fewer cases, or only strings where
there were spans. So a gate cannot turn green by testing less.
"""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.gate.baseline import WITH_URLS, Baseline, Known
from linkproof.judging.judge import BaselineChange, Verdict
from linkproof.model.case import Case, Level
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count, some
from linkproof.running.result import Result
from linkproof.suite import Suite
from linkproof.suite.selection import Filter

_RESTORE = "Restore it, or accept it with --update-baseline."


class Gate(NamedTuple):
    baseline: Baseline
    suite: Suite
    # The command line narrowed this one run to these cases. Narrowing in the settings lasts, so it is lost coverage.
    narrowed: Filter = Filter(level="may")
    suites_were_named: bool = False

    def check(self, result: Result) -> Result:
        verdicts = [self.check_verdict(verdict) for verdict in result.verdicts]
        notes = list(result.notes)
        if new := [v.case.id for v in verdicts if v.outcome == "passed" and self._is_new(v)]:
            notes.append(f"New since the baseline, and passing: {some(new, 3)}. --update-baseline pins them.")
        if outside := [id for id in self.baseline.known if not self.in_scope(id)]:
            notes.append(f"This run is filtered, so it did not judge {count(len(outside), 'known failure')}.")
        problems = [*self._weaker_judging(result), *self._lost_cases(result)]
        return replace(result, verdicts=verdicts, problems=problems, notes=notes)

    def check_verdict(self, verdict: Verdict) -> Verdict:
        known = self.baseline.known.get(verdict.case.id)
        if verdict.outcome == "skipped" or verdict.was_not_run:
            return verdict
        if not verdict.is_wrong:
            return replace(verdict, change="unexpected pass", note=known.reason) if known else verdict
        if not known:
            return replace(verdict, change="new case" if self._is_new(verdict) else "new failure")
        if Known.of(verdict, known.reason) == known:
            return replace(verdict, outcome="known", note=known.reason)
        if not self._is_new(verdict) and (line := known.regressed_line(verdict)):
            note = f"line {line} of this case used to pass"
            return replace(verdict, change="new failure", note=note, regressed_line=line)
        change: BaselineChange = "new case" if self._is_new(verdict) else "changed answer"
        return replace(verdict, change=change, note=known.error or known.answer or "")

    def regressions(self, result: Result) -> list[str]:
        """Return the IDs of the cases that used to pass, and now fail or get an answer that cannot be judged."""
        return [
            verdict.case.id
            for verdict in result.verdicts
            if (verdict.is_wrong or verdict.is_unreadable) and not verdict.was_not_run
            if not self._is_new(verdict) and not self._was_as_wrong(verdict)
        ]

    def _was_as_wrong(self, verdict: Verdict) -> bool:
        """A known failure of a family still regresses if another of its lines goes wrong, or if it becomes an error."""
        known = self.baseline.known.get(verdict.case.id)
        if known is None or (known.lines and verdict.outcome == "error"):
            return False
        return not known.regressed_line(verdict)

    def _is_new(self, verdict: Verdict) -> bool:
        """Return whether the baseline never judged this input by these answers."""
        case, baseline = verdict.case, self.baseline
        if verdict.misleads and not baseline.level:  # Format 1 judged no url.
            return True
        pinned = self.pinned_profile(case)
        is_same = case.answers.get(pinned) == case.answers[verdict.profile]
        return not is_same or baseline.judged.get(case.id, "").removesuffix(WITH_URLS) != case.digest(pinned)

    def _weaker_judging(self, result: Result) -> list[str]:
        baseline = self.baseline
        problems = [
            f"The baseline pins the profile {baseline.profiles[area]}, and this run is judged by {profile}. "
            "Leave out --profile, or switch with --update-baseline."
            for area, profile in result.profiles.items()
            if baseline.profiles.get(area, profile) != profile
        ]
        if (baseline.against or "") != result.against:
            then, now = (name or "the suite" for name in (baseline.against, result.against))
            problems.append(
                f"The baseline pins the answers of {then}, and this run is judged by those of {now}. "
                "Go back, give this run its own --baseline, or switch with --update-baseline."
            )
        problems += [
            f"Less coverage than the baseline pins: {op} was judged on spans, and now the target gives only strings. "
            + _RESTORE
            for op, kind in result.judged_on.items()
            if kind == "strings" and baseline.operations.get(op) == "spans"
        ]
        passed = (one for one in result.verdicts if one.outcome == "passed" and one.reply and not one.gives_urls)
        if lost := [one.case.id for one in passed if baseline.judged.get(one.case.id, "").endswith(WITH_URLS)]:
            problems.append(f"Less coverage than the baseline pins: links lost their url in {some(lost)}. {_RESTORE}")
        return problems

    def _lost_cases(self, result: Result) -> list[str]:
        baseline, problems = self.baseline, []
        skipped = {verdict.case.id: verdict.note for verdict in result.verdicts if verdict.outcome == "skipped"}
        recorded = sorted(id for id in {*baseline.judged, *baseline.known} - result.judged.keys() if self.in_scope(id))
        if gone := [id for id in recorded if id not in self.suite.cases]:
            problems.append(
                f"The baseline names IDs that no longer exist in the suite: {some(gone)}. "
                f"It was made with: {', '.join(baseline.suites)}. Check --suite, or drop them with --update-baseline."
            )
        pinned_level = Filter(level=self.pinned_level)
        lost = defaultdict(list)
        for id in recorded:
            if id in baseline.judged and (case := self.suite.cases.get(id)):
                # The suite may have lowered the case's level, or found that it needs one more feature.
                lacking = case.needs & result.lacks
                suite_changed = lacking and lacking.isdisjoint(baseline.features)
                if pinned_level.admits(case, self.pinned_profile(case)) and not suite_changed:
                    why = skipped.get(id, f"not selected by this run's {case.op} operation, level or profile")
                    lost[why].append(id)
        return problems + [
            f"Less coverage than the baseline pins ({why}): {some(ids)}. {_RESTORE}" for why, ids in lost.items()
        ]

    @property
    def pinned_level(self) -> Level:
        if self.baseline.level:
            return self.baseline.level
        # Format 1 does not say. Most cases of a `should` run are no `must`; few of a `must` run were lowered since.
        cases = [case for id in self.baseline.judged if (case := self.suite.cases.get(id))]
        lower = sum(case.level_under(self.pinned_profile(case)) != "must" for case in cases)
        return "should" if lower * 5 > len(cases) else "must"

    def pinned_profile(self, case: Case) -> str:
        return self.baseline.profiles.get(OPERATIONS[case.op].area, "")

    @property
    def has_fewer_suites(self) -> bool:
        return self.suites_were_named and set(self.suite.names) < set(self.baseline.suites)

    def in_scope(self, id: str) -> bool:
        if case := self.suite.cases.get(id):
            return self.narrowed.admits(case, self.pinned_profile(case))
        return self.narrowed.admits_id(id) and not self.has_fewer_suites
