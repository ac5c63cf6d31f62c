"""Parse HTML as a browser does, and lay the tree out flat: one text, with elements over it."""

from collections.abc import Mapping
from typing import NamedTuple

import turbohtml

COMMENT = "#comment"
# A browser finds no tags in these, so an anchor that is written there is no link.
_RAW_TEXT = {"script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"}
_BREAKS_THE_LINE = {"br", "p", "div"}


class Element(NamedTuple):
    """An element, or a comment, lies over `page.text[start:end]`."""

    name: str
    attributes: Mapping[str, str]
    start: int
    end: int
    raw_text: str = ""  # The content of a comment, a script or the like. It is no part of the page's text.

    @property
    def href(self) -> str:
        return self.attributes.get("href", "")

    @property
    def is_link(self) -> bool:
        return self.name == "a" and "href" in self.attributes


class Page(NamedTuple):
    text: str  # It has a line feed for each `<br>`, and on both sides of a paragraph.
    elements: list[Element]  # In the order of their start tags.

    def text_of(self, element: Element) -> str:
        return self.text[element.start : element.end]

    @property
    def has_line_elements(self) -> bool:
        return any(element.name in _BREAKS_THE_LINE for element in self.elements)


def read_page(source: str) -> Page:
    """Read the source as the content of a `<div>`."""
    pieces: list[str] = []
    elements: list[Element] = []
    length = 0
    # The stack holds nodes to enter, and the indexes of elements to leave. A deep tree would overflow a recursion.
    stack: list[turbohtml.Node | int] = [*reversed(list(turbohtml.parse_fragment(source, "div").children))]
    while stack:
        node, text = stack.pop(), ""
        if isinstance(node, int):
            elements[node] = elements[node]._replace(end=length)
            text = "\n" if elements[node].name in _BREAKS_THE_LINE else ""
        elif isinstance(node, turbohtml.Text):
            text = node.data
        elif isinstance(node, turbohtml.Comment):
            elements.append(Element(COMMENT, {}, length, length, node.data))
        elif isinstance(node, turbohtml.Element):
            attributes = {name: node.attr(name) or "" for name in node.attrs}
            if node.tag in _RAW_TEXT:
                elements.append(Element(node.tag, attributes, length, length, node.text))
            else:
                stack += [len(elements), *list(node.children)[::-1]]
                elements.append(Element(node.tag, attributes, length, length))
                text = "\n" if node.tag in _BREAKS_THE_LINE else ""
        pieces.append(text)
        length += len(text)
    return Page("".join(pieces), elements)
