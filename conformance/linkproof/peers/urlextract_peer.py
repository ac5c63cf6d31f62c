"""urlextract, with addresses on and no limit. It uses the network only for update() and check_dns, and gets neither."""

from urlextract import URLExtract

_extractor = URLExtract(extract_email=True, cache_dns=False, limit=None)


def find_links(text: str) -> list[tuple[int, int]]:
    return [span for _, span in _extractor.find_urls(text, get_indices=True)]
