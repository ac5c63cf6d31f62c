"""The public ways to find links."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from linkref.links.colours import ESCAPE, Uncoloured
from linkref.links.link import Link
from linkref.links.options import DEFAULT_SCHEMES, LinkOptions, Options, Tlds, resolve
from linkref.links.scan import Scanner


def find_links(
    text: str,
    *,
    profile: str = "prose",
    schemes: Iterable[str] = DEFAULT_SCHEMES,
    require_scheme: bool = False,
    emails: bool = True,
    ips: bool = True,
    tlds: Tlds | None = None,
    stop: str = "",
    html: bool = False,
) -> list[Link]:
    """Every URL and e-mail address in the text, in order.

    profile         "prose" reads the markup and sentences around a link; "uts58" follows the standard alone
    schemes         the schemes that make a link
    require_scheme  leave out bare hosts such as example.com; addresses are up to `emails`
    emails, ips     whether addresses, and URLs with an IP address as their host, are links
    tlds            the TLDs that make a bare host, or the path of a file that lists them
    stop            characters that no link holds after its scheme
    html            the text is HTML source: search what a reader sees, and give spans in the source
    """
    return list(_scan(text, resolve(profile, schemes, require_scheme, emails, ips, tlds, stop), html))


def iter_links(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> Iterator[Link]:
    """Like find_links, one link at a time."""
    return _scan(text, resolve(**options), html)


def has_links(text: str, *, html: bool = False, **options: Unpack[LinkOptions]) -> bool:
    """Whether find_links would find anything. It stops at the first link."""
    return any(iter_links(text, html=html, **options))


def _scan(text: str, options: Options, html: bool) -> Iterator[Link]:
    if not isinstance(text, str):
        raise TypeError(f"links are found in a str, not in {type(text).__name__}")
    if html:
        return _scan_page(text, options)
    if options.profile.reads_context and ESCAPE in text:
        return _scan_coloured(text, options)
    return iter(Scanner(text, options))


def _scan_coloured(source: str, options: Options) -> Iterator[Link]:
    """TEXT-COLOUR."""
    visible = Uncoloured(source)
    for link in Scanner(visible.text, options):
        start, end = visible.source_span(link.start, link.end)
        yield link._replace(start=start, end=end, text=source[start:end])


def _scan_page(source: str, options: Options) -> Iterator[Link]:
    """TEXT-HTML."""
    from linkref.words.markup import read_html  # Plain text does not load the HTML parser.

    visible = read_html(source, attributes=False).replace("\u00ad+", "")
    for link in Scanner(visible.text, options):
        start, end = visible.source_span(link.start, link.end)
        yield link._replace(start=start, end=end)
