"""Several results side by side: a row for each rule, a column for each target."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from linkproof.judging.judge import Verdict
from linkproof.judging.result import Result, by_group
from linkproof.model.rules import in_spec_order
from linkproof.model.text import spell


class Cell(NamedTuple):
    passed: int
    skipped: int
    wrong: list[Verdict]

    @property
    def judged(self) -> int:
        return self.passed + len(self.wrong)

    @property
    def score(self) -> str:
        return f"{self.passed}/{self.judged}" if self.judged else "skip" if self.skipped else "–"

    @property
    def grade(self) -> str:
        if not self.judged:
            return "none"
        return "all" if not self.wrong else "most" if self.passed * 2 >= self.judged else "few"


def cell(verdicts: Sequence[Verdict], level: str | None = None) -> Cell:
    at_level = [verdict for verdict in verdicts if level in (None, verdict.level)]
    outcomes = [verdict.outcome for verdict in at_level]
    return Cell(outcomes.count("passed"), outcomes.count("skipped"), [v for v in at_level if v.is_wrong])


def matrix(results: Sequence[Result], level: str | None = None) -> dict[str, list[Cell]]:
    columns = [by_group(result.verdicts) for result in results]
    groups = sorted({group for column in columns for group in column}, key=in_spec_order)
    rows = {group: [cell(column.get(group, []), level) for column in columns] for group in groups}
    return {group: cells for group, cells in rows.items() if any(one.judged or one.skipped for one in cells)}


def print_matrix(results: Sequence[Result]) -> None:
    """The columns are numbered, so that ten targets fit a terminal."""
    styles = {"all": "green", "most": "yellow", "few": "red", "none": "dim"}

    def scores(cells: list[Cell]) -> list[Text]:
        return [Text(one.score, styles[one.grade]) for one in cells]

    rules = Table("rule", box=None, padding=(0, 1, 0, 0))
    targets = Table("", "target", "profiles", "must", "should", "skipped", box=None)
    for number, result in enumerate(results, 1):
        rules.add_column(f"[{number}]", justify="right")
        by_level = scores([cell(result.verdicts, level) for level in ("must", "should")])
        name, profiles = Text(spell(result.target, 60)), ", ".join(result.profiles.values())
        targets.add_row(f"[{number}]", name, profiles, *by_level, str(cell(result.verdicts).skipped))
    for group, cells in matrix(results).items():
        rules.add_row(Text(spell(group, 40)), *scores(cells))
    console = Console(highlight=False, markup=False, width=1000)  # Never squeeze a score: the terminal wraps.
    console.print(rules, "", targets, "", Text(f"suite {spell(results[0].suite)}; a score is passed/judged", "dim"))
