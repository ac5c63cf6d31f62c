"""Judge whether the reader of an output still sees the input: OUT-TEXT.

The output's text is cut at its links. The gaps must repeat the input's text, and between each two of them the input
must have something that the link can stand for: its label, or one word that holds no more than the link.

    input    see https://example.com/a/b, please
    output   see [example.com/a…], please           The gaps are `see ` and `, please`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from urllib.parse import unquote

from linkproof.html_rules.page import Element, Page
from linkproof.model.case import Case
from linkproof.model.flaws import Flaw, Kind
from linkproof.model.link_parts import loosely
from linkproof.model.markup import PLAIN_REFERENCE, resolve, unescape
from linkproof.model.text import is_invisible

_PICTURES = ("img", "svg")
_WORD = re.compile(r"[^ \t\n]*")
_LINE_FEEDS = re.compile(r"\n+")
_START_OF_REFERENCE = re.compile(r"&(?:#[a-zA-Z\d]*;?|[a-zA-Z\d]+;|(?:a|amp?|[lg]t?|q|qu|quot?)\b)")
_QUERY_OR_FRAGMENT = re.compile(r"[?&#].*\w")
_CUT_BY_AN_ANCHOR = re.compile(r"(&#?\w*)(?:</a>|<a\s[^<>]*>)(#?\w*;)", re.IGNORECASE)
_TYPOGRAPHY = "“”‘’„«»–—…©®™±\ufffd"  # Markdown may write these for plain signs.
_MOST_PLACES = 64  # This many places are tried for one link, which bounds the work.


def flaws(case: Case, before: Page, after: Page, added: Sequence[Element]) -> list[Flaw]:
    """Judge the text around the links among the tool's `added` elements, and what those show."""
    links = [element for element in added if element.is_link]
    if case.takes == "markdown":
        found = list(_added_beside(case.input, after, links))
    else:
        found = list(_label_flaws(before.text, after, links))
        # A picture or a player may stand in the place of its link.
        if (change := _change(before, after, links)) and _change(before, after, _links_and_embeds(added)):
            found.append(Flaw(change, f"the reader sees {after.text}"))
    for cut in _CUT_BY_AN_ANCHOR.finditer(after.source) if found else ():
        if unescape(cut[1] + cut[2]) != cut[1] + cut[2]:
            return [Flaw(Kind.CUT_REFERENCE, cut[0])]
    return found


def _added_beside(markdown: str, page: Page, links: Sequence[Element]) -> Iterator[Flaw]:
    """Yield a flaw for each link next to a character that the output has more of than the input.

    Markdown takes many signs away, so the two texts cannot be compared whole.
    """
    given = Counter(markdown) | Counter(resolve(markdown))
    own_labels = "".join(label for link in links if (label := page.text_of(link)) not in markdown)
    surplus = Counter(page.text) - Counter(own_labels) - given
    for link, (gap_before, gap_after) in zip(links, pairwise(_gaps(page, links)), strict=True):
        beside = "".join(gap_before.split()[-1:] + gap_after.split()[:1])
        if any(surplus[char] and char not in _TYPOGRAPHY for char in beside):
            yield Flaw(Kind.ADDED_TEXT, f"the reader sees {gap_before}{page.text_of(link)}{gap_after}")


def _gaps(page: Page, links: Sequence[Element]) -> list[str]:
    edges = [0, *(edge for link in links for edge in (link.start, link.end)), len(page.text)]
    return [_as_seen(page.text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _links_and_embeds(added: Sequence[Element]) -> list[Element]:
    """Return the links, and as a link to its `src` each element that embeds a web address."""
    found: list[Element] = []
    for element in added:
        source = element.attributes.get("src", "")
        if element.is_link:
            found.append(element)
        elif "//" in source and not (found and found[-1].end >= element.start):
            found.append(replace(element, attributes={"href": source}))
    return found


def _change(before: Page, after: Page, links: Sequence[Element]) -> Kind | None:
    """Return how the text around the links differs from the input, if it does."""
    gaps = _gaps(after, links)
    text = _as_seen(before.text).rstrip("\n")  # A command ends its output with a line feed, which nobody sees.
    gaps[-1] = gaps[-1].rstrip("\n")
    if after.has_line_elements:  # `<br>` and `<p>` may stand for line feeds, or beside them.
        text, gaps = _LINE_FEEDS.sub("\n", text).lstrip("\n"), [_LINE_FEEDS.sub("\n", gap) for gap in gaps]
        gaps[0] = gaps[0].lstrip("\n")
    labelled = [(_as_seen(after.text_of(link)), link.href) for link in links]
    return None if _repeats(text, gaps, labelled) else _kind_of_change(text, gaps, labelled)


def _as_seen(text: str) -> str:
    """Turn a no-break space into a space, and drop the U+FFFD that a tool may put for a NUL."""
    return text.replace("\u00a0", " ").replace("\ufffd", "")


def _label_flaws(text: str, page: Page, links: Sequence[Element]) -> Iterator[Flaw]:
    pictures = {element.start for element in page.elements if element.name in _PICTURES}
    spellings = f"{text} {unquote(text)}".casefold()
    resolved = resolve(text)  # What a label would show if it were written with no escaping.
    for link in links:
        label = page.text_of(link)
        if all(char == " " or is_invisible(char) for char in label):
            if pictures.isdisjoint(range(link.start, link.end + 1)):
                yield Flaw(Kind.EMPTY_LABEL, f"the link to {link.href}")
        elif any(found.casefold() not in spellings for found in _START_OF_REFERENCE.findall(label)):
            yield Flaw(Kind.GARBLED_LABEL, label)  # It was escaped twice, or escaped and then cut.
        elif label in resolved and label.casefold() not in spellings:
            yield Flaw(Kind.GARBLED_LABEL, label)


def _repeats(text: str, gaps: Sequence[str], links: Sequence[tuple[str, str]]) -> bool:
    """Return whether the text is the gaps, with something between them for each label and href."""
    shown = gaps[0] + "".join(label + gap for (label, _), gap in zip(links, gaps[1:], strict=True))
    if shown == text and all(label for label, _ in links):  # Only for speed: most labels are the input itself.
        return True
    reached = {len(gaps[0])} if text.startswith(gaps[0]) else set()
    for (label, href), gap in zip(links, gaps[1:], strict=True):
        # A label that repeats the input comes first, so that the guesses cannot crowd it out.
        exact = {start + len(label + gap) for start in reached if label and text.startswith(label + gap, start)}
        guesses = (end + len(gap) for start in sorted(reached) for end in _ends(text, start, href, gap))
        reached = exact | set(islice(guesses, _MOST_PLACES))
    return len(text) in reached


def _ends(text: str, start: int, href: str, gap: str) -> Iterator[int]:
    """Return the places at which a link that starts here can end, with the gap after it."""
    word = _WORD.match(text, start)
    ends = (end for end in range(word.end() if word else start, start, -1) if text.startswith(gap, end))
    return (end for end in islice(ends, _MOST_PLACES) if not _holds_more(text[start:end], href))


def _holds_more(written: str, href: str) -> bool:
    """Return whether the word is the href and something else, which the reader has then lost.

    A tool may strip a user name, a query or a fragment from a link.
    """
    link = loosely(href)
    before, found, after = loosely(written).partition(link) if link else ("", "", "")
    if not found:
        return False
    return bool(before and not before.endswith("@")) or bool(after and not _QUERY_OR_FRAGMENT.match(after))


def _kind_of_change(text: str, gaps: Sequence[str], links: Sequence[tuple[str, str]]) -> Kind:
    def without_space(piece: str) -> str:
        return "".join(piece.split())

    if any(found not in text for gap in gaps for found in PLAIN_REFERENCE.findall(gap)):
        return Kind.ESCAPED_TWICE
    if _repeats(_as_seen(resolve(text)), gaps, links):
        return Kind.RESOLVED_REFERENCE
    if _repeats(without_space(text), [without_space(gap) for gap in gaps], links):
        return Kind.CHANGED_SPACE
    return Kind.CHANGED_TEXT
