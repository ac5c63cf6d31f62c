"""Find where a host starts and ends. Whether it is valid is up to validate.py.

A host is a run of host characters, trimmed of final dots. Text without spaces makes that harder: in
`请访问example.com获取`, all is host characters, and only the change of script shows the host's edges.
"""

import re
from functools import lru_cache

from linkref.links import table
from linkref.links.cursor import Cursor
from linkref.links.hooks import Profile
from linkref.links.patterns import INNER_CHARACTERS, after_inner_characters, outside
from linkref.links.schemes import GLUED_SCHEME
from linkref.links.tlds import is_tld
from linkref.links.validate import DOTS, MAX_HOST, MAX_WRITTEN_HOST, WIDE_DOTS, is_complete

# A host is a run of these, and of wide dots and symbols where their rules allow them.
HOST_CHARACTER = re.compile(f"[-._{table.LABEL_CLASS}]")
_NOT_HOST = outside(table.LABEL_CLASS, also=f"-_{DOTS}")
_SYMBOL = re.compile(f"[{table.SYMBOL_CLASS}]")
_IPV6 = re.compile(r"\[[0-9A-Fa-f:.]{2,45}\]")

_UNSPACED = f"[{table.UNSPACED_CLASS}]"
# HOST-SCRIPT: an ASCII letter or digit meets a script that is written without spaces.
_SCRIPT_CHANGE = f"(?<=[A-Za-z0-9])(?={_UNSPACED})|(?<={_UNSPACED})(?=[A-Za-z0-9])"
# HOST-SCRIPT, HOST-WIDE-DOT: these bound a bare host, and end one after a scheme if it is complete.
_EDGE = re.compile(f"[{WIDE_DOTS}]|{_SCRIPT_CHANGE}")
# HOST-WIDE-DOT: a wide dot with ASCII on one side only.
_LOPSIDED_DOT = re.compile(f"[ -~][{WIDE_DOTS}][^ -~]|[^ -~][{WIDE_DOTS}][ -~]")
_TO_PLAIN_DOTS = str.maketrans(WIDE_DOTS, "." * len(WIDE_DOTS))

_WIDE_DOTS = frozenset(WIDE_DOTS)
_NEVER_LAST = INNER_CHARACTERS | set(DOTS)


@lru_cache(maxsize=32)
def _bounds(stops: str, bare_stops: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return what bounds a host after a scheme, and what bounds a bare one."""
    any_host = [_NOT_HOST]
    if stops:
        any_host.append(f"[{re.escape(stops)}]")
    bare_host = [*any_host, _EDGE.pattern, *map(re.escape, bare_stops)]
    return re.compile("|".join(any_host)), re.compile("|".join(bare_host))


class HostFinder:
    def __init__(self, cursor: Cursor, profile: Profile, tlds: frozenset[str], stop: str) -> None:
        self.cursor = cursor
        self.text = cursor.text
        self.tlds = tlds
        self.profile = profile
        self.callers_stops = stop
        self.stops = stop + self.profile.host_stops
        self.bound, self.bare_bound = _bounds(self.stops, self.profile.bare_host_stops)

    def end_after_scheme(self, link_start: int, start: int) -> int:
        """Return the host's end, by the spec's "read a host"."""
        text = self.text
        if text.startswith("[", start) and (literal := _IPV6.match(text, start)):  # HOST-ANY
            return literal.end() if set(self.stops).isdisjoint(literal[0]) else start
        end = self._run_end(start, start)
        if self._is_symbol(end):
            end = self._across_symbols(start, end)
        return self._trim_end(link_start, start, end)

    def _run_end(self, host_start: int, start: int) -> int:
        """Return the end of the run, or the first edge in it at which the host is complete."""
        text = self.text
        bound = self.bound.search(text, start)
        end = bound.start() if bound else len(text)
        if not text[start:end].isascii():
            last_edge = None
            for edge in _EDGE.finditer(text, start, min(end, host_start + MAX_WRITTEN_HOST)):
                # No TLD holds a change of script, and to convert ever longer labels to ASCII would be slow.
                is_mixed = last_edge and not last_edge[0] and "." not in text[last_edge.end() : edge.start()]
                if not is_mixed and is_complete(text[host_start : edge.start()], self.tlds):
                    return edge.start()
                last_edge = edge
        return end

    def _is_symbol(self, offset: int) -> bool:
        char = self.text[offset : offset + 1]
        return not char.isascii() and _SYMBOL.match(char) is not None and char not in self.stops

    def _across_symbols(self, start: int, first: int) -> int:
        """Return the end of a host that has reached its first symbol (HOST-SYMBOL)."""
        text, end, last = self.text, first, first
        while end - start < MAX_HOST and self._is_symbol(end):
            last, end = end, self._run_end(start, end + 1)
        after_symbols = text[last + 1 : end].rstrip(DOTS)
        if "." not in after_symbols:
            return first
        if is_complete(text[start:first].rstrip(DOTS), self.tlds):
            goes_on = after_symbols.lstrip(table.INNER_ONLY).startswith(".")
            return end if goes_on and is_complete(text[start:end].rstrip(DOTS), self.tlds) else first
        return end

    def bare_run(self, dot: int, claimed: int, examined: int) -> tuple[int, int] | None:
        """Return the start and the end of the run around a dot, which may be a bare host."""
        if self.text[dot] in _WIDE_DOTS:
            return self._across_wide_dots(dot + 1, dot + 1, claimed)
        start = self._bare_start(dot, examined)
        if start > dot:
            return None
        end = self.bare_run_end(dot + 1)
        return self._across_wide_dots(start, end, claimed) or (start, end)

    def _bare_start(self, dot: int, floor: int) -> int:
        """Widen to the left from a dot in a bare host."""
        text, inside = self.text, dot + 1
        start = self.cursor.run_start(self.bound, inside, floor)
        if not text[start:inside].isascii():
            start = max([start, *(edge.end() for edge in _EDGE.finditer(text, start, inside))])
        return self.profile.bare_host_start(self.cursor, after_inner_characters(text, start, inside), dot)

    def bare_run_end(self, inside: int) -> int:
        """Widen to the right from an offset inside a bare host."""
        return self.cursor.find(self.bare_bound, inside)

    def bare_end(self, link_start: int, start: int, run_end: int) -> int:
        end = self._trim_end(link_start, start, run_end)
        return self.profile.bare_host_end(self.text, start, end, self.tlds)

    def _across_wide_dots(self, start: int, end: int, floor: int) -> tuple[int, int] | None:
        """Widen a bare host over `。` to the spaces around it, if that makes a host (HOST-WIDE-DOT)."""
        text = self.text
        if text[start - 1 : start] not in _WIDE_DOTS and text[end : end + 1] not in _WIDE_DOTS:
            return None
        left = text.rfind(" ", max(floor, start - MAX_HOST - 1), start)
        right = text.find(" ", end, left + MAX_HOST + 2)
        if left < 0 or right < 0:
            return None
        written = text[left + 1 : right]
        host = written.translate(_TO_PLAIN_DOTS)
        if _LOPSIDED_DOT.search(written) or self.bare_bound.search(host):
            return None
        return (left + 1, right) if is_tld(host.rpartition(".")[2], self.tlds) else None

    def after_symbols(self, end: int) -> int:
        """Skip the symbols that follow a bad host, and the runs between them (HOST-SYMBOL)."""
        while self._is_symbol(end):
            end = self.bare_run_end(end + 1)
        return end

    def _trim_end(self, link_start: int, start: int, end: int) -> int:
        """Return the host's end, by the spec's "trim a host"."""
        text = self.text
        if text.startswith("://", end) and (glued := GLUED_SCHEME.search(text, max(start, end - len("https")), end)):
            end = glued.start()
        end = self.profile.host_end(self.cursor, link_start, start, end)
        while end > start and text[end - 1] in _NEVER_LAST:  # HOST-DOT
            end -= 1
        return end
