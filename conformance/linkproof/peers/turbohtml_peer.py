"""turbohtml's link detector, with all of SCHEME's schemes."""

from turbohtml.clean import LinkDetector

_detector = LinkDetector(schemes=["ftps", "sftp", "ws", "wss"])


def find_links(text: str) -> list[dict[str, object]]:
    return [{"start": link.start, "end": link.end, "url": link.url} for link in _detector.find(text)]
