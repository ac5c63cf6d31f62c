"""Split a generated case, and the answer to it, into lines.

A case of a family packs many small inputs, one a line, so that thousands of them cost a few hundred requests. Each line
stands alone: its answer does not depend on the other lines. So each can be judged, stored and shown by itself.
"""

from bisect import bisect_right
from itertools import accumulate, chain, pairwise

from msgspec.structs import replace

from linkproof.model.case import Case, Item, Items, Span
from linkproof.model.placing import place_strings


def split_into_lines(case: Case, profile: str, reply: Items) -> dict[int, tuple[Case, Items]]:
    """Return each line as a case of its own, with its part of the reply. Lines count from 1.

    Lines that one item runs across stay together. The result is empty if the reply or an answer cannot be placed.
    """
    accepted = [answer for answer in case.answers[profile] if not isinstance(answer, str)]
    expected = [item.span for item in accepted[0] if item.span]
    placed = [spans for items in (reply, *accepted) if (spans := _spans(case, items, expected)) is not None]
    if len(placed) <= len(accepted):
        return {}
    spans, *of_accepted = placed
    starts = list(accumulate((len(line) + 1 for line in case.input.split("\n")), initial=0))
    numbers = {start: number for number, start in enumerate(starts, 1)}
    for start, end in chain(spans, *of_accepted):
        for crossed in starts[bisect_right(starts, start) : bisect_right(starts, end)]:
            if crossed != starts[-1]:
                numbers.pop(crossed, None)
    starts = list(numbers)
    replies = _by_line(reply, spans, starts)
    answers = [_by_line(answer, own, starts) for answer, own in zip(accepted, of_accepted, strict=True)]
    lines = {}
    for index, (start, end) in enumerate(pairwise(starts)):
        own_answers = tuple(dict.fromkeys(answer[index] for answer in answers))
        line = replace(case, input=case.input[start : end - 1], answers={profile: own_answers}, family="")
        lines[numbers[start]] = line, replies[index]
    return lines


def _spans(case: Case, items: Items, expected: list[Span]) -> list[Span] | None:
    if all(item.span for item in items):
        return [item.span for item in items if item.span]
    if case.op == "words":  # A word's text is its index form, which need not stand in the source.
        return None
    return place_strings(case.input, [item.text or "" for item in items], expected)


def _by_line(items: Items, spans: list[Span], starts: list[int]) -> list[Items]:
    """Sort the items into the lines that start at these offsets, and counts their spans from there."""
    lines: list[list[Item]] = [[] for _ in starts]
    for item, (start, end) in zip(items, spans, strict=True):
        index = bisect_right(starts, start) - 1
        lines[index].append(Item(item.span and (start - starts[index], end - starts[index]), item.text, item.url))
    return list(map(tuple, lines))
