"""Refuse a valid bare host that is more likely a file, a name in code, a version or two words (the BARE rules)."""

import re
from functools import cache

from linkref.links.host_list import HostList
from linkref.links.prose.source_code import stands_in_code
from linkref.links.prose.weight import is_too_light, word_list
from linkref.links.table import WHITE_SPACE
from linkref.links.tlds import CLASSIC_TLDS
from linkref.links.validate import is_ip, labels_of

_AFTER_A_LONE_HASH = re.compile("(?<=#)(?<![A-Za-z0-9]#)")
_PORT = re.compile(":[0-9]")
_PATH = re.compile(r"(?::[0-9]+|\.)?/")
_UNDER_A_COUNTRY = re.compile(r"\.(?:com?|org|net|edu|gov|ac)\.[a-z]{2}\Z")
_CODE_NAMES = ("self.", "this.", "cls.", "Makefile.", "MANIFEST.", "configure.")
_VERSION_WORD = r"(?<![a-z])(?:version|release|upgrade|update|bump|section|chapter)(?:s|d|ed)?|§"
_AFTER_A_VERSION_WORD = re.compile(rf"(?ai)(?:{_VERSION_WORD})(?::? +(?:[^{WHITE_SPACE}]+ +){{0,3}}|:?)\Z")
_VERSION_REACH = 60
# Few addresses have only small numbers, except those of public resolvers and those that people make up.
_SMALL_ADDRESS = re.compile(r"(\d)\.\1\.\1\.\d+|1\.0\.0\.\d|4\.2\.2\.\d|1\.2\.3\.\d|4\.3\.2\.1|5\.6\.7\.8|0\..*")


def is_something_else(text: str, start: int, end: int, ascii_host: str) -> bool:
    if ascii_host.startswith("www."):
        return False
    if _PATH.match(text, end):
        return False
    if _AFTER_A_LONE_HASH.match(text, start):  # BARE-CHANNEL
        return True
    tld = ascii_host.rpartition(".")[2]
    if tld in CLASSIC_TLDS or _UNDER_A_COUNTRY.search(ascii_host):
        return False
    if is_ip(ascii_host):
        is_amount = text.endswith(".000", start, end)  # BARE-VERSION
        return not _PORT.match(text, end) and (is_amount or _is_version(text, start, ascii_host))
    host = text[start:end]
    is_unlikely = (
        tld in word_list("ambiguous_tlds")  # BARE-AMBIGUOUS
        or is_too_light(text, start, end, ascii_host)  # BARE-WEIGHT
    )
    return (
        (is_unlikely and not _is_known_site(text, end, ascii_host))
        or host.startswith(_CODE_NAMES)  # BARE-NAME
        or text.startswith(("(", "?("), end)  # BARE-CALL
        or _has_capital_in_tld(host)  # BARE-CASE
        or stands_in_code(text, start, end)  # BARE-CODE
    )


def _is_known_site(text: str, end: int, ascii_host: str) -> bool:
    """Return whether the host is a popular site, and no file with a line number, as in `docs.rs:12` (BARE-KNOWN)."""
    return _known_sites().covers(ascii_host) and not _PORT.match(text, end)


@cache
def _known_sites() -> HostList:
    return HostList(word_list("known_sites"))


def _has_capital_in_tld(host: str) -> bool:
    tld = labels_of(host)[-1]
    return tld != tld.lower() and host != host.upper() and not tld.lower().startswith("xn--")


def _is_version(text: str, start: int, address: str) -> bool:
    """Return whether the four numbers are all small, or follow a word such as `release` (BARE-VERSION)."""
    numbers = [int(number) for number in address.split(".")]
    if numbers[0] == 10 or numbers[0] >= 100:  # Private addresses start so, and versions do not.
        return False
    if numbers[0] < 8 and max(numbers) < 40 and not _SMALL_ADDRESS.fullmatch(address):
        return True
    return _AFTER_A_VERSION_WORD.search(text, max(start - _VERSION_REACH, 0), start) is not None
