"""`linkproof compare`."""

import sys
from pathlib import Path
from typing import Any

import click

from linkproof.cli import options
from linkproof.files import protect, write_text
from linkproof.judging.run import Run
from linkproof.model.errors import CannotRun
from linkproof.model.text import spell
from linkproof.reports.terminal import progress_bar
from linkproof.settings import checked_settings, given_flags
from linkproof.suite import load_suite
from linkproof.targets import start_target


@click.command(short_help="Put several targets side by side, rule by rule.")
@click.argument("targets", nargs=-1, metavar="TARGET...")
@click.option("--cmd", multiple=True, metavar="COMMAND", help="A plain command, as for check. Repeatable.")
@click.option("--adapter", multiple=True, metavar="COMMAND", help="An adapter, as for check. Repeatable.")
@options.how_to_run
@options.selection
@click.option("--html", metavar="FILE", help="Write the matrix as a page on which a cell opens its failing cases.")
def compare(
    targets: tuple[str, ...],
    cmd: tuple[str, ...],
    adapter: tuple[str, ...],
    pattern: str,
    html: str | None,
    **flags: Any,
) -> None:
    """Run the same vectors against each TARGET. No settings file is read. Exits 1 if any target fails a case."""
    from linkproof.reports.matrix import print_matrix
    from linkproof.reports.pages import to_comparison_html

    named = [
        (key, value) for key, values in {"target": targets, "cmd": cmd, "adapter": adapter}.items() for value in values
    ]
    if not named:
        raise CannotRun("name the targets to compare, as in: linkproof compare reference turbohtml mylib:find_links")
    protect(flags["suite"], [html])
    suite = load_suite(flags["suite"])
    results = []
    for key, value in named:
        settings = checked_settings({**given_flags(flags), key: value})
        with start_target(settings.target_spec()) as target, progress_bar(spell(value, 30)) as progress:
            run = Run(suite, target, settings, pattern)
            results.append(run.result(progress))
        if run.asker.gave_up:
            raise CannotRun(f"{value} has no score. {run.asker.gave_up}")
    print_matrix(results)
    if html:
        write_text(Path(html), to_comparison_html(results))
    sys.exit(0 if all(result.is_ok for result in results) else 1)
