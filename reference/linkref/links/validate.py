"""Say whether a host, a port or a local part is valid."""

import re
from functools import lru_cache

from ada_url import parse_url

from linkref.links.tlds import is_tld

MAX_LABEL = 63
MAX_HOST = 253
MAX_PORT = 65535
# A host can be longer as written than in ASCII, through decomposed or invisible characters, but not without end.
MAX_WRITTEN_HOST = 4 * MAX_HOST

WIDE_DOTS = "。．｡"
DOTS = "." + WIDE_DOTS

# HOST-LABEL, HOST-VALID: no label is empty, too long, or has `-` at either end.
_LABEL = f"(?!-)[a-z0-9_-]{{1,{MAX_LABEL}}}+(?<!-)"
_ASCII_NAME = re.compile(rf"{_LABEL}(?:\.{_LABEL})*")
_HYPHEN_AT_AN_EDGE = re.compile(f"(?<![^{DOTS}])-|-(?![^{DOTS}])")  # Punycode would hide it.
_FOUR_NUMBERS = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}")
_FOUR_NUMBERS_AS_WRITTEN = re.compile(f"[0-9]{{1,3}}(?:[{DOTS}][0-9]{{1,3}}){{3}}")
# A URL parser would take what follows one of these for something else than the host, or drop the character.
_MORE_THAN_A_HOST = re.compile(r"[\0- /\\?#@%]|:[^\]]*\Z")

labels_of = re.compile(f"[{DOTS}]").split


@lru_cache(maxsize=1024)  # Texts repeat their hosts.
def to_ascii(host: str) -> str | None:
    """Return the host as a browser reads it, or None if it is not valid."""
    return plain_name(host) or parsed_host(host)


def plain_name(host: str) -> str | None:
    """Take a shortcut: a parser only lowers the case of an ASCII name that is no number and has no Punycode."""
    if not host.isascii() or len(host) > MAX_HOST:
        return None
    name = host.lower()
    ends_in_a_word = name[name.rfind(".") + 1 :].isalpha()
    return name if ends_in_a_word and "xn--" not in name and _ASCII_NAME.fullmatch(name) else None


def parsed_host(host: str) -> str | None:
    if len(host) > MAX_WRITTEN_HOST or _MORE_THAN_A_HOST.search(host):
        return None
    try:
        read = parse_url(f"http://{host}", attributes=["hostname"])["hostname"]
    except ValueError:
        return None
    if read.startswith("["):
        return read
    if _FOUR_NUMBERS.fullmatch(read):
        return read if _reads_as_written(host, read) else None
    is_valid = len(read) <= MAX_HOST and _ASCII_NAME.fullmatch(read)
    return read if is_valid and not ("-" in host and _HYPHEN_AT_AN_EDGE.search(host)) else None


def _reads_as_written(host: str, address: str) -> bool:
    """Return whether a person reads this address. A browser also reads hex, octal and fewer numbers (HOST-IPV4)."""
    numbers = [int(label) if label.isdecimal() else None for label in labels_of(host)]
    return numbers == [int(label) for label in address.split(".")]


def is_ip(ascii_host: str) -> bool:
    return ascii_host.startswith("[") or _FOUR_NUMBERS.fullmatch(ascii_host) is not None


def bare_to_ascii(host: str, tlds: frozenset[str]) -> str | None:
    """Do what to_ascii does, for a host with no scheme before it."""
    if len(host) > MAX_WRITTEN_HOST:
        return None
    if _FOUR_NUMBERS.fullmatch(host):  # HOST-IPV4
        return to_ascii(host)
    labels = labels_of(host)
    if len(labels) < 2 or not is_tld(labels[-1], tlds) or "_" in labels[-2]:  # HOST-BARE, HOST-TLD, HOST-UNDERSCORE
        return None
    return to_ascii(host)


def file_host_to_ascii(host: str) -> str | None:
    """Do what to_ascii does, but let the host be empty (SCHEME-FILE). To a browser, `localhost` is empty too."""
    ascii_host = to_ascii(host) if host else ""
    return "" if ascii_host == "localhost" else ascii_host


def is_complete(host: str, tlds: frozenset[str]) -> bool:
    """Return whether a host after a scheme could end here."""
    last_dot = max(map(host.rfind, DOTS))
    if last_dot < 0:
        return host.lower() == "localhost" or host.startswith("[")
    return is_tld(host[last_dot + 1 :], tlds) or _FOUR_NUMBERS_AS_WRITTEN.fullmatch(host) is not None


def to_port(digits: str) -> int | None:
    """Return the port, or None if it is too high (HOST-VALID)."""
    port = int(digits.lstrip("0")[:6] or "0")  # Six digits are enough to tell, and int() refuses thousands.
    return port if port <= MAX_PORT else None


def is_local_part(local: str) -> bool:
    """Return whether it is not empty, and has no dot first, last or doubled (MAIL-DOTS)."""
    return "" not in local.split(".")
