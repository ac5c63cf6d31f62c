"""Put the links of a text, or of an HTML page, into anchors."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Unpack

from linkref.links.anchor_writer import AnchorWriter, Attributes, Label
from linkref.links.find import iter_links, links_of_page, require_text
from linkref.links.link import Link
from linkref.links.options import LinkOptions, resolve
from linkref.links.schemes import SCRIPT_SCHEMES


def autolink(
    text: str,
    *,
    html: bool = False,
    rel: str | None = None,
    attributes: Attributes | None = None,
    label: Label | None = None,
    **options: Unpack[LinkOptions],
) -> str:
    """Return HTML with each link in an <a href>. It also takes the options of find_links.

    html        the text is HTML, and is kept as it is but for the new anchors, and not sanitised. Plain text is escaped
    rel         the `rel` of each new anchor, such as "nofollow ugc"
    attributes  more attributes: a mapping, or a function from a Link to one. `href` and event handlers are refused
    label       a function from a Link to the text of its anchor, which is escaped
    """
    text = require_text(text)
    writer = AnchorWriter(rel, attributes, label)
    return with_anchors(text, links_to_wrap(text, html=html, **options), writer, html=html)


def links_to_wrap(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> Iterator[Link]:
    """Yield the links that are safe to click, and that can be wrapped where they stand."""
    if html:
        from linkref.links.page import Page  # Plain text does not load the HTML parser.

        page = Page(text)
        found = links_of_page(page.seen, resolve(**options))
        links: Iterator[Link] = (link for link in found if page.can_wrap(link.start, link.end, link.text))
    else:
        links = iter_links(text, **options)
    # A script stays text even for a caller who lists its scheme. A click would send credentials, and a name before
    # the host can disguise it.
    return (link for link in links if link.scheme not in SCRIPT_SCHEMES and link.userinfo is None)


def with_anchors(text: str, links: Iterable[Link], writer: AnchorWriter, *, html: bool) -> str:
    as_html = str if html else escape
    pieces, written = [], 0
    for link in links:
        pieces.append(as_html(text[written : link.start]))
        pieces.append(writer.anchor(link, as_html(text[link.start : link.end])))
        written = link.end
    pieces.append(as_html(text[written:]))
    return "".join(pieces)
