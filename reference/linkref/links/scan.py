"""The scan of docs/spec.md: go from anchor to anchor, widen each to a host, validate that, and terminate the link."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from linkref.links import validate
from linkref.links.anchors import next_anchor, next_likely_anchor
from linkref.links.authority import AuthorityReader
from linkref.links.bare import is_out_of_context, is_something_else
from linkref.links.cursor import Cursor
from linkref.links.hosts import GLUED_SCHEME, HOST_CHARACTER, HostFinder
from linkref.links.link import Link, split_parts
from linkref.links.local_part import NOT_LOCAL, is_password, local_start
from linkref.links.options import Options
from linkref.links.profiles import Walk
from linkref.links.stops import callers_stop, first_stop
from linkref.links.terminate import terminate

# SCHEME: words that start with a letter, joined by single `+`, `-` or `.`.
_SCHEME = re.compile(r"(?:[A-Za-z][A-Za-z0-9]*+[+.-])*+[A-Za-z][A-Za-z0-9]*+\Z")
_SCHEME_CHARACTERS = string.ascii_letters + string.digits + "+.-"
_MAX_SCHEME = 32
# HOST-PORT, and HOST-DOT: a dot after the host is kept only before a part.
_PORT_OR_DOT = re.compile(r":([0-9]+)|\.(?=[/?#])")
_ESCAPED_DOT = re.compile(r"(?:%2[Ee]|\\\.)[A-Za-z0-9]")
_PART_STARTS = ("/", "?", "#")
_MAILTO = re.compile("(?ai)mailto:")


class Claimed(NamedTuple):
    """The text up to `end` is a link, or a URL or address that is refused whole. Nothing else starts in it."""

    end: int
    link: Link | None = None


class Examined(NamedTuple):
    """The text up to `end` starts no bare host. It may still be a scheme or a local part."""

    end: int


class Tail(NamedTuple):
    """What follows a host."""

    port: str | None
    parts_start: int
    end: int


class Scanner:
    def __init__(self, text: str, options: Options, *, every_anchor: bool = False) -> None:
        self.text = text
        self.options = options
        # A stop character can cut a TLD out of a longer label, which the shortcut would pass over.
        self.next_anchor = next_anchor if every_anchor or any(map(str.isalnum, options.stop)) else next_likely_anchor
        self.cursor = Cursor(text)
        self.hosts = HostFinder(self.cursor, options)
        self.authorities = AuthorityReader(self.hosts, options)
        self._last_local = (-1, 0)  # An `@`, and where its local part starts.

    def __iter__(self) -> Iterator[Link]:
        """The scan's whole state is `claimed` and `examined`. Only this loop moves them, and only to the right."""
        text = self.text
        claimed = examined = position = 0
        while (anchor := self.next_anchor(text, position, self.options.tlds)) is not None:
            if text[anchor] == ":":
                step = self._url_with_scheme(anchor, claimed)
            elif text[anchor] == "@":
                step = self._address(anchor, claimed)
            else:
                step = self._bare_url(anchor, claimed, examined)
            examined = max(examined, step.end)
            position = max(anchor + 1, examined)
            if isinstance(step, Claimed):
                claimed = step.end
                if step.link:
                    yield step.link

    def _url_with_scheme(self, colon: int, claimed: int) -> Claimed | Examined:
        text, walk = self.text, self.options.profile.after_scheme
        scheme = self._scheme_before(colon, claimed)
        if not scheme:
            return Examined(colon)
        start = colon - len(scheme)
        host_start, host_end, is_sound = self.authorities.read(start, colon + len("://"))
        if is_sound and scheme in self.options.schemes:
            host, tail = text[host_start:host_end], self._tail(start, host_end, walk)
            if scheme == "file":  # SCHEME-FILE: no credentials, no port, and more than a `/`
                is_path = (
                    host_start == colon + len("://") and text.startswith("/", host_end) and tail.end > host_end + 1
                )
                ascii_host = validate.file_host_to_ascii(host) if is_path else None
            else:
                ascii_host = validate.to_ascii(host)
            if ascii_host is not None:
                return Claimed(tail.end, self._url(start, scheme, host, ascii_host, tail))
        # HOST-LABEL, SCHEME: no piece of a refused URL is linked.
        return Claimed(self._tail(start, self.authorities.end(start, host_end), walk).end)

    def _scheme_before(self, colon: int, claimed: int) -> str:
        before = self.text[max(claimed, colon - _MAX_SCHEME) : colon]
        found = _SCHEME.search(before, len(before.rstrip(_SCHEME_CHARACTERS)))
        scheme = found[0].lower() if found else ""
        if scheme not in self.options.schemes and (glued := GLUED_SCHEME.search(scheme)):
            return glued[0]
        return scheme

    def _bare_url(self, dot: int, claimed: int, examined: int) -> Claimed | Examined:
        text, options, hosts = self.text, self.options, self.hosts
        if options.require_scheme:
            return Examined(dot)
        run = hosts.bare_run(dot, claimed, examined)
        if not run:
            return Examined(dot + 1)
        start, run_end = run
        end = hosts.bare_end(start, start, run_end)

        host = text[start:end]
        ascii_host = validate.bare_to_ascii(host, options.tlds)
        if not ascii_host or is_out_of_context(text, start):
            return Examined(run_end)
        if text.startswith("://", end) or _ESCAPED_DOT.match(text, end):  # SCHEME, HOST-WHOLE
            return Examined(run_end)
        port_or_dot = _PORT_OR_DOT.match(text, end)
        rest = port_or_dot.end() if port_or_dot else end
        if not text.startswith(_PART_STARTS, rest) and self._is_in_local_part(end, claimed):
            return Examined(run_end)
        has_port, has_path = bool(port_or_dot and port_or_dot[1]), text.startswith("/", rest)
        if options.profile.reads_context and is_something_else(text, start, end, ascii_host, has_port, has_path):
            return Examined(run_end)
        tail = self._tail(start, end, options.profile.after_bare_host)
        return Claimed(tail.end, self._url(start, None, host, ascii_host, tail))

    def _tail(self, start: int, host_end: int, walk: Walk) -> Tail:
        text, limit = self.text, callers_stop(self.cursor, self.options.stop, host_end)
        port, end, parts_start = None, host_end, host_end
        if found := _PORT_OR_DOT.match(text, host_end, limit):
            port, parts_start = found[1], found.end()
            end = parts_start if port else host_end
        if text.startswith(_PART_STARTS, parts_start):  # END-PART: any other character ends the link
            if self.options.profile.reads_context:
                limit = min(limit, first_stop(self.cursor, start, host_end))
            safe = terminate(text, parts_start, limit, walk)
            end = safe if safe > parts_start else end
        return Tail(port, parts_start, end)

    def _url(self, start: int, scheme: str | None, host: str, ascii_host: str, tail: Tail) -> Link | None:
        port = validate.to_port(tail.port) if tail.port else None
        if (tail.port and port is None) or (not self.options.ips and validate.is_ip(ascii_host)):
            return None
        parts = self.text[tail.parts_start : tail.end]
        if self.options.profile.reads_context:  # KEEP-ESCAPE: a browser would read a backslash as a slash
            parts = parts.replace("\\", "")
        text = self.text[start : tail.end]
        return Link(start, tail.end, text, "url", scheme, host, ascii_host, port, *split_parts(parts))

    def _address(self, at: int, claimed: int) -> Claimed | Examined:
        text, hosts = self.text, self.hosts
        start = local = self._local_start(at, claimed)
        run_end = hosts.bare_run_end(at + 1)
        end = hosts.bare_end(start, at + 1, run_end)  # MAIL-END
        host = text[at + 1 : end]
        ascii_host = validate.bare_to_ascii(host, self.options.tlds)
        if not ascii_host or validate.is_ip(ascii_host):  # HOST-CONTEXT: what makes no address is no bare host either
            return Examined(hosts.after_symbols(run_end))
        is_handle = text.endswith("@", 0, local)  # MAIL-HANDLE
        is_cut = "@" in self.options.stop or _ESCAPED_DOT.match(text, end)  # STOP-CHAR, HOST-WHOLE
        if is_handle or is_cut or not validate.is_local_part(text[local:at]):
            return Examined(run_end)
        scheme = None
        if local - len("mailto:") >= claimed and _MAILTO.match(text, local - len("mailto:")):  # MAIL-SCHEME
            start, scheme = local - len("mailto:"), "mailto"
        elif self.options.profile.reads_context and is_password(text, local, end):
            return Examined(run_end)
        link = Link(start, end, text[start:end], "email", scheme, host, ascii_host, None, "", None, None)
        return Claimed(end, link if self.options.emails else None)

    def _is_in_local_part(self, end: int, claimed: int) -> bool:
        """MAIL-LOCAL: an address beats a host inside its local part."""
        at = self.cursor.find(NOT_LOCAL, end)
        has_host = self.text.startswith("@", at) and HOST_CHARACTER.match(self.text, at + 1) is not None
        return has_host and self._local_start(at, claimed) < end

    def _local_start(self, at: int, claimed: int) -> int:
        if self._last_local[0] != at:  # Many hosts can stand before one `@`.
            self._last_local = at, local_start(self.cursor, at, claimed, self.options)
        return max(self._last_local[1], claimed)
