"""The `prose` profile: its own settings for the walk, and the rules that fill each hook of the scan."""

from linkref.links.hooks import Profile
from linkref.links.prose import addresses, bare, credentials, decoding, edges, sentences, stops
from linkref.links.terminate import UTS58_WALK, Walk

_SHRINK = Walk(
    soft=UTS58_WALK.soft,
    opener_is_safe=False,
    delimiter_is_safe=False,
    overflow_ends_link=False,
    separators={
        "host": frozenset("/?#"),
        "path": frozenset("/?#"),
        "query": frozenset("/?#=&"),
        "fragment": frozenset("/?#=&,"),
        "directive": frozenset("/?#=&,"),
    },
)
_AFTER_BARE_HOST = _SHRINK._replace(
    soft=UTS58_WALK.soft | {"…", "\\"},  # STOP-ELLIPSIS, KEEP-ESCAPE
    separators=UTS58_WALK.separators,  # KEEP-COMMA
)
_AFTER_SCHEME = _AFTER_BARE_HOST._replace(
    separators={**UTS58_WALK.separators, "path": frozenset("?#"), "query": frozenset("#")},  # KEEP-PAIR
)


class Prose(Profile):
    walk_after_scheme = _AFTER_SCHEME
    walk_after_bare_host = _AFTER_BARE_HOST
    walk_of_shrink = _SHRINK
    host_stops = stops.INVISIBLE_STOPS
    bare_host_stops = (sentences.ELLIPSIS,)

    decoded = staticmethod(decoding.decoded)
    bare_host_start = staticmethod(edges.bare_host_start)
    local_part_start = staticmethod(addresses.local_part_start)
    host_end = staticmethod(edges.host_end)
    bare_host_end = staticmethod(edges.bare_host_end)
    authority_limit = staticmethod(stops.closing_mark)
    walk_limit = staticmethod(stops.first_stop)
    allows_credentials = staticmethod(credentials.are_plain)
    refuses_bare_host = staticmethod(bare.is_something_else)
    refuses_address = staticmethod(addresses.is_password)

    def unescaped(self, parts: str) -> str:
        return parts.replace("\\", "")  # KEEP-ESCAPE: a browser would read a backslash as a slash.
