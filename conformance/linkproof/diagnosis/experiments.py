"""Put one changed input to the target and to the oracle, and say what became of the fault.

A failure has a *focus*: the span of the link, word or hit that went wrong. The focus is followed through each edit, so
that a fault elsewhere in the text is never taken for this one.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.shrinking import Variant
from linkproof.diagnosis.traits import Change
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import Mismatch, mismatches, overlap, spans_of
from linkproof.model.case import Answer, Case, Fault, Reply, Span
from linkproof.model.operations import OPERATIONS

Ask = Callable[[Case, str], Reply]  # It gets a case and a profile.

# The budget counts questions and not seconds, so that a result is the same on every machine.
_COST_OF_A_CRASH = 25
_COST_OF_A_TIME_OUT = 1000
_REPEATS_THAT_CONVINCE = 10


class OutOfBudget(Exception):
    """No more questions may be asked."""


class Failure(NamedTuple):
    """A failure is a wrong answer, and the one mismatch in it that is being explained."""

    verdict: Verdict
    mismatch: Mismatch
    focus: Span

    @property
    def case(self) -> Case:
        return self.verdict.case

    @property
    def others(self) -> list[Span]:
        """The spans of the right results, apart from the focus."""
        return [span for span in _expected_spans(self.verdict) if not overlap(span, self.focus)]


class Effect(NamedTuple):
    """An effect says what a change did to a failure. If it neither stays nor is cured, the change says nothing."""

    verdict: Verdict | None = None
    focus: Span = (0, 0)
    stays: Failure | None = None
    is_cured: bool = False
    keeps_answer: bool = False  # The right answer at the focus is as it was.

    @property
    def passes(self) -> bool:
        return self.is_cured and self.verdict is not None and self.verdict.outcome == "passed"


class Experiments:
    """Ask the target at most `budget` questions, and none of them twice."""

    def __init__(self, target: Ask, oracle: Ask, budget: int) -> None:
        self._target, self._oracle = target, oracle
        self.budget = budget
        self._repeats = 0  # This counts the answers in a row that were the same when asked again.
        self._answers: dict[tuple[object, ...], tuple[tuple[Answer, ...], Reply] | None] = {}

    def verdict(self, case: Case, profile: str, reply: Reply | None = None) -> Verdict | None:
        """Judge the target by the oracle's answer, if there is one. A `reply` that is known saves a question."""
        key = case.op, profile, case.input, case.query, repr(case.options), case.takes
        if key not in self._answers:
            self._answers[key] = self._ask_both(case, profile, reply)
        if (answers := self._answers[key]) is None:
            return None
        return judge(replace(case, answers={profile: answers[0]}), answers[1], profile)

    def _ask_both(self, case: Case, profile: str, reply: Reply | None) -> tuple[tuple[Answer, ...], Reply] | None:
        if reply is None:
            reply = self._ask(case, profile)
        elif self.budget < 0:  # Even the oracle is asked no more once it has overrun the budget.
            return None
        if OPERATIONS[case.op].shape == "html":  # It is judged by rules, and has no one right answer.
            return (), reply
        right = self._charged(self._oracle(case, profile))
        return None if isinstance(right, Fault) else ((right,), reply)

    def is_repeatable(self, verdict: Verdict) -> bool:
        """Ask twice more. A target that keeps state between calls would seem to be cured by any change."""
        if self._repeats >= _REPEATS_THAT_CONVINCE:
            return True
        replies = [self._ask(verdict.case, verdict.profile) for _ in range(2)]
        is_same = all(judge(verdict.case, reply, verdict.profile).actual == verdict.actual for reply in replies)
        self._repeats = self._repeats + 1 if is_same else 0
        return is_same

    def _ask(self, case: Case, profile: str) -> Reply:
        if self.budget <= 0:
            raise OutOfBudget
        self.budget -= 1
        return self._charged(self._target(case, profile))

    def _charged(self, reply: Reply) -> Reply:
        """A crash or a hang costs many questions, whether it is the target's or the oracle's."""
        if isinstance(reply, Fault) and reply.kind == "not run":
            self.budget = 0
            raise OutOfBudget
        if isinstance(reply, Fault) and reply.broke:
            self.budget -= _COST_OF_A_TIME_OUT if reply.kind == "timed out" else _COST_OF_A_CRASH
        return reply

    def after(self, failure: Failure, change: Change) -> Effect:
        return self.of_variant(failure, Variant(failure.case.input).edited(change.edits), change.query)

    def of_variant(self, failure: Failure, variant: Variant, query: str | None = None) -> Effect:
        """Try a variant of the failure's input."""
        case, focus = failure.case, variant.moved(failure.focus)
        if not variant.text.strip():
            return Effect()
        if query is None and case.query == case.input[slice(*failure.focus)]:
            query = variant.text[slice(*focus)]  # A query that spells its hit goes on doing so.
        verdict = self.verdict(replace(case, input=variant.text, query=query or case.query), failure.verdict.profile)
        if verdict is None or verdict.outcome == "skipped":
            return Effect()
        if failure.mismatch.span is None:
            return _of_whole_answer(failure.mismatch, verdict, focus)
        return _at_focus(failure, variant, verdict, focus)


def _of_whole_answer(before: Mismatch, verdict: Verdict, focus: Span) -> Effect:
    if before in mismatches(verdict):
        return Effect(verdict, focus, Failure(verdict, before, focus), keeps_answer=True)
    return Effect(verdict, focus, is_cured=verdict.outcome != "error", keeps_answer=True)


def _at_focus(failure: Failure, variant: Variant, verdict: Verdict, focus: Span) -> Effect:
    before = failure.mismatch
    expected = [span for span in _expected_spans(verdict) if overlap(span, focus)]
    if before.symptom == "spurious":
        keeps_answer = not expected
    elif not expected:
        return Effect(verdict, focus)  # With nothing left to find, no target can be wrong.
    else:
        keeps_answer = focus in expected or OPERATIONS[verdict.case.op].area == "words"

    found = mismatches(verdict)
    if found and found[0].span is None:
        return Effect(verdict, focus)
    here = [mismatch for mismatch in found if mismatch.span and overlap(mismatch.span, focus)]
    for mismatch in here:
        if mismatch.symptom != before.symptom:
            continue
        if _is_cut_further_on(before, mismatch, variant):
            return Effect(verdict, focus, is_cured=True, keeps_answer=keeps_answer)
        stays = Failure(verdict, mismatch, mismatch.span or focus) if keeps_answer else None
        return Effect(verdict, focus, stays, keeps_answer=keeps_answer)
    is_worse = any(mismatch.symptom == "missed" for mismatch in here)
    return Effect(verdict, focus, is_cured=not is_worse, keeps_answer=keeps_answer)


def _is_cut_further_on(before: Mismatch, now: Mismatch, variant: Variant) -> bool:
    """A link with two harmful marks is still too short without the first, but that mark's fault is cured."""
    if before.symptom != "too short" or not (before.expected and before.actual and now.expected and now.actual):
        return False
    keeps_as_much = now.actual[1] - now.actual[0] == before.actual[1] - before.actual[0]
    loses_as_much = now.expected[1] - now.actual[1] == before.expected[1] - before.actual[1]
    old_cut = variant.moved((before.actual[1], before.actual[1] + 1))
    return now.actual[1] >= max(old_cut[1], old_cut[0] + 1) and not keeps_as_much and not loses_as_much


def _expected_spans(verdict: Verdict) -> list[Span]:
    answers = verdict.case.answers[verdict.profile]
    if not answers or OPERATIONS[verdict.case.op].shape == "string":
        return []
    return spans_of(verdict.case, answers[0]) or []
