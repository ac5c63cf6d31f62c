"""Build fast patterns from the large classes of the table."""

import re

from linkref.links import table

INNER_CHARACTERS = frozenset(table.INNER_ONLY)
_FROM_THE_FIRST_ASTRAL = re.compile("[\U00010000-\U0010ffff].*")


def after_inner_characters(text: str, start: int, limit: int) -> int:
    while start < limit and text[start] in INNER_CHARACTERS:
        start += 1
    return start


def outside(table_class: str, also: str = "") -> str:
    """Return a faster `[^…]` of a class of the table and of `also`.

    `re` tries the hundreds of ranges past U+FFFF one by one, even on a space. This tries them only past U+FFFF.
    """
    astral = _FROM_THE_FIRST_ASTRAL.search(table_class)
    assert astral  # The table lists its ranges in order.
    return f"[^{also}{table_class[: astral.start()]}](?:(?<=[\0-\uffff])|(?<![{also}{astral[0]}]))"
