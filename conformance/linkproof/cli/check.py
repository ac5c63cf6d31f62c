"""The command `linkproof check`."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options, outputs
from linkproof.gate.baseline_file import read_baseline
from linkproof.gate.checking import Gate
from linkproof.gate.updating import Refused, update
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.reports.summary import check_view
from linkproof.reports.terminal import progress_bar
from linkproof.running.rechecking import why_random
from linkproof.running.result import Result
from linkproof.running.run import NO_PINS, Run
from linkproof.settings import Settings, load_settings
from linkproof.suite import load_suite
from linkproof.suite.selection import Filter, as_patterns
from linkproof.targets import start_target

_USUAL_BASELINE = "linkproof-baseline.json"


@click.command(cls=outputs.ReportingCommand, short_help="Run vectors against a target, and gate on a baseline.")
@options.target
@options.against
@options.selection
@click.option("--baseline", metavar="FILE", help="Accept the known failures in this file, and nothing else.")
@click.option("--update-baseline", is_flag=True, help="Write this run's failures to the baseline.")
@click.option(
    "--accept-regressions",
    is_flag=True,
    help="Let --update-baseline record cases that got worse, unsafe HTML, or a run full of errors.",
)
@click.option("--cause", type=click.IntRange(1), metavar="N", help="Print the failures of the report's Nth cause.")
@click.option("--reason", metavar="TEXT", help="With --update-baseline and --cause, give its cases this reason.")
@click.option("--show", type=click.IntRange(0), metavar="N", help="Print N failures in full; 0 prints all.")
@outputs.flags
def check(
    patterns: tuple[str, ...],
    update_baseline: bool,
    accept_regressions: bool,
    cause: int | None,
    reason: str | None,
    show: int | None,
    **flags: Any,
) -> None:
    """Run vectors against TARGET: a built-in name such as `reference`, pkg.mod:func, path/file.py:func,
    ./file.mjs:name, npm:PACKAGE:name, or a module.

    With --against, the expected answers are those of another implementation.

    Flags can also be set in linkproof.toml, or under [tool.linkproof] in pyproject.toml.
    """
    refusal = None
    with outputs.withdrawing_earlier(flags), ExitStack() as running:
        settings = load_settings(flags)
        if update_baseline and not settings.baseline:
            advice = f"--update-baseline needs a file: add --baseline {_USUAL_BASELINE}, or set `baseline`."
            raise CannotRun(" ".join([advice, *settings.notes]))
        if accept_regressions and not update_baseline:
            raise CannotRun("--accept-regressions goes with --update-baseline")
        if reason is not None and not (update_baseline and cause and reason.strip()):
            raise CannotRun("--reason takes a text, and goes with --update-baseline and --cause N")
        run, gate = _start(running, settings, flags, patterns, update_baseline)
        with progress_bar("check") as progress:
            result = run.result(progress)
        reasons: dict[str, str] = {}
        if gate and cause and reason:
            result, reasons = _explained(run, gate, result, cause, reason.strip())
            cause = None  # The numbers change, so the report shows what is left to fix.
        if gate:
            result, refusal = _gated(run, gate, result, reasons, update_baseline, accept_regressions)
        if not reasons:
            # Known failures are no news, so their causes are proved only for a reader who asks to see them.
            shows_known = bool(cause or show is not None or patterns or settings.html)
            with progress_bar("prove") as progress:
                result = run.diagnosed(result, progress, with_known=shows_known)
        running.close()
        outputs.report(check_view(result, ranks_known=bool(reasons)), settings, show, cause)
    if refusal:  # It is raised after the report, which shows what was refused.
        raise refusal
    sys.exit(result.account.exit_status)


def _explained(run: Run, gate: Gate, result: Result, number: int, reason: str) -> tuple[Result, dict[str, str]]:
    """Return the diagnosed result, and the reason by ID for the cause that had this number before the update."""
    with progress_bar("prove") as progress:
        seen = run.diagnosed(gate.check(result) if gate.baseline.judged else result, progress)
    if number > len(seen.causes):
        raise CannotRun(f"there is no cause {number}: this run has {len(seen.causes)}")
    cause = seen.causes[number - 1]
    note = f"The reason is for {count(len(cause.verdicts), 'case')} of cause {number}: {cause.title}."
    result = replace(result, blames=seen.blames, notes=[*result.notes, note])
    return result, {verdict.case.id: reason for verdict in cause.verdicts}


def _gated(
    run: Run, gate: Gate, result: Result, reasons: dict[str, str], is_update: bool, accept_regressions: bool
) -> tuple[Result, Refused | None]:
    """Return the result as the baseline judges it after any update, and why that update was refused, if it was."""
    checked = gate.check(result)
    warning = why_random(checked.verdicts, run.ask) if gate.baseline.judged else ""
    if warning:
        checked = replace(checked, problems=[*checked.problems, warning])
    if not is_update:
        return checked, None
    try:
        if warning and not accept_regressions:
            raise Refused("the target answers at random. If you mean that, add --accept-regressions.")
        updated, notes = update(Path(run.settings.baseline or ""), gate, result, reasons, accept_regressions)
    except Refused as refusal:
        shown = checked if gate.baseline.judged else result
        if shown.is_ok:
            raise
        return shown, refusal
    return replace(updated.check(replace(result, notes=[*result.notes, *notes])), trends=checked.trends), None


def _start(
    running: ExitStack, settings: Settings, flags: dict[str, Any], patterns: Sequence[str], may_be_new: bool
) -> tuple[Run, Gate | None]:
    """Start the targets, which live until `running` closes."""
    baseline = read_baseline(Path(settings.baseline), may_be_new=may_be_new) if settings.baseline else None
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load_suite, settings.suite)  # It loads while the target starts.
        target = running.enter_context(start_target(settings.target_spec()))
        other_spec = settings.other_spec()
        other = running.enter_context(start_target(other_spec)) if other_spec else None
        suite = loading.result()
    outputs.protect_outputs([*suite.files, settings.baseline], outputs.report_paths(settings))
    run = Run(suite, target, settings, patterns, baseline.pins if baseline else NO_PINS, other)
    narrowed = Filter(settings.op if flags["op"] else (), flags["level"] or "may", as_patterns(patterns, suite.cases))
    return run, Gate(baseline, suite, narrowed, suites_were_named=bool(flags["suite"])) if baseline else None
