"""The places at which a profile steps into the scan. `Profile` names them, and is itself the `uts58` profile.

Every hook here changes nothing, so a reader who follows `uts58` can skip each call of `profile.…`.
"""

from linkref.links.cursor import Cursor
from linkref.links.terminate import UTS58_WALK
from linkref.source_map import MappedText


class Profile:
    walk_after_scheme = walk_after_bare_host = walk_of_shrink = UTS58_WALK
    host_stops = ""  # Characters that bound any host.
    bare_host_stops: tuple[str, ...] = ()  # Strings that bound a bare host.

    def decoded(self, text: str, stop: str) -> MappedText | None:
        """Return a text to scan in place of the input, or None."""
        return None

    def bare_host_start(self, cursor: Cursor, start: int, dot: int) -> int:
        """Return the start of a bare host, perhaps moved to the right. Past the dot, there is no host."""
        return start

    def local_part_start(self, cursor: Cursor, start: int, at: int) -> int:
        """Return the start of a local part, perhaps moved to the right as far as its `@`."""
        return start

    def host_end(self, cursor: Cursor, link_start: int, start: int, end: int) -> int:
        """Return the end of any host, perhaps moved to the left."""
        return end

    def bare_host_end(self, text: str, start: int, end: int, tlds: frozenset[str]) -> int:
        """Return the end of a bare host, or of the host of an address, perhaps moved further to the left."""
        return end

    def authority_limit(self, cursor: Cursor, link_start: int, start: int) -> int:
        """Return the offset that credentials and a host cannot pass."""
        return len(cursor.text)

    def walk_limit(self, cursor: Cursor, link_start: int, host_end: int) -> int:
        """Return the offset that the walk cannot pass."""
        return len(cursor.text)

    def allows_credentials(self, text: str, start: int, end: int) -> bool:
        return False

    def refuses_bare_host(self, text: str, start: int, end: int, ascii_host: str) -> bool:
        return False

    def refuses_address(self, text: str, start: int, end: int) -> bool:
        return False

    def unescaped(self, parts: str) -> str:
        """Return the path, query and fragment as they go into the link's URL."""
        return parts
