"""Bytes that a file's encoding cannot read, as logs often have, and the links that they spoil."""

import codecs
import re
from collections.abc import Iterator
from html import escape
from typing import Any

import linkref

BAD = "\udc80"  # Stands in the text for such a byte. Unlike U+FFFD, no sound file holds it.
MARK_BAD = "linkref.mark"  # The error handler that puts it there.
codecs.register_error(MARK_BAD, lambda error: (BAD, error.end))

_GOES_ON = re.compile(f"(?::[0-9]*)?{BAD}")


def checked_links(text: str, **options: Any) -> Iterator[tuple[linkref.Link, bool]]:
    """Each link, and whether it is spoilt.

    A bad byte is most often a letter in another encoding. Read as one, it stays inside its link, so no piece of that
    link is taken for a whole one.
    """
    for link in linkref.iter_links(text.replace(BAD, "é"), **options):
        yield link, BAD in text[link.start : link.end] or _GOES_ON.match(text, link.end) is not None


def autolink(text: str, **options: Any) -> str:
    """Like linkref.autolink, but a spoilt link stays text."""
    if BAD not in text:
        return linkref.autolink(text, **options)
    pieces, written = [], 0
    for link, is_spoilt in checked_links(text, **options):
        if not is_spoilt:
            pieces += [escape(text[written : link.start]), linkref.autolink(link.text, **options)]
            written = link.end
    return replaced("".join([*pieces, escape(text[written:])]))


def replaced(text: str) -> str:
    """With U+FFFD for each bad byte, as a browser shows it."""
    return text.replace(BAD, "\ufffd")
