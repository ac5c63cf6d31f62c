"""The report on a terminal. All text goes through rich's Text, so nothing in it is read as markup."""

import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from linkproof.judging.asking import Progress
from linkproof.judging.judge import Verdict
from linkproof.judging.result import Result, by_group
from linkproof.model.case import Fault
from linkproof.model.notation import MARKED
from linkproof.model.text import count, spell
from linkproof.reports import wording

_SPELLED = re.compile("⟨[^⟨⟩]*⟩")
_MARK_STYLES = {"expected": "green underline", "or": "green underline", "actual": "red underline"}


def say(*pieces: str | tuple[str, str] | Text) -> None:
    """One line. A piece is a text, or a text and its style."""
    Console(highlight=False, soft_wrap=True).print(Text.assemble(*pieces))


def say_facts(lines: Iterable[tuple[str, str]]) -> None:
    rows = []
    for label, value in lines:
        text = Text(value, style="dim" if label in ("why", "|") else "")
        text.highlight_regex(MARKED, _MARK_STYLES.get(label, "underline"))
        text.highlight_regex(_SPELLED, "cyan")
        rows.append(Text.assemble((f"  {label:>8}  ", "dim"), text))
    say(Text("\n").join(rows))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar on stderr, if that is a terminal."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield None
        return
    from rich import progress  # A pipe or a CI log need not pay for the import.

    columns = progress.TextColumn(label, markup=False), progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_result(result: Result, most: int) -> None:
    """The failures by rule, at most `most` of them in full (0 for all), then the totals and what to do."""
    wrong = wording.worth_showing(result)
    groups = by_group(wrong)
    shown = _pick(groups, most) if most else groups
    for group, verdicts in shown.items():
        say("\n", (spell(group), "bold"), f"  {count(len(groups[group]), 'case')}  ", (wording.rule_text(group), "dim"))
        for verdict in verdicts:
            say("\n  ", (wording.status(verdict).upper(), "bold red"), f" {spell(verdict.case.id)} ({verdict.level})")
            say_facts(wording.facts(verdict))
    if hidden := len(wrong) - sum(map(len, shown.values())):
        say("\nBy rule: ", spell(", ".join(f"{group} {len(verdicts)}" for group, verdicts in groups.items())))
        say(f"{hidden:,} more not shown. See them with --show 0, -k RULE or --html FILE.")

    say()
    say_facts(wording.about(result))
    _print_totals(result)
    for note in wording.notes(result):
        say((note, "dim"))
    if shown:
        first = next(iter(shown.values()))[0]
        say("Rerun one case: ", (spell(f"{result.rerun} -k {shlex.quote(first.case.id)}", 10_000), "bold"))
    for line in wording.to_do(result):
        say((line, "yellow"))
    say((wording.headline(result), "bold green" if result.is_ok else "bold red"))


def _pick(groups: dict[str, list[Verdict]], most: int) -> dict[str, list[Verdict]]:
    """The first failure of each rule, then the second of each, and so on. An error that repeats is shown once."""
    ranked: list[tuple[int, int, Verdict]] = []
    errors = set()
    for verdicts in groups.values():
        for rank, verdict in enumerate(sorted(verdicts, key=lambda verdict: verdict.level)):
            if isinstance(verdict.reply, Fault):
                if verdict.reply.message in errors:
                    continue
                errors.add(verdict.reply.message)
                rank = -1
            ranked.append((rank, len(ranked), verdict))
    return by_group(verdict for _, _, verdict in sorted(ranked)[:most])


def _print_totals(result: Result) -> None:
    rows = wording.totals_by_level(result)
    say("\n", (" " * 10 + "".join(f"{key:>9}" for key in rows["all"]), "dim"))
    for level, numbers in rows.items():
        say(f"{level:>10}", "".join(f"{number:>9,}" for number in numbers.values()))
    say()
