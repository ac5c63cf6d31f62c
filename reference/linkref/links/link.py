"""The links that the scan returns."""

import re
from typing import Literal, NamedTuple
from urllib.parse import quote

from linkref.links.prose.decoding import plain
from linkref.links.schemes import SPECIAL_SCHEMES

_USERINFO = re.compile("[^:]+://([^/?#]*)@")
_ESCAPED_ESCAPE = re.compile("%25(?=[0-9A-Fa-f]{2})")


class Link(NamedTuple):
    """A URL or an e-mail address. `start` and `end` are code point offsets into the input."""

    start: int
    end: int
    text: str
    kind: Literal["url", "email"]
    scheme: str | None  # In lower case, or None where the text has none.
    host: str  # As written. It is empty in a URL with no `//`.
    ascii_host: str  # As a browser reads it: in lower case, with `xn--` labels.
    port: int | None
    path: str
    query: str | None
    fragment: str | None

    @property
    def userinfo(self) -> str | None:
        """The `name` or `name:password` before a URL's host, as written."""
        found = _USERINFO.match(plain(self.text)) if self.scheme and "@" in self.text else None
        return found[1] if found else None

    @property
    def url(self) -> str:
        """The link as an `href` needs it: with a scheme, and with its host in ASCII."""
        if self.kind == "email":
            local = plain(self.text).rpartition("@")[0][len("mailto:") if self.scheme else 0 :]
            local = quote(local, safe="!$*+")  # A `?` or `&` left as it is would add headers to the message.
            if self.scheme:  # MAIL-SCHEME: the text is a URL already, so its escapes are escapes.
                local = _ESCAPED_ESCAPE.sub("%", local)
            return f"mailto:{local}@{self.ascii_host}"
        query = "" if self.query is None else f"?{self.query}"
        fragment = "" if self.fragment is None else f"#{self.fragment}"
        if not self.host and not plain(self.text).startswith("://", len(self.scheme or "")):  # SCHEME-OPAQUE
            return f"{self.scheme}:{self.path}{query}{fragment}"
        userinfo = "" if self.userinfo is None else quote(self.userinfo, safe="!$%&'()*+,:;=") + "@"
        port = "" if self.port is None else f":{self.port}"
        scheme = self.scheme or "https"
        host = self.host if scheme not in SPECIAL_SCHEMES and self.host.isascii() else self.ascii_host  # SCHEME-APP
        return f"{scheme}://{userinfo}{host}{port}{self.path}{query}{fragment}"


def split_parts(rest: str) -> tuple[str, str | None, str | None]:
    """Return the path, query and fragment in what follows a host and port."""
    rest, has_fragment, fragment = rest.partition("#")
    path, has_query, query = rest.partition("?")
    return path, query if has_query else None, fragment if has_fragment else None
