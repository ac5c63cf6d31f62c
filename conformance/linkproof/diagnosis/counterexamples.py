"""Hold a blame against the cases that the target passes.

An experiment can miss a condition. A pattern that wants two characters in a path is wrong on `example.com/a`, and right
without the path, yet "drops the path" would be untrue. The many passing cases that have a path show that.
"""

from collections.abc import Sequence

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.failure import Failure, expected_spans
from linkproof.diagnosis.kinds import suspects_of
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch

_SAMPLE = 400  # To read all the cases would take as long as the experiments do.


class Counterexamples:
    def __init__(self, passed: Sequence[Verdict]) -> None:
        self._step = len(passed) // _SAMPLE + 1
        # The suspects of a right link are found as if it had been missed.
        self._sample = [
            Failure(verdict, Mismatch("missed"), span)
            for verdict in passed[:: self._step]
            for span in expected_spans(verdict)[:1]
        ]
        self._traits: dict[tuple[int, str], set[tuple[str, str]]] = {}

    def count(self, blame: Blame) -> int:
        """Estimate how many passing cases have the blame's culprit and conditions."""
        alike = [index for index, one in enumerate(self._sample) if one.case.op == blame.failure.case.op]
        for trait in filter(None, (blame.culprit, *blame.conditions)):
            alike = [index for index in alike if (trait.value, trait.place) in self._traits_of(index, trait.kind)]
        return len(alike) * self._step

    def _traits_of(self, index: int, kind: str) -> set[tuple[str, str]]:
        if (index, kind) not in self._traits:
            suspects = suspects_of(self._sample[index], [kind])
            self._traits[index, kind] = {(one.trait.value, one.trait.place) for one in suspects}
        return self._traits[index, kind]
