"""Split text into words, by WORD-LETTERS, WORD-SHAPE and WORD-SCRIPT or by the UAX29 rules.

A splitter cuts a text into a list that starts and ends with what lies between words, and has a word at each odd index.
"""

from collections.abc import Callable

import regex

from linkref.words.forms import INVISIBLE, JOINERS

_LETTER_OR_DIGIT = r"[\p{L}\p{Nl}\p{Nd}]"
_SINGLE = r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_KATAKANA = r"[\p{Katakana}ーｰﾞﾟ]"
_HANGUL = r"\p{Hangul}"
_SKIPPED = f"{INVISIBLE}*+"  # WORD-SHY

# WORD-SHAPE: what joins two letters.
_AFTER_HEBREW = r"(?<=\p{Hebrew}\p{M}*.)"
_GERSHAYIM = rf'["״]{_AFTER_HEBREW}(?=\p{{Hebrew}})'
_GERESH = f"׳{_AFTER_HEBREW}"  # It also ends a word.
_CATALAN_DOT = "·(?<=[lL].)(?=[lL])"
_JOINER = f"(?:[{JOINERS}]|{_GERSHAYIM}|{_CATALAN_DOT})"


def _run_of(script: str) -> str:
    """Return the pattern of a word: letters and digits with their marks, and a joiner between two of them."""
    letter = f"[{_LETTER_OR_DIGIT}&&{script}]"
    return rf"{letter}++(?:{_SKIPPED}(?:\p{{M}}++|{_GERESH}|(?:{_JOINER}{_SKIPPED})?{letter}++))*+"


_KINDS_OF_WORD = [
    # Most words are ASCII through and through, and this says so without a look at Unicode's properties.
    r"[A-Za-z0-9]++(?=[ !-&(-,./:-@\[-`{-~])",
    _run_of(f"[^{_SINGLE}{_KATAKANA}{_HANGUL}]"),
    # WORD-SCRIPT. The vowel AM of Thai and Lao is a letter that belongs to the cluster before it.
    rf"[{_LETTER_OR_DIGIT}&&{_SINGLE}](?:{_SKIPPED}[\p{{M}}\u0e33\u0eb3])*+",
    _run_of(_KATAKANA),
    _run_of(_HANGUL),
]
_WORD = regex.compile(f"(?={_LETTER_OR_DIGIT})({'|'.join(_KINDS_OF_WORD)})", regex.VERSION1)

_BOUNDARY = regex.compile(r"\b", regex.VERSION1 | regex.WORD)
_MAKES_A_WORD = regex.compile(rf"[{_LETTER_OR_DIGIT}--\p{{Word_Break=Extend}}]", regex.VERSION1)
_FLAG_HALF = regex.compile(r"\p{Regional_Indicator}")


def split_by_shape(text: str) -> list[str]:
    return _WORD.split(text, concurrent=False)  # Giving up the GIL for each word is slow.


def segments(text: str) -> list[str]:
    """Cut the text at each of UAX #29's default word boundaries."""
    return list(filter(None, _BOUNDARY.split(text, concurrent=False)))


def split_by_uax29(text: str) -> list[str]:
    parts: list[str] = []
    between: list[str] = []
    # Pairing a long row of flags takes `regex` quadratic time, and no word holds one.
    for segment in segments(_FLAG_HALF.sub("\ufffd", text)):
        if segment != " " and ((segment.isascii() and segment.isalnum()) or _MAKES_A_WORD.search(segment)):
            parts += "".join(between), segment
            between.clear()
        else:
            between.append(segment)
    return [*parts, "".join(between)]


SPLITTERS: dict[str, Callable[[str], list[str]]] = {"html": split_by_shape, "uax29": split_by_uax29}
