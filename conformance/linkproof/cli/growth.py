"""The command `linkproof growth`."""

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any

import click

from linkproof.cli import options, outputs
from linkproof.growth.baseline import read_growth_baseline, update_growth_baseline
from linkproof.growth.families import LARGE_SIZE, Family, families_of
from linkproof.growth.search import Search
from linkproof.growth.stopwatch import Failed, Stopped, Stopwatch
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.probes import Subject, as_subject
from linkproof.reports.growth import GrowthReport
from linkproof.reports.terminal import finish, progress_bar
from linkproof.settings import REPORT_KEYS, load_settings, stored_paths
from linkproof.targets import start_target

_MAX_UNIT = 1000
_FEW_FAMILIES = 12  # So few need no screen: each is timed well.
_SECONDS_ONCE_FAILED = 60  # A run that has failed looks no longer than this for more.
_TIMES_AS_LONG_TO_UPDATE = 3  # A later run, on a faster machine, must not get further than the baseline's did.


def _families(context: click.Context, parameter: click.Parameter, given: list[tuple[str, str, str]]) -> list[Family]:
    if not all(0 < len(unit) <= _MAX_UNIT for _, unit, _ in given):
        raise click.BadParameter(f"UNIT is what is repeated, so it has 1 to {_MAX_UNIT:,} characters")
    if any("\ud800" <= character <= "\udfff" for parts in given for character in "".join(parts)):
        raise click.BadParameter("it holds bytes that are not UTF-8")
    return [Family(*parts) for parts in given]


@click.command(cls=outputs.ReportingCommand, short_help="Find inputs on which time grows faster than length.")
@options.target
@click.option(
    "--family",
    "own",
    nargs=3,
    multiple=True,
    callback=_families,
    metavar="HEAD UNIT TAIL",
    help="Time HEAD, then UNIT repeated, then TAIL, in place of the built-in families. Write '' for none. Repeatable.",
)
@click.option("-k", "patterns", multiple=True, metavar="TEXT", help="Only families whose name holds this. Repeatable.")
@click.option("--seconds", type=click.IntRange(1, 86400), metavar="N", help="Stop after this long, and skip the rest.")
@click.option(
    "--baseline", metavar="FILE", help="Fail only on what is new or clearly worse. It is not `check`'s baseline."
)
@click.option("--update-baseline", is_flag=True, help="Accept this run's slow families into the baseline.")
@click.option("--json", metavar="FILE", help="Write a JSON report.")
def growth(
    own: list[Family],
    patterns: tuple[str, ...],
    seconds: int | None,
    baseline: str | None,
    update_baseline: bool,
    json: str | None,
    **flags: Any,
) -> None:
    """Search for inputs on which TARGET's time grows faster than their length, and say what 10 KB of each costs."""
    _refuse_files_of_check(baseline, json)
    with outputs.withdrawing_earlier({"json": json}):
        settings = load_settings(flags)
        outputs.protect_outputs([baseline], [json])
        if update_baseline and not baseline:
            raise CannotRun("--update-baseline needs --baseline FILE; the `baseline` of the settings is `check`'s")
        stored = read_growth_baseline(Path(baseline), may_be_new=update_baseline) if baseline else None
        with start_target(settings.target_spec()) as target:
            subject = as_subject(target, settings)
            is_one_call = target.autolink_is_links and "links" in subject.ops
            chosen = _choose([op for op in subject.ops if not (op == "autolink" and is_one_call)], own, patterns)
            searches = []
            with suppress(Stopped):
                for op, families in chosen.items():
                    watch = _stopwatch(subject, op)
                    accepted = stored.accepted(op, watch.yardstick()) if stored else None
                    searches.append(search := Search(watch, accepted, is_thorough=update_baseline))
                    if own or len(families) <= _FEW_FAMILIES:
                        search.time_each(families)
                    else:
                        search.time_each(family for family in accepted or () if _fits(family, patterns))
                        _run(search, families, seconds, share=1 / len(chosen))
            report = GrowthReport(subject.pool, chosen, searches, baseline, update_baseline)
        report.account.require_a_result()
        if baseline and update_baseline:
            update_growth_baseline(Path(baseline), searches)
        outputs.write_reports((json, report.to_json))
    report.print()
    finish(report.account, report.summary)


def _refuse_files_of_check(baseline: str | None, json: str | None) -> None:
    taken = {Path(name).resolve() for name in stored_paths("baseline", *REPORT_KEYS)}
    for name in filter(None, [baseline, json]):
        if Path(name).resolve() in taken:
            raise CannotRun(f"the settings give {name} to `check`; give `growth` a file of its own")


def _fits(family: Family, patterns: Sequence[str]) -> bool:
    return not patterns or any(pattern in family.name for pattern in patterns)


def _choose(ops: Sequence[str], own: Sequence[Family], patterns: Sequence[str]) -> dict[str, dict[Family, int]]:
    """Return the families for each operation that has any: those of --family or else ours, narrowed by -k."""
    chosen = {}
    for op in ops:
        offered = dict.fromkeys(own, LARGE_SIZE) or families_of(op)
        if families := {family: size for family, size in offered.items() if _fits(family, patterns)}:
            chosen[op] = families
    for pattern in patterns:
        if not any(pattern in family.name for families in chosen.values() for family in families):
            raise CannotRun(f"no family's name holds {pattern!r}. A name reads as: {Family('http://', '.', 'a').name}")
    return chosen


def _run(search: Search, families: dict[Family, int], seconds: int | None, share: float) -> None:
    """Run the search of one operation, which has that share of the time."""
    started = perf_counter()
    with progress_bar(f"growth, {search.watch.operation.name}") as progress:

        def goes_on() -> bool:
            if progress:
                progress(min(len(search.tried), len(families)), len(families))
            if search.is_thorough:
                limit = _TIMES_AS_LONG_TO_UPDATE * (seconds or math.inf)
            else:
                limit = seconds or (_SECONDS_ONCE_FAILED if search.has_failed else math.inf)
            return perf_counter() - started < share * limit

        search.run(families, goes_on)


def _stopwatch(subject: Subject, op: str) -> Stopwatch:
    try:
        return Stopwatch(subject.pool, op)
    except Failed as failed:
        sample = OPERATIONS[op].sample
        raise CannotRun(f"{subject.pool.name} cannot be timed: {op} fails even on {sample!r}: {failed}") from None
