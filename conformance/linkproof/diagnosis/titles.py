"""Word the title of a cause from its symptom and its culprits, as in "misses links that hold `+` in the host".

A title must hold for nearly all its cases. So it counts the culprits that it does not name, and it names a condition
only if nearly all the cases have it. It says "some", and leaves the rest to the proof, if the fault needs anything else
or if most cases with the culprit pass.
"""

import re
from collections import Counter
from collections.abc import Sequence

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.counterexamples import Counterexamples
from linkproof.diagnosis.kinds import KINDS, suspects_of
from linkproof.diagnosis.traits import Trait
from linkproof.judging.mismatches import Symptom

_VERBS: dict[Symptom, str] = {
    "missed": "misses {}",
    "spurious": "finds false {}",
    "repeated": "repeats all or part of {}",
    "too long": "runs past the end of {}",
    "too short": "truncates {}",
    "starts early": "takes in text before {}",
    "starts late": "leaves out the start of {}",
    "shifted": "gives shifted offsets for {}",
    "wrong url": "gives a wrong url for {}",
    "no url": "gives no url for {}",
    "wrong text": "gives a wrong spelling of {}",
    "not in the input": "changes the text of {}",
    "out of order": "gives {} out of order",
    "not escaped": "does not escape {}",
    "left escaped": "leaves {} escaped",
    "wrong html": "{{detail}}",
    "error": "errs on {}: {{detail}}",
}
# In a comparison nobody knows which target is right.
_NEUTRAL_VERBS: dict[Symptom, str] = {
    **_VERBS,
    "spurious": "also finds {}",
    "wrong url": "gives another url for {}",
    "wrong text": "gives another spelling of {}",
    "out of order": "gives {} in another order",
}
_NOUNS = {"words": "words", "search": "hits"}
_NEARLY_ALL = 0.9
_MOST_NAMED = 5
_ROOM_FOR_NAMES = 25  # In characters.


def pattern_of(blame: Blame, *, is_comparison: bool = False) -> str:
    """Return the title with its places still to fill."""
    symptom = blame.failure.mismatch.symptom
    if blame.wording:
        return blame.wording
    if symptom == "error" and not blame.culprit:
        return "errs: {detail}"
    verb = (_NEUTRAL_VERBS if is_comparison else _VERBS)[symptom]
    return verb.format(KINDS[blame.culprit.kind].phrase if blame.culprit else "{links}")


def title(blames: Sequence[Blame], counterexamples: Counterexamples, *, is_comparison: bool = False) -> str:
    """Word the title of blames that have one pattern, and come weightiest first."""
    first, ops = blames[0], {blame.failure.case.op for blame in blames}
    op = ops.pop() if len(ops) == 1 else "links"
    named, is_general = _named(blames, counterexamples)
    noun = _NOUNS.get(op, "links")
    links = _narrowed(noun, named[0].needs if named else frozenset(), blames) if is_general else f"some {noun}"
    pattern = pattern_of(first, is_comparison=is_comparison)
    if links != noun and "{links}" not in pattern and first.wording:
        pattern += " in {links}"
    names = [_name(blame) for blame in named]
    said = {blame.culprit.value for blame in named if blame.culprit}
    unnamed = {one.culprit.value: one for one in blames if one.culprit and one.culprit.value not in said}
    culprit = first.culprit or Trait("")
    others = [f"{len(unnamed):,} other {culprit.group}"] if len(unnamed) > 1 else list(map(_name, unnamed.values()))
    values = _either([*names, *others])
    if re.search(r"\ban? \w+ {values}", pattern):
        values = values.removeprefix("a ")  # As in "keeps a final backtick".
    text = (pattern if culprit.place else pattern.replace(" {place}", "")).format(
        links=links,
        values=values,
        examples=_either(names),
        place=culprit.place,
        detail=first.failure.mismatch.detail,
    )
    return ("" if op in ("links", "words", "autolink") else f"{op} ") + text


def all_culprits(blames: Sequence[Blame]) -> str:
    """List every culprit, for a reader who needs those that the title only counts."""
    return _either(list(dict.fromkeys(_name(blame) for blame in blames if blame.culprit)))


def _named(blames: Sequence[Blame], counterexamples: Counterexamples) -> tuple[list[Blame], bool]:
    """Pick the culprits to name, and say whether the fault shows wherever they and their conditions do."""
    is_an_example = blames[0].failure.mismatch.symptom in ("spurious", "out of order")  # Such a title claims no more.
    broadest: dict[str, Blame] = {}
    for blame in [one for one in blames if one.proof] or blames:
        if blame.culprit and len(blame.needs) <= len(broadest.get(blame.culprit.value, blame).needs):
            broadest[blame.culprit.value] = blame
    if not broadest:
        return [], is_an_example
    cases = Counter(blame.culprit for blame in blames)

    def holds(blame: Blame) -> bool:
        return is_an_example or blame.limit is not None or counterexamples.count(blame) <= cases[blame.culprit]

    first, *others = broadest.values()
    weightiest = list(cases)[:_MOST_NAMED]  # A rare culprit that is named would lead to a needless edit.
    others = [one for one in others if one.culprit in weightiest]
    named = [first, *(one for one in others if one.needs <= first.needs and (holds(one) or not holds(first)))]
    while len(named) > _MOST_NAMED or (len(named) > 1 and sum(len(_name(one)) for one in named) > _ROOM_FOR_NAMES):
        named.pop()
    return named, holds(first)


def _name(blame: Blame) -> str:
    assert blame.culprit
    return blame.culprit.value if blame.limit is None else blame.culprit.value.format(f"{blame.limit:,}")


def _narrowed(noun: str, conditions: frozenset[Trait], blames: Sequence[Blame]) -> str:
    """Narrow the noun to the links that have the fault."""
    if not all(KINDS[trait.kind].narrows and _nearly_all_have(trait, blames) for trait in conditions):
        return f"some {noun}"
    for name, kind in reversed(KINDS.items()):
        if values := sorted(trait.value for trait in conditions if trait.kind == name):
            noun = kind.phrase.format(links=noun, values=_either(values))
    return noun


def _nearly_all_have(trait: Trait, blames: Sequence[Blame]) -> bool:
    having = sum(any(one.trait == trait for one in suspects_of(blame.failure, [trait.kind])) for blame in blames)
    return having >= _NEARLY_ALL * len(blames)


def _either(names: Sequence[str]) -> str:
    separator = " " if all(name.startswith("`") and name.count("`") == 2 for name in names[:-1]) else ", "
    return " or ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))
