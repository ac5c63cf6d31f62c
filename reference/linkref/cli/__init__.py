"""The `linkref` command."""

import io
import os
import sys
from typing import Any

import click

from linkref import __version__
from linkref.cli.links import autolink, links
from linkref.cli.streams import Failure
from linkref.cli.tlds import tlds
from linkref.cli.urls import escape, shrink
from linkref.repeated_flags import OneValueGroup

_FOR_PAGES = ("search", "words")


class _Commands(OneValueGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *_FOR_PAGES])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        from linkref.cli.words import search, words  # They load the HTML parser, which plain text does not need.

        return {"search": search, "words": words}.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:  # The reader, such as `head`, has what it wants.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except OSError as error:
            raise Failure(str(error)) from None


@click.group(cls=_Commands, commands=[links, autolink, shrink, escape, tlds])
@click.version_option(__version__, prog_name="linkref")
def cli() -> None:
    """Find links in text and words in HTML. With no FILE or URL, a command reads standard input."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="linkref", help_option_names=["-h", "--help"])
