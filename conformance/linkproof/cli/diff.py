"""The command `linkproof diff`."""

import sys
from pathlib import Path
from typing import Any

import click

from linkproof.cli import options, outputs


@click.command(cls=outputs.ReportingCommand, short_help="Show where two targets differ on your own files.")
@options.target
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--jobs", type=int, metavar="N", help="Run N copies of a target at once (default: one a core, up to 8).")
@options.against
@click.option("--examples", type=click.IntRange(1, 1000), default=5, metavar="N", help="Keep N a cause (default: 5).")
@click.option("--cause", type=click.IntRange(1), metavar="N", help="Print the examples of the report's Nth cause.")
@click.option("--show", type=click.IntRange(0), metavar="N", help="Print N examples in full; 0 prints all.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Add the examples to this vector file, with the other target's answers.",
)
@options.verbatim
@outputs.flags
def diff(
    target: str | None,
    paths: tuple[str, ...],
    examples: int,
    cause: int | None,
    show: int | None,
    save: Path | None,
    **flags: Any,
) -> None:
    """Run TARGET and another target over files, folders or standard input, and show where they differ, by cause.

    If no --against… flag names one, the other target is TARGET itself, run as the other
    --against-… flags say. It exits 1 if they differ, or if any text could not be compared.

    \b
      linkproof diff mylib:find_links docs/ --against reference
      linkproof diff mylib:find_links docs/ --against-python released/bin/python
    """
    from linkproof.cli.run_diff import run_diff

    arguments = [] if target is None else [target, *paths]
    sys.exit(run_diff(arguments, flags, examples, save, show, cause))
