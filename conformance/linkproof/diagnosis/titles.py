"""Word the title of a cause from its symptom and its culprits, as in "misses links that hold `+` in the host".

A title must hold for nearly all its cases. So it counts the culprits that it does not name, and it names a condition
only if nearly all the cases have it. It says "some", and leaves the rest to the proof, if the fault needs anything else
or if many cases with the culprit pass.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from linkproof.diagnosis.blame import Blame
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
_MOST_EXAMPLES = 2  # Outside ASCII, the cases hold only a few of the characters that would fail.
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


class Title(NamedTuple):
    text: str
    others: list[str]  # The culprits that the text only counts.
    is_whole: bool  # It names all that the fault needs.


def title(blames: Sequence[Blame], *, is_comparison: bool = False) -> Title:
    """Word the title of blames that have one pattern, and come weightiest first."""
    first, ops = blames[0], {blame.failure.case.op for blame in blames}
    op = ops.pop() if len(ops) == 1 else "links"
    proved = _proved(blames)
    conditions = proved[0].conditions if proved else frozenset()
    nameable = {one for one in conditions if KINDS[one.kind].narrows and _nearly_all_have(one, blames)}
    is_whole = bool(proved) and not proved[0].needs_more and nameable == conditions
    some = "" if is_whole or _claims_only_examples(first) else "some "
    if some and len(nameable) > 1:  # To name several conditions and still say "some" would confuse.
        nameable = set()
    if _claims_only_examples(first):  # A false link has no real port or path to speak of.
        nameable = {one for one in nameable if one.kind in ("link kind", "lack")}

    pattern, noun = pattern_of(first, is_comparison=is_comparison), _NOUNS.get(op, "links")
    if "{links}" not in pattern and first.wording and (some or nameable):
        pattern += " in {links}"
    # "Links without a path under `.py`" could be misread, so what they lack comes last.
    lacks = {one for one in nameable if one.kind == "lack" and "{links} " in pattern}
    if lacks:
        pattern += f", if they have no {_either(sorted(one.value.removeprefix('a ') for one in lacks))}"

    culprit = first.culprit or Trait("")
    names, others = _names(blames, proved, says_some=bool(some))
    rest = f"{len(others):,} other {culprit.group}" if len(others) > 1 else "one other"
    values = _either([*names, rest] if others else names)
    if re.search(r"\ban? \w+ {values}", pattern):
        values = values.removeprefix("a ")  # As in "keeps a final backtick".
    text = (pattern if culprit.place else pattern.replace(" {place}", "")).format(
        links=some + _narrowed(noun, nameable - lacks),
        some=some,
        values=values,
        examples=_either(names),
        place=culprit.place,
        detail=first.failure.mismatch.detail,
    )
    prefix = "" if op in ("links", "words", "autolink") else f"{op} "
    return Title(prefix + text, others if "{values}" in pattern else [], is_whole)


def _claims_only_examples(blame: Blame) -> bool:
    """Return whether the title says only that there are such results, which is true without "some"."""
    return blame.failure.mismatch.symptom in ("spurious", "out of order")


def _proved(blames: Sequence[Blame]) -> list[Blame]:
    """Pick one blame for each culprit that may be named. None needs more than the first does."""
    broadest: dict[str, Blame] = {}
    for blame in [one for one in blames if one.proof] or blames:
        if blame.culprit and len(blame.conditions) <= len(broadest.get(blame.culprit.value, blame).conditions):
            broadest[blame.culprit.value] = blame
    every = list(broadest.values())
    return [one for one in every if _fits(one, every[0])]


def _fits(blame: Blame, first: Blame) -> bool:
    return blame.conditions <= first.conditions and (first.needs_more or not blame.needs_more)


def _names(blames: Sequence[Blame], proved: Sequence[Blame], *, says_some: bool) -> tuple[list[str], list[str]]:
    """Return the culprits to name, and the others. To name a rare one would lead to a needless edit."""
    if not proved:
        return [], []
    by_name = defaultdict(list)
    for blame in blames:
        if blame.culprit:
            by_name[_name(blame)].append(blame)
    first = _name(proved[0])
    most = _MOST_NAMED if first.isascii() else _MOST_EXAMPLES
    names = [first, *(name for name in map(_name, proved[1:]) if name in list(by_name)[:most])][:most]
    while len(names) > 1 and sum(map(len, names)) > _ROOM_FOR_NAMES:
        names.pop()
    others = [name for name in by_name if name not in names]
    if len(others) == 1 and (says_some or all(_fits(blame, proved[0]) for blame in by_name[others[0]])):
        return [*names, *others], []
    return names, others


def _name(blame: Blame) -> str:
    assert blame.culprit
    return blame.culprit.value if blame.limit is None else blame.culprit.value.format(f"{blame.limit:,}")


def _narrowed(noun: str, conditions: Collection[Trait]) -> str:
    """Narrow the noun to the links that have all the conditions."""
    for name, kind in reversed(KINDS.items()):
        values = sorted(trait.value for trait in conditions if trait.kind == name)
        if name == "part":  # A query or a fragment counts as a path too.
            values = [value for value in values if value != "path"] or values
        if values:
            noun = kind.phrase.format(links=noun, some="", values=(" or " if name == "lack" else " and ").join(values))
    return noun


def _nearly_all_have(trait: Trait, blames: Sequence[Blame]) -> bool:
    having = sum(any(one.trait == trait for one in suspects_of(blame.failure, [trait.kind])) for blame in blames)
    return having >= _NEARLY_ALL * len(blames)


def _either(names: Sequence[str]) -> str:
    separator = " " if all(name.startswith("`") and name.count("`") == 2 for name in names[:-1]) else ", "
    return " or ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))
