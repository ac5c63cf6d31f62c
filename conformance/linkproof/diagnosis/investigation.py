"""Find the culprit of one failure, in the steps that the package's docstring shows.

1. Simplify (simplifying.py): drop the context, and undo each suspect that the fault does not need.
2. Undo each suspect that is left, alone. The first whose undoing makes the target right is the culprit, and any other
   that the fault needs is a condition.
3. Generalise (generalising.py): find the ordinary links on which the culprit is enough.
4. Confirm: the original must be such a link, and have the culprit and the conditions, or simplifying led to another
   bug. What the original lacks is then ruled out, and the steps are taken again.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.diagnosis.blame import Blame, blaming
from linkproof.diagnosis.experiments import Effect, Experiments
from linkproof.diagnosis.failure import Failure, expected_spans, failure_at
from linkproof.diagnosis.generalising import reach_of
from linkproof.diagnosis.kinds import KINDS, is_at_edge, suspects_of
from linkproof.diagnosis.page_suspects import pieces
from linkproof.diagnosis.reach import SOME, Reach, form_of
from linkproof.diagnosis.simplifying import shrunk, simplify
from linkproof.diagnosis.traits import A_WORD, Proof, Size, Suspect, Trait, mark_in
from linkproof.judging.mismatches import Mismatch

_MOST_ATTEMPTS = 3
_MOST_SUSPECTS = 40
_SHORT = 60  # A reader takes in an input of this length at a glance.


class _Tried(NamedTuple):
    suspect: Suspect
    effect: Effect


class _RuledOut:
    """What simplifying led to, and the original does not have."""

    def __init__(self) -> None:
        self.traits: set[tuple[Trait, bool]] = set()  # Each with whether it stands at the edge.
        self.reaches: list[Reach] = []

    def allows(self, failure: Failure) -> bool:
        if any(reach.holds(form_of(failure.link)) for reach in self.reaches):
            return False
        suspects = suspects_of(failure, {trait.kind for trait, _ in self.traits})
        return self.traits.isdisjoint((suspect.trait, is_at_edge(suspect, failure)) for suspect in suspects)


def investigate(experiments: Experiments, failure: Failure) -> Blame | None:
    """Return None if no culprit can be found and confirmed."""
    if failure.mismatch.span is None:
        failure = _with_a_focus(experiments, failure)
    ruled_out, suspects = _RuledOut(), suspects_of(failure)
    cured = None  # Its culprit is confirmed, though the rest is not.
    for _ in range(_MOST_ATTEMPTS):
        small = _conclude(experiments, simplify(experiments, failure, ruled_out.allows))
        if small is None or small.culprit is None:
            break
        suspect = _like(small.culprit, suspects)
        if not suspect or blaming(failure, suspect).wording != small.wording:
            ruled_out.traits.add((small.culprit, bool(small.wording) and not failure.is_of_a_page))
            continue
        effect = undo(experiments, failure, suspect, small.limit)
        own = proof_of(failure, effect) if _is_plainer(failure, small) else None
        blame = small._replace(
            failure=failure, culprit=suspect.trait, at=suspect.at, proof=own or small.proof, reach=SOME
        )
        if absent := small.conditions - {one.trait for one in suspects}:
            ruled_out.traits.update((trait, False) for trait in absent)
        elif effect.is_cured or small.limit is None:  # No one change cures an original that has two faults.
            if (reach := reach_of(experiments, small, blame.form)).holds(blame.form):
                return blame._replace(reach=reach)
            ruled_out.reaches.append(reach)
        else:
            ruled_out.traits.add((small.culprit, False))
        if effect.is_cured:
            cured = cured or blame
    return cured


def undo(experiments: Experiments, failure: Failure, suspect: Suspect, limit: int | None = None) -> Effect:
    """Try the ways to undo a suspect, up to the first that shows whether it is to blame."""
    changes = suspect.undo
    if suspect.size and limit is not None:
        changes = [suspect.size.cut_to(limit)] if suspect.size.now > limit else []
    effects = [Effect()]
    for change in changes:
        effects.append(experiments.after(failure, change))
        if effects[-1].passes or effects[-1].stays:  # A rougher undo could only cure for another reason.
            break
    return max(reversed(effects), key=lambda effect: (effect.passes, effect.is_cured))


def proof_of(failure: Failure, cure: Effect) -> Proof | None:
    return Proof(failure.verdict, cure.verdict) if cure.passes and cure.verdict else None


def _like(trait: Trait, suspects: Sequence[Suspect]) -> Suspect | None:
    """Return the suspect that has the trait or, failing that, the only one of its group. No mark stands for another."""
    same = [one for one in suspects if one.trait == trait]
    alike = [one for one in suspects if one.trait.without_value == trait.without_value and not mark_in(trait.value)]
    return next(iter(same), alike[0] if len(alike) == 1 else None)


def _with_a_focus(experiments: Experiments, failure: Failure) -> Failure:
    """Cut the text down, and put the focus on what is left, since an error does not say where it arose."""
    words = [word.span() for word in re.finditer(r"\S+\s*|\s+", failure.text)]
    droppable = pieces(failure.text, (0, 0)) if failure.is_of_a_page else words
    small = shrunk(experiments, failure, lambda shrinker: shrinker.drop(droppable))
    return failure_at(small.verdict, small.mismatch)


def _conclude(experiments: Experiments, small: Failure) -> Blame | None:
    """Return None if no single change cures the fault."""
    suspects = [one for one in suspects_of(small)[:_MOST_SUSPECTS] if not _only_seems_big(experiments, small, one)]
    tried: list[_Tried] = []
    for suspect in suspects:
        # What a link lacks is no condition, since generalising tries each form.
        if suspect.simplifies or not _is_general(suspect) or not any(one.effect.passes for one in tried):
            tried.append(_Tried(suspect, undo(experiments, small, suspect)))
    cures = [one for one in tried if one.effect.is_cured]
    proofs = [one for one in cures if one.effect.passes]
    likely = [one for one in cures if not _is_general(one.suspect) or all(_is_general(two.suspect) for two in proofs)]
    found = min(likely, key=lambda one: _doubt(one, small), default=None)
    if found is None or not experiments.is_repeatable(small.verdict):
        return None
    conditions = frozenset(one.suspect.trait for one in tried if one is not found and _is_needed(one, found, small))
    proof = proof_of(small, (proofs[0] if proofs and found not in proofs else found).effect)
    blame = blaming(small, found.suspect)._replace(conditions=conditions, proof=proof)
    if found.suspect.size and blame.proof:
        proof, limit = _bisect(experiments, small, found.suspect.size, blame.proof)
        return blame._replace(proof=proof, limit=limit)
    return blame


def _doubt(cure: _Tried, small: Failure) -> tuple[bool, bool, bool]:
    """Return a key that sorts the likeliest culprit first.

    The edge counts for more than a pass, since a target with a second flaw may be right on no input. What turns a false
    link into a true one tells why it is false. What only makes the target drop it, such as losing its dot, does not.
    """
    effect = cure.effect
    is_a_link = effect.verdict is not None and effect.focus in expected_spans(effect.verdict)
    is_only_dropped = small.mismatch.symptom == "spurious" and not (is_a_link or small.is_of_a_page)
    return not is_at_edge(cure.suspect, small), not effect.passes, is_only_dropped


def _is_general(suspect: Suspect) -> bool:
    return KINDS[suspect.trait.kind].is_general


def _only_seems_big(experiments: Experiments, small: Failure, suspect: Suspect) -> bool:
    """Return whether filler of the same size passes. Cutting a link down also takes away what it holds."""
    return suspect.size is not None and experiments.after(small, suspect.size.cut_to(suspect.size.now)).passes


def _is_needed(one: _Tried, found: _Tried, small: Failure) -> bool:
    """Return whether the fault needs a suspect beside the culprit."""
    suspect, effect = one
    # A false link that turns into a wrong one is still the same bug.
    is_mended = effect.passes if small.mismatch.symptom == "spurious" else effect.is_cured
    if not (suspect.simplifies or is_mended):
        return False
    if suspect.trait.value == A_WORD.value and suspect.at in small.overrun:
        return False  # The text that a link runs on into is the symptom.
    # Two suspects are one thing if undoing either takes the other away.
    return _is_left(found.suspect, effect, small) and (not suspect.simplifies or _is_left(suspect, found.effect, small))


def _is_left(suspect: Suspect, effect: Effect, small: Failure) -> bool:
    if effect.verdict is None:
        return False
    changed = Failure(effect.verdict, Mismatch(small.mismatch.symptom), effect.focus)
    left = [one for one in suspects_of(changed) if one.trait.value == suspect.trait.value]
    return any(not (one.size and suspect.size) or one.size.now >= suspect.size.now for one in left)


def _is_plainer(original: Failure, blame: Blame) -> bool:
    """Return whether the original reads better than the simplified input, in which filler stands for words."""
    small = blame.failure
    has_filler = re.search("[A-Za-z]", small.text[: small.focus[0]] + small.text[small.focus[1] :]) is not None
    is_odd = has_filler or small.text != small.text.strip(" ") or small.mismatch.symptom == "spurious"
    return is_odd and not small.is_of_a_page and blame.limit is None and len(original.text) <= _SHORT


def _bisect(experiments: Experiments, small: Failure, size: Size, proof: Proof) -> tuple[Proof, int]:
    """Return the pair on either side of the greatest size at which the target is right, and that size."""
    right, wrong = size.plain, size.now
    while wrong - right > 1:
        middle = (right + wrong) // 2
        verdict = experiments.after(small, size.cut_to(middle)).verdict
        if verdict is None:
            break
        if verdict.fails:
            wrong, proof = middle, proof._replace(fails=verdict)
        else:
            right, proof = middle, proof._replace(passes=verdict)
    return proof, right
