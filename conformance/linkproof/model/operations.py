"""The operations, their profiles and their features. An operation's row is all we know of it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from linkproof.model.case import Case

# A run is judged by one profile of each area. The first of an area is its default.
PROFILES = {"links": ("prose", "uts58"), "words": ("html", "uax29", "crude")}
AREA_OF = {profile: area for area, profiles in PROFILES.items() for profile in profiles}


class Operation(NamedTuple):
    name: str
    function: str  # A module target offers the operation under this name.
    area: str
    # An answer is: stretches of the input; those with their index forms; a prefix of it; any string; or HTML, for
    # which no answer is expected, since it is judged by rules alone.
    shape: Literal["stretches", "words", "prefix", "string", "html"]
    sample: str  # No sound target fails on this input.
    options: Mapping[str, object] = {}  # The type of each option.
    takes_query: bool = False

    @property
    def gives_string(self) -> bool:
        return self.shape in ("prefix", "string", "html")

    def case(self, text: str, query: str | None = None) -> Case:
        """Return a case with no answer. A search is for "word", which generated pages hold, by default."""
        return Case("", self.name, text, query=query or ("word" if self.takes_query else None))


_URL = "https://unicode.org/"
_LINK_OPTIONS = {
    "html": bool,
    "stop": str,
    "schemes": list[str],
    "require_scheme": bool,
    "emails": bool,
    "ips": bool,
    "tlds": list[str],
}
_SEARCH_OPTIONS = {"keep_tags": bool, "exact": bool}

OPERATIONS = {
    operation.name: operation
    for operation in [
        Operation("links", "find_links", "links", "stretches", _URL, _LINK_OPTIONS),
        Operation("shrink", "shrink", "links", "prefix", _URL),
        Operation("escape", "escape", "links", "string", _URL),
        Operation(
            "autolink", "autolink", "links", "html", f"{_URL} https://example.com/a www.example.com ann@example.com"
        ),
        Operation("words", "find_words", "words", "words", "hello", {"keep_tags": bool}),
        Operation("search", "search", "words", "stretches", "word", _SEARCH_OPTIONS, takes_query=True),
    ]
}

OPTIONS = frozenset(name for operation in OPERATIONS.values() for name in operation.options)
FEATURES = OPTIONS | {
    *("bare-host", "non-www-host", "email", "idn", "ip", "more-schemes", "tags"),
    *("attributes", "alt-text", "joiners", "digits", "one-letter", "cjk", "accent-folding", "phrases", "whole-words"),
}
