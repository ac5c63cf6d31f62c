"""The one place where `diff` calls the diagnosis that `check` uses.

A disagreement becomes a failed verdict whose expected answer is the other target's. The keys may be made from the
user's own text, since they are only compared. A title is shown, so it must be made from masked text.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.corpus.asking import answer_once
from linkproof.corpus.differences import Disagreement
from linkproof.corpus.pools import Pools
from linkproof.diagnosis.causes import find_causes
from linkproof.diagnosis.experiments import Experiments, OutOfBudget
from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.kinds import is_at_edge, suspects_of
from linkproof.diagnosis.proving import prove
from linkproof.diagnosis.traits import Proof
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Case, Item, Reply
from linkproof.model.placing import span_of
from linkproof.model.word_placing import place_words
from linkproof.targets.pool import TargetPool

_QUESTIONS, _QUESTIONS_FOR_A_COMMAND = 20_000, 100


class Label(NamedTuple):
    """A label is the title of a cause, its symptom and its proof."""

    title: str
    symptom: str
    proof: Proof | None = None
    is_of_other: bool = False  # The title says what the other target does, and not the first.


def as_verdict(op: str, text: str, disagreement: Disagreement, profile: str) -> Verdict:
    case = Case(op, op, text, {profile: (disagreement.theirs,)})
    return Verdict(case, profile, "failed", disagreement.ours, misleads=disagreement.is_of_urls)


def keys_of(verdict: Verdict) -> tuple[Hashable, Hashable]:
    """The first key is equal for failures with the same suspects. The second is their likeliest cause."""
    mismatch = mismatches(verdict)[0]
    if mismatch.span is None:
        return mismatch.symptom, mismatch.symptom
    failure = Failure(verdict, mismatch, mismatch.span)
    suspects = suspects_of(failure)
    # Every link has words of its own, so those would give each a key of its own.
    telling = [one for one in suspects if one.trait.kind != "word" or verdict.case.op == "words"]
    if at_edge := [one for one in telling if is_at_edge(one, failure)]:
        traits: list[Hashable] = [one.trait for one in telling if one in at_edge or one.trait.kind == "link kind"]
    else:
        traits = [*(one.trait for one in telling), *(one.size.now.bit_length() for one in suspects if one.size)]
    return (mismatch.symptom, *traits), (mismatch.symptom, *traits[:1])


def label_of_error(verdict: Verdict) -> Label:
    (cause,) = find_causes([verdict], {})
    return Label(cause.title, cause.symptom)


def labels_of(failures: Sequence[tuple[Verdict, int]], pools: Pools, *, hurried: bool) -> Iterator[tuple[int, Label]]:
    """Each failure comes with the number of places that it stands for. This yields the index and the label of each."""
    ours, theirs = pools.for_masked_text
    budget = _QUESTIONS_FOR_A_COMMAND if pools.has_command else _QUESTIONS
    if hurried:
        budget = 0
    experiments = Experiments(lambda case, _: _answer(ours, case), lambda case, _: _placed(theirs, case), budget)
    most_proved = budget // 3
    total = sum(places for _, places in failures)
    weighted = []
    for index, (verdict, places) in enumerate(failures):
        # A failure holds only the links that differ, and an experiment compares whole answers.
        if index < most_proved:
            with suppress(OutOfBudget):
                whole = experiments.verdict(verdict.case, verdict.profile)
                verdict = whole if whole and whole.outcome == "failed" else verdict
        weighted.append(replace(verdict, case=replace(verdict.case, id=str(index), weight=places / total)))
    for cause in find_causes(weighted, prove(weighted[:most_proved], experiments), is_comparison=True):
        for verdict in cause.verdicts:
            yield int(verdict.case.id), Label(cause.title, cause.symptom, cause.proof)


def _answer(pool: TargetPool, case: Case) -> Reply:
    """Links lose their urls, since a difference in those has a label of its own."""
    answers = answer_once(pool, case.op, case.input)
    if answers.failures:
        return answers.failures[0].fault
    if case.op == "words":
        return tuple(answers.items)
    return tuple(Item(span) for span in sorted(map(span_of, answers.items)))


def _placed(pool: TargetPool, case: Case) -> Reply:
    reply = _answer(pool, case)
    return tuple(place_words(case.input, reply)) if case.op == "words" and isinstance(reply, tuple) else reply
