"""Read a list of hosts, and say whether a host is on it or under one that is."""

from functools import lru_cache
from unicodedata import normalize

from ada_url import idna_to_unicode

from linkref.links.validate import DOTS, to_ascii


class HostList:
    def __init__(self, ascii_hosts: frozenset[str]) -> None:
        self._hosts = ascii_hosts
        self.last_labels = frozenset(host.rpartition(".")[2] for host in ascii_hosts)
        # The ways to write each name that has no dot, such as `localhost`.
        self.dotless = frozenset(form for host in ascii_hosts if "." not in host for form in _spellings(host))

    def covers(self, ascii_host: str) -> bool:
        """Return whether the host is listed, or is a subdomain of one that is."""
        while ascii_host and ascii_host not in self._hosts:
            ascii_host = ascii_host.partition(".")[2]
        return bool(ascii_host)


@lru_cache(maxsize=8)
def given_hosts(names: frozenset[str]) -> HostList:
    return HostList(frozenset(map(parse_host, names)))


def parse_host(name: str) -> str:
    """Return an entry of a caller's list in ASCII."""
    if not isinstance(name, str):
        raise TypeError(f"a host is a str, not {type(name).__name__}")
    host = to_ascii(name.strip().rstrip(DOTS))
    if not host or host.startswith("["):
        raise ValueError(
            f"{name[:70]!r} is not a host name or an IPv4 address. Write it as wiki.example, "
            "with no scheme, port, path or wildcard: its subdomains and ports count too"
        )
    return host


def _spellings(ascii_host: str) -> set[str]:
    name = idna_to_unicode(ascii_host)
    return {ascii_host, name, normalize("NFD", name)}
