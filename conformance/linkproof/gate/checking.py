"""Say how a run differs from its baseline. It reads and writes no file.

Each verdict is held against what the baseline says of its case:

    in the baseline      now                           the verdict is
    absent or changed    wrong                         a "new case"
    passed               wrong                         a "new failure", which is a regression
    a known failure      wrong, with a new defect      a "new failure" too (see judging/defects.py)
    a known failure      wrong, as before              "known", and the only one of these that leaves the run green
    a known failure      wrong, with the same defects  a "changed answer"
    a known failure      wrong, with fewer defects     "partly fixed"
    a known failure      right                         an "unexpected pass"

The run as a whole has a *problem* if it checks less than the baseline did: it judges fewer cases, or only strings where
there were spans. So a gate cannot turn green by testing less.
"""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.gate.baseline import STRICTER, WITH_URLS, Baseline, digest_of
from linkproof.judging.defects import WRONG, Defects, defects
from linkproof.judging.judge import Verdict
from linkproof.model.case import Case, Level
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count, some
from linkproof.peers import ALL
from linkproof.peers.about import ABOUT
from linkproof.running.result import Result, Trend
from linkproof.suite import Suite
from linkproof.suite.selection import Filter

_TRENDS: dict[str | None, Trend] = {
    "unexpected pass": "better",
    "partly fixed": "better",
    "new failure": "worse",
    "changed answer": "different",
}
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
        with_all = result.target.partition(" ")[0] + ALL
        if result.setup and with_all in ABOUT and self.baseline.edition < 3 and any(map(self.is_regression, verdicts)):
            notes.append(
                f"The baseline is from linkproof 0.3.0 or earlier, when this name meant what {with_all} means now. "
                f"It is now the library as installed. To test the same as before, name {with_all}."
            )
        return replace(result, verdicts=verdicts, problems=problems, notes=notes, trends=self._trends(verdicts))

    def check_verdict(self, verdict: Verdict) -> Verdict:
        """Return the verdict with what the baseline says of it."""
        known = self.baseline.known.get(verdict.case.id)
        if known and known.skipped is not None:
            if verdict.is_gap:
                return replace(verdict, skip="accepted")
            known = None
        is_judged = verdict.outcome != "skipped" or (verdict.has_no_piece and not self._is_new(verdict))
        if not is_judged or verdict.was_not_run:
            return verdict
        if not verdict.is_wrong:
            return replace(verdict, change="unexpected pass", note=known.reason) if known else verdict
        if known and known.holds(verdict):
            return replace(verdict, outcome="known", note=known.reason)

        before, now = self.earlier_defects(verdict), defects(verdict)
        stored = (known.error or known.answer or "") if known else ""
        if before is None or self._is_new(verdict):
            return replace(verdict, change="new case", note=stored)
        if known and now < before:
            return replace(verdict, change="partly fixed", note=stored)
        if known and now == before:
            if (line := known.changed_line(verdict)) and line is not known.line_of(verdict):
                verdict, stored = replace(line, lines=verdict.lines), ""  # Only the first line's answer is stored.
            return replace(verdict, change="changed answer", note=stored)
        if not known:
            return replace(verdict, change="new failure")
        number = min(now - before)[0]
        gained = sorted(name for at, name in now - before if at == number)
        note = "this line used to pass" if WRONG in gained else f"newly wrong: {some(gained)}"
        if not number:
            return replace(verdict, change="new failure", note=f"{stored}  ({note})")
        return replace(verdict.lines[number - 1], lines=verdict.lines, change="new failure", note=note)

    def earlier_defects(self, verdict: Verdict) -> Defects | None:
        """Return the defects that the baseline accepts in the verdict's case, or None if it does not tell."""
        known = self.baseline.known.get(verdict.case.id)
        return known.earlier_defects(verdict) if known and known.skipped is None else frozenset()

    def is_regression(self, verdict: Verdict) -> bool:
        """Return whether a checked verdict is worse than it was. An answer that can no longer be placed is."""
        return verdict.change == "new failure" or (verdict.skip == "not placed" and not self._is_new(verdict))

    def _trends(self, verdicts: list[Verdict]) -> dict[Trend, list[Verdict]]:
        trends: dict[Trend, list[Verdict]] = {"worse": [], "better": [], "different": []}
        for verdict in verdicts:
            if trend := _TRENDS.get(verdict.change):
                trends[trend].append(self._as_it_was(verdict) if trend == "better" else verdict)
        return trends

    def _as_it_was(self, verdict: Verdict) -> Verdict:
        """Return the failure that was fixed or, where the baseline does not show which that was, a pass."""
        known = self.baseline.known[verdict.case.id]
        earlier = None if known.line_of(verdict).is_wrong else known.judged_again(verdict)
        return earlier or replace(verdict, outcome="passed")

    def _is_new(self, verdict: Verdict) -> bool:
        """Return whether the baseline never judged this input by these answers, or judged it less strictly."""
        case, baseline = verdict.case, self.baseline
        if any(is_stricter(verdict) for edition, is_stricter in STRICTER.items() if edition > baseline.edition):
            return True
        pinned = self.pinned_profile(case)
        is_same = case.answers.get(pinned) == case.answers[verdict.profile]
        return not is_same or baseline.judged.get(case.id, "").removesuffix(WITH_URLS) != digest_of(verdict, pinned)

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
        failures = (id for id, entry in baseline.known.items() if entry.skipped is None)
        recorded = sorted(id for id in {*baseline.judged, *failures} - result.judged.keys() if self.in_scope(id))
        if gone := [id for id in recorded if id not in self.suite.cases]:
            problems.append(
                f"The baseline names IDs that no longer exist in the suite: {some(gone)}. "
                f"It was made with: {', '.join(baseline.suites)}. "
                "Check --suite or, if they were withdrawn, add --update-baseline."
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
