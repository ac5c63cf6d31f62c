"""The commands `linkref shrink` and `linkref escape`, which print one URL for each that they read."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click

import linkref
from linkref.cli import streams
from linkref.cli.bad_bytes import BAD
from linkref.cli.links import profile_option

_urls_argument = click.argument("urls", nargs=-1, metavar="[URL]...")


@click.command()
@_urls_argument
@profile_option
@streams.encoding_option
@streams.json_option
def shrink(urls: tuple[str, ...], profile: str, encoding: str | None, as_json: bool) -> None:
    """Trim from each URL's end what does not belong to it."""
    _print_each(partial(linkref.shrink, profile=profile), urls, encoding, as_json)


@click.command()
@_urls_argument
@streams.encoding_option
@streams.json_option
def escape(urls: tuple[str, ...], encoding: str | None, as_json: bool) -> None:
    """Write each URL with as few percent escapes as it needs."""
    _print_each(linkref.escape, urls, encoding, as_json)


def _print_each(convert: Callable[[str], str], urls: Sequence[str], encoding: str | None, as_json: bool) -> None:
    for url in urls or _sound_lines(encoding):
        if as_json:
            streams.print_json({"input": url, "output": convert(url)})
        else:
            streams.print_line(convert(url))


def _sound_lines(encoding: str | None) -> Iterator[str]:
    for block in streams.text_blocks(streams.STDIN, encoding):
        for line in block.split("\n"):
            if BAD not in line and (url := line.strip(" \t")):
                yield url
