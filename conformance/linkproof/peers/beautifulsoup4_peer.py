"""Beautiful Soup's get_text, with Python's own parser."""

from bs4 import BeautifulSoup

LINKPROOF = {"returns": "text", "without": ["attributes"]}


def find_words(page: str) -> str:
    return str(BeautifulSoup(page, "html.parser").get_text())
