"""These functions give the windows of text around a span, for a shrinker to try."""

from collections.abc import Iterator


def near(text: str, start: int, end: int, reach: int) -> tuple[int, int]:
    return max(start - reach, 0), min(end + reach, len(text))


def lines_around(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the line, then ever more lines, and at last the whole text."""
    reach = 0
    while True:
        left = text.rfind("\n", 0, max(start - reach, 0)) + 1
        right = text.find("\n", end + reach)
        window = left, len(text) if right < 0 else right
        yield window
        if window == (0, len(text)):
            return
        reach = max(8 * reach, 100)
