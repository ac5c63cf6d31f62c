"""Find the anchors, at which the scan looks for a link. Every link holds one, and no rule is applied here."""

import re
from functools import lru_cache

from linkref.links import table
from linkref.links.hosts import HOST_CHARACTER
from linkref.links.schemes import OPAQUE_START
from linkref.links.tlds import is_tld
from linkref.links.validate import DOTS, WIDE_DOTS

_ANCHOR = f"[:@{DOTS}]"

# The rest is for the shortcut, next_likely_anchor.
_SHORT = 300
_NOT_IN_A_TIME = "(?<![ :][0-9][0-9]:)"
_AFTER_A_SCHEME = f":(?://|(?<=[-+.A-Za-z0-9][A-Za-z0-9]:)(?={OPAQUE_START}){_NOT_IN_A_TIME})"
_AFTER_A_LOCAL_PART = "@(?![@ ])"
# Every host has one of these dots. A group holds a label that may be a TLD.
_MORE_OF_THE_LABEL = rf"[^\0-\x7f\s{table.UNSPACED_CLASS}{table.SOFT}]|--|://"
_BEFORE_LETTERS = rf"\.([A-Za-z]{{2,}}+)(?!{_MORE_OF_THE_LABEL})"
_BEFORE_ANOTHER_LABEL = rf"\.(?=[^\0-\x7f\s]|[A-Za-z]++(?:{_MORE_OF_THE_LABEL}))"
_BEFORE_THREE_NUMBERS = r"\.(?=[0-9]{1,3}\.[0-9]{1,3}\.[0-9])"
_WIDE_BEFORE_A_LAST_WORD = [rf"{dot}(?=([^\s{DOTS}{table.WIDE_PUNCTUATION}]{{2,}}+) )" for dot in WIDE_DOTS]
# Each alternative starts with one plain character, so that `re` skips to the next of those quickly.
_LIKELY_ANCHOR = re.compile(
    "|".join(
        [
            _AFTER_A_SCHEME,
            _AFTER_A_LOCAL_PART,
            _BEFORE_LETTERS,
            _BEFORE_ANOTHER_LABEL,
            _BEFORE_THREE_NUMBERS,
            *_WIDE_BEFORE_A_LAST_WORD,
        ]
    )
)


def next_anchor(text: str, start: int, tlds: frozenset[str], names: frozenset[str] = frozenset()) -> int | None:
    """Return the offset of the next `:`, `@`, dot before a label, or one of the names, which are hosts with no dot."""
    anchor = _anchor_or_one_of(names)
    found = anchor.search(text, start)
    while found and _is_dot_before_no_label(text, found.start()):
        found = anchor.search(text, found.end())
    return found.start() if found else None


@lru_cache(maxsize=8)
def _anchor_or_one_of(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile("|".join([_ANCHOR, *(f"(?i:{re.escape(name)})" for name in names)]))


def next_likely_anchor(text: str, start: int, tlds: frozenset[str]) -> int | None:
    """Do what next_anchor does, but skip the dots that neither a TLD nor the rest of an IP address can follow.

    The scan finds the same links, since any dot of a host leads to all of it.
    """
    for found in _LIKELY_ANCHOR.finditer(text, start):
        label = found[found.lastindex] if found.lastindex else None
        if label is None:
            is_likely = not _is_dot_before_no_label(text, found.start())
        elif label.isascii():
            is_likely = label.lower() in tlds
        else:
            is_likely = is_tld(label, tlds)
        if is_likely:
            return found.start()
    return None


def is_short_and_has_no_anchor(text: str) -> bool:
    """Return whether the scan can be skipped. In chat, to set it up takes longer than to run it."""
    return len(text) < _SHORT and _LIKELY_ANCHOR.search(text) is None


def _is_dot_before_no_label(text: str, offset: int) -> bool:
    return text[offset] in DOTS and (
        text[offset + 1 : offset + 2] in DOTS or not HOST_CHARACTER.match(text, offset + 1)
    )
