"""Judge whether the reader of an output still sees the input: OUT-TEXT.

The output's text is cut at its links. The gaps must repeat the input's text, and between each two of them the input
must have something that the link can stand for: its label, or one word that holds no more than the link.

    input    see https://example.com/a/b, please
    output   see [example.com/a…], please           The gaps are `see ` and `, please`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import unquote

import turbohtml

from linkproof.html_rules.page import Element, Page
from linkproof.model.flaws import Flaw, FlawKind
from linkproof.model.markup import PLAIN_REFERENCE
from linkproof.model.text import is_invisible
from linkproof.targets.linkified import loosely

_PICTURES = ("img", "svg")
_WORD = re.compile(r"[^ \t\n]*")
_LINE_FEEDS = re.compile(r"\n+")
_START_OF_REFERENCE = re.compile(r"&#?[a-zA-Z\d]+;?|&#")
_QUERY_OR_FRAGMENT = re.compile(r"[?&#].*\w")
_MOST_PLACES = 64  # This many places are tried for one link, which bounds the work.


def flaws(before: Page, after: Page, added: Sequence[Element]) -> Iterator[Flaw]:
    """Judge the text around the links among the tool's `added` elements, and what those show."""
    links = [element for element in added if element.is_link]
    yield from _label_flaws(before.text, after, links)
    change = _change(before, after, links)
    # A picture or a player may stand in the place of its link.
    if change and _change(before, after, _links_and_embeds(added)):
        yield Flaw(change, f"the reader sees {after.text}")


def _links_and_embeds(added: Sequence[Element]) -> list[Element]:
    """Return the links, and as a link to its `src` each element that embeds a web address."""
    found: list[Element] = []
    for element in added:
        source = element.attributes.get("src", "")
        if element.is_link:
            found.append(element)
        elif "//" in source and not (found and found[-1].end >= element.start):
            found.append(element._replace(attributes={"href": source}))
    return found


def _change(before: Page, after: Page, links: Sequence[Element]) -> FlawKind | None:
    """Return how the text around the links differs from the input, if it does."""
    edges = [0, *(edge for link in links for edge in (link.start, link.end)), len(after.text)]
    gaps = [_as_seen(after.text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    text = _as_seen(before.text).rstrip("\n")  # A command ends its output with a line feed, which nobody sees.
    gaps[-1] = gaps[-1].rstrip("\n")
    if after.has_line_elements:  # `<br>` and `<p>` may stand for line feeds, or beside them.
        text, gaps = _LINE_FEEDS.sub("\n", text).lstrip("\n"), [_LINE_FEEDS.sub("\n", gap) for gap in gaps]
        gaps[0] = gaps[0].lstrip("\n")
    labelled = [(_as_seen(after.text_of(link)), link.href) for link in links]
    return None if _repeats(text, gaps, labelled) else _kind_of_change(text, gaps, labelled)


def _as_seen(text: str) -> str:
    """A no-break space shows as a space. A browser drops a NUL, where a tool may put U+FFFD."""
    return text.replace("\u00a0", " ").replace("\ufffd", "")


def _label_flaws(text: str, page: Page, links: Sequence[Element]) -> Iterator[Flaw]:
    pictures = {element.start for element in page.elements if element.name in _PICTURES}
    spellings = f"{text} {unquote(text)}".casefold()
    # These are the words that would show otherwise if they were written into a label with no escaping.
    resolved = turbohtml.unescape(text)
    for link in links:
        label = page.text_of(link)
        if all(char == " " or is_invisible(char) for char in label):
            if pictures.isdisjoint(range(link.start, link.end + 1)):
                yield Flaw("empty label", f"the link to {link.href}")
        elif any(found.casefold() not in spellings for found in _START_OF_REFERENCE.findall(label)):
            yield Flaw("garbled label", label)  # It was escaped twice, or escaped and then cut.
        elif label in resolved and label.casefold() not in spellings:
            yield Flaw("garbled label", label)


def _repeats(text: str, gaps: Sequence[str], links: Sequence[tuple[str, str]]) -> bool:
    """Return whether the text is the gaps, with something between them for each label and href."""
    reached = {len(gaps[0])} if text.startswith(gaps[0]) else set()
    for (label, href), gap in zip(links, gaps[1:], strict=True):
        # A label that repeats the input comes first, so that the guesses cannot crowd it out.
        exact = {start + len(label + gap) for start in reached if label and text.startswith(label + gap, start)}
        guesses = (end + len(gap) for start in sorted(reached) for end in _ends(text, start, href, gap))
        reached = exact | set(islice(guesses, _MOST_PLACES))
    return len(text) in reached


def _ends(text: str, start: int, href: str, gap: str) -> Iterator[int]:
    """Yield each place at which a link that starts here can end, with the gap after it."""
    word = _WORD.match(text, start)
    for end in range(word.end() if word else start, start, -1):
        if text.startswith(gap, end) and not _holds_more(text[start:end], href):
            yield end


def _holds_more(written: str, href: str) -> bool:
    """Return whether the word is the href and something else, which the reader has then lost.

    A tool may strip a user name, a query or a fragment from a link.
    """
    link = loosely(href)
    before, found, after = loosely(written).partition(link) if link else ("", "", "")
    if not found:
        return False
    return bool(before and not before.endswith("@")) or bool(after and not _QUERY_OR_FRAGMENT.match(after))


def _kind_of_change(text: str, gaps: Sequence[str], links: Sequence[tuple[str, str]]) -> FlawKind:
    def without_space(piece: str) -> str:
        return "".join(piece.split())

    if any(found not in text for gap in gaps for found in PLAIN_REFERENCE.findall(gap)):
        return "escaped twice"
    if _repeats(_as_seen(turbohtml.unescape(text)), gaps, links):
        return "resolved reference"
    if _repeats(without_space(text), [without_space(gap) for gap in gaps], links):
        return "changed space"
    return "changed text"
