r"""Generate the inputs that `growth` times, from the shapes that slow code takes.

    shape                              such code                        is slow on
    a search from each start of a run  re.sub(r"[.,)]+$", "", word)     ........a.
    nested repeats                     re.match(r"(\w+\.?)+$", host)    aaaaaaaa^
    a rescan after each cut            while url.count(")") > …         https://example.com/))))))))
    work for each pair of links        if url not in seen_list          a1.com a2.com a3.com

In each a short *unit* is repeated. Code looks at the run only if something makes it a candidate, such as `http://`
before it or `@` after it, and a pattern backtracks only if something then spoils the match. So each unit stands in many
*places*, each of which is a head and a tail.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from string import ascii_letters, digits, punctuation
from typing import NamedTuple

from linkproof.model.operations import OPERATIONS

MESSAGE_SIZE = 10_000  # A user can send a message of this many bytes almost anywhere.
LARGE_SIZE = 16 * MESSAGE_SIZE
_HAN, _HAN_LETTERS = "\u4e00", 20_000
_NUMBER = "00000"
_AS_ONE = str.maketrans(dict.fromkeys(ascii_letters, "a") | dict.fromkeys(digits, "1"))


class Family(NamedTuple):
    """The inputs `head`, then `unit` repeated, then `tail`, then `closer` repeated as often."""

    head: str
    unit: str
    tail: str = ""
    closer: str = ""
    counts_up: bool = False  # Each repeat has the next number for _NUMBER, and the next letter for _HAN.

    def text(self, repeats: int) -> str:
        middle = "".join(map(self._counted, range(repeats))) if self.counts_up else self.unit * repeats
        return self.head + middle + self.tail + self.closer * repeats

    def _counted(self, number: int) -> str:
        return self.unit.replace(_NUMBER, f"{number:05}").replace(_HAN, chr(ord(_HAN) + number % _HAN_LETTERS))

    @property
    def width(self) -> int:
        """The bytes that each repeat adds."""
        return max(len((self.unit + self.closer).encode(errors="replace")), 1)

    def repeats_in(self, size: int) -> int:
        """Return the number of repeats that fill `size` bytes, and at least one."""
        return max(size // self.width, 1)

    @property
    def repeated(self) -> frozenset[str]:
        """What the family repeats, by which families are grouped.

        All ASCII letters count as one, and so do all digits, and all units that are numbered.
        """
        if self.counts_up:
            return frozenset(["numbers" if _NUMBER in self.unit else "letters"])
        return frozenset((self.unit + self.closer).translate(_AS_ONE))

    @property
    def name(self) -> str:
        times = " × n"
        if self.counts_up:
            times = " and the next n letters" if self.unit == _HAN else " × n (counting up)"
        parts = [(self.head, ""), (self.unit, times), (self.tail, ""), (self.closer, " × n")]
        return " + ".join(f"{part!a}{suffix}" for part, suffix in parts if part)


_URL = "https://example.com/"
# It is no part of a host or of an address, and what follows it gets past a quick test for a link.
_SPOILT = "a_^a.com a@b.com http://a"
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("<", ">"))
_ENDS = ".),;:!?]'\">}*_"  # Code cuts these from the end of a link.
_CHARACTERS = [*dict.fromkeys(f"a1 ({_ENDS}{punctuation}")]
_RARE_CHARACTERS = ["A", "\n", "\t", "é", "中", "。", "）", "”", "❤", "😀", "\u00ad", "\u0301", "\u200d"]

_MAIN_PLACES = [("", _SPOILT), ("http://", _SPOILT), ("a@", _SPOILT), (_URL, _SPOILT), ("", ""), (_URL, "")]
_OTHER_PLACES = [
    *(("", tail) for tail in (":", "@", "^@", "a.com", "@example.com", _URL)),
    *((head, "") for head in ("&", "a.com", "http://", "http://[", "<a ", "[", "[a](")),
    *((head, _SPOILT) for head in ("www.", "mailto:", "http://a.com:", f"{_URL}?", f"{_URL}#")),
    *((_URL + head, tail) for head, tail in [("?", "a"), ("(", ""), ("", '"a')]),
    *(("http://", tail) for tail in ("@", "a.com")),
    ("a@", "a.com"),
]
_LABELS = ("a.", "a-", "a/", "ab.", "1.", "a-a.", "xn--a.", "xn--", "é.", "a:", "%41", ".\u00ad")
_PIECES = ("a.com", ".com", "www.", "http://", "http:", "mailto:", "a@", "a@b.com", "1.1.1.1", "&amp;", f"{_URL}a")
_PARTS_OF_LINKS = ("a.", "a-", "a/", "a ", "a=", "a&", "a=a&", "a=&", "%41", "1.", "1:")
_ODD_LINKS = ("(a)", "[a]", "&lt;", "&gt;", "http://a:", "中a.com", '"\\na.io')
# A search for the closer of some markup goes to the end of the text from each opener.
_OPENERS = (
    *("<a ", "<a>", '<a href="', 'href="', "<img ", "<code>", "<pre>", "<script>", "<style>", "<!--", f"<{_URL}"),
    *("[a](", "![", "[[a", "{{a", "${", "[code]", "[quote]", "[url]", "[url=", f"[{_URL}", "url(", "/* ", "\x1b["),
)
# Code may compare each link with the others, or with what stands beside them.
_LINKS = (f"{_URL}{_NUMBER}", f"www.a{_NUMBER}.com", f"a{_NUMBER}@example.com", f"http://a{_NUMBER}.com/")
_BESIDE_A_LINK = (
    *("{}\n", "{},", "({}) ", "{}. ", "( {} ", "😀 {} ", "\x1b[1m{} ", "&amp; {} ", "@a #a {} "),
    *("{} a@example.com ", "{} www.a.com a.org "),
    *("`a` {} ", '"a" {} ', "<b>a</b> {} ", "[a]({0}) {0} ", '<a href="{0}">a</a> {0} '),
)

_WORDS = ("word ", "a&shy;", "&amp;", "&#", "&#1", "&not", "\u0301\u0316", "<a ", "<!--", "<![CDATA[", "a='", "</a>")
_TAGS = ("a", "b", "div", "p", "li", "table", "td", "svg", "script", "select", "noscript", "h1")
_PLACES_IN_PAGES = [("a", "a"), ("<a ", ""), ("<a ", ">"), ('<img alt="', '">'), ("<!--", ""), ("&", "")]


def _in_places(units: Iterable[str], places: Sequence[tuple[str, str]]) -> Iterator[Family]:
    return (Family(head, unit, tail) for unit in units for head, tail in places)


def _pairs(characters: Iterable[str]) -> Iterator[str]:
    return (first + second for first, second in combinations(characters, 2))


def _runs_before_the_end(units: Iterable[str], head: str) -> Iterator[Family]:
    """Yield words that end in a unit, and have a long run of it earlier, where `x+$` fails at every start."""
    return (Family(head, unit, f"a{unit}") for unit in units)


def _likeliest_in_one_url() -> Iterator[Family]:
    yield from _in_places(_CHARACTERS, [(_URL, "")])
    yield from (Family(_URL, opener, "a", closer) for opener, closer in _BRACKETS)
    yield from _in_places(["a/", "../", "a/../", "%41", "(a)", "&amp;", f"?a={_URL}"], [(_URL, "")])
    yield Family(f"{_URL}?", f"a{_NUMBER}=1&", counts_up=True)
    # Some code decodes until nothing changes.
    yield from [Family(f"{_URL}%", "25"), Family(f"{_URL}?a&", "amp;")]


def _for_text() -> tuple[list[Family], list[Family]]:
    likeliest = [
        # A few of each shape come first, for a search that is cut short.
        *_in_places("a.)(", [("", _SPOILT), (_URL, "")]),
        *_runs_before_the_end(".)", _URL),
        *(Family("", f"{link} ", counts_up=True) for link in _LINKS),
        *_in_places(["a", "a.", "a-"], [("http://", _SPOILT), ("http://", "a.com"), ("a@", _SPOILT)]),
        *_in_places(_CHARACTERS, [("", "")]),
        *_likeliest_in_one_url(),
        *_in_places(["a.", "a ", "a\n", "\n", "a.com ", f"{_URL}a ", "a@b.com ", "http://"], [("", "")]),
        *(Family("", opener, _URL, closer) for opener, closer in _BRACKETS),
        *(Family("", beside.format(_LINKS[0]), counts_up=True) for beside in _BESIDE_A_LINK),
        # A loop that cuts one kind of mark and then another goes round once for each pair.
        *_in_places(_pairs(_ENDS[:4]), [("", ""), (_URL, "")]),
    ]
    units = [*_CHARACTERS, *_LABELS, *_PIECES, *_ODD_LINKS]
    others = [
        *(family for head in (_URL, "a") for family in _runs_before_the_end(_CHARACTERS, head)),
        *_runs_before_the_end([*_RARE_CHARACTERS, "&gt;"], _URL),
        *_in_places(_OPENERS, [("", ""), ("", _SPOILT), ("", f" {_URL}")]),
        *_in_places([*units, *_RARE_CHARACTERS], _MAIN_PLACES),
        # Punycode goes over a label once for each different letter in it.
        *(Family(head, _HAN, ".com", counts_up=True) for head in ("", "http://", "a@")),
        *(Family("", opener, middle, closer) for opener, closer in _BRACKETS for middle in (":", "a.com")),
        *_in_places((f"a{mark}" for mark in _CHARACTERS[1:]), _MAIN_PLACES[:4]),
        *_in_places(_pairs(_ENDS), [("", ""), (_URL, "")]),
        # Code that trims a link asks whether a `;` ends a character reference.
        *_in_places((f"{mark};" for mark in _ENDS), [("&", ""), (f"{_URL}&", "")]),
        *_in_places((f";{mark}" for mark in _ENDS), [("&", ""), (f"{_URL}&", "")]),
        *_in_places([*"a1 .-_/:@%&=(<[)", *_PARTS_OF_LINKS], _OTHER_PLACES),
        *_in_places((piece + between for piece in _PIECES for between in " ,./:@(<-"), [("", "")]),
        *_in_places(_pairs("/?#&=%:@.-+"), [(_URL, _SPOILT)]),
        *_in_places(_pairs(" ([{<>}])\\\"'"), [("", "")]),
    ]
    return likeliest, others


def _for_one_url() -> tuple[list[Family], list[Family]]:
    others = [
        *_runs_before_the_end(_CHARACTERS, _URL),
        *_in_places([*_CHARACTERS, *_RARE_CHARACTERS], [(_URL, ""), (f"{_URL}?", "a")]),
        *_in_places(_pairs(_CHARACTERS), [(_URL, "")]),
    ]
    return list(_likeliest_in_one_url()), others


def _for_pages() -> tuple[list[Family], list[Family]]:
    likeliest = [*_in_places([*"a <&", *_WORDS], [("", "")]), Family("", f"a{_NUMBER} ", counts_up=True)]
    for tag in _TAGS:
        likeliest += [Family("", f"<{tag}>a"), Family("", f"<{tag}>", "a", "</x>")]
    others = list(_in_places([*_CHARACTERS, *_RARE_CHARACTERS, *_WORDS], [("", ""), *_PLACES_IN_PAGES]))
    for tag in _TAGS:
        others += [Family("", unit) for unit in (f"<{tag}>", f"</{tag}>", f"<{tag}>a</{tag}>")]
        others.append(Family("", f"<{tag}>", "a", f"</{tag}>"))
    return likeliest, [*others, *_in_places(_pairs(_CHARACTERS), [("", "")])]


@cache
def families_of(op: str) -> dict[Family, int]:
    """Return the families that suit what the operation takes, the likeliest first, each with a size to screen it at."""
    if OPERATIONS[op].area == "words":
        likeliest, others = _for_pages()
    elif op in ("shrink", "escape"):
        likeliest, others = _for_one_url()
    else:
        likeliest, others = _for_text()
    return {family: LARGE_SIZE if family in likeliest else MESSAGE_SIZE for family in [*likeliest, *others]}
