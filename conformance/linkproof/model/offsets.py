"""The units in which targets count offsets."""

from itertools import accumulate
from typing import Literal, get_args

Unit = Literal["codepoint", "utf16", "utf8"]
UNITS: tuple[Unit, ...] = get_args(Unit)


def unit_offsets(text: str, unit: Unit) -> list[int] | range:
    """Return a table from each offset in code points, the end included, to that offset in the unit."""
    if unit == "codepoint" or text.isascii():
        return range(len(text) + 1)
    if unit == "utf8":
        return [0, *accumulate(len(char.encode()) for char in text)]
    return [0, *accumulate(2 if char > "\uffff" else 1 for char in text)]
