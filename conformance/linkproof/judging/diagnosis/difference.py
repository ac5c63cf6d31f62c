"""The first place at which an answer parts from the expected one, and the traits that may be to blame."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from linkproof.model.text import is_invisible

Span = tuple[int, int]
Symptom = Literal[
    "missed", "spurious", "too long", "too short", "starts wrong", "split", "merged", "error", "wrong url", "wrong text"
]


class Trait(NamedTuple):
    """Something that failing cases may share, and passing ones lack."""

    family: str  # What is looked at, such as the TLD, or the character after the link.
    value: str = ""  # As a title says it. With none, the trait is any value of the group.
    group: str = ""  # The values of a group tend to go wrong by one flaw.
    within: str = ""  # The kind of link, or the part of it, to which the trait is limited.


class Difference(NamedTuple):
    symptom: Symptom
    at: int  # Its offset in the input.
    suspects: Sequence[Trait]  # The likeliest first.
    subject: str = ""  # What was to be found: "addresses", "words".
    place: str = ""  # The part of the link in which it lies, or "end".


class Mismatch(NamedTuple):
    symptom: Symptom
    expected: Sequence[Span]
    actual: Sequence[Span]


def first_mismatch(expected: Sequence[Span], actual: Sequence[Span]) -> Mismatch | None:
    """None if both hold the same spans."""
    missing = sorted((Counter(expected) - Counter(actual)).elements())
    extra = sorted((Counter(actual) - Counter(expected)).elements())
    if extra and not _overlapping(extra[0], missing) and (not missing or extra[0] < missing[0]):
        return Mismatch("spurious", _overlapping(extra[0], expected), extra[:1])
    if not missing:
        return None
    wanted = missing[0]
    pieces = _overlapping(wanted, extra)
    if not pieces:
        return Mismatch("missed", [wanted], [])
    start, end = pieces[0]
    if start != wanted[0]:
        return Mismatch("starts wrong", [wanted], pieces)
    if end < wanted[1]:
        return Mismatch("split" if len(pieces) > 1 else "too short", [wanted], pieces)
    swallowed = _overlapping(pieces[0], missing)
    return Mismatch("merged" if len(swallowed) > 1 else "too long", swallowed, pieces)


def _overlapping(span: Span, others: Sequence[Span]) -> list[Span]:
    return [other for other in others if other[0] < span[1] and span[0] < other[1]]


_ASCII_GROUPS = {
    **dict.fromkeys(".,:;!?", "sentence marks"),
    **dict.fromkeys("\"'", "quotes"),
    **dict.fromkeys("()[]{}", "brackets"),
    **dict.fromkeys("<>\\`|", "delimiters"),
    **dict.fromkeys("*_~", "emphasis marks"),
}
_NAMES = {"`": "a backtick", " ": "a space", "\n": "a line break", "\r": "a line break", "\t": "a tab"}


@cache
def character_traits(family: str, char: str, within: str = "") -> tuple[Trait, ...]:
    """The character, and outside ASCII its class too, since there each alone is too rare to tell by."""
    category = unicodedata.category(char)
    value = _NAMES.get(char) or (f"U+{ord(char):04X}" if is_invisible(char) or category[0] == "M" else f"`{char}`")
    if char.isascii() and char.isalnum():
        return (Trait(family, "a digit" if char.isdigit() else "a letter", "letters", within),)
    if char.isspace() or category in ("Cc", "Cn", "Co", "Cs"):
        group = "blanks"
    elif char.isascii():
        return (Trait(family, value, _ASCII_GROUPS.get(char, "symbols"), within),)
    elif category[0] in "LMN":
        group, value = "other letters", _script(char)
    else:
        group = {"P": "other punctuation", "S": "other symbols", "C": "invisibles"}[category[0]]
    return Trait(family, value, group, within), Trait(family, "", group, within)


def _script(char: str) -> str:
    if unicodedata.category(char)[0] == "M":
        return "a combining mark"
    name = unicodedata.name(char, "rare").replace("-", " ").split()[0].title()
    return {"Latin": f"`{char}`", "Cjk": "Han"}.get(name, name)


def punctuation_from(text: str, start: int, end: int) -> str:
    """The marks from `start` on, any of which may have decided; or else the one character there."""
    run = text[start : min(end, start + 6)]
    length = next((index for index, char in enumerate(run) if char.isalnum() or char.isspace()), len(run))
    return run[: max(length, 1)]
