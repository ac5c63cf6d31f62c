"""Word the title of a cause from its symptom and its culprits, as in "misses links that hold `+` in the host".

A title must hold for nearly all its cases, and for new links too. So it counts the culprits that it has no room to
name, and claims only the forms of link on which the fault was seen. Where it says "some", the proof shows the rest.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.kinds import KINDS
from linkproof.diagnosis.reach import ALL, NEARLY_ALL, Reach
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


def is_true_of_one(blame: Blame) -> bool:
    """Return whether the title says only that there are such results, so that it needs no "some"."""
    return blame.failure.slip in ("spurious", "splits a label", "splits a name", "out of order")


class Title(NamedTuple):
    text: str
    others: list[str]  # The culprits that the text only counts.


def title(blames: Sequence[Blame], reach: Reach, *, is_comparison: bool = False) -> Title:
    """Word the title of blames that have one pattern, and come weightiest first."""
    first, ops = blames[0], {blame.failure.case.op for blame in blames}
    op = ops.pop() if len(ops) == 1 else "links"
    pattern, culprit = pattern_of(first, is_comparison=is_comparison), first.culprit or Trait("")
    place = culprit.place
    if "{values} {place}" in pattern and not place:
        reach, place = reach.as_place()
    if "{links}" not in pattern and first.wording and reach != ALL and not is_true_of_one(first):
        pattern += " in {links}"
    some = "some " if reach.is_partial else ""
    links = some + reach.noun.format(links=_NOUNS.get(op, "links"))
    if reach.is_partial and pattern.endswith("{links}") and (condition := _shared_condition(blames)):
        links = _filled(KINDS[condition.kind].phrase, condition.place, links=links, values=condition.value)
    if "{links} " in pattern:
        pattern += reach.clause
    else:
        links += reach.phrase

    names, others = _names(blames)
    rest = f"{len(others):,} other {culprit.group}" if len(others) > 1 else "one other"
    values = _either([*names, rest] if others else names)
    if re.search(r"\ban? \w+ {values}", pattern):
        values = values.removeprefix("a ")  # As in "keeps a final backtick".
    text = _filled(
        pattern,
        place,
        links=links,
        some="" if reach == ALL or is_true_of_one(first) else "some ",
        values=values,
        examples=_either(names),
        detail=first.failure.mismatch.detail,
    )
    prefix = "" if op in ("links", "words", "autolink") else f"{op} "
    return Title(prefix + text, others if "{values}" in pattern else [])


def _filled(pattern: str, place: str, **words: str) -> str:
    return (pattern if place else pattern.replace(" {place}", "")).format(place=place, **words)


def _shared_condition(blames: Sequence[Blame]) -> Trait | None:
    """Return the one condition that nearly all the blames have, if there is just one and a title can name it."""
    counts = Counter(trait for blame in blames for trait in blame.conditions if not KINDS[trait.kind].is_general)
    shared = [trait for trait, number in counts.items() if number >= NEARLY_ALL * len(blames)]
    return shared[0] if len(shared) == 1 and KINDS[shared[0].kind].can_narrow else None


def _names(blames: Sequence[Blame]) -> tuple[list[str], list[str]]:
    """Return the culprits to name, and the others. To name a rare one would lead to a needless edit."""
    limits = {blame.culprit: blame.limit for blame in sorted(blames, key=lambda blame: blame.limit or 0)}
    named = [(_name(blame.culprit, limits[blame.culprit]), blame.proof) for blame in blames if blame.culprit]
    distinct = dict.fromkeys(name for name, _ in named)
    # "`%`" covers "a lone `%`".
    every = [name for name in distinct if name.removeprefix("a lone ") not in distinct.keys() - {name}]
    proved = {name for name, proof in named if proof}.intersection(every) or set(every)
    first = [name for name in every if name in proved][:1]
    most = _MOST_NAMED if "".join(first).isascii() else _MOST_EXAMPLES
    names = [name for name in every[:most] if name in proved] or first
    while len(names) > 1 and sum(map(len, names)) > _ROOM_FOR_NAMES:
        names.pop()
    others = [name for name in every if name not in names]
    if len(others) == 1 and others[0] in proved and most == _MOST_NAMED:
        names, others = [*names, *others], []
    return sorted(names, key=lambda name: name.startswith("a ")), others  # Else "a lone" would seem to cover the rest.


def _name(culprit: Trait, limit: int | None) -> str:
    """Fill in a size. It has no limit if the target is wrong, in another way, on the smaller input too."""
    return culprit.value.replace("over {}", "many" if limit is None else f"over {limit:,}")


def _either(names: Sequence[str]) -> str:
    separator = " " if all(name.startswith("`") and name.count("`") == 2 for name in names[:-1]) else ", "
    return " or ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))
