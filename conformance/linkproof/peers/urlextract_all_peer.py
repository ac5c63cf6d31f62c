"""urlextract, with addresses on and no limit. Only update() and check_dns use the network, and both are off."""

from urlextract import URLExtract

_extractor = URLExtract(extract_email=True, cache_dns=False, limit=None)


def find_links(text: str) -> list[tuple[int, int]]:
    return [span for _, span in _extractor.find_urls(text, get_indices=True)]
