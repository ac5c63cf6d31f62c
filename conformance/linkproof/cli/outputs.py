"""Write report files so that nothing is lost and nothing stale stays.

A command with an output file calls `protect_outputs` before its run, which refuses any file that is not ours to
replace. It runs inside `withdrawing_earlier`, which turns an earlier report red until there is a new one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from linkproof.cli import options
from linkproof.files import is_blank, is_stream, present_bytes, protect, write_text
from linkproof.model.errors import CannotRun
from linkproof.reports import markdown, unfinished
from linkproof.reports.json_report import to_json_report
from linkproof.reports.junit import to_junit
from linkproof.reports.recognising import kind_of
from linkproof.reports.terminal import print_result
from linkproof.reports.view import RunView
from linkproof.settings import REPORT_KEYS, TARGET_KEYS, Settings, stored_paths

flags = options.together(
    click.option("--json", metavar="FILE", help="Write a JSON report."),
    click.option("--junit", metavar="FILE", help="Write a JUnit XML report."),
    click.option("--markdown", metavar="FILE", help="Write a Markdown report."),
    click.option("--html", metavar="FILE", help="Write a self-contained HTML report."),
)


class ReportingCommand(click.Command):
    """A command that leaves no earlier report standing when its flags are wrong."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            self.withdraw_reports(given, error.format_message())
            raise

    def withdraw_reports(self, arguments: list[str], why: str) -> None:
        lenient = self.context_class(self, resilient_parsing=True, ignore_unknown_options=True)
        values = self.make_parser(lenient).parse_args(list(arguments))[0]
        for reading in (values, {**values, "target": None}):  # What looks like the target may be the wrong flag.
            withdraw(reading, why)


@contextmanager
def withdrawing_earlier(given: Mapping[str, Any]) -> Iterator[None]:
    """Turn the reports of an earlier run red, from the start of this one."""
    withdraw(given, "The run has not finished.")
    try:
        yield
    except CannotRun as error:
        withdraw(given, str(error))
        raise


def withdraw(given: Mapping[str, Any], why: str) -> None:
    """Put the reason in place of each earlier report. Any other file is left alone."""
    command = click.get_current_context().command.name
    given = {key: value for key, value in given.items() if isinstance(value, str)}
    named, configured = [given[key] for key in TARGET_KEYS if key in given], stored_paths(*TARGET_KEYS)
    names = [given[key] for key in REPORT_KEYS if key in given]
    if command == "check" and not (named and configured and named != configured):
        names += stored_paths(*(key for key in REPORT_KEYS if key not in given))
    for path in map(Path, names):
        with suppress(CannotRun):
            if not is_stream(path) and (text := unfinished.in_place_of(kind_of(path), why)):
                write_text(path, text)


def protect_outputs(inputs: Iterable[str | Path | None], outputs: Iterable[str | Path | None]) -> None:
    """Raise unless each output is a stream, or a file that is new, empty or our own earlier output."""
    paths = [Path(name) for name in outputs if name]
    # The baseline of this folder's settings counts as an input even before it is written.
    protect([*inputs, *stored_paths("baseline")], paths)
    for path in paths:
        if not (is_stream(path) or is_blank(path) or kind_of(path)):
            raise CannotRun(
                f"{path} may hold what linkproof did not write, and is left as it was; give the output its own file"
            )


def report_paths(settings: Settings) -> list[str | None]:
    return [getattr(settings, key) for key in REPORT_KEYS]


def write_reports(*reports: tuple[str | None, Callable[[], str]]) -> None:
    """Make and write each report whose file is named."""
    protect_outputs([], [name for name, _ in reports])  # Again, since a file may have been put there during the run.
    for name, make in reports:
        if name:
            path, text = Path(name), make()
            if text.startswith("#") and is_stream(path) and present_bytes(path):
                text = f"\n{text}"  # In a job summary, a heading needs a blank line before it.
            write_text(path, text)


def report(view: RunView, settings: Settings, show: int | None, cause: int | None) -> None:
    """Write the report files, and print the report even if one of them cannot be written."""
    try:
        write_reports(
            (settings.json, lambda: to_json_report(view.result)),
            (settings.junit, lambda: to_junit(view)),
            (settings.markdown, lambda: markdown.to_markdown(view)),
            (settings.html, lambda: _to_html(view)),
        )
    finally:
        print_result(view, show, cause)


def _to_html(view: RunView) -> str:
    from linkproof.reports.pages import to_html  # Most runs need not load Jinja.

    return to_html(view)
