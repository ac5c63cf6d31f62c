"""Send the lines of one case to a plain command together, since a process for each would take minutes.

The lines are joined with blank lines, and the reply is sorted back into them. One line may still have affected another,
so whoever judges the replies asks a wrong line again alone.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from linkproof.model.case import Case, Item, Items, Reply
from linkproof.model.lines import sort_into_lines
from linkproof.model.placing import is_as_written, place, shifted, span_of

_BETWEEN = "\n\n"
_NEXT_LINE = "Nextlineofthebatch"
_NEXT_LINE_IN_HTML = re.compile(rf"\n*+(?:<p>)?{_NEXT_LINE}(?:</p>)?\n*")


def html_of_each(lines: Sequence[Case], ask: Callable[[Case], Reply]) -> list[str]:
    """Return the HTML that a linkifier writes for each line, or nothing if the lines must be asked alone."""
    text = f"{_BETWEEN}{_NEXT_LINE}{_BETWEEN}".join(line.input for line in lines)
    output = ask(replace(lines[0], op="autolink", input=text))
    pieces = _NEXT_LINE_IN_HTML.split(output) if isinstance(output, str) else []
    return pieces if len(pieces) == len(lines) else []


def ask_together(lines: Sequence[Case], profile: str, ask: Callable[[Case], Reply]) -> list[Items | None]:
    """Return the reply to each line, or None for one that must be asked alone."""
    starts = list(accumulate((len(line.input) + len(_BETWEEN) for line in lines[:-1]), initial=0))
    text = _BETWEEN.join(line.input for line in lines)
    reply = ask(replace(lines[0], input=text))
    expected = [
        item
        for line, start in zip(lines, starts, strict=True)
        for answer in line.answers.get(profile, ())[:1]
        if not isinstance(answer, str)
        for item in shifted(answer, start)
    ]
    alone: list[Items | None] = [None] * len(lines)
    if not isinstance(reply, tuple):
        return alone
    op, are_strings = lines[0].op, not all(item.span for item in reply)
    placed = place(op, text, reply, expected)
    by_line = sort_into_lines(placed, starts)
    if op != "words" or not are_strings:  # The end of a word's place is only a guess.
        ends = ((span_of(item)[1], len(line.input)) for line, own in zip(lines, by_line, strict=True) for item in own)
        if any(end > length for end, length in ends):
            return alone
        if are_strings and not all(is_as_written(text, item) for item in placed):
            return alone
    return [tuple(Item(None, item.text) for item in items) if are_strings else items for items in by_line]
