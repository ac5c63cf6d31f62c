"""Split a page into its words."""

from bisect import bisect_left
from itertools import accumulate, repeat
from typing import NamedTuple

from linkref.source_map import Origin
from linkref.words.boundaries import SPLITTERS
from linkref.words.crude import crude_words
from linkref.words.forms import index_forms, plain_form
from linkref.words.markup import read_html

PROFILES = (*SPLITTERS, "crude")


class Word(NamedTuple):
    """A word of a page. `start` and `end` are code point offsets into the source."""

    start: int
    end: int
    text: str  # The index form.
    origin: Origin

    @property
    def plain(self) -> str:
        """What a search compares: the index form as people type it, by WORD-PLAIN."""
        return plain_form(self.text)


def find_words(source: str, *, profile: str = "html", keep_tags: bool = False) -> list[Word]:
    """Return the words of an HTML page, in order. With `keep_tags`, tags count as text.

    The profile "html" splits words by their shape, "uax29" as Unicode does by default, and "crude" does not parse.
    """
    if not isinstance(source, str):
        raise TypeError(f"words are found in a str, not in {type(source).__name__}")
    if profile not in PROFILES:
        raise ValueError(f"unknown word profile {profile!r}: use 'html', 'uax29' or 'crude'")
    if profile == "crude":
        return [Word(*word, "text") for word in crude_words(source, keep_tags)]

    page = read_html(source, keep_tags=keep_tags)
    parts = SPLITTERS[profile](page.text)
    edges = list(accumulate(map(len, parts)))
    starts, ends = edges[:-1:2], edges[1::2]
    origins: list[Origin] = ["text"] * len(starts)
    for start, end, origin in page.regions:
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        origins[first:last] = repeat(origin, last - first)
    fields = zip(*page.source_spans(starts, ends), index_forms(parts[1::2]), origins, strict=True)
    return list(map(tuple.__new__, repeat(Word), fields))  # Twice as fast as a call of Word for each.
