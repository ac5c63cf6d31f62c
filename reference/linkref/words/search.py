"""Find the hits for a query, with readable context (WORD-FIND, CRUDE-FIND)."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import accumulate
from typing import NamedTuple

from linkref.source_map import MappedText
from linkref.words.boundaries import SPLITTERS
from linkref.words.crude import crude_form, read_crudely
from linkref.words.forms import index_forms, plain_form
from linkref.words.markup import read_html
from linkref.words.split import Word, find_words

_TAG_START = re.compile("<[A-Za-z]")


class Hit(NamedTuple):
    """A hit. `start` and `end` are code point offsets into the source; the rest is plain text for a reader."""

    start: int
    end: int
    before: str
    match: str
    after: str

    @property
    def html(self) -> str:
        """The hit in its context, escaped, with the match in <mark>."""
        return f"{escape(self.before)}<mark>{escape(self.match)}</mark>{escape(self.after)}"


def search(
    source: str,
    query: str,
    *,
    profile: str = "html",
    exact: bool = False,
    context: int = 60,
    keep_tags: bool = False,
    keep_context_tags: bool = False,
) -> list[Hit]:
    """Find the query's words in a row in an HTML page, with up to `context` characters around.

    `keep_tags` searches inside tags too, and `keep_context_tags` shows tags in the context.
    """
    if context < 0:
        raise ValueError("context is a number of characters, 0 or more")
    words = find_words(source, profile=profile, keep_tags=keep_tags)
    spans = list(_matches(source, words, query, profile, exact))
    if not spans:
        return []
    around = _readable(source, profile, keep_context_tags)
    inside = around if keep_context_tags or not keep_tags else _readable(source, profile, keep_tags=True)
    hits = []
    for start, end in spans:
        left, right = around.text_offset(start), around.text_offset(end)
        match = inside.text[inside.text_offset(start) : inside.text_offset(end)].strip()
        right = left + len(around.text[left:right].rstrip())
        before, after = around.text[max(left - context, 0) : left], around.text[right : right + context]
        hits.append(Hit(start, end, before.lstrip(), match, after.rstrip()))
    return hits


def _readable(source: str, profile: str, keep_tags: bool) -> MappedText:
    read = read_crudely if profile == "crude" else partial(read_html, ruby_splits=False)
    return read(source, keep_tags=keep_tags).replace("\u00ad+", "").replace(r"\s{2,}|[^\S ]", " ")


def _matches(source: str, words: list[Word], query: str, profile: str, exact: bool) -> Iterator[tuple[int, int]]:
    """Write the words out in one line, find the query in that, and go back to whole words."""
    is_loose = profile != "crude" and not exact
    if profile == "crude":
        wanted = [crude_form(word) for word in query.split()]
    else:
        wanted = index_forms(SPLITTERS[profile](query)[1::2])
    if not wanted:
        return
    edge = " '-" if is_loose else " "  # WORD-FIND: the pieces between joiners match too
    pattern = f"[{edge}]".join(re.escape(plain_form(word) if is_loose else word) for word in wanted)
    if exact or profile != "crude":  # CRUDE-FIND: otherwise any piece of a word matches
        pattern = f"(?<![^\n{edge}]){pattern}(?![^\n{edge}])"

    written = [
        _gap(source, words[index - 1], word) + (word.plain if is_loose else word.text)
        for index, word in enumerate(words)
    ]
    ends = list(accumulate(map(len, written)))
    line, compiled, position = "".join(written), re.compile(pattern), 0
    while found := compiled.search(line, position):
        first, last = bisect_right(ends, found.start()), bisect_right(ends, found.end() - 1)
        yield words[first].start, words[last].end
        position = ends[last]


def _gap(source: str, previous: Word, word: Word) -> str:
    """Return a space, or a line break if a hit across the two words would leave an attribute and cut its tag."""
    if not {previous.origin, word.origin} & {"alt", "meta"}:
        return " "
    is_same_tag = previous.origin == word.origin and not _TAG_START.search(source, previous.end, word.start)
    return " " if is_same_tag else "\n"
