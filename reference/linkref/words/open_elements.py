"""Keep the stack of open elements: the part of HTML's tree construction that says what is text, and where it breaks.

A parser walks the stack for each tag, which takes quadratic time on a deep page. Here each question is a look-up.
"""

from collections import defaultdict
from collections.abc import Iterable
from re import Match

from linkref.words import elements
from linkref.words.elements import FORMATTING, HEADINGS, INLINE, RUBY, SCOPE, SPECIAL, TABLE_PARTS, VOID, WORDLESS
from linkref.words.syntax import is_self_closing, keyword, value_span

_NOWHERE = -1
_ENDED_FORM = "#form"  # A form that has ended, and still holds what was open at its end tag.
_PAGE = frozenset({"html", "head", "body", "frameset", "frame"})
# An <li>, <dd> or <dt> ends an earlier one, unless one of these is open inside that.
_KEEPS_ITEM_OPEN = SPECIAL - {"address", "div", "p"}
_ENDS_IN_SCOPE = (SPECIAL | {"dialog"}) - {"p", "noscript"}
_PLAIN_BLOCKS = frozenset({"div", "p", "ul", "ol", "dl", "pre", "section"})
# These start tags do more than open an element.
_WITH_RULES = (
    _PAGE | VOID | RUBY | elements.ENDS_PARAGRAPH
    | {"a", "nobr", "button", "select", "option", "optgroup", "svg", "math"}
)  # fmt: skip


class OpenElements:
    def __init__(self) -> None:
        self.gap = ""  # The tags since the last text put this before the next: "", "ruby" or "space".
        self.is_foreign = False  # Whether the innermost element is of SVG or MathML.
        self.frames_are_possible = True
        self._stack = ["body"]
        self._places: defaultdict[str, list[int]] = defaultdict(list)  # Each name's indexes in the stack.
        self.wordless: list[int] = []  # The elements at these places hold no words.
        self._special = [0]
        self._foreign_roots: list[int] = []  # Each unbroken run of foreign elements starts at one of these places.
        self._html_annotations: set[int] = set()
        self._interrupted: list[str] = []  # This formatting ended with an outer element, and goes on after it.
        self._interrupted_outside: list[list[str]] = []  # That list, as it was outside each open cell or its like.
        self._has_form = False

    @property
    def takes_html(self) -> bool:
        """Whether text and start tags are read by HTML's rules here."""
        innermost = len(self._stack) - 1
        return not self.is_foreign or self._stack[-1] in elements.HOLDS_HTML or innermost in self._html_annotations

    def start(self, name: str, tag: Match[str]) -> bool:
        """Take a start tag, and return whether it made an HTML element."""
        if self.is_foreign and self._stays_foreign(name, tag):
            self._open_foreign(self._stack[-1].partition(" ")[0], name, tag)
            return False
        if self.frames_are_possible and name in elements.RULES_OUT_FRAMES:
            self.frames_are_possible = name == "input" and keyword(tag, "type") == "hidden"
        if name in TABLE_PARTS:
            return self._start_table_part(name)
        if name in _WITH_RULES:
            return self._start_by_rules(name, tag)
        if self._interrupted:
            self._resume_formatting()
        self._push(name)
        return True

    def end(self, name: str) -> None:
        if name == self._stack[-1] and name not in ("body", "form") and not self._interrupted:
            self._pop()
        elif not (self.is_foreign and self._end_foreign(name)):
            self._end_by_rules(name)

    # The stack

    def _push(self, name: str) -> None:
        place = len(self._stack)
        self._stack.append(name)
        self._places[name].append(place)
        self.is_foreign = " " in name
        if name not in INLINE:
            if self.gap != "space":
                self._note_gap(name)
            if name in SPECIAL:
                self._special.append(place)
                if name in elements.ISOLATES_FORMATTING:
                    self._interrupted_outside.append(self._interrupted)
                    self._interrupted = []
            if name in WORDLESS:
                self.wordless.append(place)

    def _pop(self) -> str:
        name = self._stack.pop()
        place = len(self._stack)
        while not self._stack[-1]:  # Formatting that was removed has left an empty name.
            self._stack.pop()
        self.is_foreign = " " in self._stack[-1]
        if name != _ENDED_FORM:
            self._places[name].pop()
        if name not in INLINE:
            if self._special[-1] == place:
                self._special.pop()
                if name in elements.ISOLATES_FORMATTING:
                    self._interrupted = self._interrupted_outside.pop()
            if self.wordless and self.wordless[-1] == place:
                self.wordless.pop()
            if self._foreign_roots and self._foreign_roots[-1] == place:
                self._foreign_roots.pop()
            if self.gap != "space":
                self._note_gap(name)
        if self._stack[-1] == _ENDED_FORM:
            self._pop()
        return name

    def _add_empty(self, name: str) -> None:
        if name not in INLINE:
            self._note_gap(name)

    def _note_gap(self, name: str) -> None:
        if not self.wordless and self.gap != "space":
            self.gap = "ruby" if name in RUBY else "space"

    def _close(self, place: int) -> None:
        """End the element at that place, and all inside it."""
        while len(self._stack) > place:
            name = self._pop()
            if name in FORMATTING and len(self._stack) > place and name not in self._interrupted:
                self._interrupted.insert(0, name)

    def _remove(self, place: int, leaving: str = "") -> None:
        """Put the innermost element of a name out of reach, and leave those inside it open."""
        self._places[self._stack[place]].pop()
        self._stack[place] = leaving

    def _innermost(self, names: Iterable[str]) -> int:
        innermost = _NOWHERE
        for name in names:
            if (places := self._places.get(name)) and places[-1] > innermost:
                innermost = places[-1]
        return innermost

    def _in_scope(self, names: Iterable[str], *also_bounded_by: str) -> int:
        """Return the place of the innermost such element, if an end tag can reach it."""
        place = self._innermost(names)
        if place == _NOWHERE or place >= self._special[-1]:
            return place
        return place if place >= self._innermost((*SCOPE, *also_bounded_by)) else _NOWHERE

    def _close_in_scope(self, names: Iterable[str], *also_bounded_by: str) -> bool:
        place = self._in_scope(names, *also_bounded_by)
        if place != _NOWHERE:
            self._close(place)
        return place != _NOWHERE

    def _close_implied(self, but: str = "") -> None:
        while self._stack[-1] in elements.END_TAG_IS_IMPLIED and self._stack[-1] != but:
            self._pop()

    # HTML

    def _start_by_rules(self, name: str, tag: Match[str]) -> bool:
        if name in _PLAIN_BLOCKS and not self._places["p"]:  # Only for speed.
            self._push(name)
            return True
        if name in _PAGE:
            if name == "frameset" and self.frames_are_possible and not self._places["template"]:
                self.wordless.insert(0, 0)  # The frames take the place of the body.
                self.frames_are_possible = False
            return False
        if name == "form" and not self._places["template"]:
            if self._has_form:
                return False
            self._has_form = True
        if name in ("select", "input") and self._close_in_scope(["select"]) and name == "select":
            return False
        self._end_what_cannot_hold(name)
        if self._interrupted and name not in elements.ENDS_PARAGRAPH:
            self._resume_formatting()
        if name in ("svg", "math"):
            self._open_foreign(name, name, tag)
            return False
        if name not in VOID:
            self._push(name)
        else:
            self._add_empty(name)
        return True

    def _end_what_cannot_hold(self, name: str) -> None:
        if name in elements.ENDS_PARAGRAPH:
            if name in ("li", "dd", "dt"):
                item = self._innermost(["li"] if name == "li" else ["dd", "dt"])
                if item != _NOWHERE and item >= self._innermost(_KEEPS_ITEM_OPEN):
                    self._close(item)
            elif name == "table" and self._table() > self._innermost(elements.CELLS):
                self._close(self._table())
            if self._places["p"]:
                self._close_in_scope(["p"], "button")
            if name in HEADINGS and self._stack[-1] in HEADINGS:
                self._pop()
        elif name in ("a", "nobr"):
            if self._places[name] or self._interrupted:
                self._end_formatting(name)
        elif name == "button":
            self._close_in_scope([name])
        elif name in ("option", "optgroup"):
            if self._in_scope(["select"]) != _NOWHERE:
                self._close_implied(but="optgroup" if name == "option" else "")
            elif self._stack[-1] == "option":
                self._pop()
        elif name in RUBY and name != "ruby" and self._in_scope(["ruby"]) != _NOWHERE:
            self._close_implied(but="rtc" if name in ("rt", "rp") else "")

    def _end_by_rules(self, name: str) -> None:
        if name in FORMATTING:
            self._end_formatting(name)
        elif name == "table" or name in TABLE_PARTS:
            if self._innermost([name]) >= self._table() != _NOWHERE:
                self._close(self._innermost([name]))
        elif name == "template":
            if self._places[name]:
                self._close(self._innermost([name]))
        elif name == "form":
            self._end_form()
        elif name == "br" or (name == "p" and not self._close_in_scope([name], "button")):
            self._add_empty(name)  # A parser makes an empty element of these two.
            if name == "br":
                self.frames_are_possible = False
        elif name == "li":
            self._close_in_scope([name], "ol", "ul")
        elif name in _ENDS_IN_SCOPE:
            self._close_in_scope(HEADINGS if name in HEADINGS else [name])
        elif name != "p" and self._innermost([name]) >= self._special[-1]:
            self._close(self._innermost([name]))

    def _end_form(self) -> None:
        if self._places["template"]:
            self._close_in_scope(["form"])
            return
        place = self._in_scope(["form"]) if self._has_form else _NOWHERE
        self._has_form = False
        if place != _NOWHERE:
            self._close_implied()
            if place == len(self._stack) - 1:
                self._pop()
            else:
                self._remove(place, _ENDED_FORM)
                if self._special[-1] == place:
                    self._special.pop()

    def _table(self) -> int:
        """Return the place of the table that its parts would belong to."""
        table = self._innermost(["table"])
        return table if table > self._innermost(["template"]) else _NOWHERE

    def _start_table_part(self, name: str) -> bool:
        parents = TABLE_PARTS[name]
        if self._stack[-1] not in parents:
            if self._table() == _NOWHERE:
                return False
            if self._innermost(parents) < self._table():
                self._start_table_part(parents[0])
            self._close(self._innermost(parents) + 1)
        if name in ("colgroup", "col"):  # They hold no text.
            self._add_empty(name)
        else:
            self._push(name)
        return True

    def _end_formatting(self, name: str) -> None:
        """End all inside the element but blocks, which stay open, as the adoption agency algorithm does."""
        if name in self._interrupted:
            self._interrupted.remove(name)
        elif (place := self._in_scope([name])) > self._special[-1]:
            self._close(place)
        elif place != _NOWHERE:
            self._remove(place)
            self._close(self._special[-1] + 1)
            while self.wordless and self.wordless[-1] > place:
                self.wordless.pop()

    def _resume_formatting(self) -> None:
        for name in self._interrupted:
            self._push(name)
        self._interrupted.clear()

    # SVG and MathML

    def _stays_foreign(self, name: str, tag: Match[str]) -> bool:
        if self.takes_html:
            return name in ("mglyph", "malignmark") and self._stack[-1].startswith("math m")
        if name == "svg" and self._stack[-1] == "math annotation-xml":
            return False
        is_html_font = name == "font" and any(value_span(tag, attribute) for attribute in ("color", "face", "size"))
        if name in elements.ENDS_FOREIGN or is_html_font:
            self._leave_foreign()
            return False
        return True

    def _open_foreign(self, language: str, name: str, tag: Match[str]) -> None:
        place, name = len(self._stack), f"{language} {name}"
        if not self.is_foreign:
            self._foreign_roots.append(place)
        self._html_annotations.discard(place)
        if name == "math annotation-xml" and keyword(tag, "encoding") in ("text/html", "application/xhtml+xml"):
            self._html_annotations.add(place)
        self._push(name)
        if is_self_closing(tag):
            self._pop()

    def _end_foreign(self, name: str) -> bool:
        if name in ("p", "br"):
            self._leave_foreign()
            return False
        place = self._innermost([f"svg {name}", f"math {name}"])
        if place >= self._foreign_roots[-1]:
            self._close(place)
            return True
        return False

    def _leave_foreign(self) -> None:
        while not self.takes_html:
            self._pop()
