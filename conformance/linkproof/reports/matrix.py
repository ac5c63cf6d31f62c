"""A matrix counts a board's failures, with a row for each rule and a column for each target."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.model.case import Level
from linkproof.model.rules import in_spec_order
from linkproof.model.text import count, some
from linkproof.reports.ranking import Board
from linkproof.running.result import by_group

# A cell gets a grade if at least this share of its cases fail.
_GRADES = {"most": 1 / 2, "many": 1 / 10, "few": 0.0}


class Cell(NamedTuple):
    cases: int
    failed: int
    skipped: int
    why_skipped: str

    @property
    def grade(self) -> str:
        if self.failed:
            return next(grade for grade, least in _GRADES.items() if self.failed >= least * self.cases)
        return "skips" if self.skipped or not self.cases else "clean"

    @property
    def text(self) -> str:
        if self.failed:
            return f"{self.failed:,}"
        return "✓" if self.grade == "clean" else ""

    @property
    def sentence(self) -> str:
        skips = f", and skips {self.skipped:,} ({self.why_skipped})" if self.skipped else ""
        return f"Fails {self.failed or 'none'} of {count(self.cases, 'case')}{skips}"


class Row(NamedTuple):
    group: str
    cells: list[Cell]  # In the order of the board's standings.

    @property
    def cases(self) -> int:
        return max(cell.cases for cell in self.cells)


def _cell(verdicts: Sequence[Verdict]) -> Cell:
    reasons = Counter(verdict.note for verdict in verdicts if verdict.outcome == "skipped")
    why = some([reason for reason, _ in reasons.most_common()], 3).replace(", needs ", ", ")
    return Cell(len(verdicts), sum(verdict.fails for verdict in verdicts), reasons.total(), why)


def totals(board: Board, level: Level | None = None) -> Row:
    """Return the row that adds up all the rules."""
    return Row("all rules", [_cell([v for v in one.verdicts if level in (None, v.level)]) for one in board.standings])


def matrix(board: Board, level: Level | None = None) -> list[Row]:
    columns = [by_group(v for v in one.verdicts if level in (None, v.level)) for one in board.standings]
    groups = sorted({group for column in columns for group in column}, key=in_spec_order)
    return [Row(group, [_cell(column.get(group, [])) for column in columns]) for group in groups]
