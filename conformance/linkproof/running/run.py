"""Run one check. The command and the pytest plugin both go through it.

run = Run(suite, target, settings)   # Selects the cases, or raises CannotRun if none would be judged.
result = run.result()                # Asks the target each case, and judges the replies.
result = run.diagnosed(result)       # Asks the target more, to learn why it fails.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import budget_for, prove
from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.defects import Defects
from linkproof.judging.judge import Verdict, fits_uts58, judge, judge_html, of_all_lines, ruled_out
from linkproof.model.case import Anchors, Case, Fault, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.lines import lines_of
from linkproof.model.operations import OPERATIONS, OPTIONS
from linkproof.running.against import OtherTarget
from linkproof.running.html_verdict import html_verdict
from linkproof.running.near_misses import near_miss_verdicts
from linkproof.running.rechecking import rechecked
from linkproof.running.result import Result, account_of
from linkproof.running.selecting import select
from linkproof.scoring.scope import omissions
from linkproof.settings import Settings
from linkproof.suite import BUILTIN, Suite
from linkproof.suite.selection import Filter, as_patterns
from linkproof.suite.www import needs_of_answer
from linkproof.targets.base import Target
from linkproof.targets.pairs import why_vacuous
from linkproof.targets.pool import Progress, TargetPool


class Pins(NamedTuple):
    """What a run must know of its baseline."""

    profiles: Mapping[str, str] = {}
    features: Collection[str] = ()
    defects: Mapping[str, Defects] = {}  # Those of each known failure of many lines.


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
        self.pins = pins
        self.settings = settings
        self.target = target
        self.abilities = target.abilities
        # An option that the baseline pins was read before, whether or not the target declares it.
        still_read = self.abilities.undeclared.intersection(pins.features)
        declared = self.abilities.without - still_read
        self.profiles = settings.profiles_given(pins.profiles)
        self.pool = TargetPool(target, self.profiles)
        self.other = (
            OtherTarget(self.pool, TargetPool(other, settings.other_profiles(self.profiles))) if other else None
        )
        self.lacks = (self.other.lacks(declared) if self.other else declared) | set(settings.without)
        self._link_profile_was_chosen = "links" in {**pins.profiles, **settings.profiles}
        self._pools = [self.pool, self.other.pool] if self.other else [self.pool]
        self.filter = Filter(settings.op, settings.level, as_patterns(patterns, suite.cases))
        self.ops = self.abilities.pick(settings.op)
        self._compared_ops = self.other.ops_among(self.ops) if self.other else []
        self._verdicts: dict[str, Verdict] = {}
        target.try_markup(self.profiles["links"])
        cases, self._left_out, self._unused = select(suite, self.filter, self.ops, self._pools)
        self.selected = [replace(case, lacking=own) if (own := case.needs & self.lacks) else case for case in cases]
        if all(map(self.skipped, self.selected)):
            self._require_a_result(list(map(self.verdict, self.selected)))
        if self._unused and not pins.profiles:  # With a baseline, the gate knows whether those cases ever ran.
            raise CannotRun(self._unused[0])

    def skipped(self, case: Case) -> Verdict | None:
        """Return the verdict of a case that is ruled out and not even asked, and None for any other."""
        profile = self.pool.profile_of(case)
        if case.rule in self.settings.ignore_rule:
            return Verdict(case, profile, "skipped", note=f"the rule {case.rule} is ignored", skip="ignored rule")
        if case.lacking and (self.other or not _may_show_a_piece(case, profile)):
            return ruled_out(case, profile)
        return None

    def verdict(self, case: Case) -> Verdict:
        """Return the verdict of one case. The target is asked only the first time."""
        if case.id not in self._verdicts:
            lines = self._lines(case)
            self._verdicts[case.id] = self.skipped(case) or self._read(lines, list(self.pool.ask_each(lines)))
        return self._verdicts[case.id]

    def _lines(self, case: Case) -> list[Case]:
        return lines_of(case, self.pool.profile_of(case))

    def _read(self, lines: Sequence[Case], replies: Sequence[Reply]) -> Verdict:
        verdicts = list(map(self._judge, lines, replies))
        if len(lines) > 1 and any(pool.starts_a_process_a_case for pool in self._pools):
            known = self.pins.defects.get(lines[0].id, frozenset())
            verdicts = rechecked(verdicts, known, lambda index: self._ask_again(lines[index]))
        return of_all_lines(verdicts)

    def _ask_again(self, line: Case) -> Verdict:
        if self.other:
            self.other.forget(line)
        return self._judge(line, self.pool.ask(line))

    def _judge(self, case: Case, reply: Reply) -> Verdict:
        if self.other and case.op != "autolink":  # The safety rules are ours, whoever gives the answers.
            verdict = self.other.judge(case, reply, self.pool.profile_of(case))
        else:
            verdict = judge(case, reply, self.pool.profile_of(case), self.settings.ignore_rule)
        if isinstance(reply, Anchors | Fault) and reply.html:
            return judge_html(verdict, self.target.as_sent(case), reply, self.settings.ignore_rule)
        return verdict

    def result(self, progress: Progress | None = None) -> Result:
        """Judge every selected case. Raise CannotRun if that shows too little."""
        new = [self._lines(case) for case in self.selected if case.id not in self._verdicts and not self.skipped(case)]
        if self.other:
            self.other.ask_ahead(new, self.settings.jobs, progress)
        judged = self.pool.read_all(new, self._read, self.settings.jobs, progress)
        self._verdicts.update((verdict.case.id, verdict) for verdict in judged)
        verdicts = [self.verdict(case) for case in self.selected]
        self._require_a_result(verdicts)
        compared = [verdict for verdict in verdicts if verdict.case.op in self._compared_ops]
        if self.other and compared:  # The cases of HTML must not make up for a comparison that shows nothing.
            ops = sorted({verdict.case.op for verdict in compared if verdict.outcome != "skipped"})
            differing = {verdict.case.op for verdict in compared if verdict.fails}
            self._require_a_result(compared, why_vacuous(self.pool, self.other.pool, ops, differing))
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
            setup=self.abilities.setup,
            lacks=self.lacks,
            bookkeeping=self._bookkeeping(),
            # A few cases that -k picked do not show what a target never does.
            omissions={} if self.other or self.filter.patterns else omissions(verdicts),
            stopped=self.pool.gave_up,
            found_nothing=any(pool.has_found <= {"autolink"} for pool in self._pools),
            near_misses=near_miss_verdicts(near_misses, verdicts, self.pool, self.settings.jobs),
            against=self.other.pool.name if self.other else "",
            html=html_verdict(verdicts, self.target, self.suite),
        )

    def _require_a_result(self, verdicts: Sequence[Verdict], vacuous: str = "") -> None:
        examples = {verdict.skip: f"{verdict.case.id}: {verdict.note}" for verdict in verdicts if verdict.skip}
        if self.other and self.other.advice:
            examples["no other answer"] = self.other.advice
        account_of(verdicts)._replace(vacuous=vacuous).require_a_result([] if vacuous else list(examples.values()))

    def diagnosed(self, result: Result, progress: Progress | None = None, *, with_known: bool = True) -> Result:
        """Ask the target why it fails. It asks nothing if no failure is to be reported."""
        unasked = ("out of scope",) if with_known else ("out of scope", "known", "explained")
        failures = [one for one in result.verdicts if one.fails and result.section_of(one) not in unasked]
        # An update has made these known, but its report says what changed.
        failures += [one for trend, changed in result.trends.items() if trend != "better" for one in changed]
        failures = list({verdict.case.id: verdict for verdict in failures if not verdict.is_piece}.values())
        if not failures or result.stopped:
            return result
        budget = min(budget_for(pool, len(result.judged)) for pool in self._pools)
        oracle = partial(self._oracle, result.not_looked_for)
        experiments = Experiments(self.ask, oracle, budget)
        return replace(result, blames=prove(failures, experiments, progress))

    def ask(self, case: Case, profile: str) -> Reply:
        """Put one input to the target, apart from the run's own cases."""
        return self.other.ask_target(case, profile) if self.other else self.pool.ask(case)

    def _oracle(self, lacks: frozenset[str], case: Case, profile: str) -> Reply:
        """Return the right answer to an input of a diagnosis, unless that needs a feature that the target lacks."""
        answer = self.other.oracle(case, profile) if self.other else reference_answer(case, profile)
        if lacks and case.op == "links" and not isinstance(answer, Fault) and lacks & needs_of_answer(case, answer):
            return Fault("bad answer", "it is out of scope")
        return answer

    def _notes(self, verdicts: list[Verdict]) -> list[str]:
        notes = [self.pool.gave_up, self.target.hint, *self._unused]
        if self.suite.names != [BUILTIN]:  # Whoever names a suite wants all of it run.
            notes.append(self._left_out)
        if self.other and self.other.target.hint:
            notes.append(f"Of the other target: {self.other.target.hint}")
        erring = [set(verdict.case.options) for verdict in verdicts if verdict.outcome == "error"]
        if erring and (blamed := set.intersection(*erring)):
            notes.append(f"Only cases with the option {min(blamed)} err. To skip them: --without {min(blamed)}")
        if not (self._link_profile_was_chosen or self.other) and fits_uts58(verdicts):
            notes.append("The answers fit the standard alone better than prose. If that is the aim: --profile uts58")
        if self.target.takes == "text" and _never_escapes(verdicts):
            notes.append("The target lets the tags in every text through. If it expects HTML, add: --takes html")
        if self.target.takes == "html" and any(one.fails and one.case.op == "links" for one in verdicts):
            notes.append("The target takes HTML, so it got each text escaped: `<` as `&lt;`, and so on.")
        return list(filter(None, notes))

    def _bookkeeping(self) -> list[str]:
        notes = [self._left_out] if self._left_out and self.suite.names == [BUILTIN] else []
        undeclared = self.abilities.undeclared & self.lacks - set(self.settings.without)
        if unread := sorted(undeclared & {option for case in self.selected for option in case.options}):
            notes.append(f"If the target reads an option ({', '.join(unread)}), declare it under `options`.")
        return notes


def _may_show_a_piece(case: Case, profile: str) -> bool:
    """Return whether the target can be asked the case, and each answer has a link that needs what it lacks."""
    can_be_asked = case.op == "links" and case.lacking.isdisjoint(OPTIONS)
    return can_be_asked and all(case.lacking & needs_of_answer(case, answer) for answer in case.answers[profile])


def _never_escapes(verdicts: list[Verdict]) -> bool:
    """Return whether the target fails OUT-ESCAPE on each case that has a tag as a word of its text."""
    with_tags = [v for v in verdicts if v.case.op == "autolink" and isinstance(v.reply, str) and " <b>" in v.case.input]
    return bool(with_tags) and all(any(flaw.rule == "OUT-ESCAPE" for flaw in v.flaws) for v in with_tags)
