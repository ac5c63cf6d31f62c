"""Shrink a text while something about it stays true, as a property-based tester shrinks an example.

A Shrinker holds the best variant so far. Each attempt edits that variant and calls the test, and the variant is kept if
the test still finds what it looks for. A variant remembers its edits, so an offset can be followed in both directions.

    shrinker = Shrinker("see a.com/x*y for more", lambda variant: "*" in variant.text or None, tries=50)
    shrinker.drop_context(keep=(4, 13))
    shrinker.best.text       # "a.com/x*y"
    shrinker.best.origin(0)  # 4

Deleting is delta debugging: halves go first, and single pieces last. The cost is counted in tests and never in seconds,
so the result is the same on every machine.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from linkproof.model.case import Span

Evidence = TypeVar("Evidence")

_LINE = re.compile(r".*\n|.+")
_WORD = re.compile(r"\S+\s*|\s+")
_TOKEN = re.compile(r"[A-Za-z0-9]{1,40}|\s+|.", re.DOTALL)


class Edit(NamedTuple):
    """A stretch, and the text that takes its place."""

    start: int
    end: int
    text: str = ""


class Variant(NamedTuple):
    """A text, and the steps that made it from the original. The edits of a step do not overlap."""

    text: str
    steps: tuple[Sequence[Edit], ...] = ()

    def edited(self, edits: Iterable[Edit]) -> "Variant":
        step = sorted(edits)
        pieces, reached = [], 0
        for start, end, text in step:
            pieces += [self.text[reached:start], text]
            reached = end
        return Variant("".join(pieces) + self.text[reached:], (*self.steps, step))

    def moved(self, span: Span) -> Span:
        """Return where a span of the original stands now. It takes in what was glued to its edges."""
        start, end = span
        for step in self.steps:
            start, end = _moved(start, step, is_end=False), _moved(end, step, is_end=True)
        return start, end

    def origin(self, offset: int) -> int:
        """Return where the character at an offset stood in the original."""
        for step in reversed(self.steps):
            for start, end, text in step:
                if offset >= start + len(text):
                    offset += end - start - len(text)
                else:
                    offset = min(offset, start)
                    break
        return offset


def _moved(offset: int, step: Sequence[Edit], *, is_end: bool) -> int:
    shift = 0
    for start, end, text in step:
        is_before_offset = end <= offset
        if start == end == offset:  # A space parts an insertion from the span.
            is_before_offset = not text[:1].isspace() if is_end else text[-1:].isspace()
        if is_before_offset:
            shift += len(text) - (end - start)
        elif offset > start:
            return start + shift + (len(text) if is_end else 0)
        else:
            break
    return offset + shift


class Shrinker(Generic[Evidence]):
    """The best variant so far, by a test that is called at most `tries` times.

    The test gives its evidence, or None if the variant lacks what is sought.
    `evidence` is that of `best`, and is None until an attempt succeeds. A span that is given is in the original.
    """

    def __init__(self, text: str, test: Callable[[Variant], Evidence | None], tries: int) -> None:
        self.test, self.tries = test, tries
        self.best = Variant(text)
        self.evidence: Evidence | None = None
        self._rejected: set[str] = set()

    def attempt(self, variant: Variant) -> bool:
        """Keep the variant if it passes the test."""
        if self.tries <= 0 or not variant.text or variant.text in self._rejected:
            return False
        self.tries -= 1
        evidence = self.test(variant)
        if evidence is None:
            self._rejected.add(variant.text)
            return False
        self.best, self.evidence = variant, evidence
        return True

    def take_first(self, windows: Iterable[Span]) -> bool:
        """Keep the first window that passes the test by itself."""
        for window in windows:
            start, end = self.best.moved(window)
            if self.attempt(self.best.edited([Edit(0, start), Edit(end, len(self.best.text))])):
                return True
        return False

    def drop_context(self, keep: Span = (0, 0)) -> None:
        """Drop the lines and words that are not needed, and then trim both ends. `keep` stays whole.

        No character gets a new neighbour, since that could pass the test for another reason.
        """
        for pattern in (_LINE, _WORD):
            start, end = self.best.moved(keep)
            self.drop([piece for piece in self._pieces(pattern) if piece[1] <= start or end <= piece[0]])
        self._trim(keep, from_start=True)
        self._trim(keep, from_start=False)

    def drop_inside(self, span: Span) -> None:
        """Drop what is not needed between the first and the last token of the span."""
        start, end = self.best.moved(span)
        self.drop([token for token in self._pieces(_TOKEN) if start < token[0] and token[1] < end])

    def drop(self, pieces: Sequence[Span]) -> None:
        """Drop as many of the pieces as it can. They are spans of the best variant, and do not overlap."""
        whole, left = self.best, list(pieces)
        dropped: list[Span] = []
        size = len(left)
        while left and self.tries > 0:
            index = 0
            while index < len(left) and self.tries > 0:
                chunk = left[index : index + size]
                if self.attempt(whole.edited(Edit(*span) for span in merged(dropped + chunk))):
                    dropped += chunk
                    del left[index : index + size]
                else:
                    index += size
            if size == 1:
                return
            size = (min(size, len(left)) + 1) // 2

    def _pieces(self, pattern: re.Pattern[str]) -> list[Span]:
        return [found.span() for found in pattern.finditer(self.best.text)]

    def _trim(self, keep: Span, *, from_start: bool) -> None:
        """Look by bisection for the most tokens that can go at one end."""
        whole, tokens = self.best, self._pieces(_TOKEN)
        start, end = whole.moved(keep)
        if start == end:
            most = len(tokens) - 1
        elif from_start:
            most = sum(token[1] <= start for token in tokens)
        else:
            most = sum(end <= token[0] for token in tokens)
        least, size = 0, most
        while least < most:
            cut = Edit(0, tokens[size - 1][1]) if from_start else Edit(tokens[-size][0], len(whole.text))
            if self.attempt(whole.edited([cut])):
                least = size
            else:
                most = size - 1
            size = (least + most + 1) // 2


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans, and join those that touch or overlap."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
