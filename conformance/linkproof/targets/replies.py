"""A target's raw result, checked and put into code points."""

from bisect import bisect_left
from collections.abc import Sequence

import msgspec

from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.offsets import Unit, unit_offsets
from linkproof.model.operations import OPERATIONS


class _Found(msgspec.Struct):
    start: int
    end: int
    text: str | None = None


_Results = list[str | tuple[int, int] | _Found] | None


def read_result(result: object, case: Case, unit: Unit) -> Reply:
    if OPERATIONS[case.op].gives_string:
        return result if isinstance(result, str) else _bad(f"{case.op} answers with one string, not {result!r:.80}")
    try:
        results: _Results = msgspec.convert(result, _Results)
    except (msgspec.ValidationError, UnicodeError):
        return _bad(f"a result is a list of strings, pairs, or objects with start and end, not {result!r:.80}")
    offsets = unit_offsets(case.input, unit)
    try:
        items = tuple(_item(found, offsets, unit) for found in results or ())
    except ValueError as error:
        return _bad(str(error), f"Its offsets are read as {unit}. If they count something else, declare `offsets`.")
    if len({(item.span is None, item.text is None) for item in items}) > 1:
        return _bad("its result mixes strings, spans, and spans with a text")
    return items


def _bad(message: str, detail: str = "") -> Fault:
    return Fault(message, detail, is_bad_answer=True)


def _item(found: str | tuple[int, int] | _Found, offsets: Sequence[int], unit: Unit) -> Item:
    if isinstance(found, str):
        return Item(None, found)
    start, end, text = (*found, None) if isinstance(found, tuple) else (found.start, found.end, found.text)
    if not 0 <= start < end <= offsets[-1]:
        raise ValueError(f"the span [{start}, {end}] is empty or out of range: the input's length is {offsets[-1]}")
    if isinstance(offsets, range):
        return Item((start, end), text)
    span = bisect_left(offsets, start), bisect_left(offsets, end)
    if (offsets[span[0]], offsets[span[1]]) != (start, end):
        inside = "a surrogate pair" if unit == "utf16" else "a character's bytes"
        raise ValueError(f"the span [{start}, {end}] starts or ends inside {inside}")
    return Item(span, text)
