"""What is blamed for one failure. A cause (causes.py) gathers the failures that are blamed alike."""

from typing import NamedTuple

from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.kinds import KINDS, is_at_edge, suspects_of
from linkproof.diagnosis.reach import Form, Reach, form_of
from linkproof.diagnosis.traits import Proof, Suspect, Trait, character

# The wrong answer says all that there is to say of these, so they need no proof.
SELF_EVIDENT = ("out of order", "not escaped", "left escaped", "wrong html")


class Blame(NamedTuple):
    """A failure and its culprit. With no culprit, only the symptom is known."""

    failure: Failure
    culprit: Trait | None = None
    wording: str = ""  # The title's pattern, if it is not the symptom's verb and the culprit's phrase.
    conditions: frozenset[Trait] = frozenset()  # The fault needs these as well.
    proof: Proof | None = None  # It is a proof of this very culprit.
    limit: int | None = None  # If the culprit is a size, the target is right up to this.
    reach: Reach | None = None  # The links on which the culprit is enough. None if that was not tried.
    at: int = -1  # The culprit's offset in the input, if it has one.

    @property
    def form(self) -> Form:
        return form_of(self.failure.link, self.at)


def blaming(failure: Failure, suspect: Suspect) -> Blame:
    # Where the answers part in a page is not known, but what joins or breaks words stands there.
    has_wording = failure.is_of_a_page or is_at_edge(suspect, failure)
    wording = KINDS[suspect.trait.kind].at_edge.get(failure.slip, "") if has_wording else ""
    return Blame(failure, suspect.trait, wording, at=suspect.at)


def unproved(failure: Failure) -> Blame:
    """Return what the answer alone shows."""
    if failure.slip in ("not escaped", "left escaped"):
        return Blame(failure, Trait(character(failure.mismatch.detail).value, "characters", kind="escape"))
    kinds = [name for name, kind in KINDS.items() if failure.slip in kind.at_edge]
    at_edge = [one for one in suspects_of(failure, kinds) if is_at_edge(one, failure)] if failure.edge else []
    return blaming(failure, at_edge[0]) if at_edge else Blame(failure)
