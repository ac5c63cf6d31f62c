"""Write out the walk of docs/spec.md ("Where a link ends") for ASCII, apart from linkref's own.

It knows both profiles, so that a line on which they differ can accept both answers.
"""

import re

from combinations.packs import Either, Line, marked

SOFT = "!\"',.:;?"
OPENER_OF = {")": "(", "]": "[", "}": "{", ">": "<"}

# For each part, the separators in it, and the part that each leads to (END-PART, END-FIELD).
_SEPARATORS = {
    "none": {"/": "path", "?": "query", "#": "fragment"},
    "path": {"/": "path", "?": "query", "#": "fragment"},
    "query": {"=": "query", "&": "query", "#": "fragment"},
    "fragment": {":~:": "directive"},
    "directive": {"&": "directive", ",": "directive", ":~:": "directive"},
}
_STOPS = re.compile(
    r"[<>`]|\\(?![-_*~#&%?=.()])"  # STOP-CHAR, KEEP-ESCAPE
    r'|"[,:}\]]'  # STOP-QUOTE
    r"|\*\*(?![A-Za-z0-9(\[{<])"  # STOP-MARK
)


def kept(tail: str, is_prose: bool = False, has_scheme: bool = True) -> int:
    """Return how much of the text after a host and port belongs to the link."""
    stack: list[str] = []
    part, safe = "none", 0
    for at, char in enumerate(tail):
        if is_prose and (_STOPS.match(tail, at) or (part, char) == ("path", "|")):
            break
        separator = next((one for one in _SEPARATORS[part] if tail.startswith(one, at)), None)
        if separator:
            keeps_pairs = is_prose and has_scheme and part in ("path", "query") and separator in "/=&"  # KEEP-PAIR
            if not keeps_pairs:
                stack.clear()
            part = _SEPARATORS[part][separator]
            if not is_prose:
                safe = at + len(separator)
        if part == "none" or char.isspace():
            break
        if char in OPENER_OF.values():
            stack.append(char)
            if is_prose:
                continue
        elif char in OPENER_OF:
            if not stack or stack.pop() != OPENER_OF[char]:
                break
        elif char in SOFT or (is_prose and char == "\\"):
            continue
        safe = max(safe, at + 1)
    return safe


def walked(origin: str, tail: str, before: str = "") -> Line:
    """Return the line `before + origin + tail`, with the link marked as far as the walk goes."""
    ends = (kept(tail, is_prose, "://" in origin) for is_prose in (True, False))
    prose, standard = (before + marked(origin + tail[:end]) + tail[end:] for end in ends)
    return prose if prose == standard else Either(prose, standard)
