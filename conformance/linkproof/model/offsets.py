"""The units in which targets count offsets."""

from itertools import accumulate
from typing import Literal, get_args

Unit = Literal["codepoint", "utf16", "utf8"]
UNITS: tuple[Unit, ...] = get_args(Unit)


def unit_offsets(text: str, unit: Unit) -> list[int] | range:
    """For each code point offset into the text, the end included, that offset in the unit."""
    if unit == "codepoint" or text.isascii():
        return range(len(text) + 1)
    widths = (len(char.encode()) if unit == "utf8" else 1 + (char > "\uffff") for char in text)
    return [0, *accumulate(widths)]
