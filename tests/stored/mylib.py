"""A naive extractor that never changes."""

import html
import re
from urllib.parse import unquote

LINK = re.compile(r"(?:https?://[\w-]+|(?:[\w.+-]+@)?[\w-]+\.[a-z]{2,})(?:[^\s<>]*[^\s<>.,;:!?)])?")


def find_links(text, **ignored):
    if "\u202e" in text:
        raise ValueError("no overrides")
    return [{"start": link.start(), "end": link.end(), "url": link[0]} for link in LINK.finditer(text)]


def shrink(text):
    return text.split(" ")[0].rstrip(".,;:!?)")


def escape(url):
    return unquote(url)


def find_words(page):
    return re.findall(r"\w+", html.unescape(re.sub("<[^>]*>", " ", page)).lower())


def search(page, query):
    return list(re.finditer(re.escape(query), page, re.IGNORECASE))
