"""Take markup and punctuation, which can be made of host characters, off the edges of a host."""

import re

from linkref.links import table
from linkref.links.cursor import WHITE_SPACE, Cursor
from linkref.links.patterns import after_inner_characters
from linkref.links.prose.emphasis import before_closing_marks
from linkref.links.prose.sentences import ELLIPSIS, before_next_sentence
from linkref.links.prose.stops import closing_mark
from linkref.links.prose.string_escapes import after_string_escape
from linkref.links.tlds import is_tld

_HEBREW_OR_ARABIC_PREFIX = re.compile(f"[{table.PREFIX_CLASS}]+-?(?=[A-Za-z0-9])")


def bare_host_start(cursor: Cursor, start: int, dot: int) -> int:
    """Skip what leads into a bare host: `See...`, a prefix, `_` for italics, or the `n` of `\\n`."""
    text, inside = cursor.text, dot + 1
    ellipsis = text.rfind(ELLIPSIS, start, inside)
    if ellipsis >= 0:  # BARE-EDGE
        start = after_inner_characters(text, ellipsis + len(ELLIPSIS), inside)
        if start == inside:
            return start
    if prefix := _HEBREW_OR_ARABIC_PREFIX.match(text, start, inside):  # BARE-EDGE
        return prefix.end()
    if text.startswith("_", start):  # STOP-MARK
        after_marks = inside - len(text[start:inside].lstrip("_"))
        if closing_mark(cursor, after_marks, after_marks) < cursor.find(WHITE_SPACE, after_marks):
            return after_marks
    return after_string_escape(text, start)  # TEXT-ESCAPE


def host_end(cursor: Cursor, link_start: int, start: int, end: int) -> int:
    """End a host before the closing `_` of `_example.com_`, and before the next sentence."""
    text = cursor.text
    if text.endswith("_", 0, link_start):  # STOP-MARK
        end = min(end, closing_mark(cursor, link_start, start))
    run = text[start:end]
    if run.islower() and "_" not in run and ELLIPSIS not in run:  # Only for speed.
        return end
    end = before_closing_marks(text, link_start, start, end)  # STOP-EMPHASIS
    return before_next_sentence(text, link_start, start, end)  # STOP-SENTENCE


def bare_host_end(text: str, start: int, end: int, tlds: frozenset[str]) -> int:
    """End the host of `example.com-based` before the hyphen (BARE-EDGE)."""
    last_dot = text.rfind(".", start, end)
    if last_dot < 0:
        return end
    hyphen = text.find("-", last_dot, end)
    if hyphen >= 0 and is_tld(text[last_dot + 1 : hyphen], tlds):
        return hyphen
    return end
