r"""Decode the escapes that the rule TEXT-STRING lists: `https:\/\/a.org\/?b\u0026c` is `https://a.org/?b&c`.

linkref has a decoder too. The judge does not use it, or a mistake there would pass as right.
"""

import re
import unicodedata

_HEX = "[0-9A-Fa-f]"
_ESCAPE = re.compile(
    rf"""(?P<hex_bytes> (?:\\{{1,4}} x{_HEX}{{2}})+ )
    | (?P<octal_bytes> (?:\\{{1,4}} [0-3][0-7]{{2}})+ )
    | \\{{1,4}} (?:
        (?P<code_point> u{_HEX}{{4}} | U{_HEX}{{8}} | [ux]\{{{_HEX}{{1,6}}\}} )
        | N\{{ (?P<name> [-A-Z0-9 ]+ ) \}}
        | (?P<mark> [/"'] )
        | e(?=\[)
    )""",
    re.VERBOSE,
)


def unescaped(text: str) -> str:
    """Return the text with its escapes decoded. One that stands for no character stays as written."""
    decoded = _ESCAPE.sub(_decoded, text)
    # The trip through UTF-16 joins the halves of each surrogate pair.
    return decoded.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _decoded(escape: re.Match[str]) -> str:
    try:
        if escape["hex_bytes"]:
            return _utf8_or_latin1(bytes.fromhex(re.sub(r"[\\x]", "", escape[0])))
        if escape["octal_bytes"]:
            return bytes(int(digits, 8) for digits in re.findall("[0-7]+", escape[0])).decode()
        if escape["code_point"]:
            return chr(int(escape["code_point"].strip("uUx{}"), 16))
        if escape["name"]:
            return unicodedata.lookup(escape["name"])
    except (KeyError, OverflowError, ValueError):
        return escape[0]
    return escape["mark"] or "\x1b"


def _utf8_or_latin1(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
