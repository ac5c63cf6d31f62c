"""Cutting a text down to the least of it that still shows something."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

Shown = TypeVar("Shown")
_TOKEN = re.compile(r"</?[A-Za-z][^<>]{0,300}>|[^\W_]{1,40}|\s+|.", re.DOTALL)


class Excerpt(NamedTuple, Generic[Shown]):
    text: str
    stretches: list[tuple[int, int]]  # Of the original, in order.
    shown: Shown

    def origin(self, offset: int) -> int:
        for start, end in self.stretches:
            if offset < end - start:
                return start + offset
            offset -= end - start
        return self.stretches[-1][1]


class Cutter(Generic[Shown]):
    """`shows` gives None for a text that does not. It is called at most `tries` times."""

    def __init__(self, text: str, shows: Callable[[str], Shown | None], tries: int) -> None:
        self.text, self.shows, self.tries = text, shows, tries
        self.best: Excerpt[Shown] | None = None
        self._failed: set[str] = set()

    def attempt(self, stretches: list[tuple[int, int]]) -> bool:
        text = "".join(self.text[start:end] for start, end in stretches)
        if self.best and self.best.stretches == stretches:
            return True
        if self.tries <= 0 or not text or text in self._failed:
            return False
        self.tries -= 1
        if (shown := self.shows(text)) is None:
            self._failed.add(text)
            return False
        self.best = Excerpt(text, stretches, shown)
        return True

    def widen(self, windows: Iterator[tuple[int, int]] | list[tuple[int, int]]) -> bool:
        """Take the first window that shows it."""
        return any(self.attempt([window]) for window in windows)

    def thin(self, keep: tuple[int, int] = (0, 0)) -> None:
        """Leave out what is not needed: halves first, and at last single words. `keep` stays whole."""
        assert self.best
        tokens = [
            token.span()
            for start, end in self.best.stretches
            for left, right in [(start, min(end, keep[0])), (max(start, keep[1]), end)]
            for token in _TOKEN.finditer(self.text, left, max(left, right))
        ]
        kept = [keep] if keep[0] < keep[1] else []
        size = len(tokens)
        while tokens and self.tries > 0:
            size, index = (min(size, len(tokens)) + 1) // 2, 0
            while index < len(tokens):
                rest = tokens[:index] + tokens[index + size :]
                if self.tries > 0 and self.attempt(sorted(rest + kept)):
                    tokens = rest
                else:
                    index += size
            if size == 1:
                return


def near(text: str, start: int, end: int, reach: int) -> tuple[int, int]:
    return max(start - reach, 0), min(end + reach, len(text))


def lines_around(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The line, then ever more lines, and at last the whole text."""
    reach = 0
    while True:
        left = text.rfind("\n", 0, max(start - reach, 0)) + 1
        right = text.find("\n", end + reach)
        window = left, len(text) if right < 0 else right
        yield window
        if window == (0, len(text)):
            return
        reach = max(8 * reach, 100)
