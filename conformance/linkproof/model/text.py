"""Show other people's text so that it stays text, and so that nothing in it is hidden."""

import json
import re
import unicodedata
from collections.abc import Sequence

from linkproof.model.case import Span

_NOT_PLAIN = re.compile("[^ -~]")
_NOT_ASCII = re.compile("[^\0-~]")
_NAMES = {"\n": "LF", "\r": "CR", "\t": "TAB"}
_PLAIN_JOINERS = str.maketrans("’\u2010\u2011", "'--")
# Letters and marks that show as nothing: fillers, the grapheme joiner, variation selectors.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


def is_invisible(char: str) -> bool:
    return char != " " and (unicodedata.category(char)[0] in "CZ" or _BLANK.match(char) is not None)


def spell(text: str, limit: int = 1000) -> str:
    """Return the text as one line, with each invisible character spelled out, as in ⟨U+200B⟩.

    It leaves out the middle of a text that is longer than `limit`.
    """
    if len(text) > limit:
        text = f"{text[: limit // 2]}⟨{len(text) - limit:,} more characters⟩{text[-(limit // 2) :]}"
    return _NOT_PLAIN.sub(lambda found: _spelled(found[0]), text)


def _spelled(char: str) -> str:
    return f"⟨{_NAMES.get(char) or f'U+{ord(char):04X}'}⟩" if is_invisible(char) else char


def to_json(value: object, indent: int | None = None) -> str:
    """Write JSON in which only invisible characters and lone surrogates are escaped."""
    written = json.dumps(value, ensure_ascii=False, indent=indent)
    return _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1] if is_invisible(found[0]) else found[0], written)


def ink(text: str) -> str:
    """Return what a reader sees of the text, which is all but white space and soft hyphens."""
    return "".join(text.replace("\u00ad", "").split())


def folded(word: str) -> str:
    """Return a word without its house style: its letter case, its composition and its kind of hyphen."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).casefold()).translate(_PLAIN_JOINERS)


def shared_start(first: str, second: str) -> int:
    """Return how many characters the two strings share at their start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


def differing(first: str, second: str) -> tuple[Span, Span]:
    """Return what is left of each string without the start and the end that both have."""
    start = shared_start(first, second)
    end = shared_start(first[start:][::-1], second[start:][::-1])
    return (start, len(first) - end), (start, len(second) - end)


def some(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def count(number: int, noun: str) -> str:
    plural = re.sub(r"(?<![aeiou])y$", "ie", noun) + "s"
    return f"{number:,} {noun if number == 1 else plural}"
