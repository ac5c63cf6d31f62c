"""The commands `linkref links` and `linkref autolink`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

import linkref
from linkref.cli import bad_bytes, streams
from linkref.cli.streams import Failure, Locator
from linkref.links.host_list import parse_host
from linkref.links.profiles import PROFILES
from linkref.links.tlds import read_tlds
from linkref.links.validate import to_ascii

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

profile_option = click.option("--profile", type=click.Choice(list(PROFILES)), default="prose", show_default=True)


def _schemes(context: click.Context, parameter: click.Parameter, value: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name.strip(" :/") for names in value for name in names.split(",")) or linkref.DEFAULT_SCHEMES


def _own_hosts(context: click.Context, parameter: click.Parameter, value: tuple[str, ...]) -> frozenset[str]:
    try:
        return frozenset(parse_host(name) for names in value for name in names.split(","))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _stop(context: click.Context, parameter: click.Parameter, value: tuple[str, ...]) -> str:
    return "".join(value)


def _tlds(context: click.Context, parameter: click.Parameter, path: Path | None) -> frozenset[str] | None:
    try:
        return read_tlds(path) if path else None
    except ValueError as error:
        raise Failure(str(error)) from None


def _hosts(context: click.Context, parameter: click.Parameter, path: Path | None) -> set[str] | None:
    if path is None:
        return None
    lines = bad_bytes.replaced("".join(streams.text_blocks(str(path), None))).split("\n")
    hosts = set()
    for number, line in enumerate(lines, 1):
        if written := line.partition("#")[0].strip():
            if not (host := to_ascii(written.removesuffix("."))):
                raise Failure(f"{path}:{number}: {written[:70]!r} is not a host; list one a line, such as example.com")
            hosts.add(host)
    return hosts


def _library_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        profile_option,
        click.option(
            "--schemes",
            "--scheme",
            multiple=True,
            callback=_schemes,
            metavar="A,B",
            help="Only these; * is all with //.",
        ),
        click.option("--require-scheme", is_flag=True, help="Leave out bare hosts such as example.com."),
        click.option("--emails/--no-emails", default=True, help="Whether addresses are links."),
        click.option("--ips/--no-ips", default=True, help="Whether URLs on an IP address are links."),
        click.option("--tlds", type=_FILE, callback=_tlds, help="The TLDs to use, as from `linkref tlds sync`."),
        click.option(
            "--hosts",
            "--host",
            multiple=True,
            callback=_own_hosts,
            metavar="A,B",
            help="These and their subdomains are links wherever they stand.",
        ),
        click.option("--stop", multiple=True, callback=_stop, metavar="CHARS", help="Characters that end a link."),
        streams.encoding_option,
        streams.json_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@streams.files_argument
@click.option("-u", "--unique", is_flag=True, help="Print each link once.")
@click.option("-i", "--ignore-file", "ignored", type=_FILE, callback=_hosts, help="Leave out the hosts listed here.")
@click.option("-p", "--permit-file", "permitted", type=_FILE, callback=_hosts, help="Print only the hosts listed here.")
@click.option(
    "-l",
    "--limit",
    type=click.IntRange(0, sys.maxsize),
    default=0,
    metavar="N",
    help="Stop after N links; 0 is no limit.",
)
@click.option("-n", "--location", is_flag=True, help="Print file:line:column: before each link.")
@click.option("--html", is_flag=True, help="Search the visible text of HTML.")
@_library_options
def links(
    files: tuple[str, ...],
    unique: bool,
    ignored: set[str] | None,
    permitted: set[str] | None,
    limit: int,
    location: bool,
    as_json: bool,
    encoding: str | None,
    **options: Any,
) -> None:
    """Print the links in each FILE, one a line."""
    printed: set[str] = set()

    def plain(text: str) -> str:
        """Return a link as the scan read it, without colour codes or the escapes of a string."""
        decoded = PROFILES[options["profile"]].decoded(text, "")
        return text if decoded is None else decoded.text

    def is_wanted(link: linkref.Link) -> bool:
        if link.ascii_host in (ignored or ()) or (permitted is not None and link.ascii_host not in permitted):
            return False
        if unique and plain(link.text) in printed:
            return False
        if unique:
            printed.add(plain(link.text))
        return True

    wanted = (found for found in _links_in(files, encoding, options) if is_wanted(found[2]))
    for name, locator, link in islice(wanted, limit or None):
        if as_json:
            line, column = locator.locate(link.start)
            in_file = link._replace(start=locator.base + link.start, end=locator.base + link.end)
            streams.print_json({"file": name, "line": line, "column": column, **in_file._asdict(), "url": link.url})
        elif location:
            line, column = locator.locate(link.start)
            streams.print_line(f"{name}:{line}:{column}:{plain(link.text)}")
        else:
            streams.print_line(plain(link.text))


def _links_in(
    files: Sequence[str], encoding: str | None, options: dict[str, Any]
) -> Iterator[tuple[str, Locator, linkref.Link]]:
    for name in streams.names(files):
        locator = Locator()
        for block in [streams.marked_page(name, encoding)] if options["html"] else streams.text_blocks(name, encoding):
            locator.next_block(block)
            for link, is_spoilt in bad_bytes.checked_links(block, **options):
                if is_spoilt:
                    streams.warn(name, locator.locate(link.start), "left out a link that a bad byte spoils")
                else:
                    yield name, locator, link


@click.command()
@streams.files_argument
@click.option("--html", is_flag=True, help="The input is HTML: link its text, and keep all else. It is not sanitised.")
@click.option("--rel", metavar="WORDS", help='The rel of each new anchor, such as "nofollow ugc".')
@_library_options
def autolink(files: tuple[str, ...], as_json: bool, encoding: str | None, **options: Any) -> None:
    """Print each FILE as HTML, with its links in <a href>. Plain text is escaped."""
    for name in streams.names(files):
        if options["html"]:  # A page may declare its encoding, so it is written in the one that it came in.
            page, codec = streams.page_and_codec(name, encoding)
            sources: Iterable[str] = [page]
        else:
            sources, codec = streams.text_blocks(name, encoding, keep_line_ends=True), "utf-8"
        blocks = (bad_bytes.autolink(source, **options) for source in sources)
        if as_json:
            streams.print_json({"file": name, "html": "".join(blocks)})
        elif sys.stdout.isatty():
            for line in (line for block in blocks for line in block.splitlines()):
                streams.print_line(line)
        else:
            sys.stdout.buffer.writelines(block.encode(codec, "xmlcharrefreplace") for block in blocks)
