"""Write an answer as one string, marked in place if it can be. Reports show it, and baselines store it."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from linkproof.model.case import Answer, Case, Item, Items, Span
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import are_in_order, is_as_written, place, span_of
from linkproof.model.text import to_json

OPEN, CLOSE = "⸠", "⸡"
MARKED = re.compile(f"({OPEN}[^{OPEN}{CLOSE}]*{CLOSE})")


def mark(text: str, spans: Iterable[Span]) -> str:
    """Return the text with marks around each span. The spans are in order and do not overlap."""
    pieces, written = [], 0
    for start, end in spans:
        pieces += [text[written:start], OPEN, text[start:end], CLOSE]
        written = end
    return "".join([*pieces, text[written:]])


def unmark(marked: str) -> tuple[str, list[Span]]:
    """Return the text without its marks, and the spans that they marked."""
    text, *rest = marked.split(OPEN)
    pieces, spans, offset = [text], [], len(text)
    for piece in rest:
        inside, close, after = piece.partition(CLOSE)
        if not close:
            break
        spans.append((offset, offset + len(inside)))
        pieces += inside, after
        offset += len(piece) - 1
    text = "".join(pieces)
    if len(spans) < len(rest) or CLOSE in text:
        raise ValueError(f"unbalanced marks: each {OPEN} needs one {CLOSE} before the next")
    return text, spans


def render(case: Case, answer: Answer) -> str:
    shape = OPERATIONS[case.op].shape
    if isinstance(answer, str):
        is_prefix = shape == "prefix" and case.input.startswith(answer)
        return mark(case.input, [(0, len(answer))]) if is_prefix else answer
    spans = spans_in_place(case.input, answer, search=shape != "words")
    if spans is None:
        return to_json(
            [
                text if span is None else [*span, case.input[slice(*span)] if text is None else text]
                for span, text, _ in answer
            ]
        )
    marked = mark(case.input, spans)
    texts = [item.text for item in answer]
    adds_nothing = all(text in (None, case.input[start:end]) for text, (start, end) in zip(texts, spans, strict=True))
    return marked if (not any(texts) if shape == "words" else adds_nothing) else f"{marked} → {to_json(texts)}"


def parse(case: Case, written: str) -> Answer | None:
    """Return the answer that `render` wrote for this case, or None if it wrote no such thing."""
    operation = OPERATIONS[case.op]
    if operation.shape == "prefix" and written.startswith(OPEN):
        return written[1:].partition(CLOSE)[0]
    if operation.gives_string:
        return written
    marked, _, listed = written.rpartition(" → ")
    for text, texts in ((written, "null"), (marked, listed)):
        with suppress(ValueError, TypeError):
            source, spans = unmark(text)
            if source == case.input:
                return tuple(map(Item, spans, json.loads(texts) or [None] * len(spans)))
    with suppress(ValueError, TypeError, LookupError):
        items = json.loads(written)
        return tuple(Item(None, one) if isinstance(one, str) else Item((one[0], one[1]), one[2]) for one in items)
    return None


def spans_in_place(source: str, items: Items, *, search: bool) -> list[Span] | None:
    """Return the items' spans if marks can show them. With `search`, bare strings are placed too."""
    if OPEN in source or CLOSE in source:
        return None
    if not all(item.span for item in items):
        items = place("links", source, items) if search else ()
        if not items or not all(is_as_written(source, item) for item in items):
            return None
    spans = list(map(span_of, items))
    return spans if are_in_order(spans) else None
