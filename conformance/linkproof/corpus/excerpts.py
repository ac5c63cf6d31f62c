"""Cutting a text down to the least of it that still shows something."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

Shown = TypeVar("Shown")
_LINE = re.compile(r".*\n|.+")
_WORD = re.compile(r"\S+\s*|\s+")
_TOKEN = re.compile(r"[A-Za-z0-9]{1,40}|\s+|.", re.DOTALL)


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
        if self.tries <= 0 or not text or text in self._failed:
            return False
        self.tries -= 1
        if (shown := self.shows(text)) is None:
            self._failed.add(text)
            return False
        self.best = Excerpt(text, merged(stretches), shown)
        return True

    def widen(self, windows: Iterable[tuple[int, int]]) -> bool:
        """Take the first window that shows it."""
        return any(self.attempt([window]) for window in windows)

    def thin(self, keep: tuple[int, int] = (0, 0)) -> None:
        """Leave out the lines and words that are not needed, then trim both ends. `keep` stays whole.

        Nothing gets a new neighbour, since that could show the same for another reason.
        """
        for pattern in (_LINE, _WORD):
            self._drop(self._tokens(pattern), lambda token: token[1] <= keep[0] or keep[1] <= token[0])
        for is_start in (True, False):
            self._trim(keep, is_start=is_start)

    def hollow(self, start: int, end: int) -> None:
        """Leave out what is not needed of this stretch itself."""
        self._drop(self._tokens(_TOKEN), lambda token: start < token[0] and token[1] < end)

    def _tokens(self, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
        assert self.best
        return [token.span() for stretch in self.best.stretches for token in pattern.finditer(self.text, *stretch)]

    def _drop(self, tokens: list[tuple[int, int]], may_go: Callable[[tuple[int, int]], bool]) -> None:
        """Halves first, and at last single tokens."""
        fixed = [token for token in tokens if not may_go(token)]
        loose = list(filter(may_go, tokens))
        size = len(loose)
        while loose and self.tries > 0:
            index = 0
            while index < len(loose) and self.tries > 0:
                rest = loose[:index] + loose[index + size :]
                if self.attempt(sorted(rest + fixed)):
                    loose = rest
                else:
                    index += size
            if size == 1:
                return
            size = (min(size, len(loose)) + 1) // 2

    def _trim(self, keep: tuple[int, int], *, is_start: bool) -> None:
        tokens = self._tokens(_TOKEN)
        loose = [token[1] <= keep[0] if is_start else keep[1] <= token[0] for token in tokens]
        low, high = 0, sum(loose) if keep[0] < keep[1] else len(tokens) - 1
        size = high
        while low < high:
            if self.attempt(tokens[size:] if is_start else tokens[: len(tokens) - size]):
                low = size
            else:
                high = size - 1
            size = (low + high + 1) // 2


def merged(stretches: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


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
