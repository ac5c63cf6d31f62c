"""Run "The scan" of docs/spec.md. The comments carry the numbers of that section's steps.

Every link holds an anchor, such as `://`, `@` or a dot. The scan goes from anchor to anchor, widens each to a host,
validates that host, and then finds the link's end. In `see example.com/a. Or ann@example.org`, the first dot is widened
to `example.com`, and the walk adds `/a`. The `@` is widened both ways.

The scan takes linear time because it never goes back past what it has claimed, and `Cursor` remembers each look ahead.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from linkref.links import schemes, table, validate
from linkref.links.anchors import next_anchor, next_likely_anchor
from linkref.links.authority import AuthorityReader
from linkref.links.cursor import Cursor
from linkref.links.hosts import HOST_CHARACTER, HostFinder
from linkref.links.link import Link, split_parts
from linkref.links.options import Options
from linkref.links.patterns import outside
from linkref.links.terminate import Walk, terminate
from linkref.links.unbroken import continues_a_word, goes_on_to

# HOST-PORT, and HOST-DOT: a dot after the host is kept only before a part.
_PORT_OR_DOT = re.compile(r":([0-9]+)|\.(?=[/?#])")
_ESCAPED_DOT = re.compile(r"(?:%2[Ee]|\\\.)[A-Za-z0-9]")
_PERCENT_ESCAPE = re.compile("%[0-7][0-9A-Fa-f]|(?<=%[0-9A-Fa-f]{2})%[0-9A-Fa-f]{2}")
_MATRIX_ID_BEFORE = re.compile(r"(?<![A-Za-z0-9])[@#!+$][-.=/+\w]+:\Z")
_MAX_MATRIX_ID = 257
_PART_STARTS = ("/", "?", "#")
_NOT_LOCAL = re.compile(outside(table.EMAIL_CLASS))
_MAILTO = re.compile("(?ai)mailto:")
_union = lru_cache(maxsize=8)(frozenset[str].union)  # To copy the TLDs takes longer than to scan a message.


class Claimed(NamedTuple):
    """The text up to `end` is a link, or a URL or address that is refused whole. Nothing else starts in it."""

    end: int
    link: Link | None = None


class Examined(NamedTuple):
    """The text up to `end` starts no bare host. It may still be a scheme or a local part."""

    end: int


class Tail(NamedTuple):
    """What follows a host: perhaps a port, and then the path, query and fragment."""

    port: str | None
    parts_start: int
    end: int


class Scanner:
    def __init__(self, text: str, options: Options, *, every_anchor: bool = False) -> None:
        self.text = text
        self.options = options
        self.profile = options.profile
        self.next_anchor: Callable[[str, int, frozenset[str]], int | None] = next_likely_anchor
        last_labels = options.tlds
        if options.hosts:  # They need no TLD and no dot, and their last labels end a host as a TLD does.
            self.next_anchor = partial(next_anchor, names=options.hosts.dotless)
            last_labels = _union(options.tlds, options.hosts.last_labels)
        elif every_anchor or (options.stop and any(map(str.isalnum, options.stop))):  # It can cut a TLD out of a label.
            self.next_anchor = next_anchor
        self.cursor = Cursor(text)
        self.hosts = HostFinder(self.cursor, options.profile, last_labels, options.stop)
        self.authorities = AuthorityReader(self.hosts, options)
        self._last_local = (-1, 0)  # The last `@`, and where its local part starts.

    def __iter__(self) -> Iterator[Link]:
        text = self.text
        # Step 2. Only this loop moves the two offsets, and only to the right.
        claimed = examined = position = 0
        # Step 3.
        while (anchor := self.next_anchor(text, position, self.options.tlds)) is not None:
            # Step 4.
            if text.startswith("://", anchor):
                step = self._url_with_scheme(anchor, claimed)
            elif text[anchor] == ":":
                step = self._opaque_url(anchor, claimed)
            elif text[anchor] == "@":
                step = self._address(anchor, claimed)
            else:
                step = self._bare_host(anchor, claimed, examined)
            examined = max(examined, step.end)
            position = max(anchor + 1, examined)
            if isinstance(step, Claimed):
                claimed = step.end
                if step.link:
                    yield step.link

    def _url_with_scheme(self, colon: int, claimed: int) -> Claimed | Examined:
        text, walk = self.text, self.profile.walk_after_scheme
        # Step 1: the scheme.
        scheme = schemes.scheme_before_slashes(text, claimed, colon, self.options.schemes)
        if not scheme:
            return Examined(colon)
        start = colon - len(scheme)
        # Steps 2 to 5: the host, and any credentials.
        host_start, host_end, is_sound = self.authorities.read(start, colon + len("://"))
        if is_sound and schemes.is_listed(text, start, scheme, self.options.schemes):
            # Steps 6 and 7: validate, and read the tail.
            host, tail = text[host_start:host_end], self._tail(start, host_end, walk)
            if scheme in schemes.DEFAULT_SCHEMES:
                ascii_host = validate.to_ascii(host)
            else:
                ascii_host = self._other_host(scheme, host, tail, has_credentials=host_start > colon + len("://"))
            if ascii_host is not None:
                return Claimed(tail.end, self._url(start, scheme, host, ascii_host, tail))
        # A refused URL is claimed too, so that no piece of it is linked.
        return Claimed(self._tail(start, self.authorities.end(start, host_end), walk).end)

    def _other_host(self, scheme: str, host: str, tail: Tail, *, has_credentials: bool) -> str | None:
        """Return the ASCII form of the host of a file's or an app's URL, or None if that URL is refused."""
        may_lack_host = not has_credentials and not tail.port and tail.end > tail.parts_start + len("/")
        if scheme == "file":  # SCHEME-FILE
            is_path = may_lack_host and self.text.startswith("/", tail.parts_start)
            return validate.file_host_to_ascii(host) if is_path else None
        if not host:  # SCHEME-APP
            return "" if may_lack_host else None
        is_id = host.isascii() and host.isalnum() and (self.options.ips or len(host) > validate.MAX_LABEL)
        return host.lower() if is_id else validate.to_ascii(host)

    def _opaque_url(self, colon: int, claimed: int) -> Claimed | Examined:
        """Claim a URL with no `//`, such as `xmpp:ann@example.org`, and link it if it is wanted (SCHEME-OPAQUE)."""
        text, cursor = self.text, self.cursor
        scheme = schemes.opaque_scheme(text, claimed, colon, self.options.schemes)
        if not scheme:
            return Examined(colon)
        start, parts_start = colon - len(scheme), colon + 1
        limit = self.profile.walk_limit(cursor, start, parts_start)
        limit = min(limit, cursor.find_any(self.options.stop, parts_start))
        is_wanted = schemes.is_listed_as_opaque(scheme, self.options.schemes)
        if not is_wanted:
            limit = min(limit, cursor.find_any("\"'", parts_start))  # In code, a quoted URL may follow.
        end = terminate(text, parts_start, limit, self.profile.walk_after_scheme)
        if not is_wanted or end == parts_start:
            return Claimed(end)
        parts = split_parts(self.profile.unescaped(text[parts_start:end]))
        return Claimed(end, Link(start, end, text[start:end], "url", scheme, "", "", None, *parts))

    def _bare_host(self, dot: int, claimed: int, examined: int) -> Claimed | Examined:
        text, hosts = self.text, self.hosts
        if self.options.require_scheme and not self.options.hosts:
            return Examined(dot)
        # Steps 1 and 2: the run around the dot.
        run = hosts.bare_run(dot, claimed, examined)
        if not run:
            return Examined(dot + 1)
        start, run_end = run
        # Step 3: the host.
        end = hosts.bare_end(start, start, run_end)
        host = text[start:end]
        # Step 4: the reasons to pass over it.
        listed = self._listed(host)
        ascii_host = listed or validate.bare_to_ascii(host, self.options.tlds)
        if not ascii_host or (self.options.require_scheme and not listed):
            return Examined(run_end)
        if (seen_end := goes_on_to(hosts, start, end, has_scheme=False)) > end:
            return Examined(max(run_end, seen_end))
        if (
            _is_out_of_context(text, start)
            or _is_in_matrix_id(text, start, end)
            or continues_a_word(text, start)
            or text.startswith("://", end)
            or _ESCAPED_DOT.match(text, end)
            or self._is_in_local_part(end, claimed)
            or (not listed and self.profile.refuses_bare_host(text, start, end, ascii_host))
        ):
            return Examined(run_end)
        # Step 5.
        tail = self._tail(start, end, self.profile.walk_after_bare_host)
        return Claimed(tail.end, self._url(start, None, host, ascii_host, tail))

    def _address(self, at: int, claimed: int) -> Claimed | Examined:
        text, hosts = self.text, self.hosts
        # Step 1: the local part.
        start = local = self._local_start(at, claimed)
        # Step 2: the host, with which the address ends (MAIL-END).
        run_end = hosts.bare_run_end(at + 1)
        end = hosts.bare_end(start, at + 1, run_end)
        host = text[at + 1 : end]
        # Step 3. What makes no address is no bare host either (HOST-CONTEXT).
        ascii_host = self._listed(host) or validate.bare_to_ascii(host, self.options.tlds)
        if not ascii_host or validate.is_ip(ascii_host):
            return Examined(hosts.after_symbols(run_end))
        # Step 4: the other reasons to pass over it.
        if (seen_end := goes_on_to(hosts, at + 1, end, has_scheme=False)) > end:
            return Examined(max(run_end, seen_end))
        if (
            not validate.is_local_part(text[local:at])
            or text.endswith("@", 0, local)  # MAIL-HANDLE
            or _ESCAPED_DOT.match(text, end)
            or "@" in self.options.stop
        ):
            return Examined(run_end)
        # Step 5 (MAIL-SCHEME).
        scheme = None
        if local - len("mailto:") >= claimed and _MAILTO.match(text, local - len("mailto:")):
            start, scheme = local - len("mailto:"), "mailto"
        elif self.profile.refuses_address(text, local, end):
            return Examined(run_end)
        link = Link(start, end, text[start:end], "email", scheme, host, ascii_host, None, "", None, None)
        return Claimed(end, link if self.options.emails else None)

    def _listed(self, host: str) -> str | None:
        """Return the host in ASCII, if the caller's `hosts` cover it."""
        if not self.options.hosts or len(host) > validate.MAX_WRITTEN_HOST:
            return None
        ascii_host = validate.to_ascii(host)
        return ascii_host if ascii_host and self.options.hosts.covers(ascii_host) else None

    def _tail(self, start: int, host_end: int, walk: Walk) -> Tail:
        """Follow the spec's "read the tail"."""
        text, limit = self.text, self.cursor.find_any(self.options.stop, host_end)
        port, end, parts_start = None, host_end, host_end
        if found := _PORT_OR_DOT.match(text, host_end, limit):
            port, parts_start = found[1], found.end()
            end = parts_start if port else host_end
        if text.startswith(_PART_STARTS, parts_start):  # END-PART: any other character ends the link.
            limit = min(limit, self.profile.walk_limit(self.cursor, start, host_end))
            safe = terminate(text, parts_start, limit, walk)
            end = safe if safe > parts_start else end
        return Tail(port, parts_start, end)

    def _url(self, start: int, scheme: str | None, host: str, ascii_host: str, tail: Tail) -> Link | None:
        """Return the link to report, unless its port is too high or its IP address is unwanted."""
        port = validate.to_port(tail.port) if tail.port else None
        if tail.port and port is None:
            return None
        if not self.options.ips and validate.is_ip(ascii_host) and not self._listed(host):
            return None
        parts = self.profile.unescaped(self.text[tail.parts_start : tail.end])
        text = self.text[start : tail.end]
        return Link(start, tail.end, text, "url", scheme, host, ascii_host, port, *split_parts(parts))

    def _is_in_local_part(self, host_end: int, claimed: int) -> bool:
        """Tell the address `name.al+tag@example.com` from the URL `example.com/ann@example.org` (MAIL-LOCAL)."""
        text = self.text
        at = self.cursor.find(_NOT_LOCAL, host_end)
        if not text.startswith("@", at) or not HOST_CHARACTER.match(text, at + 1):
            return False
        port_or_dot = _PORT_OR_DOT.match(text, host_end)
        if text.startswith(_PART_STARTS, port_or_dot.end() if port_or_dot else host_end):
            return False
        return self._local_start(at, claimed) < host_end

    def _local_start(self, at: int, claimed: int) -> int:
        """Go left from the `@` over the characters of `Link_Email` (MAIL-LOCAL)."""
        if self._last_local[0] != at:  # The answer is kept, since many hosts can stand before one `@`.
            start = self.cursor.run_start(_NOT_LOCAL, at, claimed)
            for stop in self.options.stop:
                start = max(start, self.text.rfind(stop, start, at) + 1)
            self._last_local = at, self.profile.local_part_start(self.cursor, start, at)
        return max(self._last_local[1], claimed)


def _is_out_of_context(text: str, start: int) -> bool:
    """Return whether a bare host follows a backslash, `$` or a single `/`, or is in a percent escape (HOST-CONTEXT)."""
    if start and _PERCENT_ESCAPE.match(text, start - 1):
        return True
    before = text[max(start - 2, 0) : start]
    return before.endswith(("\\", "$", "/")) and before != "//"


def _is_in_matrix_id(text: str, start: int, end: int) -> bool:
    """Return whether the host is the server of an ID such as `@ann:example.org` (HOST-HANDLE)."""
    if not text.endswith(":", 0, start) or text.startswith("www.", start) or text.startswith("/", end):
        return False
    return _MATRIX_ID_BEFORE.search(text, max(start - _MAX_MATRIX_ID, 0), start) is not None
