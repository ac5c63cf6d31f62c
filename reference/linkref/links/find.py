"""The public ways to find links."""

import re
from collections.abc import Iterable, Iterator
from typing import Unpack

from linkref.exact_str import exact_str
from linkref.links.anchors import is_short_and_has_no_anchor
from linkref.links.link import Link
from linkref.links.options import LinkOptions, Options, Tlds, resolve
from linkref.links.profiles import profile_named
from linkref.links.scan import Scanner
from linkref.links.schemes import DEFAULT_SCHEMES
from linkref.links.terminate import terminate
from linkref.source_map import MappedText

_LEADING_SCHEME = re.compile("[A-Za-z][A-Za-z0-9+.-]*://")


def find_links(
    text: str,
    *,
    profile: str = "prose",
    schemes: Iterable[str] = DEFAULT_SCHEMES,
    require_scheme: bool = False,
    emails: bool = True,
    ips: bool = True,
    tlds: Tlds | None = None,
    hosts: Iterable[str] | None = None,
    stop: str = "",
    html: bool = False,
) -> list[Link]:
    """Return every URL and e-mail address in the text, in order.

    profile         "prose" reads the markup and sentences around a link; "uts58" follows the standard alone
    schemes         the schemes that make a link; "*" is every one with `//` that runs no script
    require_scheme  leave out bare hosts such as example.com; addresses are up to `emails`
    emails, ips     whether addresses, and URLs with an IP address as their host, are links
    tlds            the TLDs that make a bare host, or the path of a file that lists them
    hosts           hosts that, with their subdomains, are links wherever they stand; they need no TLD
    stop            characters that no link holds after its scheme
    html            the text is HTML source: search what a reader sees, and give spans in the source
    """
    return list(_scan(text, resolve(profile, schemes, require_scheme, emails, ips, tlds, hosts, stop), html))


def iter_links(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> Iterator[Link]:
    """Yield what find_links lists, one link at a time."""
    return _scan(text, resolve(**options), html)


def has_links(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> bool:
    """Return whether find_links would find anything. It stops at the first link."""
    return any(iter_links(text, html=html, **options))


def shrink(candidate: str, *, profile: str = "prose") -> str:
    """Trim, from the end of a string that starts with a link, what does not belong to the link."""
    walk = profile_named(profile).walk_of_shrink
    scheme = _LEADING_SCHEME.match(candidate)
    return candidate[: terminate(candidate, scheme.end() if scheme else 0, len(candidate), walk)]


def require_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"links are found in a str, not in {type(text).__name__}")
    return text if type(text) is str else exact_str(text)  # The test is only for speed.


def _scan(text: str, options: Options, html: bool) -> Iterator[Link]:
    """Choose the text to search, which is step 1 of the scan."""
    text = require_text(text)
    if html:
        from linkref.links.page import Page  # Plain text does not load the HTML parser.

        return links_of_page(Page(text).seen, options)
    decoded = options.profile.decoded(text, options.stop)
    if decoded is not None:
        return _links_of_decoded(text, decoded, options)
    if not options.stop and not options.hosts and is_short_and_has_no_anchor(text):
        return iter(())
    return iter(Scanner(text, options))


def links_of_page(seen: MappedText, options: Options) -> Iterator[Link]:
    """Yield each link with the text that a reader sees, and its span in the page's source."""
    for link in _scan(seen.text, options, html=False):
        start, end = seen.source_span(link.start, link.end)
        yield link._replace(start=start, end=end)


def _links_of_decoded(source: str, decoded: MappedText, options: Options) -> Iterator[Link]:
    """Yield each link with its text and span in the source, and the parts that it has once decoded."""
    for link in Scanner(decoded.text, options):
        start, end = decoded.source_span(link.start, link.end)
        yield link._replace(start=start, end=end, text=source[start:end])
