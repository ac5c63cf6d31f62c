"""html2text, with as much of its Markdown turned off as can be, and with the `alt` of images as text."""

from html2text import HTML2Text

LINKPROOF = {"returns": "text"}


def find_words(page: str) -> str:
    converter = HTML2Text(bodywidth=0)  # It keeps state from one page to the next.
    converter.ignore_links = converter.ignore_emphasis = converter.ignore_tables = True
    converter.images_to_alt = converter.unicode_snob = True
    return str(converter.handle(page))
