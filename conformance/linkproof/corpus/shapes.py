"""Find the snippets of a text that may be worth recording, and say which of them have one shape.

A snippet is a link, a pair of neighbouring links or a near miss, with the punctuation around it. Its keys describe
each side of its shape apart: how it starts, how it ends, which signs its path holds. In a key, one character stands
for each run of letters or digits. So ` (https://a.com/x_1).` has, among others, the keys

    ("start", "https://", "(")    ("end", True, "0", ").")    ("tail", "_")

A recording keeps the shortest snippet for each key, so that a few hundred cases stand for any amount of text.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from linkproof.model.case import Item, Span
from linkproof.model.link_parts import LinkParts, is_tld
from linkproof.model.markup import RAW_TEXT_ELEMENTS, Token, tokens
from linkproof.model.placing import span_of

LONGEST_SNIPPET = 1000
_FEW = 5  # So many characters between two links make them a pair.

_EDGE = re.compile(r"[^\w\s]{0,3}[^\n]?")
_NAME_PART = r"(?:[^\W\u0e00-\U0010ffff]|[.@+-])"  # This leaves out the scripts that are written with no spaces.
_NAME = re.compile(rf"{_NAME_PART}{{0,80}}")
_AFTER_SCHEME = r"""[^\s<>"'`\u3000-\u303f\uff00-\uffef]{0,200}"""
# There are two patterns, since `re` skips far more quickly to one plain character than to either of two.
_URL_HINT = re.compile(f"://{_AFTER_SCHEME}")
_DOT_HINT = re.compile(rf"\.(?<=\w\.)(?:[a-zA-Zà-\u0dff]{{2}}|\d+\.\d+\.\d){_NAME.pattern}")
_OTHER_ENDINGS = {"txt", "html", "js", "json", "xml", "pdf", "png", "jpg", "exe", "gz", "local", "invalid"}
_WORD = re.compile(r"\S+")
_LONGEST_WORD = 80

ShapeKey = tuple[object, ...]


class LinkShape(NamedTuple):
    kind: str  # Its scheme, or else "address", "www" or "bare".
    user: frozenset[str]  # Each part is given by the kinds of character that it holds.
    host: tuple[bool, frozenset[str], int, bool]
    tld: str
    tail: frozenset[str]  # The path, query and fragment.
    last: str
    size: int


class Snippet(NamedTuple):
    start: int
    end: int
    links: tuple[tuple[int, int], ...]  # These are counted from `start`.
    keys: tuple[ShapeKey, ...]


def link_snippets(text: str, links: Sequence[Item]) -> Iterator[Snippet]:
    """Yield each link, each pair of neighbours and each near miss."""
    spans = list(map(span_of, links))
    edges = [(0, 0), *spans, (len(text), len(text))]
    for index in range(1, len(edges)):
        (earlier, floor), (start, end) = edges[index - 1 : index + 1]
        yield from _near_misses(text, floor, start)
        if index > len(spans) or not 0 < end - start <= LONGEST_SNIPPET:
            continue
        before, after = _context(text, start, end, floor, edges[index + 1][0])
        keys = _link_keys(before, text[start:end], after)
        yield Snippet(start - len(before), end + len(after), ((len(before), len(before) + end - start),), keys)
        if (
            index > 1
            and 0 <= start - floor <= _FEW
            and end - earlier <= LONGEST_SNIPPET
            and "\n" not in text[floor:start]
        ):
            pair = (0, floor - earlier), (start - earlier, end - earlier)
            yield Snippet(earlier, end, pair, (("pair", outline(text[floor:start])),))


def near(text: str, start: int, end: int, reach: int) -> Span:
    return max(start - reach, 0), min(end + reach, len(text))


def lines_around(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield the line of a span, then ever more lines, and at last the whole text."""
    reach = 0
    while True:
        left = text.rfind("\n", 0, max(start - reach, 0)) + 1
        right = text.find("\n", end + reach)
        window = left, len(text) if right < 0 else right
        yield window
        if window == (0, len(text)):
            return
        reach = max(8 * reach, 100)


def _hints(text: str, floor: int, ceiling: int) -> Iterator[re.Match[str]]:
    for url in _URL_HINT.finditer(text, floor, ceiling):
        yield from _DOT_HINT.finditer(text, floor, url.start())
        yield url
        floor = url.end()
    yield from _DOT_HINT.finditer(text, floor, ceiling)


def _near_misses(text: str, floor: int, ceiling: int) -> Iterator[Snippet]:
    for hint in _hints(text, floor, ceiling):
        at, rest = hint.start(), hint[0].rstrip(".,;:!?)]")
        # Most dotted names are code, and no extractor's concern.
        if (
            rest[0] == "."
            and not _is_known_ending(rest.rpartition(".")[2])
            and not rest[1:2].isdigit()
            and text[at - 3 : at].lower() != "www"
        ):
            continue
        start, end = at - _length(_NAME, text[max(at - 80, floor) : at][::-1]), at + len(rest)
        before, after = _context(text, start, end, floor, ceiling)
        yield Snippet(start - len(before), end + len(after), (), _near_miss_keys(before, text[start:end], after))


def _is_known_ending(label: str) -> bool:
    return is_tld(label) or label.lower() in _OTHER_ENDINGS


def _length(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def _context(text: str, start: int, end: int, floor: int, ceiling: int) -> tuple[str, str]:
    return _edge(text[max(start - 4, floor) : start][::-1])[::-1], _edge(text[end : min(end + 4, ceiling)])


@lru_cache(2**12)
def _edge(text: str) -> str:
    return text[: _length(_EDGE, text)]


@lru_cache(2**14)
def _link_keys(before: str, link: str, after: str) -> tuple[ShapeKey, ...]:
    shape = link_shape(link)
    kind, has_tail = shape.kind, bool(shape.tail)
    left, right = outline(before).lstrip(), outline(after).rstrip()
    return (
        ("start", kind, left),
        ("end", has_tail, shape.last, right),
        ("between", kind, has_tail, left[-1:], right[:1]),
        ("host", kind, shape.host),
        ("size", shape.size),
        ("top level", shape.tld if kind in ("address", "www", "bare") else ""),
        *(("user", kind, char) for char in shape.user),
        *(("tail", char) for char in shape.tail),
    )


@lru_cache(2**14)
def link_shape(link: str) -> LinkShape:
    parts = LinkParts(link)
    scheme, user = parts.text_of("scheme"), parts.text_of("user")
    host = parts.text_of("host") + parts.text_of("port")
    tail = parts.text_of("path") + parts.text_of("query") + parts.text_of("fragment")
    return LinkShape(
        kind=scheme.lower() or ("address" if user else "www" if host.lower().startswith("www.") else "bare"),
        user=_classes(user),
        host=(scheme.isupper(), _classes(host), min(host.count("."), 3), "xn--" in host),
        tld=parts.tld,
        tail=_classes(tail),
        last=outline(link[-1:]),
        size=len(link).bit_length(),
    )


def _classes(text: str) -> frozenset[str]:
    return frozenset(map(_class_of, set(text)))


@lru_cache(2**14)
def _near_miss_keys(before: str, name: str, after: str) -> tuple[ShapeKey, ...]:
    left, right = outline(before)[-1:], outline(after)[:1]
    last = name.rpartition(".")[2].lower()
    if "://" in name:
        parts = LinkParts(name)
        scheme, host = parts.scheme, parts.text_of("host") + parts.text_of("port")
        keys = [("scheme", scheme.lower()), ("host", _classes(host)), ("left", left)]
        return tuple(("missed url", *trait) for trait in keys)
    if is_tld(last) or name.lower().startswith("www."):
        keys = [("top level", last), ("name", _classes(name)), ("left", left), ("right", right)]
        return tuple(("missed host", "@" in name, *trait) for trait in keys)
    return (("no host", outline(last) if last[:1].isdigit() else last, "@" in name),)


def word_snippets(page: str) -> Iterator[Snippet]:
    """Yield each stretch between spaces, with its plain tags but no attribute, script or comment."""
    for is_kept, group in groupby(tokens(page), _is_text_or_plain_tag):
        if is_kept:
            run = list(group)
            for word in _WORD.finditer(page, run[0].start, run[-1].end):
                if len(word[0]) <= _LONGEST_WORD:
                    yield Snippet(*word.span(), (), _word_keys(word[0]))


def _is_text_or_plain_tag(token: Token) -> bool:
    if not token.is_tag:
        return token.kind in ("text", "reference")
    brackets = "<>" if token.kind == "start tag" else "</>"
    return token.name not in RAW_TEXT_ELEMENTS and token.end - token.start == len(token.name) + len(brackets)


@lru_cache(2**14)
def _word_keys(chunk: str) -> tuple[ShapeKey, ...]:
    """Return a word's size, and each sign or tag in it with whether a letter stands on either side."""
    classes = ["", *markup_outline(chunk), ""]
    if not any(name.isalnum() for name in classes):
        return ()
    return (
        ("size", len(chunk).bit_length()),
        *(
            (left.isalnum(), middle, right.isalnum())
            for left, middle, right in zip(classes, classes[1:], classes[2:], strict=False)
        ),
    )


def markup_outline(source: str) -> tuple[str, ...]:
    """Return the outline of a piece of a page, in which a tag is given by its name and a reference as it stands."""
    pieces: list[str] = []
    for token in tokens(source):
        written = source[token.start : token.end]
        if token.kind in ("text", "reference"):
            pieces += map(_class_of, written) if token.kind == "text" else [written.lower()]
        else:
            pieces.append(f"<{token.kind} {token.name}>")
    return tuple(name for name, _ in groupby(pieces))


@lru_cache(2**12)
def outline(text: str) -> str:
    """Return one character for each run of letters of one kind, and for each run of digits."""
    return "".join(name for name, _ in groupby(map(_class_of, text)))


_FIRST_OF_SCRIPT: dict[str, str] = {}


@cache
def _class_of(char: str) -> str:
    """Return the one character that stands for all of this kind."""
    if char.isascii():
        return "0" if char.isdigit() else "a" if char.islower() else "A" if char.isupper() else char
    category = unicodedata.category(char)
    if category[0] == "P" or category[0] == "Z":
        return char
    script = unicodedata.name(char, "").partition(" ")[0] if category[0] == "L" else category
    return _FIRST_OF_SCRIPT.setdefault(script, char)
