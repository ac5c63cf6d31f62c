"""turbohtml's link detector and its linkify."""

from turbohtml.clean import LinkDetector, linkify

LINKPROOF = {"takes": "html", "call": "turbohtml.clean.linkify"}

_detector = LinkDetector()


def find_links(text: str) -> list[dict[str, object]]:
    return [{"start": link.start, "end": link.end, "url": link.url} for link in _detector.find(text)]


def autolink(page: str) -> str:
    return linkify(page)
