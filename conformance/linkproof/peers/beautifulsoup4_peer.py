"""Beautiful Soup's get_text, with Python's own parser.

It puts its separator between all pieces of text or between none. With none it glues paragraphs and table cells
together, so a space is the fairer choice, although that cuts `<b>Ot</b>ter` in two.
"""

from bs4 import BeautifulSoup

LINKPROOF = {"returns": "text", "without": ["attributes"]}


def find_words(page: str) -> str:
    return str(BeautifulSoup(page, "html.parser").get_text(" "))
