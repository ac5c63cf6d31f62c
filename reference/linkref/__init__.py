"""Find links in text and words in HTML. The rule IDs in the comments are those of docs/spec*.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linkref.links.autolink import autolink
    from linkref.links.escape import escape
    from linkref.links.find import find_links, has_links, iter_links, shrink
    from linkref.links.link import Link
    from linkref.links.schemes import DEFAULT_SCHEMES
    from linkref.words.search import Hit, search
    from linkref.words.split import Word, find_words

__version__ = "0.4.0"  # It is linkproof's version too.

__all__ = [
    "DEFAULT_SCHEMES",
    "Hit",
    "Link",
    "Word",
    "autolink",
    "escape",
    "find_links",
    "find_words",
    "has_links",
    "iter_links",
    "search",
    "shrink",
]

# A module is loaded when it is first used. Finding links needs no HTML parser, and words need no table of links.
_MODULE_OF = {
    "DEFAULT_SCHEMES": "links.schemes",
    "Link": "links.link",
    "autolink": "links.autolink",
    "escape": "links.escape",
    **dict.fromkeys(["find_links", "has_links", "iter_links", "shrink"], "links.find"),
    **dict.fromkeys(["Hit", "search"], "words.search"),
    **dict.fromkeys(["Word", "find_words"], "words.split"),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'linkref' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"linkref.{_MODULE_OF[name]}"), name)
        return globals()[name]
