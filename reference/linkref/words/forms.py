"""Say how a word is written in an index, and how it is typed (WORD-SHY, WORD-FORM and WORD-PLAIN)."""

import unicodedata
from functools import cache
from typing import Literal

import regex

# Unicode's default ignorable format characters and marks, but for the zero width space.
INVISIBLE = r"[[\p{Default_Ignorable_Code_Point}&&[\p{Cf}\p{Mn}]]--\u200b]"
JOINERS = "'’\u2010\u2011-"

_INVISIBLE = regex.compile(INVISIBLE, regex.VERSION1)
_TO_ASCII_JOINERS = str.maketrans(JOINERS, "''---")

_OPTIONAL_MARKS = regex.compile(
    "|".join(
        [
            r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}])\p{M}+",
            r"(?<=ا)\p{M}+",  # An alef loses its hamza too. On another letter, that is spelling.
            r"[[\p{Script_Extensions=Arabic}&&\p{Mn}]--[\u0653-\u0655]]",
            "\u0640",  # The tatweel only stretches a word.
            "(?<=l)·",
        ]
    ),
    regex.VERSION1,
)
# No decomposition and no character name leads to these spellings.
_AS_TYPED = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i", "ʼ": "'", "׳": "'", "״": '"', "ٱ": "ا"}
_MARKED_LETTER = regex.compile(r"LATIN SMALL LETTER ([A-Z]) (?:WITH .*|BAR)")
_MAY_BE_TYPED_OTHERWISE = regex.compile(rf"[[\p{{Latin}}--a-z]{''.join(_AS_TYPED)}]", regex.VERSION1)

_MAX_MARKS = 128
_MARK = r"\p{M}ﾞﾟ"  # The last two decompose to marks.
_STRETCH = regex.compile(f"[^{_MARK}]*+[{_MARK}]{{0,{_MAX_MARKS}}}")


def index_forms(words: list[str]) -> list[str]:
    work_out = cache(_index_form)  # The cache lives for this page alone.
    return [word.lower() if word.isascii() else work_out(word) for word in words]


def _index_form(word: str) -> str:
    return _normalize("NFC", _INVISIBLE.sub("", word).translate(_TO_ASCII_JOINERS).lower())


def plain_form(indexed: str) -> str:
    if indexed.isascii():
        return indexed
    folded = _normalize("NFKD", _normalize("NFKD", indexed).casefold())  # Either step can give the other more to do.
    typed = _MAY_BE_TYPED_OTHERWISE.sub(lambda found: _as_typed(found[0]), folded)
    return _normalize("NFC", _OPTIONAL_MARKS.sub("", typed)) or indexed


@cache
def _as_typed(letter: str) -> str:
    """Drop a stroke, bar or hook. It is no combining mark, so only the letter's name tells that `ł` is an `l`."""
    marked = _MARKED_LETTER.fullmatch(unicodedata.name(letter, ""))
    return marked[1].lower() if marked else _AS_TYPED.get(letter, letter)


def _normalize(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalize a very long run of marks in stretches, since sorting one takes quadratic time."""
    if len(text) <= _MAX_MARKS:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, stretch) for stretch in _STRETCH.findall(text))
