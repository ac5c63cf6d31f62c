"""The commands `linkref words` and `linkref search`."""

import os
import sys
from typing import Any

import click

import linkref
from linkref.cli import streams
from linkref.cli.streams import Locator, tame
from linkref.words.split import PROFILES

_profile_option = click.option(
    "--profile",
    type=click.Choice(PROFILES),
    default="html",
    show_default=True,
    help="html keeps well-known whole and splits 12.50; uax29 does the opposite; crude does not parse.",
)
_keep_tags_option = click.option("--keep-tags", is_flag=True, help="Take what stands inside tags as text too.")


def _read(name: str, encoding: str | None) -> tuple[str, Locator]:
    source, locator = streams.html_source(name, encoding), Locator()
    locator.next_block(source)
    return source, locator


@click.command()
@streams.files_argument
@_profile_option
@_keep_tags_option
@streams.encoding_option
@streams.json_option
def words(files: tuple[str, ...], encoding: str | None, as_json: bool, **options: Any) -> None:
    """Print each word of each HTML FILE: its index form, the file, and its start and end, with tabs between.

    Offsets count code points in the decoded file, with CR LF as two and with no byte order mark.
    """
    for name in streams.names(files):
        source, locator = _read(name, encoding)
        column_of_file = tame(name).replace("\t", "\\t")
        for word in linkref.find_words(source, **options):
            if as_json:
                line, column = locator.locate(word.start)
                streams.print_json(
                    {"file": name, "line": line, "column": column, **word._asdict(), "plain": word.plain}
                )
            else:
                sys.stdout.write(f"{word.text}\t{column_of_file}\t{word.start}\t{word.end}\n")


@click.command()
@click.argument("query")
@streams.files_argument
@_profile_option
@click.option("--exact", is_flag=True, help="Match whole index forms, accents included.")
@click.option("--context", type=click.IntRange(0), default=60, show_default=True, help="Characters on either side.")
@_keep_tags_option
@click.option("--keep-context-tags", is_flag=True, help="Show tags in the context.")
@streams.encoding_option
@streams.json_option
def search(query: str, files: tuple[str, ...], encoding: str | None, as_json: bool, **options: Any) -> None:
    """Print each hit for QUERY in each HTML FILE, as file:line:column: and its context. Exits 1 if there is none."""
    found_any = False
    for name in streams.names(files):
        source, locator = _read(name, encoding)
        for hit in linkref.search(source, query, **options):
            found_any = True
            line, column = locator.locate(hit.start)
            if as_json:
                streams.print_json({"file": name, "line": line, "column": column, **hit._asdict(), "html": hit.html})
                continue
            place = click.style(f"{tame(name)}:{line}:{column}:", fg="magenta")
            match = click.style(tame(hit.match), fg="red", bold=True)
            color = False if os.environ.get("NO_COLOR") else None  # None leaves it to whether stdout is a terminal.
            click.echo(f"{place} {tame(hit.before)}{match}{tame(hit.after)}", color=color)
    if not found_any:
        sys.exit(1)
