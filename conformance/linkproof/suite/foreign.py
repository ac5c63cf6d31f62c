"""Make what other people's test files lack: stable IDs, and the features that a case needs."""

import hashlib
import re
from collections import Counter

from linkproof.model.link_parts import LinkParts

_DOTTED = re.compile(r"\.[^\s.]")


class Ids:
    """IDs that come from each case's text, so that they stay the same when a line is inserted above."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._used: Counter[str] = Counter()

    def next_for(self, text: str) -> str:
        digest = hashlib.sha256(text.encode()).hexdigest()[:10]
        self._used[digest] += 1
        return f"{self._prefix}.{digest}" + (f"-{self._used[digest]}" if self._used[digest] > 1 else "")


def infer_needs(text: str, links: list[str]) -> frozenset[str]:
    """Return the features that it takes to find the links or, if there are none, to be tempted by the text."""
    if links:
        return frozenset(feature for link in links for feature in _needs_of(link))
    # A target that never finds addresses or bare hosts proves nothing by refusing a bad one.
    near_misses = [word for word in text.split() if "://" not in word and _DOTTED.search(word)]
    return frozenset("email" if "@" in word else "bare-host" for word in near_misses)


def _needs_of(text: str) -> list[str]:
    link = LinkParts(text.removeprefix("//"))
    host = link.text_of("host")
    needs = {
        "email": link.kind == "address",
        "bare-host": link.kind == "bare host",
        "more-schemes": link.kind == "url" and link.scheme.lower() not in ("http", "https"),
        "idn": not host.isascii() or "xn--" in host.lower(),
        "ip": link.is_ip,
    }
    return [feature for feature, is_needed in needs.items() if is_needed]
