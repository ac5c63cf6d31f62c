"""Run one check. The command and the pytest plugin both go through it.

    run = Run(suite, target, settings)   # This selects the cases, or raises CannotRun if none would be judged.
    result = run.result()                # This asks the target each case, and judges the replies.
    result = run.diagnosed(result)       # This asks the target more, to learn why it fails.

A case that is *left out* gets no verdict: it is of an operation, profile or level that the run is not about. A case
that is *skipped* gets a verdict that says so: it needs a feature that the target lacks, or its rule is ignored.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import budget_for, prove
from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import Verdict, fits_uts58, judge
from linkproof.model.case import Case, Fault, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.flaws import MARKDOWN_RULES
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count
from linkproof.running.against import OtherTarget
from linkproof.running.near_misses import near_miss_verdicts
from linkproof.running.result import Result
from linkproof.settings import Settings
from linkproof.suite import Suite
from linkproof.suite.selection import Filter, as_patterns
from linkproof.suite.www import has_only_www
from linkproof.targets.base import Target
from linkproof.targets.pairs import why_the_same
from linkproof.targets.plain_text import is_about_reading
from linkproof.targets.pool import Progress, TargetPool


class Pins(NamedTuple):
    """Pins are the profiles and features that a baseline holds a run to."""

    profiles: Mapping[str, str] = {}
    features: Collection[str] = ()


NO_PINS = Pins()


class Run:
    """A run judges a target by the suite's answers or, if there is an `other` target, by the answers of that."""

    def __init__(
        self,
        suite: Suite,
        target: Target,
        settings: Settings,
        patterns: Sequence[str] = (),
        pins: Pins = NO_PINS,
        other: Target | None = None,
    ) -> None:
        self.suite = suite
        self.settings = settings
        self.target = target
        self.abilities = target.abilities
        # An option that the baseline pins was read before, whether or not the target declares it.
        still_read = self.abilities.undeclared.intersection(pins.features)
        declared = self.abilities.without - still_read
        self.profiles = settings.profiles_given(pins.profiles)
        self.other = OtherTarget(other, settings.other_profiles(self.profiles)) if other else None
        self.lacks = (self.other.lacks(declared) if self.other else declared) | set(settings.without)
        self._link_profile_was_chosen = "links" in {**pins.profiles, **settings.profiles}
        self.pool = TargetPool(target, self.profiles)
        self.filter = Filter(settings.op, settings.level, as_patterns(patterns, suite.cases))
        self.ops = self.abilities.pick(settings.op)
        self._compared_ops = self.other.ops_among(self.ops) if self.other else []
        self._verdicts: dict[str, Verdict] = {}
        self._left_out: Counter[str] = Counter()
        self.selected = self._select()
        self._unused = list(self._unused_suites())
        if self._unused and not pins.profiles:  # With a baseline, the gate knows whether those cases ever ran.
            raise CannotRun(self._unused[0])

    def _select(self) -> list[Case]:
        """Return the cases to judge, and count those that are left out. It raises if none would be judged."""
        selected = []
        for case in self.suite.cases.values():
            if not self.filter.admits_id(case.id, case.rule):
                continue
            profile = self.pool.profile_of(case)
            if case.op not in self.ops:
                self._left_out["of operations that the target does not do"] += 1
            elif self.other and case.op not in (*self._compared_ops, "autolink"):
                self._left_out["of operations that the other target does not do"] += 1
            elif profile not in case.answers:
                self._left_out[f"only for --profile {next(iter(case.answers))}"] += 1
            elif not self.filter.admits_level(level := case.level_under(profile)):
                self._left_out[f"at --level {level}"] += 1
            elif case.takes == "html" and self.target.takes != "html":
                self._left_out["only for --takes html"] += 1
            elif case.op == "autolink" and self.target.takes == "markdown" and case.rule not in (None, *MARKDOWN_RULES):
                self._left_out["of rules that cannot hold for Markdown"] += 1
            elif self._harness_splits(case) and not is_about_reading(case, profile):
                self._left_out["of splitting and positions, which are the harness's work with --returns text"] += 1
            else:
                selected.append(self.target.adapt_case(case))
        if not selected:
            raise CannotRun(
                f"no case is selected: check -k, --op, --level and --profile. The target does "
                f"{', '.join(self.abilities.ops)}, and the profiles are {' and '.join(self.profiles.values())}. "
                + " ".join(self._left_out_note())
            )
        for pattern in self.filter.patterns:
            if not any(pattern.picks(case.id, case.rule) for case in selected):
                raise CannotRun(" ".join([f"-k {pattern.text} selects no case.", *self._left_out_note()]))
        if all(map(self.skipped, selected)):
            raise _all_skipped({self.verdict(case).note for case in selected})
        return selected

    def _harness_splits(self, case: Case) -> bool:
        return self.target.gives_text(case) or bool(self.other and self.other.target.gives_text(case))

    def _unused_suites(self) -> Iterator[str]:
        for source, cases in self.suite.by_source.items():
            wanted = [case for case in cases if case.op in self.ops]
            if wanted and not any(self.pool.profile_of(case) in case.answers for case in wanted):
                used, other = self.pool.profile_of(wanted[0]), next(iter(wanted[0].answers))
                yield f"No case of {source} has an answer under {used}. Run it apart, with --profile {other}."

    def skipped(self, case: Case) -> Verdict | None:
        """Return the verdict of a case that the target or the user has ruled out, and None for any other."""
        profile = self.pool.profile_of(case)
        if case.rule in self.settings.ignore_rule:
            return Verdict(case, profile, "skipped", note=f"the rule {case.rule} is ignored", skip="ignored rule")
        if lacking := case.needs & self.lacks:
            return Verdict(case, profile, "skipped", note=f"needs {', '.join(sorted(lacking))}", skip="lacking feature")
        return None

    def verdict(self, case: Case) -> Verdict:
        """Return the verdict of one case. The target is asked only the first time."""
        if case.id not in self._verdicts:
            self._verdicts[case.id] = self.skipped(case) or self._judge(case, self.pool.ask(case))
        return self._verdicts[case.id]

    def _judge(self, case: Case, reply: Reply) -> Verdict:
        if self.other and case.op != "autolink":  # The safety rules are ours, whoever gives the answers.
            return self.other.judge(case, reply, self.pool.profile_of(case))
        return judge(case, reply, self.pool.profile_of(case), self.settings.ignore_rule)

    def result(self, progress: Progress | None = None) -> Result:
        new = [case for case in self.selected if case.id not in self._verdicts and not self.skipped(case)]
        if self.other:
            self.other.ask_ahead(new, self.settings.jobs, progress)
        judged = self.pool.read_all(new, self._judge, self.settings.jobs, progress)
        self._verdicts.update((verdict.case.id, verdict) for verdict in judged)
        verdicts = [self.verdict(case) for case in self.selected]
        if self.other:
            self._require_a_comparison(self.other, verdicts)
        if all(verdict.outcome == "skipped" for verdict in verdicts):
            raise _all_skipped({verdict.note for verdict in verdicts})
        unreadable = [verdict for verdict in verdicts if verdict.is_unreadable]
        if len(unreadable) > sum(verdict.outcome != "skipped" for verdict in verdicts):
            first = unreadable[0]
            raise CannotRun(
                f"{count(len(unreadable), 'answer')}, most of the run, cannot be judged: {first.note} ({first.case.id})"
            )
        areas = {OPERATIONS[op].area for op in {case.op for case in self.selected}}
        near_misses = [] if self.other else self.suite.near_misses  # They count only in the scores.
        return Result(
            self.abilities.name,
            f"{', '.join(self.suite.names)} {self.suite.version}",
            {area: profile for area, profile in self.profiles.items() if area in areas},
            verdicts,
            notes=[*self.settings.notes, *self.suite.notes, *self._notes(verdicts)],
            rerun=self.settings.command,
            patterns=[pattern.text for pattern in self.filter.patterns if pattern.text],
            file=self.abilities.file,
            lacks=self.lacks,
            stopped=self.pool.gave_up,
            near_misses=near_miss_verdicts(near_misses, verdicts, self.pool, self.settings.jobs),
            against=self.other.pool.name if self.other else "",
        )

    def _require_a_comparison(self, other: OtherTarget, verdicts: list[Verdict]) -> None:
        compared = [one for one in verdicts if one.case.op != "autolink" and one.outcome != "skipped"]
        unanswered = [verdict for verdict in verdicts if verdict.skip == "no other answer"]
        if len(unanswered) > len(compared):
            raise other.answers_too_little(unanswered)
        if compared and all(verdict.outcome == "passed" for verdict in compared):
            root = self.target.cwd
            specs = list(filter(None, [self.settings.target_spec(root), self.settings.other_spec(root)]))
            if why := why_the_same(specs, [self.pool, other.pool], self._compared_ops):
                raise CannotRun(why)

    def diagnosed(self, result: Result, progress: Progress | None = None, *, with_known: bool = True) -> Result:
        """Ask the target why it fails. It asks nothing if no failure is to be reported."""
        failures = [one for one in result.verdicts if one.is_wrong or (with_known and one.outcome == "known")]
        if not failures or result.stopped:
            return result
        pools = [self.pool, self.other.pool] if self.other else [self.pool]
        budget = min(budget_for(pool, len(result.judged)) for pool in pools)
        experiments = Experiments(lambda case, _: self.pool.ask(self._as_asked(case)), self._oracle, budget)
        return replace(result, diagnoses=prove(failures, experiments, progress))

    def _as_asked(self, case: Case) -> Case:
        return self.target.adapt_case(case) if self.other else case

    def _oracle(self, case: Case, profile: str) -> Reply:
        """Return the right answer to an input of a diagnosis, if the target claims to handle that input."""
        answer = self.other.oracle(case, profile) if self.other else reference_answer(case, profile)
        is_www_only = "non-www-host" in self.lacks and case.op == "links"
        if is_www_only and not isinstance(answer, Fault) and not has_only_www(case, answer):
            return Fault("bad answer", "it needs non-www-host")
        return answer

    def _notes(self, verdicts: list[Verdict]) -> list[str]:
        notes = [self.pool.gave_up, self.target.hint, *self._unused, *self._left_out_note()]
        if self.other and self.other.target.hint:
            notes.append(f"Of the other target: {self.other.target.hint}")
        undeclared = self.abilities.undeclared & self.lacks - set(self.settings.without)
        if unread := sorted(undeclared & {option for case in self.selected for option in case.options}):
            notes.append(f"If the target reads an option ({', '.join(unread)}), declare it under `options`.")
        erring = [set(verdict.case.options) for verdict in verdicts if verdict.outcome == "error"]
        if erring and (blamed := set.intersection(*erring)):
            notes.append(f"Only cases with the option {min(blamed)} err. To skip them: --without {min(blamed)}")
        if not (self._link_profile_was_chosen or self.other) and fits_uts58(verdicts):
            notes.append("The answers fit the standard alone better than prose. If that is the aim: --profile uts58")
        if self.target.takes == "text" and _never_escapes(verdicts):
            notes.append("The target lets the tags in every text through. If it expects HTML, add: --takes html")
        return list(filter(None, notes))

    def _left_out_note(self) -> list[str]:
        reasons = "; ".join(f"{count(number, 'case')} {why}" for why, number in self._left_out.items())
        return [f"Left out: {reasons}."] if reasons else []


def _never_escapes(verdicts: list[Verdict]) -> bool:
    """Return whether the target fails OUT-ESCAPE on each case that has a tag as a word of its text."""
    with_tags = [v for v in verdicts if v.case.op == "autolink" and isinstance(v.reply, str) and " <b>" in v.case.input]
    return bool(with_tags) and all(any(flaw.rule == "OUT-ESCAPE" for flaw in v.flaws) for v in with_tags)


def _all_skipped(reasons: set[str]) -> CannotRun:
    return CannotRun(f"every selected case is skipped, so nothing was checked: {'; '.join(sorted(reasons))}")
