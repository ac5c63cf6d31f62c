"""Traits, suspects and diagnoses, and names the characters that they speak of."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from linkproof.diagnosis.shrinking import Edit
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch
from linkproof.model.text import is_invisible, spell

TraitKind = Literal[
    # These are traits of a link.
    "kind",  # It is a URL, a bare host or an address.
    "scheme",
    "tld",
    "unknown tld",
    "port",
    "ip",
    "part",  # It has a path, a query or a fragment.
    "shape",  # It has, say, "a user name" or "no path".
    "capitals",
    "size",
    "holds",  # This character stands in the link, or in a word.
    "ends in",
    "word",
    # These are traits of its context.
    "before",  # This and the next touch the link.
    "after",
    "earlier",  # This and the next stand further off.
    "later",
    "position",
    # These are traits of a page or a query.
    "element",
    "attribute",
    "markup",  # It has a comment or a character reference.
    "query",
    # These are traits of the run.
    "offsets",
    "option",
]


class Trait(NamedTuple):
    """A trait is something that an input has, and that a target may trip over."""

    kind: TraitKind
    value: str  # This is worded for a title, as in "`*`" or "a user name".
    group: str = ""  # The values of one group tend to go wrong through one flaw.
    part: str = ""  # This names the part of a link that holds it, unless that is the path, query or fragment.


class Change(NamedTuple):
    """A change edits an input and, for a search, may set another query."""

    edits: Sequence[Edit]
    query: str | None = None


class Suspect(NamedTuple):
    """A suspect is a trait of one input, with the changes that undo it. The gentlest change comes first."""

    trait: Trait
    undo: Sequence[Change]
    at: int = -1  # Its offset in the input, if it has one.
    wording: str = ""  # Where the input shows more than the trait's value, a title says this.
    simplifies: bool = True  # If not, as with "no path", it is undone only to test it.

    def letter_in(self, text: str) -> str:
        is_a_letter = self.trait.group == LETTERS and self.at >= 0 and not text[self.at].isascii()
        return text[self.at] if is_a_letter else ""


class Proof(NamedTuple):
    """A proof is two short inputs that differ in one place. The target is wrong on one, and right on the other."""

    fails: Verdict
    passes: Verdict


class Diagnosis(NamedTuple):
    """A diagnosis is what is known of one failure. With no culprit, that is only its symptom."""

    mismatch: Mismatch
    culprit: Trait | None = None
    wording: str = ""  # A title says this in place of the culprit's value.
    conditions: frozenset[Trait] = frozenset()  # The fault needs these as well.
    is_at_edge: bool = False  # The culprit stands just where the answers part, as the mark at which a link is cut does.
    proof: Proof | None = None
    letter: str = ""  # If the culprit is a script, this is the letter that was undone.
    proved: Trait | None = None  # The culprit of the proof, which may be another of the same group.
    followed_by: str = ""  # A link takes in the culprit only if this comes after it.
    is_general: bool = True  # The proof holds nothing of note but the culprit and the conditions.


def replacing(start: int, end: int, text: str = "") -> list[Change]:
    """Return the undo that is one edit."""
    return [Change([Edit(start, end, text)])]


# These kinds have too many values to investigate each. Once one is proved, undoing another in its own case proves it.
OPEN_ENDED = ("tld", "unknown tld", "port", "ip", "word", "scheme")

LETTERS = "letters outside ASCII"
NOT_ASCII_GROUPS = (
    LETTERS,
    "punctuation outside ASCII",
    "symbols outside ASCII",
    "spaces outside ASCII",
    "invisible characters",
)
ACCENTED = "accented letters"
BLANKS = "blanks"
BEFORE_ANOTHER_LINK = "before another link"
IN_A_PAIR = Trait("position", "that the same mark opens")  # A condition, as of the second `*` in `*a.com/b*`.

_ASCII_GROUPS = {
    **dict.fromkeys(".,:;!?", "sentence marks"),
    **dict.fromkeys("\"'", "quotes"),
    **dict.fromkeys("()[]{}", "brackets"),
    **dict.fromkeys("<>\\`|", "delimiters"),
}
_DEPRECATED = "\u0149\u0673\u0f77\u0f79\u17a3\u17a4\u2329\u232a"  # These end a link, unlike their neighbours.
_NAMES = {"`": "a backtick", " ": "a space", "\n": "a line break", "\r": "a carriage return", "\t": "a tab"}
_SCRIPT_NAMES = {"Latin": ACCENTED, "Cjk": "Han", "Fullwidth": "full-width letters", "Halfwidth": "half-width letters"}


@cache
def character(kind: TraitKind, char: str, part: str = "") -> Trait:
    """Name a character. A letter outside ASCII is named by its script, as each alone is too rare."""
    category = unicodedata.category(char)
    if char.isascii() and char.isalnum():
        return Trait(kind, "a digit" if char.isdigit() else "a letter", "letters", part)
    if char.isspace():
        return Trait(kind, quoted(char), BLANKS if char.isascii() else "spaces outside ASCII", part)
    if is_invisible(char):
        return Trait(kind, quoted(char), "invisible characters", part)
    if char.isascii():
        return Trait(kind, quoted(char), _ASCII_GROUPS.get(char, char), part)
    if char in _DEPRECATED:
        return Trait(kind, quoted(char), "deprecated characters", part)
    if category[0] in "LMN":
        return Trait(kind, _script(char), LETTERS, part)
    if category[0] == "P":
        return Trait(kind, quoted(char), "punctuation outside ASCII", part)
    return Trait(kind, "emoji" if char > "\uffff" else quoted(char), "symbols outside ASCII", part)


def quoted(text: str) -> str:
    """Set off a piece of the input for a title."""
    if text in _NAMES:
        return _NAMES[text]
    if len(text) == 1 and is_invisible(text):
        return f"U+{ord(text):04X}"
    if not text.strip("`"):
        return "backticks"
    shown = spell(text if len(text) <= 40 else f"{text[:39]}…")
    return f"“{shown}”" if "`" in text else f"`{shown}`"


def _script(char: str) -> str:
    category = unicodedata.category(char)
    if category[0] == "M":
        return "combining marks"
    if category[0] == "N":
        return "digits outside ASCII"
    name = unicodedata.name(char, "").replace("-", " ").partition(" ")[0].title()
    if name in ("", "Modifier", "Mathematical", "Feminine", "Masculine", "Micro", "Ideographic", "Kelvin"):
        return quoted(char)
    return _SCRIPT_NAMES.get(name, name)
