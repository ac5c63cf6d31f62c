"""TEXT-COLOUR: a terminal's output, as its reader sees it."""

import re
from bisect import bisect_right

ESCAPE = "\x1b"

_COLOUR = r"\[[0-9;:]*m|\[0?K|\(B"  # grep sends `[K` with each colour, and tput `(B`.
_OTHER_CONTROL = r"\[[0-?]*[@-~]"
_SEQUENCE = re.compile(f"{ESCAPE}(?:(?P<colour>{_COLOUR})|{_OTHER_CONTROL})")


class Uncoloured:
    """A text without its colour codes. Any other control sequence becomes one Hard character."""

    def __init__(self, source: str) -> None:
        pieces: list[str] = []
        self._cuts, self._dropped = [0], [0]  # From each offset in the text on, how much of the source is left out.
        written = 0
        for found in _SEQUENCE.finditer(source):
            kept_until = found.start() if found["colour"] else found.start() + len(ESCAPE)
            pieces.append(source[written:kept_until])
            written = found.end()
            self._cuts.append(kept_until - self._dropped[-1])
            self._dropped.append(self._dropped[-1] + written - kept_until)
        self.text = "".join([*pieces, source[written:]])

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self._in_source(start), self._in_source(end - 1) + 1

    def _in_source(self, offset: int) -> int:
        return offset + self._dropped[bisect_right(self._cuts, offset) - 1]
