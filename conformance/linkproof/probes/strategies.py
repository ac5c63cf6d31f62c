"""Hypothesis strategies for hostile text, and for links and pages whose answers follow from how they are built."""

import string
import unicodedata
from html.entities import codepoint2name
from typing import NamedTuple

from hypothesis import strategies as st

from linkproof.model.case import Item, Items
from linkproof.model.notation import CLOSE, OPEN
from linkproof.probes.classes import BRACKETS, link_class, prose_stop
from linkref.links import table

Texts = st.SearchStrategy[str]


def _in_use(char: str) -> bool:
    """Return whether this Python knows the character, and it is not one of our marks.

    An older extractor should get no blame for a newer character.
    """
    return char not in (OPEN, CLOSE) and unicodedata.category(char) != "Cn"


def _joined(pieces: Texts, most: int, least: int = 0) -> Texts:
    return st.lists(pieces, min_size=least, max_size=most).map("".join)


def _in_a_row(*pieces: Texts | str) -> Texts:
    return st.tuples(*(st.just(piece) if isinstance(piece, str) else piece for piece in pieces)).map("".join)


_ANY_CHARACTER = st.characters(codec="utf-8", exclude_characters=OPEN + CLOSE)
_LOWER = st.text(string.ascii_lowercase, min_size=1, max_size=6)
SOFT = [char for char in table.SOFT if _in_use(char)]
PAIRS = [pair for pair in BRACKETS.items() if _in_use(pair[0]) and _in_use(pair[1])]
# These words and spaces hold no link, and have every width in UTF-8 and UTF-16.
NEUTRAL = _joined(st.sampled_from(["see ", "\n", "😀 ", "naïve ", "שלום ", "日本語 ", "𝒜𝒷 ", "\r\n", "İß\t"]), 4)


def _path_text(profile: str) -> Texts:
    """Draw a segment, key, value or fragment that a link holds whole.

    It ends in an Include character, or in a Close that has its partner.
    """

    def is_safe(char: str) -> bool:
        # `"` and `*` stop a link in some company, `?` starts a part, `%` needs digits, and `~` can spell `:~:`.
        # Under `prose`, `[` can start a label, `…` is trimmed, and two `—` stop a link.
        return char not in '"*?%~/#=&' and not (profile == "prose" and (prose_stop(char) or char in "[…—\ufffc"))

    letters = st.characters(categories=["L", "M", "N", "P", "S"])
    include = st.sampled_from("abz09-_") | letters.filter(lambda c: link_class(c) == "Include" and is_safe(c))
    run = _joined(include, 4, least=1)
    soft = st.sampled_from([char for char in SOFT if is_safe(char)])
    pairs = st.sampled_from([pair for pair in PAIRS if is_safe(pair[0])])
    bracketed = st.builds(lambda pair, inside: pair[0] + inside + pair[1], pairs, run)
    return _in_a_row(run, _joined(_in_a_row(soft, run) | bracketed, 2))


class PlantedLink(NamedTuple):
    text: str
    needs: frozenset[str]


@st.composite
def _links(draw: st.DrawFn, field: Texts, lacks: frozenset[str], path_always: bool) -> PlantedLink:
    def one_of(by_feature: dict[str, Texts]) -> tuple[str, str]:
        feature = draw(st.sampled_from([feature for feature in by_feature if feature not in lacks]))
        return draw(by_feature[feature]), feature

    names = _in_a_row(st.sampled_from(["", "www.", "a-b."]), "example.", st.sampled_from(["com", "org", "de", "co.uk"]))
    host, host_need = one_of(
        {
            "": names,
            "idn": st.sampled_from(["bücher.de", "пример.рф", "例え.jp", "xn--bcher-kva.de", "مثال.com"]),
            "ip": st.integers(1, 254).map("192.0.2.{}".format),
        }
    )
    starts = {
        "": st.sampled_from(["https://", "http://"]),
        "bare-host": st.just(""),
        "more-schemes": st.sampled_from(["ftp://", "wss://"]),
    }
    if host_need != "ip" and not path_always:
        starts["email"] = _in_a_row(_LOWER, _joined(_in_a_row(st.sampled_from(".+-_"), _LOWER), 2), "@")
    start, start_need = one_of(starts)
    needs = {host_need, start_need} - {""}
    if start_need == "bare-host" and not host.startswith("www."):
        if "non-www-host" not in lacks:
            needs.add("non-www-host")
        elif host_need == "ip":
            start, needs = "https://", {"ip"}
        else:
            start = "www."
    text = start + host
    if start_need != "email":
        text += draw(st.sampled_from(["", ":8080"]))
        text += draw(_joined(_in_a_row("/", field), 3, least=int(path_always)))
        text += draw(_joined(_in_a_row("?", field, "=", field, _joined(_in_a_row("&", field), 1)), 1))
        text += draw(_joined(_in_a_row("#", field), 1))
    return PlantedLink(text, frozenset(needs))


def links(profile: str, lacks: frozenset[str], *, path_always: bool = False) -> st.SearchStrategy[PlantedLink]:
    return _links(_path_text(profile), lacks, path_always)


_LINK_PIECES = {
    "": ["https://", "http://", "example.com", "/", "a", " ", ":~:", "...", "%41", ":80",
         *".,()[]?#=&:'\"*_-<>%|\n。é😀\u200b\u00ad"],
    "bare-host": ["www.", ".com", "README.md"],
    "email": ["@", "ann@", "mailto:"],
    "idn": ["пример.рф", "中文", "xn--", "を"],
    "ip": ["192.0.2.1", "[::1]"],
}  # fmt: skip


def link_soup(lacks: frozenset[str] = frozenset()) -> Texts:
    """Draw pieces of links and of what surrounds them, in any order."""
    pieces = st.sampled_from([piece for need, some in _LINK_PIECES.items() if need not in lacks for piece in some])
    soup = _joined(st.one_of(pieces, pieces, pieces, _ANY_CHARACTER), 12)
    return soup | _in_a_row(soup, "https://example.com/", soup)


def encoded_urls() -> Texts:
    """Draw URLs in which any character may be escaped."""
    char = st.sampled_from("a.()[] %/?#&=:~,!41é") | _ANY_CHARACTER
    field = _joined(char.map(lambda one: "".join(f"%{byte:02X}" for byte in one.encode())) | st.sampled_from("a.()"), 6)
    parts = (_joined(_in_a_row(delimiter, field), 1) for delimiter in ("/", "?", "=", "#"))
    return _in_a_row("https://example.com/", field, *parts)


_TAG_NAMES = ["p", "b", "br", "script", "title", "textarea", "noscript", "template", "rt", "ruby", "svg", "table"]
_PAGE_PIECES = [
    *("word", "Köln", " ", "İ", "東京", "タワー", "ไทย", "e\u0301", "😀", "\r\n", "\0", *"<>&;\"'=-’/\u00ad\u200d"),
    *("&shy;", "&amp;", "&ouml", "&#x41;", "&#", "&notit", "<!--", "-->", "<![CDATA[", "]]>", "</>", "<?"),
    *('<img alt="', '">', "<meta name=keywords content="),
    *(f"<{end}{tag}>" for tag in _TAG_NAMES for end in ("", "/")),
]
TAG_SOUP = _joined(st.one_of(*[st.sampled_from(_PAGE_PIECES)] * 3, _ANY_CHARACTER), 16)


class PlantedPage(NamedTuple):
    source: str
    words: Items


_ALPHABETS = [string.ascii_lowercase, "aeéöñçå", "αβγδλ", "абвгд", "𐐨𐐩𐐪"]
_WORDS = st.sampled_from(_ALPHABETS).flatmap(lambda letters: st.text(letters, min_size=4, max_size=8))


@st.composite
def pages(draw: st.DrawFn, profile: str, *, entities: bool = False, inside: tuple[str, ...] = ()) -> PlantedPage:
    """Draw words between tags. A letter may be an entity, and may follow one of `inside`."""
    gaps = [" ", "</p><p>", "<br>", ", ", "\r\n", " <br title='😀'> "]
    if profile != "crude":
        gaps += [" <!-- note --> ", "&nbsp;"]
    source, words = "<p>", []
    for word in draw(st.lists(_WORDS, min_size=1, max_size=4)):
        written = []
        for letter in draw(st.sampled_from([word, word.capitalize()])):
            name = codepoint2name.get(ord(letter), f"#x{ord(letter):X}")
            written.append(draw(st.sampled_from([letter, f"&{name};", f"&#{ord(letter)};"])) if entities else letter)
        text = written[0] + "".join(draw(st.sampled_from(("", *inside))) + letter for letter in written[1:])
        words.append(Item((len(source), len(source) + len(text)), word))
        source += text + draw(st.sampled_from(gaps))
    return PlantedPage(f"{source}</p>", tuple(words))
