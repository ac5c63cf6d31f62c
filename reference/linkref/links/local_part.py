"""Where the local part of an e-mail address starts (UTS #58 §5)."""

import re

from linkref.links import table
from linkref.links.cursor import Cursor
from linkref.links.options import Options
from linkref.links.patterns import outside
from linkref.links.string_escapes import after_string_escape

NOT_LOCAL = re.compile(outside(table.EMAIL_CLASS))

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
_AFTER_A_NAME = re.compile("(?<=[A-Za-z0-9]:)")
_PORT_OR_PATH = re.compile(":[0-9]|/")
_ESCAPED_SIGN = re.compile(r"(?<=[A-Za-z0-9]\\)[-_.+]")


def is_password(text: str, local: int, host_end: int) -> bool:
    """MAIL-START: whether what looks like an address is the end of `name:password@host:port`, with no scheme."""
    return _AFTER_A_NAME.match(text, local) is not None and _PORT_OR_PATH.match(text, host_end) is not None


def local_start(cursor: Cursor, at: int, floor: int, options: Options) -> int:
    """The start of the local part before the `@` at offset `at`."""
    text = cursor.text
    start = cursor.run_start(NOT_LOCAL, at, floor)  # MAIL-LOCAL
    for stop in options.stop:  # STOP-CHAR
        start = max(start, text.rfind(stop, start, at) + 1)
    if not options.profile.reads_context:
        return start
    start = min(after_string_escape(text, start), at)  # TEXT-ESCAPE
    start += max((found.end() for found in _BEFORE_LOCAL.finditer(text[start:at])), default=0)  # MAIL-START
    if _ESCAPED_SIGN.match(text, start):  # KEEP-ESCAPE: the rest of `ann\_lee` is someone else's name
        return at
    while start < at and text[start] in "_~":
        start += 1
    return start
