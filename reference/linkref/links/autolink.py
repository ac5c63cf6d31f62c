"""Plain text to HTML with links."""

from html import escape
from typing import Unpack

from linkref.links.find import iter_links
from linkref.links.options import LinkOptions

# A browser runs these, so they stay text even for a caller who lists them in `schemes`.
_SCRIPT_SCHEMES = frozenset({"javascript", "vbscript", "livescript", "data"})


def autolink(text: str, **options: Unpack[LinkOptions]) -> str:
    """The text as escaped HTML, with each link in an <a href>. It takes the options of find_links, except `html`."""
    if dict(options).get("html"):
        raise ValueError("autolink takes plain text, so it has no html option")
    pieces, written = [], 0
    for link in iter_links(text, **options):
        # A click would send the credentials, and a name before the host can disguise it.
        if link.scheme not in _SCRIPT_SCHEMES and link.userinfo is None:
            pieces += [escape(text[written : link.start]), f'<a href="{escape(link.url)}">{escape(link.text)}</a>']
            written = link.end
    return "".join([*pieces, escape(text[written:])])
