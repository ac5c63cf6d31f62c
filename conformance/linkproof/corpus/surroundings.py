"""Copy out the text around a disagreement, so that its batch need not be kept.

There are three sizes. The `outline` is a cheap key by which most disagreements are counted without a diagnosis:
`a.com/x1.` and `a.com/y2.` have one outline. `with_neighbours` is what a diagnosis needs. An `Occurrence` holds enough
to find the disagreement again by asking the targets, and is made only for the few that may become examples.
"""

import re
from bisect import bisect_left
from collections.abc import Hashable
from functools import cached_property
from itertools import islice
from string import ascii_lowercase, digits
from typing import NamedTuple

from linkproof.corpus.differences import Disagreement
from linkproof.model.markup import tag_at, tokens
from linkproof.suite.pieces import Batch

_CONTEXT = {"links": 1000, "words": 4000}
_NEIGHBOURS = {"links": 2, "words": 8}
_LONGEST_TAG = 1000
_MOST_OTHER_PLACES = 12
_MOST_REPEATS_SOUGHT = 1000
_PORT_OR_ADDRESS = re.compile(r":\d|\d\.\d|\[|xn--")
_ONE_DIGIT = dict.fromkeys(map(ord, digits), "0")
_ONE_DIGIT_AND_LETTER = _ONE_DIGIT | dict.fromkeys(map(ord, ascii_lowercase), "a")
# These elements change the meaning of words far from their start tag, and so do comments.
_REGIONS = {"script", "style", "title", "noscript", "template", "textarea", "select", "svg", "nav", "pre"}


class Occurrence(NamedTuple):
    """An occurrence is a disagreement with its own copy of the text around it."""

    op: str
    text: str
    disagreement: Disagreement  # Its offsets are in that text.
    name: str
    line: int  # That text starts on this line.
    is_guessed: bool = False
    others: tuple["Occurrence", ...] = ()  # If a target gave only strings, a link may have been at one of these.

    def place(self, offset: int) -> str:
        line = self.line + self.text.count("\n", 0, offset)
        return f"{self.name}:{line}"


class _Region(NamedTuple):
    """A region is a comment, or an element that changes the meaning of its words."""

    start: int
    end: int
    opener: str  # This markup opens it.


class Surroundings:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def with_neighbours(self, disagreement: Disagreement) -> tuple[str, Disagreement]:
        """Return the few characters that a diagnosis needs, and the disagreement as it stands in them."""
        text, moved, _ = self._stretch(disagreement, _NEIGHBOURS[self.batch.op])
        return text, moved

    def outline(self, disagreement: Disagreement) -> Hashable:
        """An outline is equal for disagreements that have one diagnosis, and much quicker to make than that."""
        start, end, ours, theirs, _ = disagreement
        if self.batch.op == "words" or start < _NEIGHBOURS["links"]:
            return self.batch.op, *self.with_neighbours(disagreement)
        text = self.batch.text[start - _NEIGHBOURS["links"] : end + _NEIGHBOURS["links"]]
        cut = text.find("/", text.find(".", _NEIGHBOURS["links"]))
        host, path = (text, "") if cut < 0 else (text[:cut], text[cut:])
        host = host if _PORT_OR_ADDRESS.search(host) else host.translate(_ONE_DIGIT)
        links = [(span and (span[0] - start, span[1] - start), form is None) for span, form, _ in ours + theirs]
        return host, path.translate(_ONE_DIGIT_AND_LETTER), len(ours), *links

    def occurrence(self, disagreement: Disagreement, *, is_guessed: bool = False) -> Occurrence:
        text, moved, start = self._stretch(disagreement, _CONTEXT[self.batch.op])
        others: tuple[Occurrence, ...] = ()
        if is_guessed and self.batch.op == "links":
            others = tuple(map(self.occurrence, self._elsewhere(disagreement)))
        return Occurrence(self.batch.op, text, moved, *self.batch.line_at(start), is_guessed, others)

    def _stretch(self, disagreement: Disagreement, reach: int) -> tuple[str, Disagreement, int]:
        text, (start, end) = self.batch.text, disagreement.span
        piece = self.batch.piece_at(start)
        left, right = max(start - reach, piece.start), max(min(end + reach, piece.end), end)
        opener = ""
        if self.batch.op == "words":
            left, right = self._out_of_tag(left)[0], self._out_of_tag(right)[1]
            index = bisect_left(self._regions, (left,))
            if index and left < self._regions[index - 1].end:
                opener = self._regions[index - 1].opener
        return opener + text[left:right], disagreement.moved(len(opener) - left), left

    def _out_of_tag(self, offset: int) -> tuple[int, int]:
        text = self.batch.text
        start = text.rfind("<", max(offset - _LONGEST_TAG, 0), offset)
        tag = tag_at(text, start, offset + _LONGEST_TAG) if start >= 0 else None
        return (tag.start, tag.end) if tag and tag.end > offset else (offset, offset)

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
                regions.append(_Region(token.start, token.end, "<!--"))
            elif token.kind == "start tag" and token.name in _REGIONS:
                opened = token
        if opened:
            regions.append(_Region(opened.start, len(self.batch.text), f"<{opened.name}>"))
        return regions

    def _elsewhere(self, disagreement: Disagreement) -> list[Disagreement]:
        """Return the later places that hold the same text, one for each pair of neighbours."""
        text, (start, end) = self.batch.text, disagreement.span
        if start >= end:
            return []
        places: dict[str, Disagreement] = {}
        at = end
        for _ in range(_MOST_REPEATS_SOUGHT):
            if (at := text.find(text[start:end], at)) < 0:
                break
            places.setdefault(
                text[at - 1] + text[at + end - start : at + end - start + 1], disagreement.moved(at - start)
            )
            at += end - start
        return list(islice(places.values(), _MOST_OTHER_PLACES))
