"""It finds no addresses but links their hosts, and its urls escape `;`, `,` and `=`."""

import re
from urllib.parse import quote

LINK = re.compile(r"(?:https?://|www\.|\b[a-z]+\.(?:com|org)\b)(?:\S*[\w/])?")


def find_links(text):
    return [
        {"start": found.start(), "end": found.end(), "url": quote(with_scheme(found[0]), safe="%/:?#&")}
        for found in LINK.finditer(text)
    ]


def with_scheme(link):
    return link if "://" in link else f"http://{link}"
