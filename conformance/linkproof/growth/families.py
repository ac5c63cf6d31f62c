"""Generate the inputs that `growth` times.

Slow code nearly always rereads a run of one or two characters, such as `(((…` or `.;.;.;…`. It looks at that run only
if something makes it a candidate, such as `http://` before it or `@` after it. So the families are each short unit
between each such head and tail. The likeliest come first, since a slow target may not get through them all.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from string import punctuation
from typing import NamedTuple

from linkproof.model.operations import OPERATIONS

_FIRST_HAN, _HAN_LETTERS = 0x4E00, 20_000


class Family(NamedTuple):
    """A family holds the inputs `head`, then `unit` repeated, then `tail`, then `closer` repeated as often."""

    head: str
    unit: str
    tail: str = ""
    closer: str = ""
    counts_up: bool = False  # The unit is a Han letter, and each repeat is the next one.

    def text(self, repeats: int) -> str:
        middle = self.unit * repeats
        if self.counts_up:
            middle = "".join(chr(_FIRST_HAN + number % _HAN_LETTERS) for number in range(repeats))
        return self.head + middle + self.tail + self.closer * repeats

    def repeats_in(self, size: int) -> int:
        """Return the number of repeats that fill `size` bytes, and at least one."""
        return max(size // len((self.unit + self.closer).encode(errors="replace")), 1)

    @property
    def name(self) -> str:
        repeated = " and the next n letters" if self.counts_up else " × n"
        parts = [(self.head, ""), (self.unit, repeated), (self.tail, ""), (self.closer, " × n")]
        return " + ".join(f"{part!a}{suffix}" for part, suffix in parts if part)


_URL = "https://example.com/"
# A pattern backtracks only when it fails. This spoils the host, and then gets past any quick test for a link.
_SPOILT = "a_ a@b.com"
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("<", ">"))
_CHARACTERS = ["a", "1", *punctuation, " "]
_RARE_CHARACTERS = ["A", "\n", "\t", "é", "中", "。", "❤", "😀", "\u00ad", "\u0301", "\u200d"]
_PAIRS = [first + second for first, second in combinations(_CHARACTERS, 2)]

# Each place is a head and a tail. Pairs are many, so they stand only in the main places.
_MAIN_PLACES = [("", ""), ("", _SPOILT), ("http://", _SPOILT), (_URL, ""), (_URL, "a"), ("a@", _SPOILT)]
_OTHER_PLACES = [
    *(("", tail) for tail in (":", "@", "a.com", ".com", "@example.com", _URL)),
    *((head, "") for head in ("&", "www.", "a.com", "http://", "mailto:", "http://[", "<a ", f"{_URL}?", f"{_URL}(")),
    ("http://", "@"),
    ("http://a.com:", _SPOILT),
    ("a", "a"),
    ("a@", ".com"),
]
_LABELS = ("xn--a.", "xn--", "a-a.", "a-", "1.", "é.", "ab.", "a.", "a:", "%41", ".\u00ad")
_PIECES = ("a.com", ".com", "www.", "http://", "http:", "mailto:", "//", "a@b.com", "1.1.1.1", "&amp;", f"{_URL}a")
_ODD_LINKS = ("中a.com", "\x1b[1ma.com ", '"\\na.io', "a.io(x) ", "http://a:", "(a)", "<a>", "<a ", "<!--", "[a](")

_WORDS = ("word ", "a&shy;", "&amp;", "&#", "&#1", "&not", "\u0301\u0316", "<a ", "<!--", "<![CDATA[", "a='", "</a>")
_TAGS = ("a", "b", "div", "p", "li", "table", "td", "svg", "script", "select", "noscript", "h1")
_PLACES_IN_PAGES = [("", ""), ("a", "a"), ("<a ", ""), ("<a ", ">"), ('<img alt="', '">'), ("<!--", ""), ("&", "")]


def _in_places(units: Sequence[str], places: Sequence[tuple[str, str]]) -> Iterator[Family]:
    return (Family(head, unit, tail) for unit in units for head, tail in places)


def _for_text() -> Iterator[Family]:
    yield from _in_places([*_LABELS, *_PIECES, *_CHARACTERS], _MAIN_PLACES)
    yield from (Family("", unit) for unit in _ODD_LINKS)
    # Punycode goes over a label once for each different letter in it.
    for head, tail in [("", ".com"), ("http://", ".com"), ("a@", ".com"), ("a@a.", "")]:
        yield Family(head, chr(_FIRST_HAN), tail, counts_up=True)
    for opener, closer in _BRACKETS:
        yield from (Family("", opener, middle, closer) for middle in (":", "a.com", _URL))
        yield Family(_URL, opener, "a", closer)
    yield from (Family("", piece + between) for between in _CHARACTERS for piece in _PIECES)
    yield from _in_places(_RARE_CHARACTERS, _MAIN_PLACES)
    yield from _in_places([*_LABELS, *_PIECES, *_ODD_LINKS, *_CHARACTERS], _OTHER_PLACES)
    for place in _MAIN_PLACES:
        yield from _in_places(_PAIRS, [place])
    # Code that trims the end of a link asks whether a `;` ends a character reference.
    yield from _in_places([pair for pair in _PAIRS if ";" in pair], [("&", ""), (f"{_URL}&", "")])
    yield from _in_places([pair[::-1] for pair in _PAIRS if ";" in pair], [("&", ""), (f"{_URL}&", "")])


def _for_one_url() -> Iterator[Family]:
    yield from _in_places(["%41", *_CHARACTERS, *_RARE_CHARACTERS], [(_URL, ""), (_URL, "a"), (f"{_URL}?", "a")])
    yield from (Family(_URL, opener, "a", closer) for opener, closer in _BRACKETS)
    yield from _in_places(_PAIRS, [(_URL, "")])


def _for_pages() -> Iterator[Family]:
    yield from _in_places([*_WORDS, *_CHARACTERS, *_RARE_CHARACTERS], _PLACES_IN_PAGES)
    for tag in _TAGS:
        yield from (Family("", unit) for unit in (f"<{tag}>", f"<{tag}>a", f"</{tag}>", f"<{tag}>a</{tag}>"))
        yield from (Family("", f"<{tag}>", "a", f"</{closed}>") for closed in (tag, "x"))
    yield from _in_places(_PAIRS, [("", "")])


@cache
def families_of(op: str) -> list[Family]:
    """Return the families that suit what the operation takes: a page, one URL, or any text."""
    if OPERATIONS[op].area == "words":
        generated = _for_pages()
    elif op in ("shrink", "escape"):
        generated = _for_one_url()
    else:
        generated = _for_text()
    return list(dict.fromkeys(generated))
