"""Django's urlize. For `links` it is given a template that only marks each link."""

import html
import re

from django.template.defaultfilters import urlize
from django.utils.html import Urlizer

LINKPROOF = {"takes": "text", "call": "the filter urlize", "without": ["more-schemes"]}

# No input holds a lone surrogate, so these marks cannot be mistaken for text.
_MARKED = re.compile("\ud800(?P<href>.*?)\ud802(?P<text>.*?)\ud801", re.DOTALL)
_urlize = Urlizer()
_urlize.url_template = "\ud800{href}\ud802{url}\ud801"


def find_links(text: str) -> list[dict[str, object]]:
    output = _urlize(text)
    links, reached, written = [], 0, 0
    for found in _MARKED.finditer(output):
        start = reached + found.start() - written
        if not text.startswith(found["text"], start):  # Django drops some marks, as the comma of `(a.com),`.
            start = text.find(found["text"], reached)
        reached, written = start + len(found["text"]), found.end()
        links.append({"start": start, "end": reached, "url": html.unescape(found["href"])})
    return links


def autolink(text: str) -> str:
    """Do as `{{ text|urlize }}` does. The function of that name in django.utils.html escapes only if it is told to."""
    return str(urlize(text))
