"""The command `linkproof conform`."""

import shlex
from pathlib import Path
from typing import Any

import click

from linkproof.cli import options, outputs
from linkproof.model.text import spell
from linkproof.probes.conformance import find_conformance
from linkproof.reports.portable import portable
from linkproof.reports.statement import Statement, print_statement, to_json_statement, to_markdown_statement
from linkproof.reports.terminal import finish, progress_bar, say
from linkproof.settings import load_settings
from linkproof.suite import BUILTIN, load_suite
from linkproof.suite.unicode_release import UNICODE, release_files
from linkproof.targets import start_target


@click.command(cls=outputs.ReportingCommand, short_help="Say whether a target conforms to UTS #58.")
@options.target_under_no_profile
@options.jobs
@click.option(
    "--without",
    type=click.Choice(["email"]),
    multiple=True,
    help="The target finds no addresses on purpose. Their cases still run, to show that.",
)
@click.option("--files", metavar="FOLDER", help="The folder with Unicode's two test files (default: the download).")
@click.option("--markdown", metavar="FILE", help="Write a statement for a README or a release.")
@click.option("--json", metavar="FILE", help="Write the statement for programs.")
def conform(files: str | None, markdown: str | None, json: str | None, **flags: Any) -> None:
    """Run Unicode's test files, our `must` cases and the sweep against TARGET, under the profile uts58.

    URLs, e-mail addresses and minimal escaping each conform, do not conform, or are not offered. It exits 0 only if
    all that TARGET offers conforms. No flag or setting leaves a case out.
    """
    with outputs.withdrawing_earlier({"markdown": markdown, "json": json}):
        settings = load_settings(flags)
        release = release_files(None if files is None else Path(files))
        suite = load_suite([BUILTIN, *map(str, release.paths)])
        outputs.protect_outputs(suite.files, [markdown, json])
        with start_target(settings.target_spec()) as target, progress_bar("conform") as progress:
            found = find_conformance(suite, target, settings, progress)
        command = ["linkproof", "conform", *settings.target_arguments]
        command += ["--without", "email"] if "email" in settings.without else []
        # Any other folder is not there for a reader, who can download the same files.
        command += ["--files", files] if files and Path(files).resolve().is_relative_to(Path.cwd()) else []
        statement = Statement(found, portable(shlex.join(command)), release.hashes, release.notes)
        try:
            outputs.write_reports(
                (json, lambda: to_json_statement(statement)), (markdown, lambda: to_markdown_statement(statement))
            )
        finally:
            print_statement(statement)
    if target.hint:
        say((target.hint, "yellow"))
    same = [*settings.target_arguments, "--profile", "uts58"]
    if any(part.causes for part in found.parts):
        folder = f"./{files}" if files in (UNICODE, BUILTIN) else files  # Else --suite would take it for the name.
        cases = ["--level", "must", "--suite", BUILTIN, "--suite", folder or UNICODE, "--show", "0"]
        say("Every failing case: ", (spell(shlex.join(["linkproof", "check", *same, *cases]), 10_000), "bold"))
    if found.sweep and found.sweep.wrong:
        say("The wrong code points: ", (spell(shlex.join(["linkproof", "sweep", *same]), 10_000), "bold"))
    account = found.account
    offered = "all that it offers conforms" if account.ruled_out else "it conforms"
    finish(account, f"{offered if account.is_ok else 'it does not conform'} to UTS #58")
