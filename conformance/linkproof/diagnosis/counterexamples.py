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

_SAMPLE = 800  # To read all the cases would take as long as the experiments do.
_FAILURES_FOR_A_PASS = 3  # With fewer, the culprit is not enough to make the target fail.


class Counterexamples:
    def __init__(self, passed: Sequence[Verdict]) -> None:
        self._step = len(passed) // _SAMPLE + 1
        self._sample = [(one, span) for one in passed[:: self._step] for span in expected_spans(one)[:1]]
        self._traits_of = cache(self._find_traits)

    def refute(self, blame: Blame, failures: int) -> bool:
        """Return whether many cases pass that have the culprit and conditions of a blame with so many failures."""
        if not blame.culprit or blame.limit is not None or blame.failure.mismatch.symptom == "spurious":
            return False
        symptom = blame.failure.mismatch.symptom if blame.failure.overrun else "missed"
        alike = [index for index, (one, _) in enumerate(self._sample) if one.case.op == blame.failure.case.op]
        wording = blame.wording if blame.failure.overrun else None
        for trait in (blame.culprit, *blame.conditions):
            found = {index: self._traits_of(index, symptom, trait.kind) for index in alike}
            alike = [index for index in alike if trait in found[index] and wording in (None, found[index][trait])]
            wording = None  # Only the culprit has a role.
        return len(alike) * self._step * _FAILURES_FOR_A_PASS > failures

    def _find_traits(self, index: int, symptom: Symptom, kind: str) -> dict[Trait, str]:
        """Return a right link's traits, each with the wording that it would get if the link had the symptom."""
        verdict, span = self._sample[index]
        failure = Failure(verdict, Mismatch(symptom, span, _as_if(symptom, verdict.case.input, span)), span)
        return {one.trait: blaming(failure, one).wording for one in suspects_of(failure, [kind])}


def _as_if(symptom: Symptom, text: str, link: Span) -> Span | None:
    """Return the link of a target that takes in all that touches it on one side, or else misses it."""
    start, end = touching(text, link)
    if symptom == "too long":
        return link[0], end
    return (start, link[1]) if symptom == "starts early" else None
