"""Find where the links, hits or words of an answer stand in its input.

Many targets return strings and no offsets. A string may occur twice, or not at all, so its place is a guess, and all of
the harness makes the same guess with `place`. Its *guide* is the answer that this one will be compared with. Where
there is a choice, a string goes where the guide has it, so that a guess makes no difference where there is none.

    text     ann@a.com or a.com, B.org
    strings  "a.com", "http://b.org/"
    alone    ann@⸠a.com⸡ or a.com, ⸠B.org⸡
    guided   ann@a.com or ⸠a.com⸡, ⸠B.org⸡      if the guide has the second `a.com`

Links and hits keep their order if they can. Otherwise the longest goes first, since a shorter one may be a part of it.
If one is not in the text, all are sought again in any letter case, and without the scheme and the escapes that a
target may have added.

A word comes back as an index form (`cat` for `Cats`), which the page need not hold. So words are aligned with the
guide's, or else with the page's own, as `diff` aligns lines. Each that is left over is sought between its neighbours.

Whatever is still not found takes the place of what the guide has between its neighbours.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from linkproof.model.case import Item, Items, Span
from linkproof.model.link_parts import decoded, without_scheme
from linkproof.model.markup import PLAIN_REFERENCE, tokens
from linkproof.model.text import folded

_LOOK_AHEAD = 60  # In items of the guide.
_LOOK_BACK = 1000  # In characters.
_SURE_RUN = 3  # Fewer words in a row may be alike by chance.
_WORD = re.compile(r"\w+")


def place(op: str, text: str, items: Sequence[Item], guide: Sequence[Item] = ()) -> Items:
    """Return the items in their own order, each with a span. It is empty for one that has no place at all."""
    if all(item.span for item in items):
        return tuple(items)
    strings = [item.text or "" for item in items]
    if op == "words":
        spans = _of_words(text, strings, sorted((word for word in guide if word.span), key=span_of))
    else:
        spans = _of_links(text, strings, sorted(map(span_of, place(op, text, guide))))
    return tuple(Item(span, item.text, item.url) for item, span in zip(items, spans, strict=True))


def is_as_written(text: str, item: Item) -> bool:
    """Return whether a placed item is just what stands at its span."""
    start, end = span_of(item)
    return start < end and item.text in (None, text[start:end])


def span_of(item: Item) -> Span:
    assert item.span is not None
    return item.span


def shifted(items: Iterable[Item], by: int) -> list[Item]:
    if not by:
        return list(items)
    return [Item(span and (span[0] + by, span[1] + by), text, url) for span, text, url in items]


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def are_in_order(spans: Sequence[Span]) -> bool:
    """Return whether each span ends before the next one starts."""
    return all(end <= start for (_, end), (start, _) in pairwise(spans))


def _lowered(text: str) -> str:
    """Return the text in lower case, with every offset as it was."""
    return text.replace("İ", "i").lower()  # The one letter whose lower case is longer.


def _core(link: str) -> str:
    return without_scheme(link).removesuffix("/")


def _gaps(spans: list[Span], length: int) -> Iterator[tuple[int, int, int]]:
    """Yield the index of each empty span, and the room between its neighbours. The caller may fill it in."""
    limits = [length]
    for start, end in reversed(spans):
        limits.append(start if start < end else limits[-1])
    for index, (start, end) in enumerate(spans):
        if start == end:
            yield index, spans[index - 1][1] if index else 0, limits[len(spans) - index]


def _of_links(text: str, strings: list[str], guide: list[Span]) -> list[Span]:
    if all(strings) and (spans := _in_order(text, strings, guide)):
        return spans
    if all(_are_held(text, strings)):
        return _in_any_order(text, strings, guide)
    text = _lowered(text)
    strings = list(map(_lowered, strings))
    are_held = _are_held(text, list(map(_core, strings)))
    strings = [string if is_held else decoded(string) for string, is_held in zip(strings, are_held, strict=True)]
    cores = list(map(_core, strings))
    cores = [core if is_held else "" for core, is_held in zip(cores, _are_held(text, cores), strict=True)]
    spans = _in_order(text, cores, guide) or _in_any_order(text, cores, guide)
    for index, ((start, end), string) in enumerate(zip(spans, strings, strict=True)):
        if start < end:
            scheme, _, slash = string.rpartition(cores[index])
            start -= len(scheme) if text.endswith(scheme, 0, start) else 0
            spans[index] = start, end + (len(slash) if text.startswith(slash, end) else 0)
    for index, start, end in _gaps(spans, len(text)):
        at = bisect_left(guide, (start,))
        spans[index] = guide[at] if at < len(guide) and guide[at][1] <= end else (start, start)
    return spans


def _are_held(text: str, strings: list[str]) -> Iterator[bool]:
    """Say of each string whether the text holds it. Most stand soon after the last, so the search starts there."""
    reached = 0
    for string in strings:
        start = text.find(string, reached)
        reached = max(start, 0)
        yield bool(string) and (start >= 0 or string in text)


def _in_order(text: str, strings: list[str], guide: list[Span]) -> list[Span] | None:
    """Put each string as early as it can go, or later where the guide has it and the rest still fit."""
    spans, end = [], 0
    for string in strings:
        if (start := text.find(string, end)) < 0:
            return None
        end = start + len(string)
        spans.append((start, end))
    # Going back, find how late each string could stand. Only one that the guide lacks needs to know.
    guided = set(guide)
    first = next((index for index, span in enumerate(spans) if guided and span not in guided), len(spans))
    latest = [len(text)]
    for string in reversed(strings[first:]):
        latest.append(text.rfind(string, 0, latest[-1]))
    for index, last in zip(range(first, len(spans)), reversed(latest), strict=False):
        string = strings[index]
        start = text.find(string, max(spans[index][0], spans[index - 1][1] if index else 0))
        if string and start < last:
            at = bisect_left(guide, (start,))
            ahead = [span for span in guide[at : at + _LOOK_AHEAD] if span[0] <= last]
            start = next(_starts_in(ahead, text, string), start)
        spans[index] = start, start + len(string)
    return spans


def _starts_in(guide: Sequence[Span], text: str, string: str) -> Iterator[int]:
    """Yield where the guide has the string, and then where it has a longer or shorter one that starts alike."""
    yield from (start for start, end in guide if end - start == len(string) and text.startswith(string, start))
    yield from (start for start, _ in guide if text.startswith(string, start))


def _in_any_order(text: str, strings: list[str], guide: list[Span]) -> list[Span]:
    """Give each string the first place that is free. Spans overlap only for lack of room."""
    spans = [(0, 0)] * len(strings)
    taken = bytearray(len(text))
    in_guide = defaultdict(list)
    for start, end in reversed(guide):
        in_guide[text[start:end]].append(start)
    searched: dict[str, int] = {}  # A string that is returned many times is not sought from the start each time.
    for index, string in sorted(enumerate(strings), key=lambda entry: -len(entry[1])):
        start = in_guide[string].pop() if in_guide[string] else -1
        if start < 0 or any(taken[start : start + len(string)]):
            start = text.find(string, searched.get(string, 0))
            while start >= 0 and any(taken[start : start + len(string)]):
                start = text.find(string, start + 1)
            searched[string] = len(text) if start < 0 else start
        if start < 0:
            start = text.find(string)
        spans[index] = start, start + len(string)
        taken[start : start + len(string)] = b"\1" * len(string)
    return spans


def _of_words(page: str, strings: list[str], guide: Sequence[Item]) -> list[Span]:
    words = _WordPlacer(page, strings, guide)
    words.align()
    words.match_moved()
    words.fill_gaps()
    return words.spans


class _WordPlacer:
    def __init__(self, page: str, strings: list[str], guide: Sequence[Item]) -> None:
        self.source = _lowered(page)
        self.shown = "".join(
            self.source[start:end] if kind == "text" else " " * (end - start)
            for kind, start, end, _ in tokens(self.source)
        )
        guide = guide or [Item(word.span()) for word in _WORD.finditer(self.shown)]
        self.guide = list(map(span_of, guide))
        self.guide_forms = [folded(word.text or page[slice(*span_of(word))]) for word in guide]
        self.strings = list(map(_lowered, strings))
        self.forms = list(map(folded, strings))
        self.spans: list[Span] = []

    def align(self) -> None:
        """Place the runs of words that the guide has too, and between them each word that can be found."""
        from rapidfuzz.distance import Levenshtein

        blocks = Levenshtein.opcodes(self.forms, self.guide_forms, score_hint=64).as_matching_blocks()
        passed = 0  # So many of the guide's words lie behind.
        for start, guide_start, size in blocks:
            if 0 < size < _SURE_RUN and start + size < len(self.forms):
                continue
            for index in range(len(self.spans), start):
                reached = self.spans[-1][1] if self.spans else 0
                while passed < guide_start and self.guide[passed][1] <= reached:
                    passed += 1
                self.spans.append(self._next_place(index, reached, passed, guide_start))
            self.spans += self.guide[guide_start : guide_start + size]
            passed = guide_start + size

    def _next_place(self, index: int, reached: int, passed: int, next_run: int) -> Span:
        string, ahead = self.strings[index], min(passed + _LOOK_AHEAD, next_run)
        same = [at for at in range(passed, ahead) if self.guide_forms[at] == self.forms[index]]
        same = [at for at in same if self.guide[at][0] >= reached]
        if passed in same:
            return self.guide[passed]
        limit = min(self._start_of(ahead) + 2 * len(string), self._start_of(next_run))
        places = _next_word(self.shown, string, reached, limit, is_whole=False)  # It may be a stem.
        places += [self.guide[same[0]]] if same else _next_word(self.source, string, reached, limit, is_whole=True)
        return min(places, default=(reached, reached))

    def _start_of(self, index: int) -> int:
        return self.guide[index][0] if index < len(self.guide) else len(self.source)

    def match_moved(self) -> None:
        """Give a word the place of its like in the guide if that is free and near, as an attribute's may be."""
        taken, guided = set(self.spans), set(self.guide)
        free: dict[str, list[int]] = defaultdict(list)
        for at, span in enumerate(self.guide):
            if span not in taken:
                free[self.guide_forms[at]].append(at)
        for index, span in enumerate(self.spans):
            if span not in guided and (same := free.get(self.forms[index])):
                here = bisect_left(self.guide, span)
                first = bisect_left(same, here - _LOOK_AHEAD)
                if first < len(same) and same[first] <= here + _LOOK_AHEAD:
                    self.spans[index] = self.guide[same.pop(first)]

    def fill_gaps(self) -> None:
        """Place the words that were not found, which may be stemmed, joined, or spelled with a reference."""
        for index, start, end in _gaps(self.spans, len(self.source)):
            at = bisect_left(self.guide, (start,))
            if self._start_of(at) < end:
                first, last = self._over(self.forms[index], at, end)
                self.spans[index] = max(first, start), min(last, end)
            else:
                earlier = _next_word(self.source, self.strings[index], max(start - _LOOK_BACK, 0), start, is_whole=True)
                self.spans[index] = earlier[0] if earlier else (start, max(start, end))

    def _over(self, form: str, at: int, limit: int) -> Span:
        """Return the span of a word of the guide, and of whatever the form has joined to it."""
        if self.guide_forms[at] not in form:
            return self.guide[at]
        before, _, rest = form.partition(self.guide_forms[at])
        start = self.guide[at][0] - len(before)
        while self._start_of(at + 1) < limit and self.guide_forms[at + 1] in rest:
            at += 1
            rest = rest.partition(self.guide_forms[at])[2]
        end = self.guide[at][1]
        for _ in rest:
            reference = PLAIN_REFERENCE.match(self.source, end)
            end = reference.end() if reference else end + 1
        return start, end


def _next_word(text: str, string: str, reached: int, limit: int, *, is_whole: bool) -> list[Span]:
    """Return the next place of a string, if it has one that is not in the middle of a Latin word."""
    start = text.find(string, reached, limit) if string else -1
    while start >= 0:
        end = start + len(string)
        is_inside = (start > reached and "a" <= text[start - 1] <= "z") or (is_whole and text[end : end + 1].isalpha())
        if not (is_inside and string.isascii()):
            return [(start, end)]
        start = text.find(string, start + 1, limit)
    return []
