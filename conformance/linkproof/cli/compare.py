"""The command `linkproof compare`."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec
from msgspec.structs import replace

from linkproof.cli import options, outputs
from linkproof.files import read_text
from linkproof.growth.search import worst_message
from linkproof.model.case import TEXT_KINDS, TextKind
from linkproof.model.errors import CannotRun
from linkproof.model.text import count, spell
from linkproof.peers import built_in
from linkproof.peers.about import ABOUT, About
from linkproof.reports.json_scoreboard import to_comparison_json
from linkproof.reports.pages import to_comparison_html
from linkproof.reports.portable import portable
from linkproof.reports.ranking import Entrant, rank
from linkproof.reports.terminal import finish, progress_bar, say
from linkproof.reports.terminal_scoreboard import print_scoreboard
from linkproof.running.looks_for import looks_for
from linkproof.running.run import Run
from linkproof.settings import TARGET_KEYS, Settings, checked_settings, given_flags, load_settings, settings_folder
from linkproof.status import Account, Gap
from linkproof.suite import BUILTIN, Suite, load_suite
from linkproof.targets import start_target
from linkproof.targets.names import INSTALLED
from linkproof.targets.node import is_javascript
from linkproof.targets.pool import TargetPool


class _Contender(NamedTuple):
    given: str
    settings: Settings
    folder: Path | None = None

    @property
    def rerun(self) -> str:
        command = f"{portable(self.settings.command, self.folder or Path())} -k ID"
        return f"({portable(shlex.join(['cd', str(self.folder)]))} && {command})" if self.folder else command

    @property
    def about(self) -> About:
        if self.folder and (file := self.folder / "about.toml").exists():
            try:
                return msgspec.toml.decode(read_text(file), type=About)
            except msgspec.MsgspecError as error:
                raise CannotRun(f"{file}: {error}") from None
        if name := (self.settings.target or "").removeprefix(INSTALLED):
            return ABOUT.get(
                built_in(name) or "", About("JavaScript" if is_javascript(name, self.folder or Path()) else "Python")
            )
        return About()


@click.command(cls=outputs.ReportingCommand, short_help="Rank several targets, and put them side by side.")
@click.argument("targets", nargs=-1, metavar="TARGET...")
@click.option("--cmd", multiple=True, metavar="COMMAND", help="A plain command, as for check. Repeatable.")
@click.option("--adapter", multiple=True, metavar="COMMAND", help="An adapter, as for check. Repeatable.")
@click.option("--regex", multiple=True, metavar="PATTERN", help="A pattern, as for check. Repeatable.")
@options.how_to_run
@options.selection
@click.option(
    "--rank-for",
    type=click.Choice(TEXT_KINDS),
    default="chat",
    show_default=True,
    help="The kind of text whose wrong and false links decide the ranks.",
)
@click.option("--time", "is_timed", is_flag=True, help="Also find each target's worst time on a message of 10 KB.")
@click.option("--json", metavar="FILE", help="Write the ranking as JSON.")
@click.option("--html", metavar="FILE", help="Write the scoreboard as a page, with every failing case.")
def compare(
    targets: tuple[str, ...],
    cmd: tuple[str, ...],
    adapter: tuple[str, ...],
    regex: tuple[str, ...],
    patterns: tuple[str, ...],
    rank_for: TextKind,
    is_timed: bool,
    json: str | None,
    html: str | None,
    **flags: Any,
) -> None:
    """Run the same vectors against each TARGET, and rank them. Exits 1 if any target fails a case.

    A TARGET is as for check, or a folder whose settings name a target. No other settings are read.
    """
    with outputs.withdrawing_earlier({"json": json, "html": html}):
        shared = checked_settings(given_flags(flags))
        named = zip(TARGET_KEYS, (targets, cmd, adapter, regex), strict=True)
        contenders = [_contender(key, value, flags) for key, values in named for value in values]
        if not contenders:
            raise CannotRun(
                "name the targets to compare, as in: linkproof compare reference turbohtml mylib:find_links"
            )
        suite = load_suite(shared.suite)
        baselines = [one.folder / one.settings.baseline for one in contenders if one.folder and one.settings.baseline]
        outputs.protect_outputs([*suite.files, *baselines], [json, html])
        entrants = [_entrant(one, suite, patterns, is_timed=is_timed, is_for_page=bool(html)) for one in contenders]
        scoreboard = rank(entrants, rank_for)
        account = _account([entrant.result.account for entrant in entrants])
        # The files come first, so that they are there even if the reader of a pipe leaves early.
        outputs.write_reports(
            (json, lambda: to_comparison_json(scoreboard, is_ok=account.is_ok)),
            (html, lambda: to_comparison_html(scoreboard)),
        )
    print_scoreboard(scoreboard)
    if not (html or account.is_ok):
        say(("For each target's failing cases, by cause and by rule, add: --html FILE", "dim"))
    passed = sum(entrant.result.is_ok for entrant in entrants)
    finish(account, f"{passed:,} of {count(len(entrants), 'target')} passed")


def _account(accounts: Sequence[Account]) -> Account:
    passed, failed = sum(one.is_ok for one in accounts), sum(one.has_failed for one in accounts)
    gap = Gap(len(accounts) - passed - failed, "run", "not every case could be judged")
    return Account("target", passed=len(accounts) - failed, failed=failed, gaps=[gap])


def _contender(key: str, value: str, flags: Mapping[str, Any]) -> _Contender:
    folder = Path(value)
    is_folder = key == "target" and not built_in(value) and os.path.isdir(value)  # noqa: PTH112
    if is_folder and settings_folder(folder) == folder:
        stored = load_settings({}, folder)
        if any(getattr(stored, key) for key in TARGET_KEYS):
            return _Contender(value, _in_folder(folder, stored, flags), folder)
        if not (folder / "__init__.py").exists():
            raise CannotRun(f"the settings in {folder}/ name no target: set `target`, `cmd`, `adapter` or `regex`")
    return _Contender(value, checked_settings({**given_flags(flags), key: value}))


def _in_folder(folder: Path, stored: Settings, flags: Mapping[str, Any]) -> Settings:
    """Return the folder's target with the flags' choice of cases, so that all targets get the same."""
    shared = checked_settings(given_flags(flags))
    ops = [op for op in shared.op if op in stored.op or not stored.op]
    if shared.op and not ops:
        raise CannotRun(f"{folder} does not do {shared.op[0]}; it does {', '.join(stored.op)}")
    suites = [
        os.path.relpath(Path(name).resolve(), folder.resolve()) if _is_relative(name) else name for name in shared.suite
    ]
    own = {
        "suite": suites or ([BUILTIN] if stored.suite else []),
        "level": shared.level if shared.level != stored.level else None,
        "op": ops,
        "profile": list({**stored.profiles, **shared.profiles}.values()) if shared.profile else None,
        "without": [*stored.without, *shared.without] if shared.without else None,
        "python": None,
        "node": None,
        "returns": None,
        "takes": None,
        "against": "" if stored.other_spec(folder) else None,  # All are judged by the suite.
    }
    return replace(load_settings({**flags, **own}, folder), ignore_rule=shared.ignore_rule)


def _is_relative(suite: str) -> bool:
    return suite != BUILTIN and not Path(suite).is_absolute() and Path(suite).exists()


def _entrant(
    contender: _Contender, suite: Suite, patterns: Sequence[str], *, is_timed: bool, is_for_page: bool
) -> Entrant:
    about, looks, worst = contender.about, None, None  # A mistake in about.toml should show before the run.
    spec = contender.settings.target_spec(contender.folder or Path())
    try:
        with start_target(spec) as target, progress_bar(spell(contender.given, 30)) as progress:
            run = Run(suite, target, contender.settings, patterns)
            result = run.result(progress)
            if is_for_page:  # Only the page shows causes.
                result = run.diagnosed(result, progress)
            if not result.stopped and any(case.op == "links" for case in run.selected):
                target.close()  # It is timed in a new process, while no other target is at work.
                pool = TargetPool(target, run.profiles)
                looks, worst = looks_for(pool), worst_message(pool, "links") if is_timed else None
    except CannotRun as error:
        raise CannotRun(f"{contender.given} has no score: {error}") from None
    if result.stopped:
        raise CannotRun(f"{contender.given} has no score. {result.stopped}")
    if contender.folder and result.target in spec.given:  # A command line means little outside its folder.
        result = replace(result, target=spec.cwd.resolve().name)
    return Entrant(result, contender.given, contender.rerun, about, looks, worst)
