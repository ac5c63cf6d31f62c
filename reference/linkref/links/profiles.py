"""The link profiles, as data that the scanner and the walk read."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from linkref.links import table

Part = Literal["host", "path", "query", "fragment", "directive"]

DIRECTIVE = ":~:"


class Walk(NamedTuple):
    """The points on which the profiles' walks differ."""

    soft: frozenset[str]
    opener_is_safe: bool
    delimiter_is_safe: bool  # Otherwise a delimiter keeps its own class.
    overflow_ends_link: bool
    separators: Mapping[Part, frozenset[str]]  # What clears the stack, by the part in which it stands.


class Profile(NamedTuple):
    shrink: Walk
    after_bare_host: Walk
    after_scheme: Walk
    reads_context: bool  # Whether the rules under "What `prose` adds" apply.


UTS58_WALK = Walk(
    soft=frozenset(table.SOFT),
    opener_is_safe=True,
    delimiter_is_safe=True,
    overflow_ends_link=True,
    separators={
        "host": frozenset("/?#"),
        "path": frozenset("/?#"),
        "query": frozenset("=&#"),
        "fragment": frozenset([DIRECTIVE]),
        "directive": frozenset(["&", ",", DIRECTIVE]),
    },
)

PROSE_WALK = Walk(
    soft=frozenset(table.SOFT),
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

_PROSE_AFTER_BARE_HOST = PROSE_WALK._replace(
    soft=PROSE_WALK.soft | {"…", "\\"},  # STOP-ELLIPSIS, KEEP-ESCAPE
    separators=UTS58_WALK.separators,  # KEEP-COMMA
)
_PROSE_AFTER_SCHEME = _PROSE_AFTER_BARE_HOST._replace(
    separators={**UTS58_WALK.separators, "path": frozenset("?#"), "query": frozenset("#")},  # KEEP-PAIR
)

PROFILES = {
    "prose": Profile(PROSE_WALK, _PROSE_AFTER_BARE_HOST, _PROSE_AFTER_SCHEME, reads_context=True),
    "uts58": Profile(UTS58_WALK, UTS58_WALK, UTS58_WALK, reads_context=False),
}


def profile_named(name: str) -> Profile:
    if name not in PROFILES:
        raise ValueError(f"unknown link profile {name!r}: use 'prose' or 'uts58'")
    return PROFILES[name]
