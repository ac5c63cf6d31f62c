"""linkify-it-py."""

from linkify_it import LinkifyIt

_linkify = LinkifyIt()


def find_links(text: str) -> object:
    return _linkify.match(text)
