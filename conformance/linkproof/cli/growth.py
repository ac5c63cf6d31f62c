"""The command `linkproof growth`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import click

from linkproof.cli import options, outputs
from linkproof.files import locked, write_text
from linkproof.growth.baseline import GrowthBaseline, new_baseline, read_growth_baseline, write_growth_baseline
from linkproof.growth.families import Family, families_of
from linkproof.growth.search import Search
from linkproof.growth.stopwatch import Failed, Stopwatch
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.probes import Subject, as_subject
from linkproof.reports.growth import GrowthReport
from linkproof.reports.terminal import progress_bar
from linkproof.settings import REPORT_KEYS, load_settings, stored_paths
from linkproof.targets import start_target
from linkproof.targets.base import Target

_MAX_UNIT = 1000
_FEW_FAMILIES = 12  # So few need no screen: each is timed well.


class _Choice(NamedTuple):
    """The families that the user gave with --family, and the patterns given with -k."""

    own: Sequence[Family]
    patterns: Sequence[str]

    def admits(self, family: Family) -> bool:
        return not self.patterns or any(pattern in family.name for pattern in self.patterns)

    def by_operation(self, ops: Sequence[str]) -> dict[str, list[Family]]:
        chosen = {op: list(filter(self.admits, self.own or families_of(op))) for op in ops}
        for pattern in self.patterns:
            if not any(pattern in family.name for families in chosen.values() for family in families):
                raise CannotRun(f"no family's name holds {pattern!r}. A name reads as: {families_of('links')[2].name}")
        return {op: families for op, families in chosen.items() if families}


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
@click.option(
    "--seconds", type=click.IntRange(1, 86400), default=60, metavar="N", help="Search for this long (default: 60)."
)
@click.option(
    "--baseline", metavar="FILE", help="Fail only on what is new or clearly worse. It is not `check`'s baseline."
)
@click.option("--update-baseline", is_flag=True, help="Accept this run's slow families into the baseline.")
@click.option("--json", metavar="FILE", help="Write a JSON report.")
def growth(
    own: list[Family],
    patterns: tuple[str, ...],
    seconds: int,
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
        stored = _read_baseline(baseline, update_baseline)
        with start_target(settings.target_spec()) as target:
            subject = as_subject(target, settings)
            searches = _search_all(target, subject, _Choice(own, patterns), seconds, stored)
        if baseline and update_baseline:
            _update_baseline(Path(baseline), searches)
        report = GrowthReport(subject.name, searches, baseline, update_baseline)
        report.print()
        if json:
            write_text(Path(json), report.to_json())
    sys.exit(0 if report.ok else 1)


def _refuse_files_of_check(baseline: str | None, json: str | None) -> None:
    taken = {Path(name).resolve() for name in stored_paths("baseline", *REPORT_KEYS)}
    for name in filter(None, [baseline, json]):
        if Path(name).resolve() in taken:
            raise CannotRun(f"the settings give {name} to `check`; give `growth` a file of its own")


def _read_baseline(name: str | None, is_updated: bool) -> GrowthBaseline | None:
    if not name:
        if is_updated:
            raise CannotRun("--update-baseline needs --baseline FILE; the `baseline` of the settings is `check`'s")
        return None
    stored = read_growth_baseline(Path(name))
    if stored is None and not is_updated:
        raise CannotRun(f"{name}: there is no baseline here yet; write one by adding --update-baseline")
    return stored


def _update_baseline(path: Path, searches: Sequence[Search]) -> None:
    with locked(path):  # It is read again, since someone may have written to it during the run.
        stored = read_growth_baseline(path) or new_baseline(searches[0].watch.yardstick())
        for search in searches:
            stored.update(search, search.watch.yardstick())
        write_growth_baseline(path, stored)


def _search_all(
    target: Target, subject: Subject, choice: _Choice, seconds: float, stored: GrowthBaseline | None
) -> list[Search]:
    """Search each operation in turn. They share the time by their numbers of families."""
    is_one_call = target.autolink_is_links and "links" in subject.ops
    chosen = choice.by_operation([op for op in subject.ops if not (op == "autolink" and is_one_call)])
    started, families_left = perf_counter(), sum(map(len, chosen.values()))
    searches = []
    with progress_bar("growth, seconds") as progress:

        def tick() -> None:
            if progress:
                progress(min(int(perf_counter() - started), int(seconds)), int(seconds))

        for op, families in chosen.items():
            now = perf_counter()
            end = now + max(started + seconds - now, seconds / 10) * len(families) / families_left
            families_left -= len(families)
            watch = _stopwatch(target, op, subject)
            earlier = stored.about(op, families_of(op), watch.yardstick()) if stored else None
            search = Search(watch, [] if choice.own else families, earlier)
            if choice.own or len(families) <= _FEW_FAMILIES:
                search.time_each(families, tick)
            else:
                _search(search, choice, end, tick)
            searches.append(search)
    return searches


def _search(search: Search, choice: _Choice, end: float, tick: Callable[[], None]) -> None:
    """The baseline's slow families are always timed. On a busy machine that must not starve the search for new ones."""
    share = end - perf_counter()
    if search.earlier:
        search.time_each(list(filter(choice.admits, search.earlier.slow)), tick)
    search.run(max(end - perf_counter(), 0.8 * share), tick)


def _stopwatch(target: Target, op: str, subject: Subject) -> Stopwatch:
    operation = OPERATIONS[op]
    try:
        return Stopwatch(target, op, subject.profiles[operation.area])
    except Failed as failed:
        raise CannotRun(f"{subject.name} cannot be timed: {op} fails even on {operation.sample!r}: {failed}") from None
