"""Traits, the edits that undo them, and the names of characters."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from string import punctuation
from typing import NamedTuple

from linkproof.diagnosis.shrinking import Edit
from linkproof.judging.judge import Verdict
from linkproof.model.text import is_invisible, spell


class Trait(NamedTuple):
    """Something that an input has, and that a target may trip over."""

    value: str  # As a title words it: "`*`", or "a user name".
    group: str = ""  # Its like, in the plural: "marks". One flaw tends to spoil many of a group.
    place: str = ""  # Where it stands: "in the host".
    kind: str = ""  # The name of its row in kinds.py, which fills it in.

    @property
    def without_value(self) -> tuple[str, str, str]:
        return self.group, self.place, self.kind


class Change(NamedTuple):
    """Edits to an input and, for a search, perhaps another query."""

    edits: Sequence[Edit]
    query: str | None = None


class Size(NamedTuple):
    """Something that can be counted in an input, and cut down to any smaller number."""

    name: str  # With a place for the number: "over {} labels".
    now: int
    plain: int  # No target's limit is this low.
    cut_to: Callable[[int], Change]


class Suspect(NamedTuple):
    """A trait of one input, with the changes that undo it, the gentlest first."""

    trait: Trait
    undo: Sequence[Change]
    at: int = -1  # Its offset in the input, if it has one.
    simplifies: bool = True  # If not, as with the lack of a path, it is undone only to test it.
    size: Size | None = None


class Proof(NamedTuple):
    """Two short inputs that differ in one place. The target is wrong on one, and right on the other."""

    fails: Verdict
    passes: Verdict


def replacing(start: int, end: int, text: str = "") -> list[Change]:
    """Return the undo that is one edit."""
    return [Change([Edit(start, end, text)])]


def single(value: str) -> Trait:
    """Return a trait that has no like."""
    return Trait(value, value)


def oversized(*sizes: Size) -> list[Suspect]:
    """Return a suspect for each size that is more than plain."""
    # Cutting a few letters off a word would only make it harder to read.
    return [
        Suspect(single(size.name), [size.cut_to(size.plain)], -1, size.plain < 4 or size.now > 2 * size.plain, size)
        for size in sizes
        if size.now > size.plain
    ]


PAIRS = list(zip("([{<'\"`", ")]}>'\"`", strict=True))
A_WORD = Trait("a letter or digit", "letters")
_NAMES = {"`": "a backtick", " ": "a space", "\n": "a line break", "\r": "a carriage return", "\t": "a tab"}


@cache
def character(char: str) -> Trait:
    if char.isascii() and char.isalnum():
        return A_WORD
    if char.isspace() or is_invisible(char):
        return Trait(quoted(char), "invisible characters")
    if char.isascii():
        return Trait(quoted(char), "marks")
    is_letter = unicodedata.category(char)[0] in "LMN"
    return Trait(quoted(char), "non-ASCII letters" if is_letter else "non-ASCII marks")


@cache
def mark_in(value: str) -> str:
    """Return the ASCII mark that a trait's value names, or "" if it names none."""
    return next((mark for mark in punctuation if quoted(mark) == value), "")


def script_of(char: str) -> str:
    """Name the script of a letter outside ASCII, so that a word can be undone whole. Return any other as it is."""
    if character(char).group == "non-ASCII letters":
        return unicodedata.name(char, char).partition(" ")[0]
    return char


def quoted(text: str) -> str:
    """Set off a piece of the input for a title."""
    if text in _NAMES:
        return _NAMES[text]
    if len(text) == 1 and (is_invisible(text) or unicodedata.category(text)[0] == "M"):
        return f"U+{ord(text):04X}"
    if not text.strip("`"):
        return "backticks"
    shown = spell(text if len(text) <= 40 else f"{text[:39]}…")
    return f"“{shown}”" if "`" in text else f"`{shown}`"
