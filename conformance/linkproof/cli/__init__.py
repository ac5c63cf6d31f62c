"""The `linkproof` command. Each subcommand is in the module of its name, and only the one that runs is imported."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from linkproof import __version__
from linkproof.cli.outputs import ReportingCommand
from linkproof.model.errors import CannotRun
from linkproof.status import NO_RESULT
from linkref.repeated_flags import OneValueGroup

COMMANDS = ("check", "compare", "conform", "diff", "download", "export", "fuzz", "growth", "record", "show", "sweep")


class _Commands(OneValueGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:  # For a typo, click suggests one of those added.
            self.add_command(getattr(import_module(f"linkproof.cli.{name}"), name))
        return self.commands.get(cmd_name)

    def refuse(self, ctx: click.Context, arguments: list[str], why: str) -> None:
        if isinstance(ctx.command, ReportingCommand):
            ctx.command.withdraw_reports(arguments, why)
        super().refuse(ctx, arguments, why)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CannotRun as error:
            message = error.for_user()
        except OSError as error:  # As when standard output is on a full disk.
            message = CannotRun(f"{error.filename or 'the output'}: {error.strerror}").for_user()
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Else Python's own last flush fails too.
            if isinstance(error, BrokenPipeError) and not error.filename:  # As after `| head`, which needs no message.
                sys.exit(NO_RESULT)
        try:
            click.echo(message, err=True)
        except OSError:
            os.dup2(1, 2)
        sys.exit(NO_RESULT)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="linkproof")
def cli() -> None:
    """Check a link extractor or an HTML word separator against the rules.

    Exit status: 0 all is as expected; 1 a case failed or could not be judged, or the run differs from the baseline;
    2 there is no result.
    """


def main() -> None:
    # A suite is up to a million small objects with no cycles, which the collector would walk again and again.
    gc.set_threshold(500_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Like Ctrl-C, these must unwind the stack: that is what ends the target's processes.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    cli(prog_name="linkproof", help_option_names=["-h", "--help"])
