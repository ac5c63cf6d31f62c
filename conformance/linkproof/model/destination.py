"""Say whether a link's `url` leads where its text does, as a browser and a mail client read them.

The text is first spelled out as every URL that it may stand for: `example.com` as `http://example.com` and
`https://example.com`, and `a?b@example.com` as `mailto:a%3Fb@example.com`. Each of these, and the `url`, is then
reduced to its destination, which is equal for two URLs that differ only in spelling.

A mail client reads `mailto:` by RFC 6068: `?` starts the header fields, `#` ends the URL, and `%` starts an escape. So
`mailto:a?b@example.com` writes to `a`.
"""

import re
from contextlib import suppress
from urllib.parse import quote, unquote, unquote_to_bytes

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*)://")
_OPAQUE = re.compile(r"(?i)(?!mailto:|localhost:)[a-z][a-z0-9+-]*:")  # A scheme with no `//`, as in `xmpp:`.
_MAILTO = "mailto:"
_ADDRESS = re.compile(r"(?i:mailto:)?(?P<local>.+)@(?P<host>[^@/?#]+)", re.DOTALL)
_ADDRESS_AND_FIELDS = re.compile(r"[^@/?#:]+@[^@/?#]+\?")
_HOST_AND_PART = re.compile(r"[^@/?#]*\.[^@/?#]*[/?#]")
# A linkifier may take these for the markup of the text, and leave them out of the href.
_MARKUP = re.compile(r"\\(?=[!-/:-@\[-`{-~])|\x1b\[[0-9;]*[A-Za-z]|(?<=&)amp;|\u00ad")


def leads_to(text: str, url: str) -> bool:
    """A bare host may get http or https. Where a browser cannot read the text, any url will do."""
    if url in _spelled_out(text):
        return True
    forms = {text, _MARKUP.sub("", text)}
    if "\\" in text:  # TEXT-STRING: a link in a string leads where the string's value does.
        from linkref.links.prose.decoding import plain  # Most runs need not load linkref.

        forms.add(plain(text))
    meant = {_destination(spelling) for form in forms for spelling in _spelled_out(form)} - {None}
    return not meant or _destination(f"https:{url}" if url.startswith("//") else url) in meant


def is_same_url(one: str, other: str) -> bool:
    """Return whether two urls differ in no more than their spelling."""
    destination = _destination(one)
    return one == other or (destination is not None and destination == _destination(other))


def _spelled_out(text: str) -> list[str]:
    if _SCHEME.match(text):
        return [text]
    urls = [text] if _OPAQUE.match(text) else []
    address = _ADDRESS.fullmatch(text)
    if _is_mailto(text) and _is_sound_mailto(text):
        return [text]  # It is a URL already, so its escapes are escapes.
    if address:
        urls.append(f"{_MAILTO}{quote(address['local'], errors='replace')}@{address['host']}")
    if _is_mailto(text):
        urls.append(text)
    elif _ADDRESS_AND_FIELDS.match(text):
        urls.append(_MAILTO + text)
    if text.startswith("//") or not address or _HOST_AND_PART.match(text):
        urls += [f"{scheme}://{text.removeprefix('//')}" for scheme in ("http", "https")]
    return urls


def _is_mailto(url: str) -> bool:
    return url[: len(_MAILTO)].lower() == _MAILTO


def _is_sound_mailto(url: str) -> bool:
    """In `mailto:a?b@example.com` and `mailto:pat%desk@example.com`, the writer forgot to escape the address."""
    with suppress(UnicodeDecodeError):
        unquote(url, errors="strict")
        return _destination(url) is not None
    return False


def _destination(url: str) -> object:
    """Return None for a URL that leads nowhere."""
    try:
        return _mail_destination(url) if _is_mailto(url) else _web_destination(url)
    except ValueError:
        return None


def _mail_destination(url: str) -> object:
    recipient, _, fields = url.partition("#")[0].partition("?")
    if not (address := _ADDRESS.fullmatch(unquote(recipient))):
        return None
    # A field's name has no letter case, and a `+` is no space here.
    headers = sorted((name.lower(), value) for name, value in _fields(fields))
    return "mailto", address["local"], _host(address["host"]), tuple(headers)


def _web_destination(url: str) -> object:
    from ada_url import URL  # Most urls are their text, so most runs need not load it.

    if not (scheme := _SCHEME.match(url)):
        return None
    name = scheme[1].lower()
    # A browser leaves the host of any other scheme unread.
    parsed = URL(url if name in ("http", "https", "ftp", "ws", "wss", "file") else f"ftp://{url[scheme.end() :]}")
    segments = [parsed.username, parsed.password, *parsed.pathname.split("/"), parsed.hash]
    return (
        name,
        parsed.hostname.removesuffix("."),  # The root's dot names the same host.
        parsed.port,
        tuple(map(unquote_to_bytes, segments)),
        tuple(_fields(parsed.search[1:].replace("+", " "))),
    )


def _host(written: str) -> str:
    from ada_url import URL

    return URL(f"http://{written}").host


def _fields(query: str) -> list[tuple[bytes, bytes]]:
    pairs = (field.partition("=") for field in query.split("&") if field)
    return [(unquote_to_bytes(name), unquote_to_bytes(value)) for name, _, value in pairs]
