"""Hold a blame against the cases that the target passes.

An experiment can miss a condition. A target that trims one `)` is wrong on `example.com/a))`, and right with both gone,
yet "keeps a final `)`" would be untrue. The many passing cases in which a `)` follows the link show that.
"""

from collections.abc import Sequence
from functools import cache

from linkproof.diagnosis.blame import Blame, blaming
from linkproof.diagnosis.context_suspects import touching
from linkproof.diagnosis.failure import Failure, expected_spans
from linkproof.diagnosis.kinds import suspects_of
from linkproof.diagnosis.traits import Trait
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch, Symptom
from linkproof.model.case import Span

_SAMPLE = 300  # To read all the cases would take as long as the experiments do.
_FAILURES_FOR_A_PASS = 9  # A blame holds if so many cases with its culprit fail for each that passes.


class Counterexamples:
    def __init__(self, passed: Sequence[Verdict]) -> None:
        self._links = [(verdict, span) for verdict in passed for span in expected_spans(verdict)[:1]]
        self._traits_of = cache(self._find_traits)

    def refute(self, blame: Blame, failures: int) -> bool:
        """Return whether many cases pass that have the culprit and conditions of a blame with so many failures."""
        failure, culprit = blame.failure, blame.culprit
        if not culprit or blame.limit is not None or failure.mismatch.symptom == "spurious":
            return False
        char = culprit.value[1:-1] if len(culprit.value) == len("`.`") else ""
        cases = enumerate(verdict.case for verdict, _ in self._links)
        candidates = [index for index, case in cases if case.op == failure.case.op and char in case.input]
        step = len(candidates) // _SAMPLE + 1
        symptom = failure.mismatch.symptom if failure.overrun else "missed"

        def is_alike(index: int) -> bool:
            wording = self._traits_of(index, symptom, culprit.kind).get(culprit)
            if wording is None or (failure.overrun and wording != blame.wording):
                return False
            return all(trait in self._traits_of(index, symptom, trait.kind) for trait in blame.conditions)

        return sum(map(is_alike, candidates[::step])) * step * _FAILURES_FOR_A_PASS > failures

    def _find_traits(self, index: int, symptom: Symptom, kind: str) -> dict[Trait, str]:
        """Return a right link's traits, each with the wording that it would get if the link had the symptom."""
        verdict, span = self._links[index]
        failure = Failure(verdict, Mismatch(symptom, span, _wrong_span(symptom, verdict.case.input, span)), span)
        suspects = suspects_of(failure, [kind])
        if failure.overrun:  # A target that ends at the `)` of `).` has not shown that it trims a `.`.
            suspects = [one for one in suspects if one.at not in failure.overrun or one.at in (span[0] - 1, span[1])]
        return {one.trait: blaming(failure, one).wording for one in suspects}


def _wrong_span(symptom: Symptom, text: str, link: Span) -> Span | None:
    """Return the link of a target that takes in all that touches it on one side, or else misses it."""
    start, end = touching(text, link)
    if symptom == "too long":
        return link[0], end
    return (start, link[1]) if symptom == "starts early" else None
