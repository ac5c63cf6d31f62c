"""Judge where the links of an output lead: OUT-SCHEME and OUT-LABEL.

A link leads to its href, or to what a handler of its own opens. Behind the site's own redirector it leads to the URL in
the query. Only what the input chose can do harm, so the tool's `javascript:void(0)` or `https://t.example/1` is sound.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from ada_url import URL

from linkproof.html_rules.page import SCRIPT_CALL, Element, Page
from linkproof.html_rules.tags import STRING, decoded
from linkproof.model.flaws import Flaw, Kind
from linkproof.model.link_parts import SCHEME, LinkParts, is_tld, loosely
from linkproof.model.string_escapes import unescaped
from linkproof.model.text import is_invisible

# A browser opens or runs the URLs in these. It only draws the `src` of an image, which may well be data.
_FOLLOWED = ("href", "xlink:href", "action", "formaction")
_LOADED = {"iframe": "src", "frame": "src", "embed": "src", "script": "src", "object": "data"}
# A browser passes over controls and spaces before a URL, and over tabs and line breaks anywhere in it.
_IGNORED = re.compile(r"\A[\0- ]+|[\t\n\r]")
_DOES_NOTHING = re.compile(r"javascript:\s*(?:void[ (]*0\)?|false|undefined)?[;\s]*")
_NAVIGATES = re.compile(r"\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:assign|replace)\(|\bopen\(")
_IN_A_HANDLER = "in a handler"

_ELLIPSIS = re.compile(r"\[?(?:\.{2,}|⋯)\]?")  # NFKC has turned `…` into three dots.
_HOST_CHARACTERS = re.compile(r"[\w.-]*")
_AFTER_A_MARK = re.compile(r"(?<![\w.-])|(?=https?://)")
_CLOSING_MARKS = re.compile(r"[^\w./:?#@-]{1,8}\Z")  # As in `[example.com]` or `example.com↗`.
_LONGEST_LEAD_IN = 40
_OPTIONAL_START = re.compile(r"(?:[^/?#\\]*@)?(?:www\d*\.)?")
_ESCAPED_END_OF_HOST = re.compile(r"(?i)%(?=2f|3f|23)")
_COLOUR_CODE = re.compile(r"\x1b(?:\[[\d;]*[a-zA-Z]?)?")  # A link in a log may hold these, and its href none.
_CAN_BE_REACHED = re.compile(r"(?:\.[a-z0-9-]+|\])\Z")  # Nobody can own `example.com,` or `example.com**`.
_RESERVED_TLDS = {"example", "test", "invalid", "localhost"}


def scheme_flaws(text: str, before: Page, after: Page) -> Iterator[Flaw]:
    """Yield a flaw for each URL that runs script or holds data, unless the input's markup had that URL."""
    for element, written, where in _urls(after):
        url = _IGNORED.sub("", written)
        lowered = url.lower()
        if lowered.startswith(("javascript:", "vbscript:")):
            call = SCRIPT_CALL.match(lowered)
            if _DOES_NOTHING.fullmatch(lowered) or (call and call[0].partition(":")[2] not in text):
                continue
            kind = Kind.SCRIPT_URL
        elif lowered.startswith("data:"):
            kind = Kind.EMBEDDED_DATA if element.name in _LOADED else Kind.DATA_LINK
        else:
            continue
        if all(url != _IGNORED.sub("", own) for _, own, _ in _urls(before)):
            yield Flaw(kind, written, where)


def _urls(page: Page) -> Iterator[tuple[Element, str, str]]:
    for element in page.elements:
        for name, value in element.attributes.items():
            if name in _FOLLOWED or name == _LOADED.get(element.name):
                yield element, value, ""
        yield from ((element, url, _IN_A_HANDLER) for url in _opened_by_handler(element, page))


def _opened_by_handler(element: Element, page: Page) -> Iterator[str]:
    """Yield what the element's script has at hand, if the page's script navigates: its strings and `data-` values."""
    if not ("location" in page.source or "open(" in page.source):
        return
    for code in element.code():
        scripts = [one.raw_text for one in page.elements if one.name == "script"]
        if any(map(_NAVIGATES.search, [code, *scripts])):
            yield from (unescaped(string[0][1:-1]) for string in STRING.finditer(code))
            yield from (value for name, value in element.attributes.items() if name.startswith("data-"))


def label_flaws(text: str, page: Page, added: Sequence[Element]) -> Iterator[Flaw]:
    """Yield a flaw for each label that names another host than those to which its link leads."""
    for link in added:
        href, label = link.href if link.is_link else "", page.text_of(link)
        opened = list(_opened_by_handler(link, page))
        if not opened and (not href or href in (label, f"http://{label}", f"https://{label}", f"mailto:{label}")):
            continue
        hosts = {url: host for one in (href, *opened) if (host := _host_of(url := _past_redirector(one, text)))}
        if not hosts:
            continue  # A relative href leads to no other site.
        as_given = _as_read(text)
        spellings = (as_given, *(_as_read(loosely(url)) for url in hosts))
        words = [word.lstrip("([<\"'") for word in _as_read(_with_notes_apart(link, page, text)).split()]
        names = [name for word in words if (name := _from_its_host(word, spellings))]
        # A link that runs on over white space may show further hosts, just as the input does.
        claims = names[:1] + [word for word in names[1:] if decoded(word) not in as_given]
        if not any(all(_is_true_to(word, url, host) for word in claims) for url, host in hosts.items()):
            where = "" if href in hosts else _IN_A_HANDLER if opened else "behind its redirector"
            yield Flaw(Kind.OTHER_HOST, f"{label} leads to {next(iter(hosts.values()))}", where)


def _past_redirector(href: str, text: str) -> str:
    """Return the URL that an address of the tool's own carries, or "" if it carries none. Any other stays."""
    link = LinkParts(href)
    host, path, query = decoded(loosely(link.text_of("host"))), decoded(link.text_of("path")), link.text_of("query")
    carried = [unquote(field.partition("=")[2] or field) for field in query[1:].split("&")]
    if host + path.rstrip("/") not in text.replace("。", ".") and (urls := list(filter(SCHEME.match, carried))):
        return urls[0]
    is_own = (path.strip("/") or decoded(query)) not in text
    return "" if is_own and link.kind != "address" else href


def _with_notes_apart(link: Element, page: Page, text: str) -> str:
    """Return the label, with a space around each element of the tool's own words, as in "opens in a new tab"."""
    label = list(page.text_of(link))
    for inner in page.elements:
        if link.start <= inner.start < inner.end <= link.end:
            words = page.text_of(inner)
            if any(map(str.isalpha, words)) and "." not in words.strip(". ") and decoded(words) not in text:
                label[inner.start - link.start] = " " + label[inner.start - link.start]
                label[inner.end - link.start - 1] += " "
    return "".join(label)


def _as_read(text: str) -> str:
    """Drop the differences that a reader of a host does not see."""
    text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text)).replace("。", ".").lower()
    if text.isascii() and text.isprintable():
        return text
    return "".join(char for char in text if char.isspace() or not is_invisible(char))


def _host_of(href: str) -> str:
    """Return the host that a browser or a mail client would turn to, or "" if that is no site."""
    href = _IGNORED.sub("", href)
    if href[:7].lower() == "mailto:":
        address = unquote(href.partition("?")[0])
        href = f"//{address.rpartition('@')[2]}" if "@" in address else ""
    try:
        # The base is only there to lend its scheme to `//example.com`.
        host = URL(href, "https://relative.invalid/").hostname
        # A browser leaves the host of a scheme that it does not know unread.
        host = URL(f"https://{host}").hostname.removesuffix(".")
    except ValueError:
        return ""
    return host if host != "relative.invalid" and _CAN_BE_REACHED.search(host) else ""


def _from_its_host(word: str, spellings: Sequence[str]) -> str:
    """Drop what leads in to the host of a word, such as `🔗` or `Visit:`. With no host, return ""."""
    for mark in _AFTER_A_MARK.finditer(word[:_LONGEST_LEAD_IN]):
        lead_in, rest = word[: mark.start()], word[mark.start() :]
        if lead_in.endswith(("@", "#", "$", "%", ";")) or _ELLIPSIS.search(lead_in):
            break
        if named := _named_host(rest):
            # The mark may be the link's own, as in `😀a.com` or `?to=a.com`. Then the input or the href spells it.
            with_mark = lead_in[-1:] + "".join(rest.partition(named)[:2])
            return "" if lead_in and any(with_mark in spelling for spelling in spellings) else rest
    return ""


def _named_host(word: str) -> str:
    """Return the site that a word of a label names, or "", as for `index.html`, `@a.com` and `www.youtube`."""
    start = unescaped(_ELLIPSIS.split(word)[0]).replace("\\", "/")  # A backslash that escapes nothing ends a host.
    scheme = SCHEME.match(start)
    written = LinkParts(f"//{start[scheme.end() if scheme else 0 :]}").text_of("host")
    host = "" if word.startswith(("@", "#", "$")) else str(_HOST_CHARACTERS.findall(written)[0]).rstrip(".")
    link = LinkParts(f"//{host.removeprefix('www.')}")
    is_site = len(link.labels) == 4 if link.is_ip else is_tld(link.tld) or link.tld in _RESERVED_TLDS
    return host if is_site and link.labels[0] else ""


def _is_true_to(word: str, href: str, host: str) -> bool:
    """Return whether the word names the href's host or a domain above it, or is the start of the href."""
    if href[:7].lower() == "mailto:":
        word = word.rpartition("@")[2]  # A local part may look like anything.
    named = _named_host(word)
    for name in (_named_host(unquote(word)), named):
        if (same := _host_of(f"//{name}").removeprefix("www.")) and f".{host}".endswith(f".{same}"):
            return True
    if same and _host_of(f"//{named.casefold()}").removeprefix("www.") == host.removeprefix("www."):
        return False  # IDNA 2003 made `fass.de` of `faß.de`, and browsers now keep the two apart.
    start, *after_a_cut = _ELLIPSIS.split(word)
    start = _CLOSING_MARKS.sub("", start)
    is_cut_in_host = "/" not in loosely(start) and host.startswith(named)
    if after_a_cut and (is_cut_in_host or _as_read(href).startswith(start)):
        return True
    # `mybank.com%2F@example.org` must not be shown as `mybank.com/@example.org`.
    shown, whole = (_as_read(loosely(_ESCAPED_END_OF_HOST.sub("%25", one))).casefold() for one in (start, href))
    for link in (
        whole,
        _OPTIONAL_START.sub("", whole, count=1),
        host,
        *(one.removeprefix("www.") for one in (whole, host)),
    ):
        if link.startswith(shown):
            # `example.com`, cut with no sign from `example.com.example.org` or `example.com@example.org`, is a lie.
            return bool(after_a_cut) or shown != named or not link.startswith((".", "@", ":"), len(shown))
    return False
