"""Extractors with one cause of slowness each, and sound ones that do the same jobs."""

import html
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from linkproof.growth.families import Family

Extractor = Callable[[str], list[str]]
WITNESSES: dict[str, Family | None] = {}  # A sound extractor has none.

_URL = re.compile(r"https?://[^\s<>]+")
_SITE = "http://site.org/"


def slow(witness: Family) -> Callable[[Extractor], Extractor]:
    def register(extractor: Extractor) -> Extractor:
        WITNESSES[extractor.__name__] = witness
        return extractor

    return register


def sound(extractor: Extractor) -> Extractor:
    WITNESSES[extractor.__name__] = None
    return extractor


def _host(url: str) -> str:
    return re.split("[/?#]", url)[2]


@slow(Family(_SITE, "!", "x!"))
def final_marks_by_search(text: str) -> list[str]:
    return [re.sub(r"[!?]+$", "", url) if url[-1] in "!?" else url for url in _URL.findall(text)]


@slow(Family("", "x", "!@"))
def address_from_each_start(text: str) -> list[str]:
    return [one for word in text.split() if "@" in word for one in re.findall(r"[\w.+-]+@[\w-]+\.\w+", word)]


@slow(Family("", "x"))
def any_scheme(text: str) -> list[str]:
    return re.findall(r"[a-z][a-z0-9+]*://\S+", text)


@slow(Family("", "[", " http://site.org"))
def markdown_links(text: str) -> list[str]:
    return re.findall(r"\[[^\]]*\]\((https?://[^)\s]+)\)", text) if "http" in text else []


@slow(Family("", "<a "))
def skips_anchors(text: str) -> list[str]:
    return _URL.findall(re.sub(r"<a\s.*?</a>", " ", text))


@slow(Family("", "[code]"))
def skips_forum_code(text: str) -> list[str]:
    return _URL.findall(re.sub(r"(?s)\[code\].*?\[/code\]", " ", text))


@slow(Family("x", " ", "x"))
def trims_line_ends(text: str) -> list[str]:
    return _URL.findall(re.sub(r"[ \t]+\n", "\n", text))


@slow(Family("http://", "x", "!"))
def nested_host(text: str) -> list[str]:
    return [url for url in _URL.findall(text) if re.fullmatch(r"([a-z0-9]+[.-]?)+", _host(url))]


@slow(Family(_SITE, "x", "|"))
def nested_path(text: str) -> list[str]:
    return [word for word in text.split() if re.match(r"https?://[a-z.]+(/?[\w.-]+)*/?$", word)]


@slow(Family(f"{_SITE}?", "k=v&", "#|"))
def nested_query(text: str) -> list[str]:
    return [url for url in _URL.findall(text) if re.fullmatch(r"(&?\w+=\w*&?)*", url.partition("?")[2])]


@slow(Family(_SITE, "%41", "|"))
def overlapping_alternatives(text: str) -> list[str]:
    return [url for url in _URL.findall(text) if re.fullmatch(r"(?:%[0-9A-F]{2}|[\w%:/.])+", url)]


@slow(Family(_SITE, "]"))
def counts_brackets(text: str) -> list[str]:
    urls = []
    for url in _URL.findall(text):
        while url.endswith("]") and url.count("]") > url.count("["):
            url = url[:-1]
        urls.append(url)
    return urls


@slow(Family(_SITE, ".;"))
def strips_in_turns(text: str) -> list[str]:
    urls = []
    for url in _URL.findall(text):
        while (shorter := url.rstrip(".,").rstrip(";")) != url and html.unescape(url)[-1] in ".,;":
            url = shorter
        urls.append(url)
    return urls


@slow(Family(f"{_SITE}%", "25"))
def decodes_until_stable(text: str) -> list[str]:
    def decoded(url: str) -> str:
        while (plainer := unquote(url)) != url:
            url = plainer
        return url

    return [url for url in _URL.findall(text) if "javascript:" not in decoded(url)]


@slow(Family("http://", "x.", "org"))
def tries_each_suffix(text: str) -> list[str]:
    def is_blocked(labels: list[str]) -> bool:
        return any(".".join(labels[start:]) in {"spam.example"} for start in range(len(labels)))

    return [url for url in _URL.findall(text) if not is_blocked(_host(url).split("."))]


@slow(Family(_SITE, "x/../"))
def resolves_dots_one_at_a_time(text: str) -> list[str]:
    def resolved(url: str) -> str:
        while "/../" in url and (found := re.search(r"/[^/]+/\.\./", url)):
            url = url[: found.start()] + url[found.end() - 1 :].replace("//", "/")
        return url

    return [url for url in _URL.findall(text) if "/admin" not in resolved(url)]


@slow(Family("", f"{_SITE}00000 ", counts_up=True))
def seen_list(text: str) -> list[str]:
    seen = []
    for url in _URL.findall(text):
        if url not in seen:
            seen.append(url)
    return seen


@slow(Family("", f"{_SITE}\n"))
def counts_lines_before_each(text: str) -> list[str]:
    by_line = {(text.count("\n", 0, found.start()), found[0]): found[0] for found in _URL.finditer(text)}
    return list(by_line.values())


@slow(Family("", f"`x` {_SITE} "))
def checks_each_code_span(text: str) -> list[str]:
    spans = [found.span() for found in re.finditer(r"`[^`]*`", text)]
    return [found[0] for found in _URL.finditer(text) if not any(a <= found.start() < b for a, b in spans)]


@slow(Family("", f"{_SITE} x@site.org "))
def checks_addresses_against_urls(text: str) -> list[str]:
    urls = list(_URL.finditer(text))
    addresses = re.finditer(r"(?<![\w.])[\w.]{1,64}@[\w.]+", text)
    apart = [one for one in addresses if not any(url.start() <= one.start() < url.end() for url in urls)]
    return [one[0] for one in sorted([*urls, *apart], key=re.Match.start)]


@slow(Family("", "x.com,"))
def widens_around_each_tld(text: str) -> list[str]:
    words = {}
    for found in re.finditer(r"\.com\b", text):
        start = found.start()
        while start and not text[start - 1].isspace():
            start -= 1
        words[start] = found.end()
    return [text[start:end] for start, end in words.items()]


@slow(Family(_SITE, "(", "x"))
def seeks_each_closer(text: str) -> list[str]:
    def is_closed(url: str, start: int) -> bool:
        return any(character == ")" for character in url[start:])

    def open_ones(url: str) -> list[int]:
        return [index for index, character in enumerate(url) if character == "(" and not is_closed(url, index)]

    return [url[: min(open_ones(url), default=None)] for url in _URL.findall(text)]


@sound
def strips_once(text: str) -> list[str]:
    return [url.rstrip(".,;:!?") for url in _URL.findall(text)]


@sound
def seen_set(text: str) -> list[str]:
    return list(dict.fromkeys(_URL.findall(text)))


@sound
def bounded_address(text: str) -> list[str]:
    return re.findall(r"[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}", text)


@sound
def keeps_a_balance(text: str) -> list[str]:
    urls = []
    for url in _URL.findall(text):
        extra, end = url.count(")") - url.count("("), len(url)
        while extra > 0 and url[end - 1] == ")":
            extra, end = extra - 1, end - 1
        urls.append(url[:end])
    return urls


@sound
def quadratic_within_a_limit(text: str) -> list[str]:
    return [re.sub(r"[.,)]+$", "", url) for url in _URL.findall(text) if len(url) <= 2000]


@sound
def parses_and_sorts(text: str) -> list[str]:
    hosts = []
    for found in _URL.finditer(text):
        with suppress(ValueError):
            hosts.append((urlsplit(found[0]).hostname or "", found.start(), found[0]))
    return [url for _, _, url in sorted(sorted(hosts), key=lambda one: one[1])]
