"""Link no piece of a host that goes on across an invisible character, or one that looks like a dot (HOST-UNBROKEN).

The host of `https://mail.google。com/x` seems to end at the wide dot, since `google` is a TLD. But a reader and a
browser go on to `com`. This module reads on as they do, and says whether that is more of the host or a new sentence.
"""

import re

from linkref.links import table
from linkref.links.hosts import HostFinder
from linkref.links.patterns import INNER_CHARACTERS
from linkref.links.tlds import CLASSIC_TLDS, is_tld
from linkref.links.validate import MAX_HOST, WIDE_DOTS, bare_to_ascii, labels_of

# The invisible characters are most of the inner ones, the bidi controls, and some that are deprecated or unassigned.
_INVISIBLE = (INNER_CHARACTERS - set("\u00b7\u0375\u05f3\u05f4\u30fb")).union(
    table.BIDI_CONTROLS, map(chr, [*range(0x2065, 0x2070), *range(0xFFF0, 0xFFF9), *range(0xE0000, 0xE1000)])
)
_LOOK_ALIKES = (
    f"{WIDE_DOTS}\u06d4\u0701\u0702\u2022\u2024\u2027\u2219\u22c5\u2e31\u2e33\u2e3c\u30fb\ua60e\ufe12\ufe52\uff65"
    "\U00010a50"
)
_GAPS = _INVISIBLE | set(_LOOK_ALIKES)

# The controls, the format characters that are not invisible in every font, and the blank of Braille.
_CONTROL = (
    r"[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u2800\ufff9-\ufffb"
    r"\U000110bd\U000110cd\U00013430-\U0001343f]"
)
_WORD = "[A-Za-z0-9]++"
_DOT_AFTER_CONTROLS = re.compile(rf"(?:{_CONTROL}++(?:{_WORD}{_CONTROL}++)?|\.{_CONTROL}++{_WORD})\.[A-Za-z0-9]")
# Text in these scripts is written directly onto a link.
_GLUED_SCRIPT = re.compile(f"[{table.UNSPACED_CLASS}{table.PREFIX_CLASS}]")


def goes_on_to(hosts: HostFinder, start: int, end: int, *, has_scheme: bool) -> int:
    """Return the end of the host that a reader sees. That is `end`, if text[start:end] is all of it."""
    text = hosts.text
    if controls := _DOT_AFTER_CONTROLS.match(text, end):
        return controls.end()
    gap = end + 1 if text.startswith(".", end) else end
    if text[gap : gap + 1] not in _GAPS or start == end:
        return end

    seen, seen_end = _read_on(hosts, end, has_scheme)
    rest = seen.strip(".")
    if seen.isdigit() and text[end - 1].isdigit():  # The last number of an IP address goes on.
        return seen_end
    if not any(map(str.isalpha, rest)) or text.startswith(("://", "@"), seen_end):
        return end
    if text[end - 1].isascii() != rest[0].isascii() and _GLUED_SCRIPT.search(text[end - 1] + rest[0]):
        return end

    has_path = text.startswith("/", seen_end)
    last_label = labels_of(text[start:end])[-1]
    if set(_LOOK_ALIKES).isdisjoint(text[end:seen_end]):
        goes_on = has_path or "." in seen or is_tld(last_label + rest, hosts.tlds)
    elif rest.startswith("www.") or (not has_scheme and bare_to_ascii(rest, hosts.tlds)):
        goes_on = False
    elif has_path or (rest != rest.lower() and not text[start:seen_end].isupper()):
        goes_on = has_path
    else:
        goes_on = "." in rest or (is_tld(rest, hosts.tlds) and last_label.lower() not in CLASSIC_TLDS)
    return seen_end if goes_on else end


def _read_on(hosts: HostFinder, end: int, has_scheme: bool) -> tuple[str, int]:
    """Return what a reader sees of the run after `end`, less final dots, and where that ends."""
    text, limit = hosts.text, hosts.cursor.find_any(hosts.callers_stops, end)
    seen, seen_end, offset = "", end, end
    while offset < limit and len(seen) < MAX_HOST:
        char = text[offset]
        offset += 1
        if char in _LOOK_ALIKES:
            if not has_scheme and bare_to_ascii(seen.lstrip("."), hosts.tlds):  # It is the next host of a list.
                break
            char = "."
        if char in _INVISIBLE:
            continue
        last_two = seen[-1:] + char
        if last_two == ".." or hosts.bare_bound.search(last_two):
            break
        seen += char
        if char != ".":
            seen_end = offset
        # A sentence in Chinese need not be read to its end.
        if len(seen) <= 2 and text[end - 1].isascii() and _GLUED_SCRIPT.match(char):
            break
    return seen.rstrip("."), seen_end


def continues_a_word(text: str, start: int) -> bool:
    """Return whether only invisible characters part a host, or a local part, from a word before it."""
    before = start
    while text[before - 1 : before] in _INVISIBLE:
        before -= 1
    if before == start:
        return False
    if text.endswith((".", "-"), 0, before):
        before -= 1
    letter = text[before - 1 : before]
    return letter.isalnum() and letter.isascii() == text[start].isascii()
