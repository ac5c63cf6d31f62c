"""Lay HTML out flat: one text, as a reader sees it, with the elements over it.

    See <a href="/x">this</a>.      text       See this.
                                    elements   a, from 4 to 8

It rests on the tokens of model/markup.py and builds no tree, since no rule asks which element holds which. An anchor
ends where a browser ends it: at `</a>`, at the next anchor, or with the page.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from linkproof.model.markup import RAW_TEXT_ELEMENTS, TEXT_ONLY_ELEMENTS, Token, attribute_values, resolve, tokens

COMMENT = "#comment"
SCRIPT_CALL = re.compile(r"javascript:[\w. ]+[(=]")  # As in `javascript:go(…)`, which a tool may write.
_BREAKS_THE_LINE = ("br", "p", "div")
_IGNORED = re.compile(r"<(?:!doctype|(?:html|head|body)[\s/>])", re.IGNORECASE)  # Inside a page, that is.
_AROUND_A_COMMENT = re.compile(r"\A<(?:!--|[!/])?|(?:--!?)?>\Z")


@dataclass(slots=True)
class Element:
    """An element or a comment, which lies over `page.text[start:end]`."""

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

    def code(self) -> Iterator[str]:
        """Yield the scripts and styles that it holds, in its attributes or as its content."""
        if SCRIPT_CALL.match(self.href):
            yield unquote(self.href)
        if self.name in RAW_TEXT_ELEMENTS:
            yield self.raw_text
        yield from (value for name, value in self.attributes.items() if name == "style" or name.startswith("on"))


class Page(NamedTuple):
    source: str
    tokens: list[Token]
    text: str  # It has a line feed for each `<br>`, and on both sides of a paragraph.
    elements: list[Element]  # In the order of their start tags.

    def text_of(self, element: Element) -> str:
        return self.text[element.start : element.end]

    def written(self, token: Token) -> str:
        return self.source[token.start : token.end]

    @property
    def has_line_elements(self) -> bool:
        return any(element.name in _BREAKS_THE_LINE for element in self.elements)


def read_page(source: str, *, with_scripts: bool = False) -> Page:
    """Read the source as the content of a `<div>`."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    found = list(tokens(source, with_scripts=with_scripts))
    text, elements = "", []
    unclosed: dict[str, list[Element]] = defaultdict(list)
    opened = None  # The start tag that the text at hand follows.
    for token in found:
        written = source[token.start : token.end]
        if token.kind in ("text", "reference", "raw text"):
            piece = resolve(written) if token.kind == "reference" else written.replace("\0", "")
            if opened and opened.name in ("pre", "textarea") and opened.end == token.start:
                piece = piece.removeprefix("\n")
            if opened and (opened.name in TEXT_ONLY_ELEMENTS or token.kind == "raw text"):
                elements[-1].raw_text += piece
            else:
                text += piece
            continue
        opened = token if token.kind == "start tag" else None
        if (token.kind == "end tag" or token.name == "a") and unclosed[token.name]:
            unclosed[token.name].pop().end = len(text)
        if _IGNORED.match(written):
            continue
        if token.kind == "comment":
            elements.append(Element(COMMENT, {}, len(text), len(text), _AROUND_A_COMMENT.sub("", written)))
        elif opened:
            elements.append(Element(token.name, attribute_values(source, token), len(text), len(text)))
            unclosed[token.name].append(elements[-1])
        if token.name in _BREAKS_THE_LINE:
            text += "\n"
    for anchor in unclosed["a"]:
        anchor.end = len(text)
    return Page(source, found, text, elements)
