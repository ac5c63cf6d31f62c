"""As much of the text around a difference as it takes to diagnose it, or to find it again."""

import re
from bisect import bisect_left
from collections.abc import Hashable
from functools import cached_property
from itertools import islice
from string import ascii_lowercase, digits
from typing import NamedTuple

from linkproof.corpus.differences import Difference
from linkproof.suite.pieces import Batch

_CONTEXT = {"links": 1000, "words": 4000}
_NEIGHBOURS = {"links": 2, "words": 8}
_LONGEST_TAG = 1000
_MOST_OTHER_PLACES = 12
_PORT_OR_ADDRESS = re.compile(r":\d|\d\.\d|\[|xn--")
_ONE_DIGIT = dict.fromkeys(map(ord, digits), "0")
_ONE_DIGIT_AND_LETTER = _ONE_DIGIT | dict.fromkeys(map(ord, ascii_lowercase), "a")
# What changes the meaning of words far from its start.
_REGION = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title|noscript|template|textarea|select|svg|nav|pre)\b.*?(?:</\1|\Z)",
    re.DOTALL | re.IGNORECASE,
)


class Occurrence(NamedTuple):
    """A difference with its own copy of the text around it, so that the batch can go."""

    op: str
    text: str
    difference: Difference  # In that text.
    name: str
    line: int  # On which that text starts.
    is_guessed: bool = False
    others: tuple["Occurrence", ...] = ()  # Where else it may have been, if a target gave only strings.

    def place(self, offset: int) -> str:
        line = self.line + self.text.count("\n", 0, offset)
        return f"{self.name}:{line}"


class Surroundings:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def glimpse(self, difference: Difference) -> tuple[str, Difference]:
        """As little as the diagnosis needs."""
        return self._stretch(difference, _NEIGHBOURS[self.batch.op])[:2]

    def outline(self, difference: Difference) -> Hashable:
        """Equal for differences that have one diagnosis, and much quicker to make than that."""
        start, end, ours, theirs = difference
        if self.batch.op == "words" or start < _NEIGHBOURS["links"]:
            return self.batch.op, *self.glimpse(difference)
        text = self.batch.text[start - _NEIGHBOURS["links"] : end + _NEIGHBOURS["links"]]
        cut = text.find("/", text.find(".", _NEIGHBOURS["links"]))
        host, path = (text, "") if cut < 0 else (text[:cut], text[cut:])
        host = host if _PORT_OR_ADDRESS.search(host) else host.translate(_ONE_DIGIT)
        links = [(span and (span[0] - start, span[1] - start), form is None) for span, form, _ in ours + theirs]
        return host, path.translate(_ONE_DIGIT_AND_LETTER), len(ours), *links

    def occurrence(self, difference: Difference, *, is_guessed: bool = False) -> Occurrence:
        text, moved, start = self._stretch(difference, _CONTEXT[self.batch.op])
        others = tuple(map(self.occurrence, self._elsewhere(difference))) if is_guessed else ()
        return Occurrence(self.batch.op, text, moved, *self.batch.line_at(start), is_guessed, others)

    def _stretch(self, difference: Difference, reach: int) -> tuple[str, Difference, int]:
        text, (start, end, *_) = self.batch.text, difference
        piece = self.batch.piece_at(start)
        left, right = max(start - reach, piece.start), max(min(end + reach, piece.end), end)
        opener = ""
        if self.batch.op == "words":
            left, right = self._out_of_tag(left)[0], self._out_of_tag(right)[1]
            index = bisect_left(self._regions, (left,))
            opener = self._regions[index - 1][2] if index and left < self._regions[index - 1][1] else ""
        return opener + text[left:right], difference.moved(len(opener) - left), left

    def _out_of_tag(self, offset: int) -> tuple[int, int]:
        text = self.batch.text
        start = text.rfind("<", max(offset - _LONGEST_TAG, 0), offset)
        end = text.find(">", start, offset + _LONGEST_TAG) + 1 if start >= 0 else 0
        return (start, end) if end > offset else (offset, offset)

    @cached_property
    def _regions(self) -> list[tuple[int, int, str]]:
        return [(*found.span(), f"<{found[1]}>" if found[1] else "<!--") for found in _REGION.finditer(self.batch.text)]

    def _elsewhere(self, difference: Difference) -> list[Difference]:
        """The later places that hold the same text, one for each pair of neighbours."""
        text, (start, end, *_) = self.batch.text, difference
        places: dict[str, Difference] = {}
        at = end
        for _ in range(1000 * (start < end)):
            if (at := text.find(text[start:end], at)) < 0:
                break
            places.setdefault(
                text[at - 1] + text[at + end - start : at + end - start + 1], difference.moved(at - start)
            )
            at += end - start
        return list(islice(places.values(), _MOST_OTHER_PLACES))
