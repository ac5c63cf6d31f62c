"""Say whether a link's `url` leads where its text does, as a browser and a mail client read them.

The text is first spelled out as every URL that it may stand for: `example.com` as `http://example.com` and
`https://example.com`, and `a?b@example.com` as `mailto:a%3Fb@example.com`. Each of these, and the `url`, is then
reduced to its destination, which is equal for two URLs that differ only in spelling.

An escape is a matter of spelling, unless it is of a reserved character (RFC 3986, 2.2): `/a%3Bb` is not `/a;b`.

A mail client reads `mailto:` by RFC 6068: `?` starts the header fields, `#` ends the URL, and `%` starts an escape. So
`mailto:a?b@example.com` writes to `a`.
"""

import re
from contextlib import suppress
from urllib.parse import quote, unquote, unquote_to_bytes

from linkproof.model import markdown
from linkproof.model.link_parts import LinkParts
from linkproof.model.string_escapes import unescaped

_MAILTO = "mailto:"
_WEB_SCHEMES = ("http", "https", "ftp", "ws", "wss", "file")
# `[`, `]` and a second `#` are left out, since RFC 3986 allows them only escaped. So is `'`, which browsers escape.
_RESERVED = re.compile("([!$&()*+,;=:@/?])")
_RESERVED_IN_QUERY = re.compile("([!$&()*+,;=])")  # The others part nothing there, and forms escape them.
# A linkifier may take each of these for the markup of the text, and leave it out of the href.
_MARKUP = [
    re.compile(r"\x1b(?:\[[0-9;:]*[A-Za-z]|\(B)"),  # TEXT-COLOUR
    markdown.ESCAPE,  # KEEP-ESCAPE
    re.compile("(?<=&)amp;"),
    re.compile("\u00ad"),
]


def leads_to(text: str, url: str) -> bool:
    """Return whether the url leads where the text does. Where a browser cannot read the text, any url will do."""
    if url in _spelled_out(text):
        return True
    forms = {text, unescaped(text)}  # TEXT-STRING: a link in a string leads where the string's value does.
    for markup in _MARKUP:
        forms |= {markup.sub("", form) for form in forms}
    forms |= {form.replace("\\", "%5C") for form in forms}  # A browser reads `/` for it, and an encoder escapes it.
    meant = {_destination(spelling) for form in forms for spelling in _spelled_out(form)} - {None}
    return not meant or _destination(f"https:{url}" if url.startswith("//") else url) in meant


def is_same_url(one: str, other: str) -> bool:
    """Return whether two urls differ in no more than their spelling."""
    destination = _destination(one)
    return one == other or (destination is not None and destination == _destination(other))


def has_an_id(link: LinkParts) -> bool:
    """Return whether an app's URL has an ID for its host, as `ipfs://QmAbC` has. Its letter case matters."""
    host = link.text_of("host")
    is_an_apps = link.has_scheme_and_host and link.text.partition(":")[0].lower() not in _WEB_SCHEMES
    return is_an_apps and host.isascii() and host.isalnum() and host.lower() != "localhost"


def _spelled_out(text: str) -> list[str]:
    """Return a URL for each way to read the text. `example.com/ann@example.org` is a page or an address."""
    link = LinkParts(text)
    if link.has_scheme_and_host or (_is_mailto(text) and _is_sound_mailto(text)):
        return [text]  # It is a URL already, so its escapes are escapes.
    urls = [text] if link.may_have_scheme else []
    address = LinkParts(text if link.may_have_scheme else _MAILTO + text)
    if _is_mailto(address.text) and _is_address(address):
        local_part = quote(address.text_of("user"), errors="replace")
        urls.append(f"{_MAILTO}{local_part}@{address.text_of('host')}{address.text_of('query')}")
    page = LinkParts(f"//{text.removeprefix('//')}")
    has_domain = len(page.labels) > 1 and (link.kind != "address" or "user" not in page.spans)
    if link.kind == "bare host" or text.startswith("//") or has_domain:
        urls += [f"{scheme}:{page.text}" for scheme in ("http", "https")]
    return urls


def _is_address(link: LinkParts) -> bool:
    return link.kind == "address" and "user" in link.spans and "host" in link.spans


def _is_mailto(url: str) -> bool:
    return url[: len(_MAILTO)].lower() == _MAILTO


def _is_sound_mailto(url: str) -> bool:
    """Return False if the writer forgot to escape the address, as in `mailto:a?b@a.org` or `mailto:pat%desk@a.org`."""
    with suppress(UnicodeDecodeError):
        unquote(url, errors="strict")
        return _destination(url) is not None
    return False


def _destination(url: str) -> object:
    """Return a value that is equal for all spellings of the URL, or None if it leads nowhere."""
    try:
        return _mail_destination(url) if _is_mailto(url) else _web_destination(url)
    except ValueError:
        return None


def _mail_destination(url: str) -> object:
    recipient, _, fields = url.partition("#")[0].partition("?")
    address = LinkParts(unquote(recipient))
    if not _is_address(address) or "query" in address.spans:
        return None
    # A field's name has no letter case, and a `+` is no space here.
    headers = sorted((unquote_to_bytes(name).lower(), unquote_to_bytes(value)) for name, value in _fields(fields))
    return "mailto", address.text_of("user"), _host(address.text_of("host")), tuple(headers)


def _web_destination(url: str) -> object:
    from ada_url import URL  # Most urls are their text, so most runs need not load it.

    link = LinkParts(url)
    name, _, rest = url.partition(":")
    name = name.lower()
    if not link.has_scheme_and_host:
        is_opaque = link.may_have_scheme and name not in _WEB_SCHEMES  # As in `tel:555`.
        return (name, _decoded(rest)) if is_opaque else None
    # A browser leaves the host of any other scheme unread.
    parsed = URL(url if name in _WEB_SCHEMES else f"ftp:{rest}")
    fields = _fields(parsed.search[1:].replace("+", " "))
    return (
        name,
        link.text_of("host")
        if has_an_id(link)
        else parsed.hostname.removesuffix("."),  # The root's dot names the same host.
        parsed.port,
        (unquote_to_bytes(parsed.username), unquote_to_bytes(parsed.password)),
        _decoded(parsed.pathname),
        tuple(_decoded(text, _RESERVED_IN_QUERY) for field in fields for text in field),
        _decoded(parsed.hash),
    )


def _decoded(part: str, reserved: re.Pattern[str] = _RESERVED) -> tuple[bytes, ...]:
    """Split the part at its reserved characters before it is decoded, so that an escaped one differs."""
    return tuple(map(unquote_to_bytes, reserved.split(part)))


def _host(written: str) -> str:
    from ada_url import URL

    return URL(f"http://{written}").host


def _fields(query: str) -> list[tuple[str, str]]:
    pairs = (field.partition("=") for field in query.split("&") if field)
    return [(name, value) for name, _, value in pairs]
