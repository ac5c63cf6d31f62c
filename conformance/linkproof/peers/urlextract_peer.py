"""urlextract. Only update() and check_dns use the network, and both are off."""

from urlextract import URLExtract

_extractor = URLExtract(cache_dns=False)  # The cache serves only check_dns.


def find_links(text: str) -> list[tuple[int, int]]:
    return [span for _, span in _extractor.find_urls(text, get_indices=True)]
