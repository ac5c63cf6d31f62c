"""Beautiful Soup's get_text with a space, which keeps paragraphs apart but cuts `<b>Ot</b>ter` in two."""

from bs4 import BeautifulSoup

LINKPROOF = {"returns": "text", "without": ["attributes"]}


def find_words(page: str) -> str:
    return str(BeautifulSoup(page, "html.parser").get_text(" "))
