"""Let a URL have credentials that cannot pass for a host (KEEP-USERINFO)."""

import re

_NAME_WITHOUT_DOT = r"(?:[-_~+A-Za-z0-9]|%(?!2[Ee])[0-9A-Fa-f]{2})*"
# After an `@` in the password, something with a dot would look like the host.
_PASSWORD = r"(?!.*@.*\.)[-._~%!$&'()*+,;=:@^|\[\]{}A-Za-z0-9]*"
_PLAIN = re.compile(f"{_NAME_WITHOUT_DOT}(?::{_PASSWORD})?")
_MAX_LENGTH = 2048


def are_plain(text: str, start: int, end: int) -> bool:
    return 0 < end - start <= _MAX_LENGTH and _PLAIN.fullmatch(text, start, end) is not None
