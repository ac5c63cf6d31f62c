"""Guess where the words that a target returned stand in its page.

A word comes back as an index form (`cat` for `Cats`), which the page need not hold. So the words are aligned with the
page's own, or with another target's, as `diff` aligns lines. Each that is left over is sought between its neighbours.
"""

import re
from collections.abc import Sequence

from linkproof.model.case import Item, Span
from linkproof.model.markup import tokens
from linkproof.model.placing import lowered, span_of

_SURE_RUN = 3  # Fewer words in a row may be alike by chance.
_LOOK_AHEAD = 60  # This counts words.
_WORD = re.compile(r"\w+")


def place_words(page: str, words: Sequence[Item], guide: Sequence[Item] = ()) -> list[Item]:
    """Each word gets the span of the same word in `guide`, or else the likeliest one between its neighbours."""
    from rapidfuzz.distance import Levenshtein

    if not words or words[0].span:
        return sorted(words, key=span_of)
    source = lowered(page)
    shown = "".join(
        source[start:end] if kind == "text" else " " * (end - start) for kind, start, end, _ in tokens(source)
    )
    guide = guide or [Item(word.span(), word[0]) for word in _WORD.finditer(shown)]
    forms, guide_forms = ([(item.text or "").lower() for item in items] for items in (words, guide))
    guide_spans = [*map(span_of, guide), (len(page), len(page))]
    spans: list[Span] = []
    passed = 0  # So many of the guide's words lie behind.
    for start, guide_start, size in Levenshtein.opcodes(forms, guide_forms, score_hint=64).as_matching_blocks():
        if 0 < size < _SURE_RUN and start + size < len(words):
            continue
        for form in forms[len(spans) : start]:
            reached = spans[-1][1] if spans else 0
            while passed < guide_start and guide_spans[passed][1] <= reached:
                passed += 1
            ahead = min(passed + _LOOK_AHEAD, guide_start)
            limit = min(guide_spans[ahead][0] + 2 * len(form), guide_spans[guide_start][0])
            found = _next_word(shown, form, reached, limit)
            same = [guide_spans[index] for index in range(passed, ahead) if guide_forms[index] == form]
            # A form that the page does not hold is a stem, or has an entity in it.
            unknown = (max(guide_spans[passed][0], reached), guide_spans[passed][1]) if passed < ahead else None
            places = found + same[:1] or _next_word(source, form, reached, limit)
            spans.append(min(places, default=unknown or (reached, reached)))
        spans += guide_spans[guide_start : guide_start + size]
        passed = guide_start + size
    return sorted((word._replace(span=span) for word, span in zip(words, spans, strict=True)), key=span_of)


def _next_word(shown: str, form: str, reached: int, limit: int) -> list[Span]:
    """Return the next place of a form, if it has one that is not in the middle of a Latin word."""
    start = shown.find(form, reached, limit)
    while start > reached and "a" <= shown[start - 1] <= "z" and form.isascii():
        start = shown.find(form, start + 1, limit)
    return [(start, start + len(form))] if start >= 0 else []
