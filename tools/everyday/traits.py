"""Name the traits of a link in its text. Real links and cases go through the same function, so their shares compare.

The plainest value of a dimension (https, .com, a space on either side) is no trait. It thus also stands in for the
values that no case has.
"""

import re
import unicodedata
from collections.abc import Iterator

from linkproof.model.link_parts import LinkParts

KINDS = ("url", "bare", "mail")
_KIND_NAMES = {"url": "url", "bare host": "bare", "address": "mail"}

_CLASSIC_TLDS = {f"bare tld {tld}" for tld in ("org", "net", "edu", "gov")}
_MARKS = re.compile(r"[^\w\s]*")
_WORD_FOLLOWS = re.compile(r"\S*?[^\W_]")


def traits(text: str, start: int, end: int) -> frozenset[str]:
    """Return the link's kind, and each of its traits as "KIND TRAIT"."""
    link = LinkParts(text, (start, end))
    kind = _KIND_NAMES[link.kind]
    found = [*_start(link), *_host(link.text_of("host")), *_parts(link), *_before(text[:start])]
    # What may follow a host is another question to an extractor than what may follow a path.
    ends_in_host = link.spans.keys().isdisjoint(["path", "query", "fragment"])
    found += [f"{'host' if ends_in_host else 'part'} then {trait}" for trait in _after(text[end:])]
    found += ["host only"] if ends_in_host and kind == "url" else []
    found += [f"length over {limit}" for limit in (60, 100, 200) if end - start > limit]
    return frozenset([kind, *(f"{kind} {trait}" for trait in found)])


def chat_traits(text: str, start: int, end: int) -> frozenset[str]:
    """Return the traits, with two more for bare hosts, which are common in chat and on which extractors differ."""
    found = traits(text, start, end)
    if "bare" not in found or "bare www" in found:
        return found
    if any(trait.startswith("bare tld ") and trait not in _CLASSIC_TLDS for trait in found - {"bare tld in capitals"}):
        return found | {"bare no www", "bare no www and no classic tld"}
    return found | {"bare no www"}


def _start(link: LinkParts) -> Iterator[str]:
    scheme, user = link.scheme, link.text_of("user")
    if digits := link.text_of("port")[1:]:
        yield f"port of {len(digits)} digits"
    if link.kind == "url":
        if scheme != "https":
            yield f"scheme {scheme if scheme.islower() else 'with capitals'}"
        if user:
            yield "user name"
    elif link.kind == "address":
        if scheme:
            yield "mailto"
        yield from (f"local has {name}" for name in _characters(user))
        yield from (f"local over {limit}" for limit in (15, 20, 32) if len(user) > limit)


def _host(host: str) -> Iterator[str]:
    labels = host.lower().split(".")
    if host.startswith("[") or labels[-1].isdigit():
        yield "ipv6" if host.startswith("[") else "ipv4"
    elif len(labels) == 1:
        yield "localhost" if labels == ["localhost"] else "one label"
    else:
        if labels[-1] != "com":
            yield f"tld {labels[-1]}"
        if host[-1].isupper():
            yield "tld in capitals"
        if labels[0] == "www":
            yield "www"
        if any(label.startswith("xn--") for label in labels):
            yield "punycode"
        if len(labels[-2]) == 1:
            yield "one-letter name"
        if max(map(len, labels)) >= 20:
            yield "long label"
        yield from (f"labels over {limit}" for limit in (2, 3, 4) if len(labels) > limit)
        yield from (f"host has {name}" for name in _characters(host) - {"."})


def _parts(link: LinkParts) -> Iterator[str]:
    for part in ("path", "query", "fragment"):
        if link.text_of(part):
            yield part
            names = _characters(link.text_of(part)[1:]) - {"digit", "capital"}
            yield from (f"{part} has {name}" for name in names - ({"/"} if part == "path" else set()))
    yield from (f"depth over {limit}" for limit in (2, 4, 7) if link.text_of("path").rstrip("/").count("/") > limit)
    yield from (f"path has {run}" for run in ("..", "--", "//", "/.") if run in link.text_of("path"))
    if not link.text[-1].isalnum():
        last = link.part_at(link.end - 1).replace("port", "host")
        yield f"{last} ends in {_name(link.text[-1])}"


def _before(text: str) -> Iterator[str]:
    if not text or text[-1] == "\n":
        yield "starts a line"
    elif text[-1] != " ":
        yield f"follows {_name(text[-1])}"
        if text.endswith("]("):
            yield "follows ]("


def _after(text: str) -> Iterator[str]:
    if not text or text[0] in "\r\n":
        yield "line end"
    elif text[0] != " ":
        first = _name(text[0])
        yield first
        marks = _MARKS.findall(text[:2])[0]
        if marks and _WORD_FOLLOWS.match(text):
            yield f"{first} and a glued word"
        elif len(marks) == 2:
            yield f"{first} and {_name(marks[1])}"


def _characters(text: str) -> set[str]:
    """Return the marks and the classes of character in a text, besides small ASCII letters."""
    return {
        "non-ASCII" if not char.isascii() else "digit" if char.isdigit() else "capital" if char.isupper() else char
        for char in set(text)
        if not "a" <= char <= "z"
    }


def _name(char: str) -> str:
    """Return a mark itself, a letter's script, or the code point of what cannot be seen."""
    if char.isalnum():
        return "ASCII letter" if char.isascii() else f"{unicodedata.name(char, 'other').split()[0]} letter"
    return char if char.isprintable() else f"U+{ord(char):04X}"
