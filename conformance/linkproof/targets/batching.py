"""Send the lines of one case to a plain command together, since a process for each would take minutes.

The lines are joined with blank lines, and the reply is sorted back into them. One line may still have affected another,
so whoever judges the replies asks a wrong line again alone.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, islice

from msgspec.structs import replace

from linkproof.model.case import Case, Item, Items, Reply
from linkproof.model.lines import sort_into_lines
from linkproof.model.placing import place_strings, shifted, span_of
from linkproof.model.word_placing import place_words

_BETWEEN = "\n\n"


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
    replies: list[Items | None] = [None] * len(lines)
    if not isinstance(reply, tuple):
        return replies
    if reply and not reply[0].span and lines[0].op == "words":  # Their places are a guess, but their order is not.
        words = iter(reply)
        sizes = map(len, sort_into_lines(tuple(place_words(text, reply, expected)), starts))
        return [tuple(islice(words, size)) for size in sizes]

    placed = reply
    if reply and not reply[0].span:
        spans = place_strings(text, [item.text or "" for item in reply], list(map(span_of, expected)))
        if spans is None:
            return replies
        placed = tuple(item._replace(span=span) for item, span in zip(reply, spans, strict=True))
    by_line = sort_into_lines(placed, starts)
    if any(span_of(item)[1] > len(line.input) for line, items in zip(lines, by_line, strict=True) for item in items):
        return replies  # A result runs into the next line.
    return [items if placed is reply else tuple(Item(None, item.text) for item in items) for items in by_line]
