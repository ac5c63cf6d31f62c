"""Say where the markup or the sentence around a link cuts it short, before the walk (the STOP rules)."""

import re
from functools import cache

from linkref.links import table
from linkref.links.cursor import WHITE_SPACE, Cursor
from linkref.links.prose.emphasis import before_closing_marks
from linkref.links.prose.particles import starts_particle

INVISIBLE_STOPS = table.BIDI_CONTROLS + "\u200b\ufeff"

_OPENERS = re.escape(table.OPENERS)
_OTHER_OPENERS, _OTHER_CLOSERS = (re.sub(r"[][(){}<>（）]", "", chars) for chars in (table.OPENERS, table.CLOSERS))


def _remark(openers: str, closers: str) -> tuple[str, str]:
    """Return the row for a kind of bracket that closes only after white space (STOP-REMARK)."""
    left, right = re.escape(openers), re.escape(closers)
    in_a_word, in_a_line = rf"[^{left}{right}\s]", rf"[^{left}{right}\n]"
    first_word = f"(?:{in_a_word}|[{left}]{in_a_word}*+[{right}])*+"
    rest = f"(?:{in_a_line}|[{left}]{in_a_line}*+[{right}])*+"
    return openers, f"{first_word}(?![{right}]){rest}[{right}]"


# Each row gives the characters at which a link stops, and a condition on what is around them.
_ANYWHERE = (
    ("<>`" + INVISIBLE_STOPS, ""),  # STOP-CHAR
    ("\\", r"(?![-_*~#&%?=.()\[\]+!,;:@$])"),  # STOP-CHAR, KEEP-ESCAPE
    ("*", rf"\*(?![A-Za-z0-9]|[{_OPENERS}](?![A-Za-z]))"),  # STOP-MARK
    ("*", r"\*(?=[^\W\d_])[^*\n]{2,200}+(?<!\s)\*\*(?![A-Za-z0-9])"),  # STOP-MARK: bold text
    _remark("(（", ")）"),
    _remark("[", "]"),  # Also AsciiDoc's label (STOP-LABEL).
    _remark("{", "}"),
    _remark(_OTHER_OPENERS, _OTHER_CLOSERS),
    ("—→", "(?<=[A-Za-z0-9/].)(?:[a-z]{2}|[aI][ '’])"),  # STOP-DASH
    ("。，；！｜", ""),  # STOP-WIDE
    (table.WIDE_PUNCTUATION, "(?<=[ -~].)"),  # STOP-WIDE
    ("—", "(?<=[ -~].)—"),  # STOP-WIDE
    ("…", "…"),  # STOP-ELLIPSIS
    ("&", "(?:lt|gt|quot|nbsp|#34|#x22);"),  # STOP-ENTITY
    ("&", "(?:apos|#0?39|#x27);(?![A-Za-z0-9_])"),  # STOP-ENTITY
    ("[", r"/[A-Za-z]+\]"),  # STOP-LABEL: BBCode
)
_IN_A_PATH = (
    ("|", ""),  # STOP-CHAR
    (",;", "(?ai:https?)://"),  # STOP-LIST
    ("[", r"[A-Z][A-Za-z]+\](?![-/_A-Za-z0-9]|\.[A-Za-z0-9])"),  # STOP-LABEL: AsciiDoc
)

# A link stops at the match of the character that stands directly before it.
_QUOTES = {'"': '"', "“": "”", "„": "“”", "«": "»", "「": "」", "『": "』"}  # STOP-QUOTE
_MARKS = {"'": "'", "‘": "’", "*": "*", "_": "_", "~": "~"}  # STOP-MARK
_BEFORE_A_FIELD = re.compile(r"(?:[\[<|]|\| ?[-_A-Za-z0-9]{1,30} ?= ?)\Z")  # STOP-LABEL
_LONGEST_FIELD_NAME = len("|  = ") + 30
_BAR_AFTER_A_FIELD = re.compile(rf"\|(?![^]{table.WHITE_SPACE}]{{0,200}}+\]\()")  # Not in the label of a Markdown link.

_END_OF_A_STRING = re.compile(r'"(?=[,:}\]])')  # STOP-QUOTE
# KEEP-QUOTE: the pairs of quotes that a link holds itself.
_OWN_STRINGS = re.compile(r'(?:[^"\s]*+"(?![,:}\]])[^"\s]*+")++')
_OWN_STRINGS_IN_BRACKETS = re.compile(rf'[^"\s]*+(?<=[\[{{]){_OWN_STRINGS.pattern}')
_MAX_OWN_STRINGS = 2048

_PATH_END = re.compile("[?#]")
_NOT_ASCII = re.compile("[^\0-\x7f]")


def _any_of(rows: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    """Join the rows into a pattern that starts with one set of characters, which `re` skips to quickly."""
    conditions = "|".join(f"(?<=[{re.escape(chars)}]){condition}" for chars, condition in rows)
    return re.compile(f"[{re.escape(''.join(chars for chars, _ in rows))}](?:{conditions})")


_STOP_ANYWHERE = _any_of(_ANYWHERE)
_STOP_IN_A_PATH = _any_of(_ANYWHERE + _IN_A_PATH)


@cache
def _closer_of(mark: str) -> re.Pattern[str]:
    return re.compile(f"[{_MARKS[mark]}](?![{table.LABEL_CLASS}{_OPENERS}])")


def closing_mark(cursor: Cursor, link_start: int, start: int) -> int:
    """Find, from `start` on, the match of a quote or mark that stands directly before the link."""
    before = cursor.text[link_start - 1 : link_start]
    if before in _QUOTES:
        return cursor.find_any(_QUOTES[before], start)
    return cursor.find(_closer_of(before), start) if before in _MARKS else len(cursor.text)


def _closing_quote_or_mark(cursor: Cursor, link_start: int, host_end: int) -> int:
    """Find the first quote or mark that closes something around the link, and nothing in it."""
    text, mark = cursor.text, closing_mark(cursor, link_start, host_end)
    first = min(mark, cursor.find(_END_OF_A_STRING, host_end))
    if not text.startswith('"', first, host_end + _MAX_OWN_STRINGS):
        return first
    is_quoted = text.endswith('"', 0, link_start)
    own_strings = _OWN_STRINGS_IN_BRACKETS if is_quoted else _OWN_STRINGS
    found = own_strings.match(text, host_end, host_end + _MAX_OWN_STRINGS)
    if not found:
        return first
    if is_quoted:
        return closing_mark(cursor, link_start, found.end())
    return min(mark, cursor.find(_END_OF_A_STRING, found.end()))


def first_stop(cursor: Cursor, link_start: int, host_end: int) -> int:
    """Return the first offset after the host at which the link must stop."""
    text = cursor.text
    stop = cursor.find(_STOP_IN_A_PATH, host_end)
    if text.startswith(("|", ",", ";", "["), stop) and cursor.find(_PATH_END, host_end) < stop:
        stop = cursor.find(_STOP_ANYWHERE, host_end)
        if _BEFORE_A_FIELD.search(text, max(link_start - _LONGEST_FIELD_NAME, 0), link_start):
            stop = min(stop, cursor.find(_BAR_AFTER_A_FIELD, host_end))
    stop = min(stop, _closing_quote_or_mark(cursor, link_start, host_end))
    ascii_end = cursor.find(_NOT_ASCII, link_start)
    if host_end <= ascii_end < stop and starts_particle(text, ascii_end):
        stop = ascii_end
    return before_closing_marks(text, link_start, host_end, min(stop, cursor.find(WHITE_SPACE, host_end)))
