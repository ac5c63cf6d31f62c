"""The command `linkproof export`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options
from linkproof.cli.outputs import protect_outputs
from linkproof.files import write_text
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.operations import AREA_OF
from linkproof.reports.export import to_export
from linkproof.settings import Settings, checked_settings, given_flags, load_settings
from linkproof.suite import Suite, load_suite
from linkproof.suite.selection import Filter, as_patterns


@click.command(short_help="Write the suite as JSON, for ports that run it with no Python.")
@options.cases
@click.option("--op", multiple=True, metavar="OP", help="Only the cases of this operation. Repeatable.")
@click.option("--profile", multiple=True, metavar="NAME", help="Only this profile: one for links and one for words.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Instead of standard output.")
def export(suite: tuple[str, ...], patterns: tuple[str, ...], output: Path | None, **flags: Any) -> None:
    """Write the suite as versioned JSON, with spans in code points, UTF-16 units and UTF-8 bytes.

    It writes every case, unless a flag narrows it.
    """
    selection = checked_settings({"level": "may", **given_flags(flags)})
    loaded = load_suite(load_settings({"suite": suite}).suite)
    protect_outputs(loaded.files, [output])
    document = to_export(loaded, _selected(loaded, selection, patterns))
    if output:
        write_text(output, document)
    else:
        click.echo(document.encode(), nl=False)


def _selected(suite: Suite, settings: Settings, patterns: Sequence[str]) -> list[Case]:
    """Return the cases that the flags select, each with its answers under the selected profiles alone."""
    wanted = Filter(settings.op, settings.level, as_patterns(patterns, suite.cases))
    cases = []
    for case in suite.cases.values():
        answers = {
            profile: accepted
            for profile, accepted in case.answers.items()
            if settings.profiles.get(AREA_OF[profile], profile) == profile and wanted.admits(case, profile)
        }
        if answers and case.rule not in settings.ignore_rule and case.needs.isdisjoint(settings.without):
            cases.append(replace(case, answers=answers))
    for pattern in wanted.patterns:
        if not any(pattern.picks(case.id, case.rule) for case in cases):
            raise CannotRun(f"-k {pattern.text} selects no case")
    if not cases:
        raise CannotRun("no case is selected: check --op, --level, --profile, --without and --ignore-rule")
    return cases
