r"""Decode a text before the scan, so that no escape and no colour code cuts a link (TEXT-STRING, TEXT-COLOUR).

The scan then reads `https:\/\/example.com\/?a\u0026b` as `https://example.com/?a&b`, and the span is mapped back.
"""

import re
import sys
import unicodedata

from linkref.source_map import MappedText

_ESC = "\x1b"
_COLOUR = re.compile(rf"{_ESC}(?:\[[0-9;:]*m|\[0?K|\(B)")  # grep sends `[K` with each colour, and tput `(B`.
_CONTROL_SEQUENCE = re.compile(rf"{_COLOUR.pattern}|{_ESC}\[[0-?]*[@-~]")

_HEX = "[0-9A-Fa-f]"
_BACKSLASH = r"\\\\{0,3}+"  # A string inside a string doubles it.
# Each alternative stands for one character, except the first, which is matched only to be left as it is.
_STRING_ESCAPE = re.compile(
    rf"""{_BACKSLASH} (?:
        (?<=:\\)/\\/ (?:[^\s"'/\\]|\\.){{0,2048}}+ /           # A URL in a /pattern/
      | u[Dd][89ABab]{_HEX}{{2}} {_BACKSLASH} u[Dd][C-Fc-f]{_HEX}{{2}}  # A surrogate pair
      | u{_HEX}{{4}} | [ux]\{{{_HEX}{{1,6}}\}} | U{_HEX}{{8}} | N\{{[-A-Z0-9\ ]{{1,90}}\}}
      | x[C-Fc-f]{_HEX} (?:{_BACKSLASH} x[89ABab]{_HEX}){{1,3}} | x{_HEX}{{2}}
      | 3[0-7]{{2}} (?:{_BACKSLASH} 2[0-7]{{2}}){{1,3}} | [01][0-7]{{2}}
      | / | e(?=\[) | (?<=[\[{{,:]\\)" | "(?=[\]}},:])
      | '(?=\w[^\s'\\]{{0,200}}+')  # The string ends later.
    )""",
    re.VERBOSE,
)
_NUMBER = re.compile(f"{_HEX}+")


def decoded(text: str, stop: str) -> MappedText | None:
    """Return the text without escapes and colour codes, or None if it has neither."""
    has_escapes = "\\" in text and "\\" not in stop and _STRING_ESCAPE.search(text)
    if not has_escapes and _ESC not in text:
        return None
    mapped = MappedText.of(text)
    if has_escapes:
        mapped = mapped.replace(_STRING_ESCAPE, _character_of)
    if _ESC in mapped.text:  # A control sequence that is no colour code becomes one Hard character.
        mapped = mapped.replace(_CONTROL_SEQUENCE, lambda code: "" if _COLOUR.match(code) else _ESC)
    return mapped


def plain(text: str) -> str:
    """Return the text of a link as the scan read it."""
    mapped = decoded(text, "")
    return text if mapped is None else mapped.text


def _character_of(escape: str) -> str:
    """Return the character that an escape stands for, or the escape itself if there is none."""
    body = escape.lstrip("\\")
    if body in ("/", '"', "'"):
        return body
    if body == "e":
        return _ESC
    if body.startswith("/"):
        return escape
    if body.startswith("N"):
        try:
            return unicodedata.lookup(body[2:-1])
        except KeyError:
            return escape
    numbers = [int(digits, 8 if body[0].isdigit() else 16) for digits in _NUMBER.findall(body)]
    if len(numbers) == 1:
        return chr(numbers[0]) if numbers[0] <= sys.maxunicode else escape
    if body.startswith("u"):
        return "".join(map(chr, numbers)).encode("utf-16", "surrogatepass").decode("utf-16")
    try:
        return bytes(numbers).decode()
    except UnicodeDecodeError:
        return escape
