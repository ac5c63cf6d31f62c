"""Put the links of a text, or of an HTML page, into anchors."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Unpack

from linkref.links.find import iter_links, links_of_page, require_text
from linkref.links.link import Link
from linkref.links.options import LinkOptions, resolve
from linkref.links.schemes import SCRIPT_SCHEMES


def autolink(text: str, *, html: bool = False, rel: str | None = None, **options: Unpack[LinkOptions]) -> str:
    """Return HTML with each link in an <a href>. It also takes the options of find_links.

    html  the text is HTML, and is kept as it is but for the new anchors. It is not sanitised. Plain text is escaped
    rel   the `rel` of each new anchor, such as "nofollow ugc"
    """
    if not isinstance(rel, str | None):
        raise TypeError('rel takes one string, such as "nofollow ugc"')
    return with_anchors(text, links_to_wrap(text, html=html, **options), html=html, rel=rel)


def links_to_wrap(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> Iterator[Link]:
    """Yield the links that are safe to click, and that can be wrapped where they stand."""
    if html:
        from linkref.links.page import Page  # Plain text does not load the HTML parser.

        require_text(text)
        page = Page(text)
        found = links_of_page(page.seen, resolve(**options))
        links: Iterator[Link] = (link for link in found if page.can_wrap(link.start, link.end, link.text))
    else:
        links = iter_links(text, **options)
    # A script stays text even for a caller who lists its scheme. A click would send credentials, and a name before
    # the host can disguise it.
    return (link for link in links if link.scheme not in SCRIPT_SCHEMES and link.userinfo is None)


def with_anchors(text: str, links: Iterable[Link], *, html: bool, rel: str | None) -> str:
    as_html = str if html else escape
    rel_attribute = f' rel="{escape(rel)}"' if rel else ""
    pieces, written = [], 0
    for link in links:
        pieces.append(as_html(text[written : link.start]))
        pieces.append(f'<a href="{escape(link.url)}"{rel_attribute}>{as_html(text[link.start : link.end])}</a>')
        written = link.end
    pieces.append(as_html(text[written:]))
    return "".join(pieces)
