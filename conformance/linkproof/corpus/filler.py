"""Give each letter and digit its filler: one character that stands for all of its kind.

Two characters are of one kind if they have the same script, the same Unicode category (and so the same case), and the
same length in UTF-8. So `Grüße 42, Привет` becomes `Zzééz 11, Дддддд`, and every offset stays what it was in any unit.
Combining marks are replaced too, since they are the vowels of many scripts. Punctuation, symbols and spaces stay.
"""

import unicodedata
from functools import cache
from typing import NamedTuple

from linkproof.model.text import is_invisible

# No run of `z` is a TLD, as `aaa` and `xxx` are. A run of `1` is a valid port, and a valid part of an IP address.
# A kind that is not listed here gets its lowest code point.
_PREFERRED = "zZ1éÉạẠλΛдДبשあア字한\u0301"
_FIRST_OF_LENGTH = {1: 0, 2: 0x80, 3: 0x800, 4: 0x10000}
_EMOJI = range(0x1F000, 0x1FB00)
_KEYCAP = "\u20e3"


def filled(text: str) -> str:
    """Replace every letter and digit, with no exception."""
    return text.translate(_FILLERS)


class _Fillers(dict[int, str]):
    """A table for `str.translate` that fills itself in as characters are met."""

    def __missing__(self, point: int) -> str:
        char = chr(point)
        self[point] = _filler(_kind(char)) if _spells_words(char) else char
        return self[point]


_FILLERS = _Fillers()


def _spells_words(char: str) -> bool:
    category = unicodedata.category(char)
    if category[0] in "LMN":
        return not is_invisible(char) and char != _KEYCAP
    if category in ("Cn", "Co"):  # It may be a letter that is newer than this Python, or one of a private script.
        return ord(char) not in _EMOJI
    # Circled letters, flags, invisible tags and Braille are no letters to Unicode, but can be read.
    return category in ("So", "Cf") and any(
        word in unicodedata.name(char, "") for word in (" LETTER ", " DIGIT ", "BRAILLE PATTERN DOTS", " IDEOGRAPH")
    )


class _Kind(NamedTuple):
    utf8_length: int
    category: str
    script: str
    is_mapped: bool
    is_virama: bool


def _kind(char: str) -> _Kind:
    words = unicodedata.name(char, "").split()
    script = " ".join(words[:2] if words[:1] in (["FULLWIDTH"], ["HALFWIDTH"]) else words[:1])
    # IDNA maps some letters to others, and allows a joiner only after a virama.
    is_mapped, is_virama = not unicodedata.is_normalized("NFKC", char), unicodedata.combining(char) == 9
    return _Kind(len(char.encode(errors="surrogatepass")), unicodedata.category(char), script, is_mapped, is_virama)


@cache
def _filler(kind: _Kind) -> str:
    for char in _PREFERRED:
        if _kind(char) == kind:
            return char
    candidates = map(chr, range(_FIRST_OF_LENGTH[kind.utf8_length], 0x110000))
    return next(
        char
        for char in candidates
        if unicodedata.category(char) == kind.category and _kind(char) == kind and _spells_words(char)
    )
