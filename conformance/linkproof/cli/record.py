"""The command `linkproof record`."""

import sys
from pathlib import Path
from typing import Any

import click

from linkproof.cli import options


@click.command(short_help="Write a target's answers on your own files as vectors.")
@options.target
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--jobs", type=int, metavar="N", help="Run N copies of a target at once (default: one a core, up to 8).")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .yaml file.",
)
@click.option("--limit", type=click.IntRange(1), default=1000, metavar="N", help="At most N cases (default: 1000).")
@click.option("--show", type=click.IntRange(0), default=10, metavar="N", help="Print N of each change; 0 prints all.")
@options.verbatim
def record(target: str | None, paths: tuple[str, ...], output: Path, limit: int, show: int, **flags: Any) -> None:
    """Run TARGET over files, folders or standard input, and write its answers for `check --suite FILE`.

    Only the shapes of links and near misses are kept, with filler for their words. Recording again shows what changed,
    and keeps the cases and comments that you wrote or edited. It exits 1 if any text was not read or got no answer.
    """
    from linkproof.cli.run_record import run_record

    arguments = [] if target is None else [target, *paths]
    sys.exit(run_record(arguments, flags, output, limit, show))
