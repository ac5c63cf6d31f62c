"""Read HTML into mapped text, by WORD-TEXT, WORD-BREAK, WORD-ATTR and WORD-ENTITY."""

import re
from html.entities import html5

from turbohtml import unescape

from linkref.source_map import MappedText, Origin
from linkref.words import syntax
from linkref.words.elements import WITH_ALT, WORDLESS
from linkref.words.open_elements import OpenElements

_META_NAMES = frozenset({"description", "keywords"})
_WITH_CONTENT = syntax.RAW | WITH_ALT | {"meta"}
_NOT_AS_WRITTEN = re.compile(f"{syntax.REFERENCE.pattern}|\0")


def read_html(source: str, *, attributes: bool = True, keep_tags: bool = False, ruby_splits: bool = True) -> MappedText:
    """Return the text of a page. With `keep_tags`, tags are text too."""
    reader = Reader(source, OpenElements(), attributes=attributes, ruby_splits=ruby_splits)
    if keep_tags:
        reader.add_decoded(0, len(source))
    else:
        reader.add_page()
    return reader.text.finish()


class Reader:
    def __init__(self, source: str, open_elements: OpenElements, *, attributes: bool, ruby_splits: bool = True) -> None:
        # To HTML a line break is a space. As spaces, `\r\n` stays two characters.
        self.source = source.replace("\r", " ").replace("\n", " ")
        self._shown = self.source  # The text is cut from this, which has the same offsets.
        self.text = MappedText()
        self._open = open_elements
        self._reads_attributes = attributes
        self._breaking_gaps = ("space", "ruby") if ruby_splits else ("space",)

    def add_page(self) -> None:
        position = 0
        while position < len(self.source):
            position = self._add_markup_and_text(position)

    def _add_markup_and_text(self, position: int) -> int:
        """Read on to the end, or past a stretch in which markup is text, and return the offset reached."""
        source, open_elements = self.source, self._open
        for found in syntax.MARKUP.finditer(source, position):
            start, end = found.span()
            # Where there will be a break anyway, indentation adds nothing.
            if position < start and (open_elements.gap != "space" or source[position:start].strip(" ")):
                self._add_running_text(position, start)
            position = end
            slash, name, cut_off = found.groups()
            if name is None:
                if open_elements.is_foreign and source.startswith(syntax.CDATA_START, start):
                    return self._add_cdata(start + len(syntax.CDATA_START))
            elif cut_off is not None:
                return end
            elif slash:
                open_elements.end(name.lower())
            elif open_elements.start(name := name.lower(), found) and name in _WITH_CONTENT:
                if name in syntax.RAW:
                    return self._add_raw_text(name, end)
                self._add_attribute(name, found)
        self._add_running_text(position, len(source))
        return len(source)

    def add_decoded(self, start: int, end: int, *, nul: str = "\ufffd", in_attribute: bool = False) -> None:
        """Add a stretch of the source that holds no markup but references."""
        source, text = self._shown, self.text
        for found in _NOT_AS_WRITTEN.finditer(source, start, end):
            written, after = found[0], found.end()
            if written == "\0":
                decoded = nul
            elif written[1] == "#" or (written[-1] == ";" and written[1:] in html5):
                decoded = unescape(written) or "\ufffd"  # It drops a control character, which a parser keeps.
            else:  # An old name needs no semicolon, and what follows it is text: `&notit` is `¬it`.
                decoded, run_on = unescape(written)[0], len(unescape(written)) - 1
                is_literal = in_attribute and (run_on or source.startswith("=", after, end))  # As in `?a&copy=1`.
                if is_literal or run_on == len(written) - 1:
                    continue
                after -= run_on
            text.add(source[start : found.start()], start, found.start())
            text.add(decoded, found.start(), after)
            start = after
        text.add(source[start:end], start, end)

    def _shows_text(self, start: int) -> bool:
        """Return whether text that starts here holds words. If so, the break before it is added."""
        open_elements = self._open
        if open_elements.wordless:
            return False
        if open_elements.gap in self._breaking_gaps:
            self.text.add_break(start)
        open_elements.gap = ""
        return True

    def _add_running_text(self, start: int, end: int) -> None:
        open_elements, written = self._open, self._shown[start:end]
        if open_elements.frames_are_possible and unescape(written).strip(" \t\f\r\n\0"):
            open_elements.frames_are_possible = False
        if not self._shows_text(start):
            return
        if "&" in written or "\0" in written:
            self.add_decoded(start, end, nul="" if open_elements.takes_html else "\ufffd")
        else:
            self.text.add(written, start, end)

    def _add_verbatim(self, start: int, end: int) -> None:
        self.text.add(self._shown[start:end].replace("\0", "\ufffd"), start, end)

    def _add_cdata(self, start: int) -> int:
        end = self.source.find(syntax.CDATA_END, start)
        end = len(self.source) if end < 0 else end
        if self.source[start:end].strip():
            self._open.frames_are_possible = False
        if self._shows_text(start):
            self._add_verbatim(start, end)
        return min(end + len(syntax.CDATA_END), len(self.source))

    def _add_raw_text(self, name: str, start: int) -> int:
        end = syntax.raw_text_end(self.source, start, name)
        if name not in WORDLESS and self._shows_text(start):
            text_start = len(self.text)
            if name in syntax.ESCAPABLE:
                self.add_decoded(start, end)
            else:
                self._add_verbatim(start, end)
            if name == "title":
                self.text.regions.append((text_start, len(self.text), "title"))
        return end

    def _add_attribute(self, name: str, tag: re.Match[str]) -> None:
        if not self._reads_attributes or self._open.wordless:
            return
        origin: Origin = "meta" if name == "meta" else "alt"
        if origin == "meta" and syntax.keyword(tag, "name") not in _META_NAMES:
            return
        if span := syntax.value_span(tag, "content" if origin == "meta" else "alt"):
            self.text.add_break(span[0])
            text_start = len(self.text)
            self.add_decoded(*span, in_attribute=True)
            self.text.regions.append((text_start, len(self.text), origin))
            self.text.add_break(span[1])
