"""Look ahead and back in a text, without reading any stretch of it over and over."""

import re
from functools import lru_cache

from linkref.links import table

WHITE_SPACE = re.compile(f"[{table.WHITE_SPACE}]")


@lru_cache(maxsize=32)
def _one_of(chars: str) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(chars)}]")


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._ahead: dict[str, tuple[int, int]] = {}  # The key is the pattern's source, which is quicker to hash.

    def find(self, pattern: re.Pattern[str], start: int) -> int:
        """Return where the pattern next matches, or the text's length.

        The answer is remembered, so a million candidates that all look ahead to one distant space cost one search.
        """
        searched_from, found = self._ahead.get(pattern.pattern, (0, -1))
        if not searched_from <= start <= found:
            match = pattern.search(self.text, start)
            found = match.start() if match else len(self.text)
            self._ahead[pattern.pattern] = start, found
        return found

    def find_any(self, chars: str, start: int) -> int:
        """Return where one of the characters next stands, or the text's length."""
        return self.find(_one_of(chars), start) if chars else len(self.text)

    def run_start(self, bound: re.Pattern[str], end: int, floor: int) -> int:
        """Go left from `end` until `bound` matches the character before, or as far as `floor`."""
        text = self.text
        for before in range(end - 1, floor - 1, -1):
            if bound.match(text, before):
                return before + 1
        return floor
