"""Start a local part after markup and punctuation, over which the standard lets it run (MAIL-START)."""

import re

from linkref.links import table
from linkref.links.cursor import Cursor
from linkref.links.prose.string_escapes import after_string_escape
from linkref.links.unbroken import continues_a_word

_LETTER = r"[A-Za-z\x80-\U0010ffff]"
# MAIL-START: a local part starts after the last of these.
_BEFORE_LOCAL = re.compile(
    rf"""  [=/?&{{}}*|`]
         | \.{{3,}}
         | (?<!{_LETTER})' | '(?!{_LETTER})
         | (?<!{_LETTER})(?<![0-9_.+'-])(?:[bfru]|br|rb)'  # MAIL-PREFIX
         | [{table.UNSPACED_CLASS}](?=[A-Za-z0-9]) """,
    re.VERBOSE,
)
_AFTER_MAILTO = re.compile("(?ai)(?<=mailto:)[-_.+%=&a-z0-9]+")
_AFTER_A_NAME = re.compile("(?<=[A-Za-z0-9]:)")
_PORT_OR_PATH = re.compile(":[0-9]|/")
_ESCAPED_SIGN = re.compile(r"(?<=[A-Za-z0-9]\\)[-_.+]")


def is_password(text: str, start: int, end: int) -> bool:
    """Return whether what looks like an address is the end of `name:password@host:port`, with no scheme."""
    return _AFTER_A_NAME.match(text, start) is not None and _PORT_OR_PATH.match(text, end) is not None


def local_part_start(cursor: Cursor, start: int, at: int) -> int:
    text = cursor.text
    if _AFTER_MAILTO.fullmatch(text, start, at):  # MAIL-WHOLE
        return start
    start = min(after_string_escape(text, start), at)  # TEXT-ESCAPE
    start += max((found.end() for found in _BEFORE_LOCAL.finditer(text[start:at])), default=0)  # MAIL-START
    if _ESCAPED_SIGN.match(text, start):  # KEEP-ESCAPE: the rest of `ann\_lee` is someone else's name
        return at
    if continues_a_word(text, start):  # MAIL-WHOLE
        return at
    while start < at and text[start] in "_~":
        start += 1
    return start
