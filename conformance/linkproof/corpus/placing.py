"""Finding where in a text the answers of a target that gives only strings stand."""

import re
from collections.abc import Iterable, Sequence

from linkproof.judging.word_matching import TAG
from linkproof.model.case import Item

_ADDED_BY_TARGETS = re.compile(r"([a-z]+://|mailto:|)(.*?)(/?)\Z", re.DOTALL)
_WORD = re.compile(r"\w+")
_NOT_SHOWN = re.compile(rf"<(script|style)\b.*?</\1|{TAG.pattern}|&#?\w+;", re.DOTALL | re.IGNORECASE)


def span_of(item: Item) -> tuple[int, int]:
    assert item.span is not None
    return item.span


def shifted(items: Iterable[Item], by: int) -> list[Item]:
    return [Item(span and (span[0] + by, span[1] + by), text, url) for span, text, url in items]


def place_links(text: str, links: Sequence[Item]) -> list[Item]:
    """Each with a span, in order. A link keeps its text only if that is not what stands there."""
    if not links or links[0].span:
        spans = list(map(span_of, links))
    else:
        strings = [link.text or "" for link in links]
        spans = _in_order(text, strings) or _in_any_order(text, strings) or _rewritten(text, strings)
    placed = [
        Item(span, None if link.text == text[span[0] : span[1]] else link.text, link.url)
        for span, link in zip(spans, links, strict=True)
    ]
    return sorted(placed, key=span_of)


def _in_order(text: str, links: list[str]) -> list[tuple[int, int]] | None:
    spans, end = [], 0
    for link in links:
        if (start := text.find(link, end)) < 0:
            return None
        end = start + len(link)
        spans.append((start, end))
    return spans


def _in_any_order(text: str, links: list[str]) -> list[tuple[int, int]] | None:
    """The longest first, since a shorter one may be a part of it."""
    spans = [(0, 0)] * len(links)
    taken = bytearray(len(text))
    reached: dict[str, int] = {}
    for index, link in sorted(enumerate(links), key=lambda entry: -len(entry[1])):
        start = text.find(link, reached.get(link, 0))
        while start >= 0 and any(taken[start : start + len(link)]):
            start = text.find(link, start + 1)
        if start < 0:
            return None
        reached[link] = start + len(link)
        spans[index] = start, reached[link]
        taken[start : reached[link]] = b"\1" * len(link)
    return spans


def _rewritten(text: str, links: list[str]) -> list[tuple[int, int]]:
    """For a target that adds a scheme or changes letter case. What is still not found has an empty span."""
    spans, end, folded = [], 0, _lowered(text)
    for link in map(_lowered, links):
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


def _lowered(text: str) -> str:
    return text.replace("İ", "i").lower()  # The one letter whose lower case is longer.


def moved_to_match(text: str, guessed: Sequence[Item], other: Sequence[Item]) -> list[Item]:
    """A string that occurs twice may have been put too early. Move it to where `other` has it, if order allows."""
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


def place_words(page: str, words: Sequence[Item], guide: Sequence[Item] = ()) -> list[Item]:
    """Each with a span: that of the same word in `guide`, or else of the likeliest stretch between its neighbours."""
    from rapidfuzz.distance import Levenshtein

    if not words or words[0].span:
        return sorted(words, key=span_of)
    shown = _lowered(_NOT_SHOWN.sub(lambda markup: " " * len(markup[0]), page))
    guide = guide or [Item(word.span(), word[0]) for word in _WORD.finditer(shown)]
    forms = [[(item.text or "").lower() for item in items] for items in (words, guide)]
    placed: list[Item] = []
    for kind, start, end, guide_start, guide_end in Levenshtein.opcodes(*forms, score_hint=64).as_list():
        if kind == "equal":
            placed += [
                word._replace(span=twin.span)
                for word, twin in zip(words[start:end], guide[guide_start:guide_end], strict=True)
            ]
            continue
        reached = span_of(placed[-1])[1] if placed else 0
        for index in range(start, end):
            # One word may stand for several of the guide's, or for a part of one.
            twin = min(guide_start + index - start, guide_end)
            limit = span_of(guide[twin + 3])[1] if twin + 3 < len(guide) else len(page)
            found = shown.find(forms[0][index], reached, limit)
            if found >= 0:
                span = found, found + len(forms[0][index])
            else:
                span = span_of(guide[twin]) if twin < guide_end else (reached, reached)
            placed.append(words[index]._replace(span=span))
            reached = span[1]
    return sorted(placed, key=span_of)
