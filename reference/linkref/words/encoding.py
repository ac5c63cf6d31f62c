"""A page's bytes to its source."""

import turbohtml
import turbohtml.detect  # Registers the `whatwg-*` codecs, which decode as a browser does.


def page_encoding(data: bytes) -> str:
    """By a byte order mark, a <meta> anywhere in the page, or else a guess. Only a parse sees a late <meta>."""
    return turbohtml.parse(data, detect_encoding=True, positions=False).encoding or "utf-8"


def decode_page(data: bytes) -> str:
    return data.decode(f"whatwg-{page_encoding(data)}").removeprefix("\ufeff")
