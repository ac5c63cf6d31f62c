"""Keep a byte that the encoding cannot read, as logs often have, from cutting a link.

A bad byte is most often a letter in another encoding. Read as one, it stays inside its link, so no piece of that link
is taken for a whole one.
"""

import codecs
import re
from collections.abc import Iterator
from typing import Any

import linkref
from linkref.links.anchor_writer import AnchorWriter
from linkref.links.autolink import links_to_wrap, with_anchors

BAD = "\udc80"  # It stands in the text for such a byte. Unlike U+FFFD, no sound file holds it.
MARK_BAD = "linkref.mark"  # The error handler that puts it there.
codecs.register_error(MARK_BAD, lambda error: (BAD, error.end))

_GOES_ON = re.compile(f"(?::[0-9]*)?{BAD}")


def checked_links(text: str, **options: Any) -> Iterator[tuple[linkref.Link, bool]]:
    """Yield each link, and whether a bad byte spoils it."""
    for link in linkref.iter_links(text.replace(BAD, "é"), **options):
        yield link, _is_spoilt(text, link)


def autolink(text: str, *, html: bool, rel: str | None, **options: Any) -> str:
    """Do what linkref.autolink does, but leave a spoilt link as text."""
    links = links_to_wrap(text.replace(BAD, "é"), html=html, **options)
    sound = (link for link in links if not _is_spoilt(text, link))
    return replaced(with_anchors(text, sound, AnchorWriter(rel), html=html))


def _is_spoilt(text: str, link: linkref.Link) -> bool:
    return BAD in text[link.start : link.end] or _GOES_ON.match(text, link.end) is not None


def replaced(text: str) -> str:
    """Put U+FFFD for each bad byte, as a browser shows it."""
    return text.replace(BAD, "\ufffd")
