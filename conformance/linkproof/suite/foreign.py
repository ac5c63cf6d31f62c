"""Make what other people's test files lack: stable IDs, and the features that a case needs."""

import hashlib
import re
from collections import Counter

_SCHEME = re.compile("([A-Za-z]+)://")
_HOST = re.compile(r"\[.*?\]|[^/?#:]*")
_IP = re.compile(r"\[.*|[0-9.]+")
_DOTTED = re.compile(r"\.[^\s.]")


class Ids:
    """Make an ID from a case's text, so that it stays the same when a line is inserted above."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._used: Counter[str] = Counter()

    def next_for(self, text: str) -> str:
        digest = hashlib.sha256(text.encode()).hexdigest()[:10]
        self._used[digest] += 1
        return f"{self._prefix}.{digest}" + (f"-{self._used[digest]}" if self._used[digest] > 1 else "")


def infer_needs(text: str, links: list[str]) -> frozenset[str]:
    if links:
        return frozenset(feature for link in links for feature in _needs_of(link))
    # A target that never finds addresses or bare hosts proves nothing by refusing a bad one.
    near_misses = [word for word in text.split() if "://" not in word and _DOTTED.search(word)]
    return frozenset("email" if "@" in word else "bare-host" for word in near_misses)


def _needs_of(link: str) -> list[str]:
    needs = []
    if scheme := _SCHEME.match(link):
        needs += ["more-schemes"] if scheme[1].lower() not in ("http", "https") else []
        rest = link[scheme.end() :]
    elif "@" in re.split("[/?#]", link)[0]:
        needs.append("email")
        rest = link.rpartition("@")[2]
    else:
        needs.append("bare-host")
        rest = link
    host = _HOST.findall(rest)[0]
    if not host.isascii() or "xn--" in host.lower():
        needs.append("idn")
    if _IP.fullmatch(host):
        needs.append("ip")
    return needs
