"""Download IANA's list of TLDs."""

from pathlib import Path

from linkref.atomic import replace_file
from linkref.fetch import FetchError, fetch
from linkref.links.tlds import parse_tlds

# The list is sorted and ends in ZW, so this also catches a cut that the server's headers do not show.
_ALWAYS_LISTED = frozenset({"com", "net", "org", "zw"})


class SyncError(Exception):
    pass


def sync(url: str, output: Path) -> int:
    """Replace `output` with the list at `url` if that is sound, and return the number of TLDs."""
    try:
        text = fetch(url).decode("utf-8-sig")
        tlds = parse_tlds(text.splitlines())
        if missing := _ALWAYS_LISTED - tlds:
            raise ValueError(f"it lacks .{min(missing)}, so it is cut off or is not IANA's list")
    except (FetchError, ValueError) as error:
        raise SyncError(f"cannot use {url}: {error}. {output} is unchanged") from None
    try:
        replace_file(output, text)
    except OSError as error:
        raise SyncError(f"cannot write {output}: {error.strerror}") from None
    return sum(tld.isascii() for tld in tlds)
