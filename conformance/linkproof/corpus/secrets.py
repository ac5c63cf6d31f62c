"""Masking what looks like a credential in a link, before the link is shown or stored."""

import re

_SECRET = re.compile(
    r"://[^\s/:@]*:(?P<password>[^\s/]+)@"
    r"|[?&#;](?i:[\w.-]*(?:token|key|secret|pass|pwd|sig|auth|session|credential)[\w.-]*|code)=(?P<value>[\w.%+/=~-]+)"
    # Digits and both letter cases, mixed as in no word.
    r"|(?<![A-Za-z0-9])(?=[A-Za-z]*[0-9]+[A-Za-z]+[0-9])(?=[A-Z0-9]*[a-z])(?=[a-z0-9]*[A-Z])(?P<key>[A-Za-z0-9]{20,})"
)
_KEPT_ESCAPE = re.compile(r"(%[0-9A-Fa-f]{2})|[^\W_]")


def masked(text: str) -> str:
    """Of the same length, with `x` and `0` for each secret's letters and digits."""
    return _SECRET.sub(_masked_match, text)


def _masked_match(found: re.Match[str]) -> str:
    start, end = (offset - found.start() for offset in found.span(found.lastgroup or 0))
    secret = _KEPT_ESCAPE.sub(lambda char: char[1] or ("0" if char[0].isdigit() else "x"), found[0][start:end])
    return found[0][:start] + secret + found[0][end:]
