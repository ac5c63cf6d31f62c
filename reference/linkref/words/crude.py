"""The `crude` profile: the siworin separator, which does not parse."""

from collections.abc import Iterator

import regex
from turbohtml import unescape

from linkref.source_map import MappedText

_TAG = "<[^>]*>?"  # CRUDE-TAG
_ENTITY = "&#?[A-Za-z0-9]+;"
# CRUDE-SHAPE, CRUDE-ENTITY: an entity is skipped before the first letter, and kept after it.
_WORD = rf"{_ENTITY}|(\p{{L}}(?:[\p{{L}}\p{{Nd}}'-]++|{_ENTITY})*+)"
_WORDS_AND_TAGS = regex.compile(f"{_TAG}|{_WORD}")
_WORDS = regex.compile(_WORD)


def crude_words(source: str, keep_tags: bool) -> Iterator[tuple[int, int, str]]:
    for found in (_WORDS if keep_tags else _WORDS_AND_TAGS).finditer(source):
        indexed = crude_form(found[1] or "")
        if len(indexed) >= 2:  # CRUDE-SHAPE
            yield found.start(), found.end(), indexed


def crude_form(word: str) -> str:
    return word.replace("&shy;", "").lower()  # CRUDE-SHY


def read_crudely(source: str, *, keep_tags: bool) -> MappedText:
    """Return the text for a reader, in which each tag is a space and each entity is decoded."""
    text = MappedText.of(source)
    return (text if keep_tags else text.replace(_TAG, " ")).replace(_ENTITY, unescape)
