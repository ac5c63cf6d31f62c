"""Check the caller's options, and put them into the form that the scanner reads."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from linkref.links.hooks import Profile
from linkref.links.host_list import HostList, given_hosts
from linkref.links.profiles import profile_named
from linkref.links.schemes import ANY_SCHEME, DEFAULT_SCHEMES
from linkref.links.tlds import default_tlds, given_tlds, read_tlds

Tlds = Iterable[str] | str | os.PathLike[str]


class LinkOptions(TypedDict, total=False):
    """The keyword arguments of find_links, less `html`."""

    profile: str
    schemes: Iterable[str]
    require_scheme: bool
    emails: bool
    ips: bool
    tlds: Tlds | None
    hosts: Iterable[str] | None
    stop: str


class Options(NamedTuple):
    profile: Profile
    schemes: frozenset[str]
    require_scheme: bool
    emails: bool
    ips: bool
    tlds: frozenset[str]
    hosts: HostList | None
    stop: str


def resolve(
    profile: str = "prose",
    schemes: Iterable[str] = DEFAULT_SCHEMES,
    require_scheme: bool = False,
    emails: bool = True,
    ips: bool = True,
    tlds: Tlds | None = None,
    hosts: Iterable[str] | None = None,
    stop: str = "",
) -> Options:
    if schemes is DEFAULT_SCHEMES and tlds is None and hosts is None and stop == "":  # Only for speed.
        return _with_default_lists(profile, require_scheme, emails, ips)
    if isinstance(schemes, str) and schemes != ANY_SCHEME:
        raise TypeError(f"schemes takes several names, such as [{schemes!r}], or {ANY_SCHEME!r}")
    if isinstance(hosts, str):
        raise TypeError(f"hosts takes several names, such as [{hosts!r}]")
    if not isinstance(stop, str):
        raise TypeError('stop takes one string of characters, such as ",;"')
    if tlds is None:
        known = default_tlds()
    elif isinstance(tlds, str | os.PathLike):
        known = read_tlds(Path(tlds))
    else:
        known = given_tlds(frozenset(tlds))
    listed = given_hosts(names) if hosts and (names := frozenset(hosts)) else None
    return Options(profile_named(profile), _scheme_names(schemes), require_scheme, emails, ips, known, listed, stop)


@cache
def _with_default_lists(profile: str, require_scheme: bool, emails: bool, ips: bool) -> Options:
    return Options(profile_named(profile), DEFAULT_SCHEMES, require_scheme, emails, ips, default_tlds(), None, "")


def _scheme_names(schemes: Iterable[str]) -> frozenset[str]:
    if schemes is DEFAULT_SCHEMES:  # Only for speed.
        return DEFAULT_SCHEMES
    return frozenset(name.lower().rstrip(":/") for name in schemes)
