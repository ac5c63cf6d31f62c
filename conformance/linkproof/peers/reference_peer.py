"""Our own linkref."""

from linkref import escape, find_links, find_words, search, shrink

__all__ = ["escape", "find_links", "find_words", "search", "shrink"]
