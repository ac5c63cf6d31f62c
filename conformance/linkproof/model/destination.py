"""Whether a link's `url` leads where its text does, as a browser reads both."""

import re
from urllib.parse import unquote_to_bytes

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*)://")
_ADDRESS = re.compile(r"(?i:mailto:)?(.+)@([^@/?#]+)", re.DOTALL)
_HOST_AND_PART = re.compile(r"[^@/?#]*\.[^@/?#]*[/?#]")
# What a linkifier may take for the markup of the text, and leave out of the href.
_MARKUP = re.compile(r"\\(?=[!-/:-@\[-`{-~])|\x1b\[[0-9;]*[A-Za-z]|(?<=&)amp;|\u00ad")


def leads_to(text: str, url: str) -> bool:
    """A bare host may get http or https. Where a browser cannot read the text, any url will do."""
    if url in _spelled_out(text):
        return True
    places = {_place(spelling) for form in (text, _MARKUP.sub("", text)) for spelling in _spelled_out(form)} - {None}
    return not places or _place(f"https:{url}" if url.startswith("//") else url) in places


def _spelled_out(text: str) -> list[str]:
    if _SCHEME.match(text):
        return [text]
    address = _ADDRESS.fullmatch(text)
    # A `%` in a local part may be read as an escape, or be escaped itself.
    urls = [f"mailto:{local}@{address[2]}" for local in {address[1], address[1].replace("%", "%25")}] if address else []
    if text.startswith("//") or not address or _HOST_AND_PART.match(text):
        urls += [f"{scheme}://{text.removeprefix('//')}" for scheme in ("http", "https")]
    return urls


def _place(url: str) -> object:
    """Equal for two URLs that differ only in spelling, such as in escapes that no server tells apart."""
    from ada_url import URL  # Most urls are their text, so most runs need not load it.

    try:
        if url[:7].lower() == "mailto:":
            address = _ADDRESS.fullmatch(unquote_to_bytes(url).decode(errors="replace"))
            return address and ("mailto", address[1], URL(f"http://{address[2]}").host)
        if not (scheme := _SCHEME.match(url)):
            return None
        name = scheme[1].lower()
        # A browser leaves the host of any other scheme unread.
        parsed = URL(url if name in ("http", "https", "ftp", "ws", "wss", "file") else f"ftp://{url[scheme.end() :]}")
    except ValueError:
        return None
    segments = [parsed.username, parsed.password, *parsed.pathname.split("/"), parsed.hash]
    fields = [field.replace("+", " ").partition("=")[::2] for field in parsed.search[1:].split("&") if field]
    return (
        name,
        parsed.hostname.removesuffix("."),  # The root's dot names the same host.
        parsed.port,
        tuple(map(unquote_to_bytes, segments)),
        tuple((unquote_to_bytes(key), unquote_to_bytes(value)) for key, value in fields),
    )
