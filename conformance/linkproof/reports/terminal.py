"""Print a report on a terminal. All text goes through rich's Text, so nothing in it is read as markup."""

import errno
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from rich.console import Console
from rich.text import Text

from linkproof.diagnosis.causes import Cause
from linkproof.diagnosis.traits import mark_in
from linkproof.model.notation import MARKED
from linkproof.model.text import count, spell
from linkproof.reports import wording
from linkproof.reports.view import CaseView, CauseView, RunView
from linkproof.status import Account
from linkproof.targets.pool import Progress

_CAUSES_A_SCREEN, _CAUSES_WITH_INPUTS = 5, 2
_LINES_OF_CAUSES = 12
_OTHERS_A_LINE = 30
_FEW = 3  # So few failures of a narrowed run are printed in full.
_SPELLED = re.compile("⟨[^⟨⟩]*⟩")
_MARK_STYLES = {
    "expected": "green underline",
    "or": "green underline",
    "actual": "red underline",
    "wrong on": "red underline",
    "right on": "green underline",
}


class Output(Console):
    """Standard output. On a closed pipe rich would exit 1, which here means that a case failed."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def say(*pieces: str | tuple[str, str] | Text) -> None:
    """Print one line. A piece is a text, or a text and its style."""
    Output(highlight=False, soft_wrap=True).print(Text.assemble(*pieces))


def say_facts(lines: Iterable[tuple[str, str]]) -> None:
    rows = []
    for padded, value in wording.aligned(lines):
        label = padded.lstrip()
        text = Text(value, style="dim" if label in ("why", "rule", "|") else "")
        text.highlight_regex(MARKED, _MARK_STYLES.get(label, "underline"))
        text.highlight_regex(_SPELLED, "cyan")
        rows.append(Text.assemble((f"  {padded}  ", "dim"), text))
    say(Text("\n").join(rows))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Draw a bar on stderr, if that is a terminal."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield None
        return
    from rich import progress  # A pipe or a CI log need not pay for the import.

    columns = progress.TextColumn(label, markup=False), progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_result(view: RunView, most: int | None = None, cause: int | None = None) -> None:
    """Print one screen, or `most` failures in full (0 for all), or the cause with this number."""
    causes = list(view.causes)
    if most is None and view.result.patterns and sum(len(one.cases) for one in causes) <= _FEW:
        most = 0
    for label, text in view.opening:
        say((f"{label:<9} ", "dim"), text)
    for label, text in view.alerts:
        say((f"{label:<9} {text}", "bold red" if view.result.unsafe else "bold"))
    for label, text in view.scores:
        say((f"{label:<9} ", "bold"), text)

    in_full = []
    if cause is not None and cause > len(causes):
        say((f"\nThere is no cause {cause}: this run has {len(causes)}.", "yellow"))
    elif cause is not None:
        in_full = [causes[cause - 1]]
    elif most is not None:
        in_full = causes
    else:
        _print_first_causes(view)
    _print_in_full(in_full, most or 0)
    if view.trends:
        say("\n", ("Since the baseline", "bold"))
        say_facts(view.trends)

    say()
    for note in view.notes:
        say((note, "dim"))
    if in_full and (rerun := in_full[0].cases[0].rerun):
        say("Rerun one case: ", (spell(rerun, 10_000), "bold"))
    if view.all_clear:
        say((view.all_clear, "green"))
    for line in view.to_do:
        say((line, "yellow"))
    say((view.headline, "bold green" if view.tone == "good" else "bold red"))


def finish(account: Account, summary: str = "") -> NoReturn:
    """Print the last line of a command, and exit with its status."""
    account.require_a_result()
    say((spell(account.last_line(summary)), "bold green" if account.is_ok else "bold red"))
    sys.exit(account.exit_status)


def print_causes(causes: Sequence[Cause], noun: str) -> None:
    """Print every cause of a probe's failures. The noun says what the probe counts."""
    if causes:
        failures = count(sum(len(cause.verdicts) for cause in causes), noun)
        say("\n", (f"Fix first: {count(len(causes), 'cause')} of {failures}", "bold"))
    for number, cause in enumerate(causes, 1):
        view = CauseView(cause, number, count(len(cause.verdicts), noun), [CaseView(cause.example, wording.JUDGED, "")])
        _say_cause(view)
        say_facts(view.with_example)


def _print_first_causes(view: RunView) -> None:
    """Print the first causes, until they fill their part of one screen."""
    printed = lines = 0
    for section in view.news:
        shown = []
        for cause in section.causes[: _CAUSES_A_SCREEN - printed]:
            if lines < _LINES_OF_CAUSES:
                facts = _under_title(cause, printed)
                shown.append((cause, facts))
                printed += 1
                lines += 1 + len(facts)
        say("\n", (section.title(len(shown)), "bold"))
        for cause, facts in shown:
            _say_cause(cause)
            if facts:
                say_facts(facts)
    if view.news:
        label, command = view.the_rest
        say(f"{label} ", (command, "bold"))
    for line in view.asides:
        say("\n", line)


def _under_title(cause: CauseView, rank: int) -> list[wording.Fact]:
    """Return the lines under a title. The first cause gets both its proof and an example, and others at most one."""
    others = cause.cause.others
    are_mostly_marks = 2 * sum(bool(mark_in(name)) for name in others) >= len(others)
    has_room = are_mostly_marks or (rank == 0 and len(others) <= _OTHERS_A_LINE)
    facts = cause.others if has_room else []
    if rank == 0:
        return [*facts, *cause.with_example]
    if rank < _CAUSES_WITH_INPUTS or (cause.cause.needs_its_proof and cause.proof):
        return [*facts, *cause.pair]
    return facts


def _print_in_full(causes: Sequence[CauseView], most: int) -> None:
    """Pick the first failure of each cause, then the second of each, and so on."""
    turns = sorted((turn, index) for index, cause in enumerate(causes) for turn in range(len(cause.cases)))
    shown = Counter(index for _, index in turns[: most or None])
    for index, how_many in shown.items():
        say()
        _say_cause(causes[index])
        if explanation := [*causes[index].others, *causes[index].explanation]:
            say_facts(explanation)
        explained = set()
        for case in causes[index].cases[:how_many]:
            if case.caption:
                style = "bold yellow" if case.verdict.outcome == "known" else "bold red"
                say("\n  ", (case.status.upper(), style), f" {case.caption}")
            rule = case.verdict.case.rule
            if rule and rule not in explained:
                explained.add(rule)
                say_facts([("rule", wording.rule_text(rule))])
            say_facts(case.facts)
    if hidden := len(turns) - shown.total():
        say(f"\n{hidden:,} more not shown. See them with --show 0 or --html FILE.")


def _say_cause(cause: CauseView) -> None:
    say(f"{cause.number:>2}. ", (spell(cause.title), "bold"), f" ({cause.brief_extent or cause.extent})")
