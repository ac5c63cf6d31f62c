"""Copy a mismatch out of its batch with the text around it, and say which mismatches have one shape.

A *place* holds enough text to find its mismatch again by asking the targets. It is the user's own text, so nothing of
it may be shown before `examples.py` has masked it.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from linkproof.corpus.asking import FailedStretch
from linkproof.corpus.filler import filled
from linkproof.corpus.shapes import ShapeKey, link_shape, markup_outline, outline
from linkproof.judging.mismatches import Mismatch
from linkproof.model.case import Span
from linkproof.model.markup import Token, attributes, tag_at, tokens
from linkproof.suite.pieces import Batch

_CONTEXT = {"links": 1000, "words": 4000}
_LONGEST_TAG = 1000
_MOST_OTHER_PLACES, _MOST_REPEATS_SOUGHT = 12, 1000
# These elements change the meaning of words far from their start tag, and so do comments.
_REGIONS = {"script", "style", "title", "noscript", "template", "textarea", "select", "svg", "nav", "pre"}


class Place(NamedTuple):
    op: str
    text: str
    mismatch: Mismatch  # Its spans count in that text.
    name: str
    line: int  # That text starts on this line.
    is_guessed: bool = False  # A target gave only strings, so the mismatch may have been at one of the `others`.
    others: tuple["Place", ...] = ()
    failure: FailedStretch | None = None
    is_of_other: bool = False  # The failure is the other target's.

    def at(self, offset: int) -> str:
        """Return the `file:line` of an offset in the text."""
        line = self.line + self.text.count("\n", 0, offset)
        return f"{self.name}:{line}"


def moved(mismatch: Mismatch, by: int) -> Mismatch:
    expected, actual = (span and (span[0] + by, span[1] + by) for span in (mismatch.expected, mismatch.actual))
    return mismatch._replace(expected=expected, actual=actual)


def shape_of_links(text: str, mismatch: Mismatch) -> ShapeKey:
    """Return what is equal for mismatches that a diagnosis cannot tell apart.

    If two links part at a mark, that is the marks there and the kind of link. Otherwise it is the whole shape.
    """
    start, end = mismatch.span or (0, 0)
    link = link_shape(text[start:end])
    edge = ""
    if mismatch.expected and mismatch.actual:
        starts, ends = map(sorted, zip(mismatch.expected, mismatch.actual, strict=True))
        edge = outline(text[slice(*starts)][:-9:-1] or text[slice(*ends)][:8])[:3]
        if edge and not edge[0].isalnum():
            return link.kind, edge, bool(link_shape(text[start : ends[0]]).tail)
    return link.kind, edge, link, outline(text[max(start - 1, 0) : start].strip()), outline(text[end : end + 1].strip())


class _Region(NamedTuple):
    """A comment, or an element that changes the meaning of its words."""

    start: int
    end: int
    opener: str


class Places:
    """The places of one batch."""

    def __init__(self, batch: Batch, *, is_guessed: bool, is_verbatim: bool) -> None:
        self.batch, self.is_guessed, self.is_verbatim = batch, is_guessed, is_verbatim

    def shape(self, mismatch: Mismatch) -> Hashable:
        text, (start, end) = self.batch.text, mismatch.extent
        if self.batch.op == "links":
            return shape_of_links(text, mismatch)
        if opener := self._opener(start):
            return opener
        tag = self._last_tag(start)
        if tag and tag.end > start:
            return tag.name, next((one.name for one in attributes(text, tag) if one.end > start), "")
        if mismatch.expected and mismatch.actual and mismatch.expected != mismatch.actual:
            first, last = mismatch.span or (0, 0)
            return markup_outline(text[start : min(end, last + _LONGEST_TAG)]), first > start
        word = text[start:end] if self.is_verbatim else filled(text[start:end])  # It may be a stop word.
        return tag and (tag.kind, tag.name), word[:20]

    def place(self, mismatch: Mismatch) -> Place:
        others = map(self._copied, self._elsewhere(mismatch)) if self.is_guessed and self.batch.op == "links" else ()
        return self._copied(mismatch)._replace(others=tuple(others))

    def _copied(self, mismatch: Mismatch) -> Place:
        op, text, (start, end) = self.batch.op, self.batch.text, mismatch.extent
        piece = self.batch.piece_at(start)
        left, right = max(start - _CONTEXT[op], piece.start), max(min(end + _CONTEXT[op], piece.end), end)
        opener = ""
        if op == "words":
            left, right = self._out_of_tag(left)[0], self._out_of_tag(right)[1]
            opener = self._opener(left)
        mismatch = moved(mismatch, len(opener) - left)
        return Place(op, opener + text[left:right], mismatch, *self.batch.line_at(left), self.is_guessed)

    def _elsewhere(self, mismatch: Mismatch) -> Iterator[Mismatch]:
        """Yield the mismatch at the later places that hold the same text, one for each pair of neighbours."""
        text, (start, end) = self.batch.text, mismatch.extent
        by_neighbours: dict[str, int] = {}
        at, length = start, end - start
        for _ in range(_MOST_REPEATS_SOUGHT if length else 0):
            if (at := text.find(text[start:end], at + length)) < 0:
                break
            by_neighbours.setdefault(text[at - 1] + text[at + length : at + length + 1], at)
        return (moved(mismatch, at - start) for at in islice(by_neighbours.values(), _MOST_OTHER_PLACES))

    def _last_tag(self, offset: int) -> Token | None:
        """Return the tag that starts last before an offset, if it is near. It may end after it."""
        start = self.batch.text.rfind("<", max(offset - _LONGEST_TAG, 0), offset)
        return tag_at(self.batch.text, start, offset + _LONGEST_TAG) if start >= 0 else None

    def _out_of_tag(self, offset: int) -> Span:
        tag = self._last_tag(offset)
        return (tag.start, tag.end) if tag and tag.end > offset else (offset, offset)

    def _opener(self, offset: int) -> str:
        """Return the markup that opens the region in which an offset stands, or "" outside any."""
        index = bisect_left(self._regions, (offset,))
        return self._regions[index - 1].opener if index and offset < self._regions[index - 1].end else ""

    @cached_property
    def _regions(self) -> list[_Region]:
        regions: list[_Region] = []
        opened = None
        for token in tokens(self.batch.text):
            if opened:
                if token.kind == "end tag" and token.name == opened.name:
                    regions.append(_Region(opened.start, token.end, f"<{opened.name}>"))
                    opened = None
            elif token.kind == "comment":
                opener = "<!--" if self.batch.text.startswith("<!--", token.start) else "<!"  # As in a doctype.
                regions.append(_Region(token.start, token.end, opener))
            elif token.kind == "start tag" and token.name in _REGIONS:
                opened = token
        if opened:
            regions.append(_Region(opened.start, len(self.batch.text), f"<{opened.name}>"))
        return regions
