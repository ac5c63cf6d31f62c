"""twitter-text-parser, a Python port of twitter-text."""

from twitter_text import extract_urls_with_indices

LINKPROOF = {"without": ["email", "ip", "more-schemes"]}


def find_links(text: str) -> list[tuple[int, int]]:
    return [found["indices"] for found in extract_urls_with_indices(text)]
