"""html2text, which writes Markdown."""

from html2text import html2text

LINKPROOF = {"returns": "text"}


def find_words(page: str) -> str:
    return str(html2text(page))
