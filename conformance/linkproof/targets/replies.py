"""Check a target's raw result, and convert its offsets to code points."""

import re
from itertools import accumulate, pairwise

import msgspec

from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.destination import leads_to
from linkproof.model.link_parts import LinkParts
from linkproof.model.markup import visible, without_unseen
from linkproof.model.offsets import Unit
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import ink
from linkproof.targets.worker_calling import brief

_MAX_MESSAGE = 500
_QUOTED = re.compile(r"""(?<![\w\\])b?(?:'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+")""")
_CODECS = {"codepoint": ("utf-32-le", 4), "utf8": ("utf-8", 1), "utf16": ("utf-16-le", 2)}


class _Found(msgspec.Struct):
    start: int
    end: int
    text: str | None = None
    url: str | None = None
    href: str | None = None


class _BadSpan(Exception):
    def __init__(self, start: int, end: int, problem: str) -> None:
        super().__init__(f"the span [{start}, {end}] {problem}")
        self.span = start, end


_Results = list[str | tuple[int, int] | _Found]


def read_result(result: object, case: Case, unit: Unit) -> Reply:
    if OPERATIONS[case.op].gives_string:
        return result if isinstance(result, str) else bad(f"{case.op} answers with one string, not {brief(result)}")
    if result is None or result == []:
        return ()
    try:
        results = _convert(result)
    except (msgspec.ValidationError, UnicodeError):
        return bad(f"a result is a list of strings, pairs, or objects with start and end, not {brief(result)}")
    items = [_item(found) for found in results]
    if len(items) > 1 and len({(item.span is None, item.text is None) for item in items}) > 1:
        return bad("its result mixes strings, spans, and spans with a text")
    if items[0].span is None:
        return tuple(items)
    try:
        items = _in_code_points(items, case.input, unit)
    except _BadSpan as error:
        advice = f"Its offsets are read as {unit}. If they count something else, declare `offsets`."
        return Fault("bad answer", str(error), advice, error.span)
    if case.op == "links":
        return tuple([_with_text_as_written(item, case) for item in items])
    return tuple([Item(item.span, item.text) if item.url else item for item in items])


def bad(message: str) -> Fault:
    return Fault("bad answer", message)


def _convert(result: object) -> list[str | tuple[int, int] | _Found]:
    if isinstance(result, list):
        result = [_triple_as_object(found) if type(found) is list and len(found) == 3 else found for found in result]
    return msgspec.convert(result, _Results)


def _triple_as_object(found: object) -> object:
    match found:
        case [str(text), start, end] | [start, end, str(text)]:
            return {"start": start, "end": end, "text": text}
    return found


def _item(found: str | tuple[int, int] | _Found) -> Item:
    if isinstance(found, _Found):
        return Item((found.start, found.end), found.text or None, found.href or found.url or None)
    return Item(None, found) if isinstance(found, str) else Item(found)


def _in_code_points(items: list[Item], text: str, unit: Unit) -> list[Item]:
    spans = [item.span for item in items if item.span]
    codec, width = _CODECS[unit]
    encoded = text.encode(codec, "surrogatepass")
    length = len(encoded) // width
    for start, end in spans:
        if not 0 <= start < end <= length:
            raise _BadSpan(start, end, f"is empty or out of range: the input's length is {length}")
    if length == len(text):
        return items
    for start, end in spans:
        if not (_starts_a_character(encoded, start, unit) and _starts_a_character(encoded, end, unit)):
            inside = "a surrogate pair" if unit == "utf16" else "a character's bytes"
            raise _BadSpan(start, end, f"starts or ends inside {inside}")
    offsets = sorted({offset for span in spans for offset in span})
    steps = (encoded[a * width : b * width].decode(codec, "surrogatepass") for a, b in pairwise([0, *offsets]))
    at = dict(zip(offsets, accumulate(map(len, steps)), strict=True))
    return [item._replace(span=(at[start], at[end])) for item, (start, end) in zip(items, spans, strict=True)]


def _starts_a_character(encoded: bytes, offset: int, unit: Unit) -> bool:
    if unit == "utf8":
        return not b"\x80" <= encoded[offset : offset + 1] <= b"\xbf"
    return not b"\xdc" <= encoded[2 * offset + 1 : 2 * offset + 2] <= b"\xdf"


def _with_text_as_written(link: Item, case: Case) -> Item:
    """Take a text that is not what the span holds for the link normalised, which says where it leads."""
    span, text, url = link
    if span is None or text is None or text == (written := case.input[span[0] : span[1]]):
        return link
    if case.options.get("html") and ink(text) == ink(visible(without_unseen(written))):
        return link  # It is what a reader sees.
    as_url, parts = text, LinkParts(text)
    if not parts.may_have_scheme and not LinkParts(written).may_have_scheme:
        as_url = f"mailto:{text}" if parts.kind == "address" else f"http://{text}"
    if not url:
        return Item(span, None, as_url)
    # Beside a url, a text may be for display, and lack the scheme. One that leads elsewhere stays, and fails.
    is_sound = leads_to(written, as_url) or leads_to(text, url)
    return Item(span, None, url) if is_sound else link


def abridged(message: str) -> str:
    """Shorten a target's own message. A long one loses the middle of its quotes, and then words."""
    if len(message) <= _MAX_MESSAGE:
        return message
    message = _QUOTED.sub(_abridged_quote, message)
    if len(message) <= _MAX_MESSAGE:
        return message
    head, tail = message[: _MAX_MESSAGE // 2], message[-_MAX_MESSAGE // 2 :]
    return f"{head.rpartition(' ')[0] or head} … {tail.partition(' ')[2] or tail}"


def _abridged_quote(found: re.Match[str]) -> str:
    quoted = found[0]
    return quoted if len(quoted) <= 80 else f"{quoted[:50].rstrip(chr(92))}…{quoted[-1]}"
