"""Find the culprit in a simplified failure, and what a title may claim of it.

Each suspect that is left is undone alone. The first whose undoing makes the target right is the culprit, and gives the
proof. Any other that does so is a condition. If the input holds more that could not be simplified away, the fault may
need that too, and the diagnosis is marked as not general.
"""

from collections.abc import Sequence
from typing import NamedTuple

from linkproof.diagnosis.context_suspects import touching
from linkproof.diagnosis.experiments import Effect, Experiments, Failure
from linkproof.diagnosis.link_suspects import KIND_NAMES, NO_WWW, TWO_LABELS, Size, tail_of
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.suspects import is_at_edge, is_of_a_page, sizes_of, suspects_of
from linkproof.diagnosis.traits import (
    IN_A_PAIR,
    LETTERS,
    Change,
    Diagnosis,
    Proof,
    Suspect,
    Trait,
    character,
    quoted,
)
from linkproof.model.link_parts import LinkParts

_MOST_SUSPECTS = 40
_OPENERS = {"`’`": "`‘`", "`”`": "`“`", "`»`": "`«`"}


class Finding(NamedTuple):
    """A finding is a proved diagnosis, with what it takes to recognise the same fault in another failure."""

    diagnosis: Diagnosis
    culprit: Trait
    also_needs: frozenset[Trait]
    limit: int | None = None  # If the culprit is a size, the target is right up to this.
    acts_from_afar: bool = False  # The culprit is a character that does harm wherever it stands.


def undo(experiments: Experiments, failure: Failure, suspect: Suspect, limit: int | None = None) -> list[Effect]:
    """Try the ways to undo a suspect, up to the first that shows whether it is to blame."""
    changes = suspect.undo
    if limit is not None:
        changes = [size.cut_to(limit) for size in _sizes(failure, suspect.trait) if size.now > limit]
    effects = []
    for change in changes:
        effects.append(experiments.after(failure, change))
        if effects[-1].passes or effects[-1].stays:  # A rougher undo could only cure for another reason.
            break
    return effects


def _sizes(failure: Failure, trait: Trait) -> list[Size]:
    if trait.kind != "size":
        return []
    return [size for size in sizes_of(failure) if size.name == trait.value]


def conclude(experiments: Experiments, small: Failure) -> Finding | None:
    """Return None if no single change makes the target right."""
    tried = _undo_each(experiments, small)
    found = _first_that_cures(tried)
    if found is None or not experiments.is_repeatable(small.verdict):
        return None
    culprit, cure = found.suspect, found.effects[-1]
    assert cure.verdict

    pair, wording, limit = Proof(small.verdict, cure.verdict), culprit.wording, None
    for size in _sizes(small, culprit.trait):
        pair, limit = _bisect(experiments, small, size, pair)
        wording = size.over(limit)
    at_edge = is_at_edge(culprit, small)
    diagnosis = Diagnosis(
        small.mismatch,
        culprit.trait,
        is_at_edge=at_edge,
        proof=None if pair.passes.fails else pair,
        letter=culprit.letter_in(small.case.input),
    )
    if not at_edge and _does_harm_from_afar(experiments, small, culprit, cure):
        afar = culprit.trait._replace(kind="earlier", part="")
        return Finding(diagnosis._replace(culprit=afar, proved=afar), culprit.trait, frozenset(), acts_from_afar=True)

    # A wording quotes all that touches the link on the culprit's side.
    others = [
        one for one in tried if one is not found and not (wording and one.suspect.trait.kind == culprit.trait.kind)
    ]
    needed = [one.suspect for one in others if _is_condition(one, small, found)]
    unexplained = [one.suspect for one in others if one.suspect not in needed and _is_left_over(one, small, found)]
    conditions = {suspect.trait._replace(value=suspect.wording or suspect.trait.value) for suspect in needed}
    suspects = [one.suspect for one in tried]
    if small.mismatch.symptom == "spurious" and culprit.trait.kind == "before" and not is_of_a_page(small):
        kind = LinkParts(small.case.input, small.focus).kind
        conditions.add(Trait("kind", KIND_NAMES[kind], kind))
    if at_edge and small.mismatch.symptom == "too long":
        if wording:
            wording, followed_by = _overrun(small)
            diagnosis = diagnosis._replace(followed_by=followed_by)
        if _closes_a_pair(culprit, suspects):
            conditions.add(IN_A_PAIR)
            unexplained = [suspect for suspect in unexplained if suspect.trait.kind != "before"]
    is_general = not unexplained and _holds_in_a_plain_link(experiments, small, culprit)
    diagnosis = diagnosis._replace(
        wording=wording, conditions=frozenset(conditions), proved=culprit.trait, is_general=is_general
    )
    touching_it = [suspect for suspect in suspects if suspect.trait.kind in ("before", "after")]
    also_needs = frozenset(suspect.trait for suspect in needed + unexplained + touching_it) - {culprit.trait}
    return Finding(diagnosis, culprit.trait, also_needs, limit)


class _Tried(NamedTuple):
    suspect: Suspect
    effects: list[Effect]

    @property
    def passes(self) -> bool:
        return bool(self.effects) and self.effects[-1].passes

    @property
    def is_gone(self) -> bool:
        """The symptom is gone, though another may have come in its place."""
        return bool(self.effects) and self.effects[-1].stays is None


def _undo_each(experiments: Experiments, small: Failure) -> list[_Tried]:
    tried: list[_Tried] = []
    for suspect in suspects_of(small)[:_MOST_SUSPECTS]:
        # `https` and `.com` are seldom to blame, and hardly ever beside something else.
        is_last_resort = not suspect.simplifies and suspect.trait.kind in ("scheme", "tld")
        if is_last_resort and any(one.passes for one in tried):
            continue
        # Adding `www.` adds a label, and any label may do as well.
        if suspect.trait == NO_WWW and any(one.suspect.trait == TWO_LABELS and one.is_gone for one in tried):
            continue
        if not _is_size_in_name_only(experiments, small, suspect):
            tried.append(_Tried(suspect, undo(experiments, small, suspect)))
    return tried


def _is_size_in_name_only(experiments: Experiments, small: Failure, suspect: Suspect) -> bool:
    """Cutting a link down also takes away what it holds. If filler of that size passes, size is not to blame."""
    return any(experiments.after(small, size.cut_to(size.now)).passes for size in _sizes(small, suspect.trait))


def _overrun(small: Failure) -> tuple[str, str]:
    """Quote what a link runs on into, and then anything else that touches it."""
    text, expected, actual = small.case.input, small.mismatch.expected, small.mismatch.actual
    assert expected and actual
    kept, rest = text[expected[1] : actual[1]], text[actual[1] : touching(text, expected)[1]]
    return quoted(kept), quoted(rest) if rest else ""


def _first_that_cures(tried: Sequence[_Tried]) -> _Tried | None:
    # A target that always drops its last result is right on no input. Yet the fault moves with the position.
    moved = (one for one in tried if one.suspect.trait.kind == "position" and one.effects[-1].is_cured)
    return next((one for one in tried if one.passes), None) or next(moved, None)


def _does_harm_from_afar(experiments: Experiments, small: Failure, culprit: Suspect, cure: Effect) -> bool:
    """Return whether the fault comes back if the culprit, a character, is put elsewhere in the text."""
    char = small.case.input[culprit.at : culprit.at + 1]
    if culprit.trait != character(culprit.trait.kind, char or " ", culprit.trait.part) or cure.verdict is None:
        return False
    if culprit.trait.kind not in ("holds", "before", "after") or small.case.op in ("shrink", "escape"):
        return False
    cured = Failure(cure.verdict, small.mismatch, cure.focus)
    return experiments.after(cured, Change([Edit(0, 0, f"{char} a ")])).stays is not None


def _is_condition(one: _Tried, small: Failure, found: _Tried) -> bool:
    """A cure says nothing new if it changes the right answer, or if it takes the culprit away too."""
    if one.suspect.trait.kind == "part" and _is_left_over(one, small, found):
        return True  # Many marks mean one thing after a host, and another in a path or a query.
    # Undoing one of these takes other things with it, so it is named only as a culprit.
    if one.suspect.trait.kind in ("size", "holds", "word") or _is_far_word(one.suspect.trait) or not one.effects:
        return False
    # A link that is too long once it has a path is no longer missed, so the title may not say that it is.
    if not (one.passes if one.suspect.simplifies else one.is_gone):
        return False
    return one.effects[-1].keeps_answer and _still_has(one.effects[-1], small, found.suspect.trait)


def _is_far_word(trait: Trait) -> bool:
    return trait.kind in ("earlier", "later") and trait.group in ("letters", LETTERS)


def _is_left_over(one: _Tried, small: Failure, found: _Tried) -> bool:
    """Return whether a suspect stands apart from the culprit, and could not be simplified away."""
    trait = one.suspect.trait
    if trait.kind == "word":
        return one.passes and _still_has(one.effects[-1], small, found.suspect.trait)
    if not one.suspect.simplifies or _is_far_word(trait):
        return False
    if trait.kind == "kind" and small.mismatch.symptom == "spurious":
        return False
    is_apart = any(_still_has(effect, small, found.suspect.trait) for effect in one.effects)
    return is_apart and _still_has(found.effects[-1], small, trait)


def _holds_in_a_plain_link(experiments: Experiments, small: Failure, culprit: Suspect) -> bool:
    """A character may spoil one link only, as a `-` does in `xn--`. So it is tried in a plain part of its kind."""
    text, trait = small.case.input, culprit.trait
    if is_of_a_page(small) or trait.kind not in ("holds", "ends in"):
        return True
    char = text[culprit.at]
    if trait != character(trait.kind, char, trait.part):
        return True
    link = LinkParts(text, small.focus)
    if trait.part == "host":
        # A letter that is written from right to left is valid only among its like.
        changes = [Change([Edit(*link.spans["host"], host)]) for host in (f"exa{char}mple.com", f"{char * 2}.com")]
    elif trait.part:
        changes = [Change([Edit(*link.spans["user"], f"an{char}n")])]
    else:
        start, end = tail_of(link) or (0, 0)
        return text.count(char, start + 1, end) <= 1  # Simplifying would have dropped a second that was not needed.
    return any(experiments.after(small, change).stays for change in changes)


def _still_has(effect: Effect, small: Failure, trait: Trait) -> bool:
    if effect.verdict is None:
        return False
    changed = Failure(effect.verdict, small.mismatch, effect.focus)
    if sizes := _sizes(small, trait):
        return any(size.now >= sizes[0].now for size in _sizes(changed, trait))
    return any(suspect.trait == trait for suspect in suspects_of(changed))


def _closes_a_pair(culprit: Suspect, suspects: Sequence[Suspect]) -> bool:
    opener = _OPENERS.get(culprit.trait.value, culprit.trait.value)
    before = {suspect.trait.value for suspect in suspects if suspect.trait.kind == "before"}
    return culprit.trait.kind == "after" and culprit.trait.group != "letters" and opener in before


def _bisect(experiments: Experiments, small: Failure, size: Size, proof: Proof) -> tuple[Proof, int]:
    """Return the greatest size at which the target is right, and the pair on either side of it."""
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
