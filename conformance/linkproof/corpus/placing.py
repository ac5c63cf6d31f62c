"""Give a span to every link, so that the answers of two targets can be compared by place.

`model/placing.py` places strings that the text holds. Here are the harder guesses, which only a comparison needs: a
link that the target rewrote (`http://a.com/` for `A.com`), and a string that occurs twice.
"""

import re
from collections.abc import Sequence

from linkproof.model.case import Item
from linkproof.model.placing import are_in_order, lowered, place_strings, span_of

_ADDED_BY_TARGETS = re.compile(r"([a-z]+://|mailto:|)(.*?)(/?)\Z", re.DOTALL)


def place_links(text: str, links: Sequence[Item]) -> list[Item]:
    """Each link gets a span. It keeps its text only if that is not what stands there."""
    if not links or links[0].span:
        spans = list(map(span_of, links))
    else:
        strings = [link.text or "" for link in links]
        spans = place_strings(text, strings) or []
        if not spans or not are_in_order(sorted(spans)):
            spans = _rewritten(text, strings)
    return [
        Item(span, None if link.text == text[span[0] : span[1]] else link.text, link.url)
        for span, link in zip(spans, links, strict=True)
    ]


def _rewritten(text: str, links: list[str]) -> list[tuple[int, int]]:
    """Place links to which the target added a scheme, in any letter case. One not found gets an empty span."""
    spans, end, folded = [], 0, lowered(text)
    for link in map(lowered, links):
        scheme, core, slash = _ADDED_BY_TARGETS.findall(link)[0]
        start = folded.find(core, end)
        if start < 0:
            start = end
        else:
            end = start + len(core)
            start -= len(scheme) if folded.endswith(scheme, 0, start) else 0
            end += len(slash) if folded.startswith(slash, end) else 0
        spans.append((start, end))
    return spans


def moved_to_match(text: str, guessed: Sequence[Item], other: Sequence[Item]) -> list[Item]:
    """A string that occurs twice may have been put too early. It moves to where `other` has it, if order allows."""
    own_spans, other_spans = {item.span for item in guessed}, {item.span for item in other}
    unmatched: dict[str, list[Item]] = {}
    for item in other:
        if item.span not in own_spans:
            unmatched.setdefault(item.text or text[slice(*span_of(item))], []).append(item)
    moved, limit = [], len(text)
    for item in reversed(guessed):
        start, end = span_of(item)
        same = unmatched.get(item.text or text[start:end], [])
        while same and span_of(same[-1])[1] > limit:
            same.pop()
        if same and item.span not in other_spans and span_of(same[-1])[0] >= start:
            item = same.pop()._replace(url=item.url)
        moved.append(item)
        limit = span_of(item)[0]
    return moved[::-1]
