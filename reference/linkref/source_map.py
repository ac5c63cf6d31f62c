"""Map each character of a text to the place in the source that it came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from operator import add, sub
from typing import Literal

Origin = Literal["text", "title", "alt", "meta"]


class MappedText:
    """A text that is a list of pieces, each made from one stretch of the source.

    A piece as long as its stretch maps character by character. Any other, such as a decoded entity, maps as a whole.
    """

    def __init__(self, parent: "MappedText | None" = None) -> None:
        self._parent = parent  # If there is one, the stretches lie in its text.
        self._pieces: list[str] = []
        self._starts = [0]
        self._source_starts: list[int] = []
        self._source_ends: list[int] = []
        self.text = ""
        # The stretches of `text` that are not running text, in order.
        self.regions: list[tuple[int, int, Origin]] = []

    @classmethod
    def of(cls, source: str) -> "MappedText":
        """Return a source that maps to itself, as a start for `replace`."""
        mapped = cls()
        mapped.add(source, 0, len(source))
        return mapped.finish()

    def __len__(self) -> int:
        return self._starts[-1]

    def add(self, piece: str, source_start: int, source_end: int) -> None:
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._starts[-1] + len(piece))
            self._source_starts.append(source_start)
            self._source_ends.append(source_end)

    def add_break(self, source_offset: int) -> None:
        """Add a space that the source does not have, where markup parts two words."""
        if self._pieces and self._pieces[-1][-1] != " ":
            self.add(" ", source_offset, source_offset)

    def finish(self) -> "MappedText":
        self.text = "".join(self._pieces)
        self._pieces.clear()
        return self

    def replace(self, pattern: str | re.Pattern[str], replacement: str | Callable[[str], str]) -> "MappedText":
        """Return the text with every match replaced, still mapped to the same source."""
        edited, copied = MappedText(self), 0
        for found in re.finditer(pattern, self.text):
            edited.add(self.text[copied : found.start()], copied, found.start())
            edited.add(replacement if isinstance(replacement, str) else replacement(found[0]), *found.span())
            copied = found.end()
        edited.add(self.text[copied:], copied, len(self.text))
        return edited.finish()

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the span of the source from which the non-empty text[start:end] came."""
        # A start keeps its distance from the start of its piece, and an end from the end of its piece.
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        start += self._source_starts[first] - self._starts[first]
        end += self._source_ends[last] - self._starts[last + 1]
        return self._parent.source_span(start, end) if self._parent is not None else (start, end)

    def source_spans(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Do what source_span does for many spans in order, and run no Python for each."""
        edges = self._starts[1:]
        starts = _shifted(starts, map(sub, self._source_starts, self._starts), map(bisect_left, repeat(starts), edges))
        ends = _shifted(ends, map(sub, self._source_ends, edges), map(bisect_right, repeat(ends), edges))
        return self._parent.source_spans(starts, ends) if self._parent is not None else (starts, ends)

    def text_offset(self, source_offset: int) -> int:
        """Return how much of the text came from before an offset in the source."""
        if self._parent is not None:
            source_offset = self._parent.text_offset(source_offset)
        index = bisect_right(self._source_ends, source_offset)
        if index == len(self._source_ends):
            return len(self)
        inside = max(source_offset - self._source_starts[index], 0)
        return min(self._starts[index] + inside, self._starts[index + 1])


def _shifted(offsets: list[int], shifts: Iterable[int], counts_so_far: Iterable[int]) -> list[int]:
    """Shift each offset by the shift of its piece. `counts_so_far` counts the offsets in each piece or before it."""
    totals = [0, *counts_so_far]
    return list(map(add, offsets, chain.from_iterable(map(repeat, shifts, map(sub, totals[1:], totals)))))
