"""Families of pages that spell a link or a tag in an odd way, which a browser reads as the plain one."""

from collections.abc import Iterator
from html.entities import html5

from combinations.packs import Pack, marked

# In each link, the characters between `«` and `»` are written as references.
_PLACES = {
    "slashes": ["http:«//»example.org", "https:«//»example.org«/»a«/»"],
    "colons": ["https«:»//example.org/a", "https://example.org«:»8080/a"],
    "host": ["https://www«.»example«.»org/a", "www«.»example«.»org"],
    "path": ["https://example.org«/»a«.»html", "https://example.org/a«_(»b«)»", "https://example.org/it«'»s"],
    "query": ["https://example.org/«?»a«=»1«#»b", "https://example.org/?a=1«&»b=c«+»d«%»20e"],
    "address": ["ann«@»example«.»org"],
}
_NAMES = {char: name for name, char in sorted(html5.items(), reverse=True) if name.endswith(";")}

# The start and the end of an anchor. `□` is its href.
_ANCHORS = {
    "no-quotes": ("<a href=□>", "</a>"),
    "no-quotes-and-more": ("<a href=□ target=_blank>", "</a>"),
    "single-quotes": ("<a href='□'>", "</a>"),
    "spaces": ('<a  href = "□" >', "</a >"),
    "tabs": ('<a\thref="□"\ttitle="b">', "</a>"),
    "capitals": ('<A HREF="□">', "</A>"),
    "mixed-case": ('<A Href="□">', "</a>"),
    "after-no-value": ('<a download href="□">', "</a>"),
    "after-an-empty-value": ('<a title="" href="□">', "</a>"),
    "after-signs": ('<a title="a > b < c" href="□">', "</a>"),
    "after-other-quotes": ("""<a title="it's" lang='"' href="□">""", "</a>"),
    "stray-quote": ('<a href="□"">', "</a>"),
    "after-a-less-than": ('1 <2 <a href="□">', "</a>"),
    "in-angle-brackets": ('<<a href="□">', "</a>>"),
}


def _spelled(link: str, spelling: str) -> str:
    pieces = link.replace("»", "«").split("«")
    pieces[1::2] = ("".join(spelling.format(ord(char), name=_NAMES[char]) for char in one) for one in pieces[1::2])
    return "".join(pieces)


def links_in_odd_pages() -> Iterator[Pack]:
    spellings = {"number": ["&#{0};", "&#{0:03};", "&#x{0:X};", "&#x{0:x};"], "name": ["&{name}"]}
    for place, links in _PLACES.items():
        for name, forms in spellings.items():
            lines = [f"<p>See {marked(_spelled(link, form))} now</p>" for link in links for form in forms]
            level = "may" if name == "name" else ""  # Few programs write these names.
            why = f"A link whose {place} has references by {name}"
            yield Pack(f"{place}-by-{name}", "TEXT-HTML", why, lines, level, is_html=True)
    link = marked("https://example.org/b")
    pages = {
        "bare-ampersand": ["<p>⸠https://example.org/?a=1&b=2⸡ & more</p>", f"<p>R&D: {link}</p>"],
        "less-than": [f"<p>1 < 2 {link} <b>c</b></p>", f"<p>I <3 {link}<br>c</p>", f"<p>a <= b <i>{link}</i></p>"],
        "capital-tags": [f"<P>{link}<BR>c</P>", f"<B>{link}</B> c"],
        "no-quotes": [f"<a href=https://example.com/?a=b>x</a> {link}", f"<img src=https://example.com/a/> {link}"],
    }
    for name, lines in pages.items():
        yield Pack(name, "TEXT-HTML", f"A link in a page with odd markup: {name}", lines, is_html=True)


def odd_anchors() -> Iterator[Pack]:
    """Yield pages for `autolink`, whose anchors must come through as they are."""
    for name, (start, end) in _ANCHORS.items():
        lines = [
            f"{start.replace('□', href)}{label}{end} https://example.net/c"
            for href in ("https://example.com/", "https://example.com/?a=b")
            for label in ("x", "see https://example.org/b")
        ]
        yield Pack(name, "OUT-MARKUP", f"An anchor is kept however it is spelled: {name}", lines, needs=("tags",))
