"""Split a case of many lines into a case for each line.

A generated case lists many small inputs, one a line, under one ID. Each is asked and judged alone, since in a target
one line may affect another.

    ⸠a.com⸡.        becomes two cases, each with its own input and answers.
    See ⸠b.org⸡     Both keep the ID, so a baseline needs one entry for them.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from linkproof.model.case import Answer, Case, Item, Items
from linkproof.model.placing import span_of


def lines_of(case: Case, profile: str) -> list[Case]:
    """Return what a target is asked for this case: each of its lines, or else the case itself."""
    if not case.is_by_line:
        return [case]
    answers = [answer for accepted in case.answers.values() for answer in accepted if not isinstance(answer, str)]
    starts = _starts(case.input, answers)
    by_line: dict[tuple[Answer, ...], list[tuple[Answer, ...]]] = {}
    for accepted in set(case.answers.values()):
        split = [sort_into_lines(answer, starts) for answer in accepted if not isinstance(answer, str)]
        by_line[accepted] = [tuple(dict.fromkeys(own)) for own in zip(*split, strict=True)] or [()] * len(starts)
    by_profile = [(name, by_line[accepted]) for name, accepted in case.answers.items()]
    level = case.level_under(profile)
    return [
        replace(
            case, input=case.input[start : end - 1], answers={name: own[n] for name, own in by_profile}, level=level
        )
        for n, (start, end) in enumerate(pairwise([*starts, len(case.input) + 1]))
    ]


def sort_into_lines(items: Items, starts: Sequence[int]) -> list[Items]:
    """Return the items of each line that starts at one of these offsets, with their spans counted from there."""
    lines: list[Items] = [()] * len(starts)
    for item in items:
        start, end = span_of(item)
        index = bisect_right(starts, start) - 1
        lines[index] += (Item((start - starts[index], end - starts[index]), item.text, item.url),)
    return lines


def _starts(text: str, answers: Sequence[Items]) -> list[int]:
    """Return where each line starts. Lines that an answer runs across stay together."""
    starts = accumulate((len(line) + 1 for line in text.split("\n")[:-1]), initial=0)
    spans = {span_of(item) for answer in answers for item in answer}
    crossing = [(start, end) for start, end in spans if text.find("\n", start, end) >= 0]
    if not crossing:
        return list(starts)
    return [at for at in starts if not any(start < at <= end for start, end in crossing)]
