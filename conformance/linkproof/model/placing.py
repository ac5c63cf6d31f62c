"""Find where the strings that a target returned stand in its input.

Many targets return the text of each link and no offsets. A string may occur more than once, so its place is a guess,
and all of the harness makes the same guess:

1. If the strings can stand in the order given, each goes to its next occurrence.
2. Otherwise the longest goes first, since a shorter one may be a part of it. Each takes the first place that is free.

    >>> place_strings("a.com/x b.org a.com", ["a.com", "b.org", "a.com/x"])
    [(14, 19), (8, 13), (0, 7)]
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from linkproof.model.case import Item, Span


def place_strings(text: str, strings: Sequence[str], expected: Sequence[Span] = ()) -> list[Span] | None:
    """Return the span of each string, in the order given. It returns None if one is not in the text.

    A string goes where one of the `expected` spans starts, if it can. Spans overlap only for lack of room.
    """
    if not all(strings):
        return None
    starts = sorted(start for start, _ in expected)
    spans = _in_order(text, strings, starts)
    if spans is None and starts:
        spans = _in_order(text, strings, [])
    return _in_any_order(text, strings, starts) if spans is None else spans


def span_of(item: Item) -> Span:
    assert item.span is not None
    return item.span


def shifted(items: Iterable[Item], by: int) -> list[Item]:
    return [Item(span and (span[0] + by, span[1] + by), text, url) for span, text, url in items]


def lowered(text: str) -> str:
    """Return the text in lower case, with every offset as it was."""
    return text.replace("İ", "i").lower()  # The one letter whose lower case is longer.


def are_in_order(spans: Sequence[Span]) -> bool:
    """Return whether each span ends before the next one starts."""
    return all(end <= start for (_, end), (start, _) in pairwise(spans))


def _in_order(text: str, strings: Sequence[str], expected_starts: list[int]) -> list[Span] | None:
    spans, end = [], 0
    for string in strings:
        start = text.find(string, end)
        if start < 0:
            return None
        if expected_starts:
            start = next((at for at in expected_starts if at >= end and text.startswith(string, at)), start)
        end = start + len(string)
        spans.append((start, end))
    return spans


def _in_any_order(text: str, strings: Sequence[str], expected_starts: list[int]) -> list[Span] | None:
    spans = [(0, 0)] * len(strings)
    taken = bytearray(len(text))
    searched: dict[str, int] = {}  # A string that is returned many times is not sought from the start each time.

    def is_free(string: str, start: int) -> bool:
        return text.startswith(string, start) and not any(taken[start : start + len(string)])

    for index, string in sorted(enumerate(strings), key=lambda entry: -len(entry[1])):
        start = next((at for at in expected_starts if is_free(string, at)), -1)
        if start < 0:
            start = text.find(string, searched.get(string, 0))
            while start >= 0 and not is_free(string, start):
                start = text.find(string, start + 1)
            searched[string] = len(text) if start < 0 else start
        if start < 0:
            start = text.find(string)
        if start < 0:
            return None
        spans[index] = start, start + len(string)
        taken[start : start + len(string)] = b"\1" * len(string)
    return spans
