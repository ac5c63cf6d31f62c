"""Find where a link ends. `walk` is the algorithm of UTS #58 §3.5.1, and the spec's END rules.

The walk keeps the last offset at which the link could safely end. In `/a_(b)).` the letters and the first `)`, which
closes a pair, move that offset on. The second `)` closes nothing, so the link ends before it.
"""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from linkref.links import table
from linkref.links.patterns import outside

Part = Literal["host", "path", "query", "fragment", "directive"]

DIRECTIVE = ":~:"
MAX_DEPTH = 125
SOFT = frozenset(table.SOFT)
OPENERS = frozenset(table.OPENERS)
OPENER_OF = dict(zip(table.CLOSERS, table.OPENERS, strict=True))

# END-PART: the part that a delimiter starts, by the part in which it stands.
NEXT_PART: dict[tuple[Part, str], Part] = {
    ("host", "/"): "path",
    ("host", "?"): "query",
    ("host", "#"): "fragment",
    ("path", "?"): "query",
    ("path", "#"): "fragment",
    ("query", "#"): "fragment",
    ("fragment", DIRECTIVE): "directive",
}


class Walk(NamedTuple):
    """The settings on which the profiles' walks differ."""

    soft: frozenset[str]
    opener_is_safe: bool
    delimiter_is_safe: bool  # Otherwise a delimiter keeps its own class.
    overflow_ends_link: bool
    separators: Mapping[Part, frozenset[str]]  # In each part, these clear the stack.


UTS58_WALK = Walk(
    soft=SOFT,
    opener_is_safe=True,
    delimiter_is_safe=True,
    overflow_ends_link=True,
    separators={
        "host": frozenset("/?#"),
        "path": frozenset("/?#"),
        "query": frozenset("=&#"),
        "fragment": frozenset([DIRECTIVE]),
        "directive": frozenset(["&", ",", DIRECTIVE]),
    },
)

_INCLUDE = re.compile(f"[{table.INCLUDE_CLASS}]")
_BRACKET_OR_HARD = re.compile(outside(table.INCLUDE_CLASS, also=table.SOFT))


def is_hard(char: str) -> bool:
    return not (_INCLUDE.match(char) or char in SOFT or char in OPENERS or char in OPENER_OF)


def walk(text: str, start: int, limit: int, rules: Walk) -> int:
    """Go through text[start:limit], a code point a step, and return the last safe offset."""
    safe = start
    stack: list[str] = []
    part: Part = "host"
    for offset in range(start, limit):
        char = text[offset]

        # Step 1: a separator.
        token = DIRECTIVE if char == ":" and text.startswith(DIRECTIVE, offset, limit) else char
        if token in rules.separators[part]:  # END-FIELD
            stack.clear()
            part = NEXT_PART.get((part, token), part)  # END-PART
            if rules.delimiter_is_safe:
                safe = offset + len(token)

        # Step 2: the character's class.
        if char in rules.soft:  # END-SOFT
            is_safe = False
        elif _INCLUDE.match(char):  # END-INCLUDE
            is_safe = True
        elif char in OPENERS and len(stack) < MAX_DEPTH:  # END-OPEN
            stack.append(char)
            is_safe = rules.opener_is_safe and part != "host"  # SHRINK-HOST
        elif char in OPENERS:  # END-DEPTH
            if rules.overflow_ends_link and part != "host":
                break
            is_safe = True
        elif char in OPENER_OF:  # END-CLOSE
            if not stack or stack.pop() != OPENER_OF[char]:
                break
            is_safe = True
        else:  # END-HARD
            break

        if is_safe and safe <= offset:  # A `:~:` has moved it further already.
            safe = offset + 1
    return safe


def end_without_brackets(text: str, start: int, limit: int, rules: Walk) -> int | None:
    """Take a shortcut: with no opener, the walk only drops the final Soft characters. With one, return None."""
    found = _BRACKET_OR_HARD.search(text, start, limit)
    if found and found[0] in OPENERS:
        return None
    end = found.start() if found else limit
    while end > start and text[end - 1] in rules.soft:
        if rules.delimiter_is_safe and text[end - 1] in "?,:":  # It may be a delimiter.
            return None
        end -= 1
    return end


def terminate(text: str, start: int, limit: int, rules: Walk) -> int:
    """Return the end of a link that goes on at `start`, and cannot go past `limit`."""
    end = end_without_brackets(text, start, limit, rules)
    return walk(text, start, limit, rules) if end is None else end
