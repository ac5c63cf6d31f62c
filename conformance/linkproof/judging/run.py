"""One check: select cases, ask the target, judge. The command and the pytest plugin both go through here."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence

from linkproof.judging.asking import Asker, Progress
from linkproof.judging.judge import Verdict, best_link_profile, judge
from linkproof.judging.result import Result
from linkproof.judging.selection import Filter
from linkproof.model.case import Case, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS, PROFILES
from linkproof.model.text import count
from linkproof.settings import Settings
from linkproof.suite import Suite
from linkproof.targets.base import Target


class Run:
    def __init__(
        self,
        suite: Suite,
        target: Target,
        settings: Settings,
        pattern: str = "",
        pinned_profiles: Mapping[str, str] | None = None,
    ) -> None:
        self.suite = suite
        self.settings = settings
        self.abilities = target.abilities
        self.lacks = self.abilities.without | set(settings.without)
        self.asker = Asker(target, settings.profiles)
        self.filter = Filter(settings.op, settings.level, pattern, pattern in suite.cases)
        self._fixed_profiles = {"words": PROFILES["words"][0], **(pinned_profiles or {}), **settings.profiles}
        self._replies: dict[str, Reply] = {}
        self.ops = self.abilities.pick(settings.op)

    def cases_under(self, profiles: Mapping[str, str]) -> list[tuple[Case, str]]:
        """The selected cases, each with the profile that judges it."""
        return [
            (case, profile)
            for case in self.suite.cases.values()
            if case.op in self.ops
            and (profile := profiles.get(OPERATIONS[case.op].family, "")) in case.answers
            and self.filter.admits(case, profile)
        ]

    def skip_reason(self, case: Case) -> str:
        if case.rule in self.settings.ignore_rule:
            return f"the rule {case.rule} is ignored"
        lacking = case.needs & self.lacks
        return f"needs {', '.join(sorted(lacking))}" if lacking else ""

    def choose_profiles(self, progress: Progress | None = None) -> dict[str, str]:
        """Those that the user chose or the baseline pins; else `html`, and the link profile that fits best."""
        if "links" in self._fixed_profiles:
            return self._fixed_profiles
        candidates = {profile: self.cases_under({"links": profile}) for profile in PROFILES["links"]}
        # A tie goes to the profile that has more of the cases, so that as few as possible are left out.
        on_a_tie = max(candidates, key=lambda profile: len(candidates[profile]))
        telling = [case for case, _ in candidates["uts58"] if "prose" in case.answers and case.link_profiles_differ]
        return {**self._fixed_profiles, "links": best_link_profile(self._ask(telling, progress), on_a_tie)}

    def verdict(self, case: Case, profile: str) -> Verdict:
        if reason := self.skip_reason(case):
            return Verdict(case, profile, "skipped", note=reason)
        if case.id not in self._replies:
            self._replies[case.id] = self.asker.ask(case)
        return judge(case, self._replies[case.id], profile)

    def select(self, profiles: Mapping[str, str]) -> list[tuple[Case, str]]:
        """Like cases_under, but a run that would judge nothing cannot be made."""
        selected = self.cases_under(profiles)
        if not selected:
            raise CannotRun(
                f"no case is selected: check -k, --op, --level and --profile. The target does "
                f"{', '.join(self.abilities.ops)}, and the profiles are {' and '.join(sorted(profiles.values()))}."
            )
        reasons = {self.skip_reason(case) for case, _ in selected}
        if all(reasons):
            raise _all_skipped(reasons)
        return selected

    def result(self, progress: Progress | None = None) -> Result:
        profiles = self.choose_profiles(progress)
        selected = self.select(profiles)
        self._ask([case for case, _ in selected], progress)
        verdicts = [self.verdict(case, profile) for case, profile in selected]
        if all(verdict.outcome == "skipped" for verdict in verdicts):
            raise _all_skipped({verdict.note for verdict in verdicts})
        used = {OPERATIONS[case.op].family: profile for case, profile in selected}
        suite = f"{', '.join(self.suite.names)} {self.suite.version}"
        return Result(
            self.abilities.name, suite, used, verdicts, notes=self._notes(used, profiles), rerun=self._rerun(used)
        )

    def _ask(self, cases: list[Case], progress: Progress | None) -> list[tuple[Case, Reply]]:
        """Ask the cases that are not skipped, each only once a run."""
        cases = [case for case in cases if not self.skip_reason(case)]
        new = [case for case in cases if case.id not in self._replies]
        replies = self.asker.ask_all(new, self.settings.jobs, progress)
        self._replies.update(zip((case.id for case in new), replies, strict=True))
        return [(case, self._replies[case.id]) for case in cases]

    def _notes(self, used: Mapping[str, str], profiles: Mapping[str, str]) -> list[str]:
        notes = [self.asker.gave_up] if self.asker.gave_up else []
        if "links" in used and "links" not in self._fixed_profiles:
            notes.append(f"Links are judged by {used['links']}, the profile that fits the answers best (--profile).")
        other_ops = [case.op for case in self.suite.cases.values() if case.op not in self.abilities.ops]
        if other_ops and not self.settings.op:
            names = ", ".join(dict.fromkeys(other_ops))
            notes.append(f"Left out: {count(len(other_ops), 'case')} for what the target does not do ({names}).")
        other_profiles = Counter(
            next(iter(case.answers))
            for case in self.suite.cases.values()
            if case.op in self.ops
            and profiles[OPERATIONS[case.op].family] not in case.answers
            and self.filter.admits(case, next(iter(case.answers)))
        )
        return notes + [
            f"Left out: {count(number, 'case')} with an answer only for --profile {profile}."
            for profile, number in other_profiles.items()
        ]

    def _rerun(self, used: Mapping[str, str]) -> str:
        settings = self.settings
        words = ["linkproof", "check", *filter(None, [settings.target])]
        flags: dict[str, Sequence[str | None]] = {
            "--cmd": [settings.cmd],
            "--adapter": [settings.adapter],
            "--python": [settings.python],
            "--suite": settings.suite,
            "--op": settings.op,
            "--profile": list(dict.fromkeys([*settings.profile, used.get("links")])),
        }
        for flag, values in flags.items():
            words += [word for value in values if value for word in (flag, value)]
        return shlex.join(words)


def _all_skipped(reasons: set[str]) -> CannotRun:
    return CannotRun(f"every selected case is skipped, so nothing was checked: {'; '.join(sorted(reasons))}")
