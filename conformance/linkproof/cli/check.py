"""`linkproof check`."""

import sys
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options
from linkproof.files import protect, write_text
from linkproof.gate.baseline import Baseline, Gate
from linkproof.gate.baseline_file import read_baseline, write_baseline
from linkproof.judging.result import Result
from linkproof.judging.run import Run
from linkproof.judging.selection import Filter
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.reports.json_report import to_json_report
from linkproof.reports.junit import to_junit
from linkproof.reports.markdown import to_markdown
from linkproof.reports.terminal import print_result, progress_bar
from linkproof.settings import Settings, load_settings
from linkproof.suite import load_suite
from linkproof.targets import start_target

_USUAL_BASELINE = "linkproof-baseline.json"


@click.command(short_help="Run vectors against a target, and gate on a baseline.")
@options.target
@options.selection
@click.option("--baseline", metavar="FILE", help="Accept the known failures in this file, and nothing else.")
@click.option("--update-baseline", is_flag=True, help="Write this run's failures to the baseline.")
@click.option("--show", type=click.IntRange(0), default=12, metavar="N", help="Print N failures; 0 prints all.")
@click.option("--json", metavar="FILE", help="Write a JSON report.")
@click.option("--junit", metavar="FILE", help="Write a JUnit XML report.")
@click.option("--markdown", metavar="FILE", help="Write a Markdown report, for a job summary.")
@click.option("--html", metavar="FILE", help="Write a self-contained HTML report.")
def check(pattern: str, update_baseline: bool, show: int, **flags: Any) -> None:
    """Run vectors against TARGET: a built-in name such as `reference`, pkg.mod:func, path/file.py:func, or a module.

    Flags can also be set in linkproof.toml, or under [tool.linkproof] in pyproject.toml.
    """
    settings = load_settings(flags)
    protect([*settings.suite, settings.baseline], [settings.json, settings.junit, settings.markdown, settings.html])
    if update_baseline and not settings.baseline:
        raise CannotRun(f"--update-baseline needs a file: add --baseline {_USUAL_BASELINE}, or set `baseline`")
    suite = load_suite(settings.suite)
    path = Path(settings.baseline) if settings.baseline else None
    baseline = read_baseline(path, may_be_new=update_baseline) if path else None

    with start_target(settings.target_spec()) as target, progress_bar("check") as progress:
        run = Run(suite, target, settings, pattern, baseline.profiles if baseline else None)
        result = run.result(progress)

    if path and baseline:
        narrowed = Filter(
            settings.op if flags["op"] else (), flags["level"] or "should", pattern, pattern in suite.cases
        )
        gate = Gate(baseline, suite, narrowed, suites_were_named=bool(flags["suite"]))
        if update_baseline:
            gate = gate._replace(baseline=gate.updated(result))
            write_baseline(path, gate.baseline)
            result = replace(result, notes=[*result.notes, *_what_changed(path, baseline, gate.baseline)])
        result = gate.check(result)
    elif not (result.is_ok or run.asker.gave_up or Path(_USUAL_BASELINE).exists()):
        hint = f"To accept these failures and gate on new ones, add: --baseline {_USUAL_BASELINE} --update-baseline"
        result = replace(result, notes=[*result.notes, hint])

    try:
        _write_reports(result, settings)
    finally:
        print_result(result, show)
    sys.exit(0 if result.is_ok else 1)


def _what_changed(path: Path, old: Baseline, new: Baseline) -> list[str]:
    changed = sum(old.known[id] != entry for id, entry in new.known.items() if id in old.known)
    added = new.known.keys() - old.known.keys()
    removed = {id: entry for id, entry in old.known.items() if id not in new.known}
    notes = [f"Removed {id}, whose reason was: {entry.reason}" for id, entry in removed.items() if entry.reason]
    if regressions := added & old.judged.keys():
        notes.append(f"The gate is looser now: it accepts {count(len(regressions), 'case')} that used to pass.")
    numbers = f"{len(added)} added, {changed} changed, {len(removed)} removed"
    return [*notes, f"Wrote {path}: {count(len(new.known), 'known failure')} ({numbers})."]


def _write_reports(result: Result, settings: Settings) -> None:
    for name, report in [(settings.json, to_json_report), (settings.junit, to_junit), (settings.markdown, to_markdown)]:
        if name:
            write_text(Path(name), report(result))
    if settings.html:
        from linkproof.reports.pages import to_html

        write_text(Path(settings.html), to_html(result))
