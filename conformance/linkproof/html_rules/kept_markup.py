"""Judge whether the markup of an HTML input is still there in the output: OUT-MARKUP.

The elements are compared, so a tool may respell tags, quotes and references, and write the tags that were implied.
"""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from urllib.parse import unquote

from linkproof.html_rules.page import COMMENT, Element, Page
from linkproof.model.flaws import Flaw, Kind
from linkproof.model.markup import TOOLS_OWN_ATTRIBUTES, tokens, unescape

_ANCHOR = re.compile(r"(?:<|&lt;)a\s", re.IGNORECASE)


def compare(before: Page, after: Page) -> tuple[list[Element], list[Element]]:
    """Return the input's elements that the output lacks, and the output's that the input lacks."""
    if not before.elements:
        return [], after.elements
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, element in enumerate(after.elements):
        waiting[_identity(element, after)].append(index)
    lost, kept, reached = [], set(), -1
    for element in before.elements:
        # The elements keep their order. Of several that are alike, the one at the same place in the text is meant.
        alike = waiting[_identity(element, before)]
        while alike and (alike[0] <= reached or _is_nearer(after, alike, element.start)):
            alike.popleft()
        if alike and _keeps_values(element, after.elements[alike[0]]):
            reached = alike.popleft()
            kept.add(reached)
        else:
            lost.append(element)
    return lost, [element for index, element in enumerate(after.elements) if index not in kept]


def _identity(element: Element, page: Page) -> Hashable:
    if element.name != "a":
        return element.name, frozenset(element.attributes.items()), element.raw_text
    attributes = frozenset(item for item in element.attributes.items() if item[0] not in TOOLS_OWN_ATTRIBUTES)
    return element.name, attributes, page.text_of(element)


def _is_nearer(page: Page, alike: deque[int], start: int) -> bool:
    """Return whether the first two are links, of which the second lies nearer to `start`. The tool made the first."""
    if len(alike) < 2 or not page.elements[alike[0]].is_link:
        return False
    return abs(page.elements[alike[1]].start - start) < abs(page.elements[alike[0]].start - start)


def _keeps_values(old: Element, new: Element) -> bool:
    return all(
        set(old.attributes.get(name, "").split()) <= set(new.attributes.get(name, "").split())
        for name in TOOLS_OWN_ATTRIBUTES
    )


def flaws(before: Page, after: Page, lost: Sequence[Element], added: Sequence[Element]) -> Iterator[Flaw]:
    """Yield what happened to the `lost` elements, and each `added` link that holds a tag."""
    links = [element for element in added if element.is_link]
    names = {element.name for element in before.elements}
    for link in links:
        href = unquote(link.href)
        held = [href[tag.start : tag.end] for tag in tokens(href) if tag.name in names]
        if any(tag not in unquote(unescape(before.text)) for tag in held):
            yield Flaw(Kind.TAG_IN_LINK, link.href)
    if lost:
        yield _why_lost(lost[0], after, links)


def _why_lost(element: Element, after: Page, links: Sequence[Element]) -> Flaw:
    if element.raw_text and not _ANCHOR.search(element.raw_text):
        for other in after.elements:
            if other.name == element.name and _ANCHOR.search(other.raw_text):
                return Flaw(Kind.LINK_IN_COMMENT if element.name == COMMENT else Kind.LINK_IN_RAW_TEXT, other.raw_text)
    if not any(_ANCHOR.search(value) for value in element.attributes.values()):
        for token in after.tokens:
            if token.is_tag and token.name == element.name and _ANCHOR.search(after.written(token), 1):
                return Flaw(Kind.LINK_IN_TAG, after.written(token))
    if element.name == "a":
        # A browser ends the outer anchor where the inner one starts.
        outer = {other.end for other in after.elements if other.name == "a" and other.href == element.href}
        for link in links:
            if link.start in outer and after.text_of(link) and link.start < element.end:
                return Flaw(Kind.LINK_IN_ANCHOR, after.text_of(link))
    if element.name == COMMENT:
        return Flaw(Kind.CHANGED_MARKUP, f"<!--{element.raw_text}--> is not kept")
    written = "".join(f' {name}="{value}"' for name, value in element.attributes.items())
    return Flaw(Kind.CHANGED_MARKUP, f"<{element.name}{written}> is not kept")
