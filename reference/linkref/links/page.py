"""Read an HTML page as a reader sees it (TEXT-HTML, TEXT-SEEN), for finding and for wrapping its links.

It builds on the reading of a page for words, but differs in what parts the text. Two words are best kept apart when in
doubt. A host is not: in `example.com<script></script>.other.example`, a space would make a link to the wrong site.
"""

import re
from bisect import bisect_right
from typing import Literal

from turbohtml import unescape

from linkref.source_map import MappedText
from linkref.words import elements, syntax
from linkref.words.markup import Reader
from linkref.words.open_elements import OpenElements

# A look is how an element shows. A box, such as an image, ends a link but may be too small to show that a host ended.
Look = Literal["unseen", "inline", "box", "block"]
_BOX_EDGE = "\x01"  # It is Hard, and HOST-UNBROKEN reads on across it.
_SOFT_HYPHEN = "\u00ad"

_LOOKS: dict[str, Look] = {
    **dict.fromkeys(elements.ENDS_PARAGRAPH | set(elements.TABLE_PARTS), "block"),
    **dict.fromkeys(("br", "button", "input", "legend", "marquee", "optgroup", "option", "select"), "block"),
    **dict.fromkeys(("textarea", "svg text"), "block"),
    **dict.fromkeys(("audio", "canvas", "embed", "iframe", "image", "img", "meter", "noscript", "object"), "box"),
    **dict.fromkeys(("progress", "q", "title", "video", "svg svg", "svg title", "svg desc", "math math"), "box"),
    "datalist": "unseen",
}
_WITH_FALLBACK = frozenset({"audio", "canvas", "meter", "progress", "video"})
_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*([a-z-]+)")
# On a block these are common, since what is inside it can set them back.
_VANISHES = re.compile(r"(?:^|;)\s*(?:visibility\s*:\s*(?:hidden|collapse)|(?:font-size|opacity)\s*:\s*0(?![.0-9]))")

_WITHOUT_LINKS = (
    *("a", "code", "pre", "listing", "plaintext", "xmp", "title", "svg svg", "math math"),
    *("button", "optgroup", "option", "select", "textarea"),
)
_BETWEEN_CELLS = frozenset({"table", "tbody", "tfoot", "thead", "tr"})
_MAY_BE_IN_A_LINK = elements.INLINE - {"a", "code", "nobr"}


class Page:
    def __init__(self, source: str) -> None:
        self._reader = _SeenReader(source)
        self._reader.add_page()
        self.seen: MappedText = self._reader.text.finish().replace(f"{_SOFT_HYPHEN}+", "")

    def can_wrap(self, start: int, end: int, seen_text: str) -> bool:
        """Return whether an `<a>` around a stretch of the source would change nothing but link its text."""
        reader = self._reader
        if not reader.takes_links[bisect_right(reader.text_starts, start) - 1]:
            return False
        written = reader.source[start:end]
        # One reference can stand for two characters, of which the link may have only one.
        is_whole = unescape(syntax.MARKUP.sub("", written)).replace(_SOFT_HYPHEN, "") == seen_text
        return is_whole and _has_balanced_tags(written)


def _has_balanced_tags(written: str) -> bool:
    """Return whether an `<a>` may hold the markup: comments, `<wbr>` and whole inline elements."""
    opened: list[str] = []
    for tag in syntax.MARKUP.finditer(written):
        name = (tag["name"] or "").lower()
        if name in ("", "wbr"):
            continue
        if name not in _MAY_BE_IN_A_LINK:
            return False
        if not tag["slash"]:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return not opened


def _look_of(name: str, tag: re.Match[str] | None) -> Look:
    look = _LOOKS.get(name, "inline")
    if tag is None:
        return look
    if name == "dialog" and not syntax.value_span(tag, "open"):
        return "unseen"
    if name == "input" and syntax.keyword(tag, "type") == "hidden":
        return "unseen"
    written = tag[0].lower()
    if "hidden" not in written and "style" not in written:  # Only for speed.
        return look
    style = unescape(syntax.keyword(tag, "style") or "")
    displays = _DISPLAY.findall(style)
    if displays[-1:] == ["none"] or (not displays and syntax.value_span(tag, "hidden")):
        return "unseen"
    if displays and look != "box":
        look = "inline" if displays[-1].startswith(("inline", "contents")) else "block"
    return "unseen" if look == "inline" and _VANISHES.search(style) else look


class _SeenElements(OpenElements):
    """Open elements that also know how each of them shows. Their `gap` is "", "box" or "space"."""

    def __init__(self) -> None:
        super().__init__()
        self._tag: re.Match[str] | None = None  # The start tag that is being taken.
        self._looks: dict[int, Look] = {}  # The key is a place in the stack.
        self._hiding: set[int] = set()  # The elements at these places do not show their text.
        self._unseen_formatting: set[str] = set()  # Formatting goes on after its parent has ended, with no tag.

    @property
    def hides_text(self) -> bool:
        return bool(self.wordless or self._hiding) or not self._unseen_formatting.isdisjoint(self._interrupted)

    @property
    def is_raised(self) -> bool:
        return bool(self._places["sup"] or self._places["sub"])

    @property
    def takes_links(self) -> bool:
        if self._stack[-1] in _BETWEEN_CELLS:  # A parser moves such text, and would leave its spaces behind.
            return False
        return not any(self._places[name] or name in self._interrupted for name in _WITHOUT_LINKS)

    def start(self, name: str, tag: re.Match[str]) -> bool:
        self._tag = tag
        is_html = super().start(name, tag)
        self._tag = None
        return is_html

    def _look(self, name: str) -> Look:
        """Return how an element shows. It may have no tag of its own, since a parser opens some by itself."""
        if name == "title" and not self.frames_are_possible:  # The body has begun, and shows no title.
            return "unseen"
        if self._tag and self._tag["name"].lower() == name.rpartition(" ")[2]:
            return _look_of(name, self._tag)
        return "unseen" if name in self._unseen_formatting else _look_of(name, None)

    def _push(self, name: str) -> None:
        place, look = len(self._stack), self._look(name)
        self._add_edge(look)
        super()._push(name)
        self._looks[place] = look
        if look == "unseen" or name in _WITH_FALLBACK:
            self._hiding.add(place)
        if look == "unseen" and name in elements.FORMATTING:
            self._unseen_formatting.add(name)
        else:
            self._unseen_formatting.discard(name)

    def _pop(self) -> str:
        place = len(self._stack) - 1
        self._hiding.discard(place)
        name = super()._pop()
        self._add_edge(self._looks[place])
        return name

    def _remove(self, place: int, leaving: str = "") -> None:
        super()._remove(place, leaving)
        if not leaving:
            self._hiding.discard(place)

    def _add_empty(self, name: str) -> None:
        self._add_edge(self._look(name))

    def _note_gap(self, name: str) -> None:
        """Note the gap by the element's look, not by its name."""

    def _add_edge(self, look: Look) -> None:
        if look in ("box", "block") and self.gap != "space" and not (self.wordless or self._hiding):
            self.gap = "space" if look == "block" else "box"


class _SeenReader(Reader):
    def __init__(self, source: str) -> None:
        self._elements = _SeenElements()
        super().__init__(source, self._elements, attributes=False)
        self._shown = source  # Some rules read a link's line, so the line breaks stay.
        self._was_raised = False
        # For each stretch of text: where it starts in the source, and whether a link may be made in it.
        self.text_starts: list[int] = []
        self.takes_links: list[bool] = []

    def _shows_text(self, start: int) -> bool:
        open_elements = self._elements
        if open_elements.hides_text:
            return False
        if open_elements.gap == "space":
            self.text.add("\n", start, start)
        elif open_elements.gap == "box" or open_elements.is_raised != self._was_raised:
            self.text.add(_BOX_EDGE, start, start)
        open_elements.gap, self._was_raised = "", open_elements.is_raised
        self.text_starts.append(start)
        self.takes_links.append(open_elements.takes_links)
        return True
