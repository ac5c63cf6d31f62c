"""Read the authority of a URL, which stands between `://` and the path: steps 2 to 5 in the spec.

What first looks like the host may be a user's name, as in `https://bank.example@evil.example`, or a piece of a host, as
in `https://api.${stage}.example.com`. To link either would lead to another site than the text names.
"""

import re
from typing import NamedTuple

from linkref.links import table
from linkref.links.cursor import WHITE_SPACE
from linkref.links.hosts import HOST_CHARACTER, HostFinder
from linkref.links.options import Options
from linkref.links.unbroken import goes_on_to
from linkref.links.validate import is_complete

_AT = re.compile("@")
_END = re.compile(f"""[{table.WHITE_SPACE}/?#"`{table.WIDE_PUNCTUATION}]|</|(?ai:https?)://""")

# HOST-USERINFO
_PORT = re.compile(":[0-9]+(?![-_A-Za-z0-9])")
_NAME_GOES_ON = re.compile("[-._~%+:@]")
_PORT_OR_PATH = re.compile("/|:[0-9]")

# HOST-WHOLE: what shows that a host goes on, after any host and after one that is not complete.
_GOES_ON = re.compile(r"\.?%[0-9A-Fa-f]{2}|\.[$%{]|\\\.[A-Za-z0-9]")
_INCOMPLETE_GOES_ON = re.compile(r"[$%{]|\.?[…\ufffd]|\.\.\.|\.[*\[]|\.<(?!/)")
_DOT = re.compile(r"\.")


class Authority(NamedTuple):
    host_start: int
    host_end: int
    is_sound: bool  # If not, nothing of the URL is linked.


class AuthorityReader:
    def __init__(self, hosts: HostFinder, options: Options) -> None:
        self.hosts, self.cursor, self.text = hosts, hosts.cursor, hosts.text
        self.options = options

    def read(self, link_start: int, start: int) -> Authority:
        """Read the authority that starts at `start`, after the scheme at `link_start`."""
        # Step 2.
        end = self.hosts.end_after_scheme(link_start, start)
        # Step 3.
        if self.text.startswith("/", end):
            return Authority(start, end, is_sound=True)
        # Step 4.
        at = self._credentials_end(link_start, start, end)
        if at is not None:
            is_allowed = self._may_link_credentials(start, at)
            start, end = at + 1, self.hosts.end_after_scheme(link_start, at + 1)
            if not is_allowed:
                return Authority(start, end, is_sound=False)
        # Step 5.
        seen_end = goes_on_to(self.hosts, start, end, has_scheme=True)
        return Authority(start, seen_end, seen_end == end and self._is_whole(link_start, start, end))

    def end(self, link_start: int, start: int) -> int:
        """Return, from `start` on, the first offset that no authority can hold, however odd it is."""
        end = min(self.cursor.find(_END, start), self.cursor.find_any(self.options.stop, start))
        return min(end, self.options.profile.authority_limit(self.cursor, link_start, start))

    def _credentials_end(self, link_start: int, start: int, host_end: int) -> int | None:
        """Return the offset of the `@` that ends the credentials, if there are any, by the spec's table of them."""
        at = self.cursor.find(_AT, host_end)
        if at >= self.cursor.find(WHITE_SPACE, host_end):
            return None
        port = _PORT.match(self.text, host_end)
        has_password = self.text.startswith(":", host_end) and not port
        if not has_password:  # A password may hold anything.
            if at > self.end(link_start, host_end):
                return None
            if self._is_link_then_address(start, host_end, port.end() if port else host_end, at):
                return None
        return self.text.rindex("@", at, max(self.end(link_start, at), at + 1))

    def _is_link_then_address(self, start: int, host_end: int, port_end: int, at: int) -> bool:
        """Return whether a link and then an address stand here, as in `https://example.com,ann@example.org`."""
        text = self.text
        if _PORT_OR_PATH.match(text, self.hosts.bare_run_end(at + 1)):
            return False
        if is_complete(text[start:host_end], self.options.tlds):
            return not _NAME_GOES_ON.match(text, port_end)
        return port_end > host_end and text.startswith(",", port_end)

    def _may_link_credentials(self, start: int, at: int) -> bool:
        return (
            self.options.profile.allows_credentials(self.text, start, at)
            and self.cursor.find_any(self.options.stop, start) > at
        )

    def _is_whole(self, link_start: int, start: int, end: int) -> bool:
        """Return whether no placeholder, escape or further label follows the host (HOST-WHOLE)."""
        text = self.text
        rest_end = self.end(link_start, end)
        if _GOES_ON.match(text, end, rest_end):
            return False
        if _PORT.match(text, end) or is_complete(text[start:end], self.options.tlds):
            return True
        if text[start:end].lower() == "www" or _INCOMPLETE_GOES_ON.match(text, end, rest_end):
            return False
        dots = _DOT.finditer(text, end, rest_end)
        return not any(text[dot.end() : dot.end() + 1] != "." and HOST_CHARACTER.match(text, dot.end()) for dot in dots)
