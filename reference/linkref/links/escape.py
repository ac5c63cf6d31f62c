"""Escape a URL as little as possible, by the ESC rules (UTS #58 §4.1)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linkref.links import table
from linkref.links.terminate import DIRECTIVE, MAX_DEPTH, NEXT_PART, OPENER_OF, OPENERS, SOFT, UTS58_WALK, Part, is_hard

# In each part, these characters would be syntax if they were written plainly.
_SYNTAX: dict[Part, str] = {
    "host": "",
    "path": "/?#\\",  # ESC-SYNTAX and ESC-BACKSLASH
    "query": "#&=+",
    "fragment": "/\\?#&=+,;",  # ESC-ROUTE
    "directive": "&,-",
}

_ORIGIN = re.compile("(?:(?:[A-Za-z][A-Za-z0-9+.-]*:)?//)?[^/?#]*")
_TOKEN = re.compile("(?:%[0-9A-Fa-f]{2})+|:~:|.", re.DOTALL)
_HEX_PAIR = re.compile("[0-9A-Fa-f]{2}")


class _Token(NamedTuple):
    text: str  # One character, or `:~:`. A byte that is not UTF-8 is a lone surrogate, which is Hard.
    was_escaped: bool


def escape(url: str) -> str:
    """Make a URL as readable as it can be, while it means the same and `uts58` still finds all of it."""
    origin = _ORIGIN.match(url)
    assert origin  # The pattern matches the empty string.
    tokens = list(_decode(url[origin.end() :]))
    written = [origin[0]]
    stack: list[str] = []
    part: Part = "host"
    for index, (text, was_escaped) in enumerate(tokens):
        if not was_escaped and text in UTS58_WALK.separators[part]:  # ESC-FINAL: a delimiter is never escaped
            part = NEXT_PART.get((part, text), part)
            stack.clear()
            written.append(text)
            continue
        written.append(text[:-1])  # Only a `:~:` that is no delimiter is longer than one character.
        char = text[-1]
        if char in OPENERS and len(stack) < MAX_DEPTH:
            stack.append(char)
            is_plain = True
        elif char in OPENER_OF and stack[-1:] == [OPENER_OF[char]]:
            stack.pop()
            is_plain = True
        else:
            is_plain = not (
                char in OPENERS  # ESC-BRACKET
                or char in OPENER_OF
                or (was_escaped and char in _SYNTAX[part])  # ESC-SYNTAX
                or (was_escaped and part in ("fragment", "directive") and _spells_directive(tokens, index))
                or is_hard(char)  # ESC-HARD and ESC-BYTES
                or char in table.BIDI_CONTROLS  # ESC-BIDI
                or (char == "%" and _HEX_PAIR.match(_joined(tokens[index + 1 : index + 3])))  # ESC-PERCENT
                or (char in SOFT and index == len(tokens) - 1)  # ESC-FINAL
            )
        written.append(char if is_plain else _percent_encoded(char))
    return "".join(written)


def _decode(parts: str) -> Iterator[_Token]:
    for text in _TOKEN.findall(parts):
        if text[0] == "%" and len(text) > 1:
            decoded = bytes.fromhex(text.replace("%", "")).decode(errors="surrogateescape")
            yield from (_Token(char, was_escaped=True) for char in decoded)
        else:
            yield _Token(text, was_escaped=False)


def _joined(tokens: list[_Token]) -> str:
    return "".join(token.text for token in tokens)


def _spells_directive(tokens: list[_Token], index: int) -> bool:
    before = _joined(tokens[max(index - 2, 0) : index])[-2:]
    return DIRECTIVE in before + _joined(tokens[index : index + 3])[:3]


def _percent_encoded(char: str) -> str:
    errors = "surrogateescape" if "\udc80" <= char <= "\udcff" else "surrogatepass"
    return "".join(f"%{byte:02X}" for byte in char.encode(errors=errors))
