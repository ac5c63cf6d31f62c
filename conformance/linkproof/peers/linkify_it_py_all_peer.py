"""linkify-it-py, with its full TLD list, IP addresses on, and all of SCHEME's schemes."""

from linkify_it import LinkifyIt
from linkify_it.tlds import TLDS

# The list spells international TLDs only as xn--.
_TLDS = [*TLDS, *(tld[4:].lower().encode().decode("punycode") for tld in TLDS if tld.upper().startswith("XN--"))]
_linkify = LinkifyIt(dict.fromkeys(["ftps:", "sftp:", "ws:", "wss:"], "http:"), {"fuzzy_ip": True}).tlds(_TLDS)


def find_links(text: str) -> object:
    return _linkify.match(text)
