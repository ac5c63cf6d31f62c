"""Put one changed input to the target and to the oracle, and say what became of the fault.

The fault *stays* only if the same thing goes wrong at the same link, which is followed through each edit.

    Set ⸠atlas.la⸡yer first     a false link that ends inside a word
    ⸠atlas.com⸡yer              the fault stays
    ⸠atlas.la⸡                  a false link too, but another fault
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.context_suspects import touching
from linkproof.diagnosis.failure import Failure, expected_spans
from linkproof.diagnosis.reference import reference_answer
from linkproof.diagnosis.shrinking import Variant
from linkproof.diagnosis.traits import A_WORD, Change, character
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import Mismatch, mismatches
from linkproof.model.case import Answer, Case, Fault, Reply, Span
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import overlap

Ask = Callable[[Case, str], Reply]  # It gets a case and a profile.

# The budget counts questions and not seconds, so that a result is the same on every machine.
_COST_OF_A_CRASH = 25
_COST_OF_A_TIME_OUT = 1000
_REPEATS_THAT_CONVINCE = 10


class OutOfBudget(Exception):
    """No more questions may be asked."""


class Effect(NamedTuple):
    """What a change did to a failure. If it neither stays nor is cured, the change says nothing."""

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
        self._repeats = 0  # The answers in a row that were the same when asked again.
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
        """Take many questions off the budget for a crash or a hang, whether it is the target's or the oracle's."""
        if isinstance(reply, Fault) and reply.kind == "not run":
            self.budget = 0
            raise OutOfBudget
        if isinstance(reply, Fault) and reply.broke:
            self.budget -= _COST_OF_A_TIME_OUT if reply.kind == "timed out" else _COST_OF_A_CRASH
        return reply

    def is_right_on(self, text: str, like: Failure) -> bool:
        """Return whether the target passes a text, asked as a failure's case was."""
        verdict = self.verdict(replace(like.case, input=text), like.verdict.profile)
        return verdict is not None and verdict.outcome == "passed"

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
        return _at_focus(failure, verdict, focus)


def _of_whole_answer(before: Mismatch, verdict: Verdict, focus: Span) -> Effect:
    if before in mismatches(verdict):
        return Effect(verdict, focus, Failure(verdict, before, focus), keeps_answer=True)
    return Effect(verdict, focus, is_cured=verdict.outcome != "error", keeps_answer=True)


def _at_focus(failure: Failure, verdict: Verdict, focus: Span) -> Effect:
    before = failure.mismatch
    expected = [span for span in expected_spans(verdict) if overlap(span, focus)]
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
        now = Failure(verdict, mismatch, mismatch.span or focus)
        if not _is_same_fault(now, failure):
            return Effect(verdict, focus, is_cured=True, keeps_answer=keeps_answer)
        stays = now if keeps_answer and not _rests_on_a_guess(now, failure) else None
        return Effect(verdict, focus, stays, keeps_answer=keeps_answer)
    is_worse = any(mismatch.symptom == "missed" for mismatch in here)
    return Effect(verdict, focus, is_cured=not is_worse, keeps_answer=keeps_answer)


def _is_same_fault(now: Failure, before: Failure) -> bool:
    """Return whether the answers part in the same way, and at the same character or the same length."""
    if now.slip != before.slip:
        return False
    if not (now.mismatch.actual and before.mismatch.actual and (now.overrun or now.slip == "too short")):
        return True
    # The edge of a link that is cut at a mark ends in the next letter, which says nothing.
    first, second = ({character(one.text[at]) for at in one.edge} - {A_WORD} or {A_WORD} for one in (now, before))
    is_as_long = len(range(*now.mismatch.actual)) == len(range(*before.mismatch.actual))
    return bool(first & second) or (is_as_long and now.slip == "too short")


def _rests_on_a_guess(now: Failure, before: Failure) -> bool:
    """Return whether a change made a new false link that the standard allows.

    linkref refuses some of those by `may` rules, which bind nobody. So only the case itself can vouch for one.
    """
    if now.mismatch.symptom != "spurious" or now.case.op != "links":
        return False
    if now.text[slice(*touching(now.text, now.focus))] == before.text[slice(*touching(before.text, before.focus))]:
        return False
    allowed = reference_answer(now.case, "uts58")
    return isinstance(allowed, tuple) and any(link.span == now.focus for link in allowed)
