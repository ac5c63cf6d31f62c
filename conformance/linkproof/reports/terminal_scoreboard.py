"""Print the scoreboard on a terminal: the ranked tables, then the failures by rule."""

from rich.table import Table
from rich.text import Text

from linkproof.model.text import some, spell
from linkproof.reports.matrix import Cell, matrix
from linkproof.reports.ranking import Board, Scoreboard, Standing
from linkproof.reports.shares import Figure, Measure
from linkproof.reports.terminal import Output, say

_STYLES = {"most": "bold red", "many": "red", "few": "yellow", "clean": "green", "skips": "dim"}
_LONGEST_NAME = 36


def print_scoreboard(scoreboard: Scoreboard) -> None:
    console = Output(highlight=False, markup=False, width=10_000)  # Never squeeze a figure: the terminal wraps.
    for label, text in scoreboard.alerts:
        say((f"{label}  {text}", "bold red" if label == "unsafe" else "bold"))
    for board in scoreboard.boards:
        say((f"{board.title}. ", "bold"), board.order(board.text_kind))
        console.print(_ranking(board))
        for label, text in scoreboard.key_to(board):
            say((f"{label:>12}  {text}", "dim"))
        say()
    for board in scoreboard.boards:
        if (failures := _failures(board)).rows:
            say((f"{board.title}: failing cases by rule", "bold"), (" (+n: skipped too)", "dim"))
            console.print(failures, "")
    for note in [f"Suite: {scoreboard.suite}.", *scoreboard.notes]:
        say((spell(note), "dim"))
    for board in scoreboard.boards:  # By now the tables may have scrolled out of sight.
        if len(board.standings) > 1:
            places = [_place(board, standing) for standing in board.standings]
            say((f"{board.title}: ", "bold"), some(places, 3))


def _place(board: Board, standing: Standing) -> str:
    return f"{board.rank(standing, board.text_kind)}. {spell(standing.entrant.name, 60)}{_warnings(standing)}"


def _warnings(standing: Standing) -> str:
    return f" ({', '.join(standing.entrant.warnings)})" if standing.entrant.warnings else ""


def _ranking(board: Board) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("rank", justify="right")
    table.add_column("target")
    if board.languages:
        table.add_column("language")
    for title in [*map(_title, board.columns), "skipped", "column"]:
        table.add_column(title, justify="right")
    for index, standing in enumerate(board.standings):
        name = Text(spell(standing.entrant.name))
        name.truncate(_LONGEST_NAME, overflow="ellipsis")
        name.append(_warnings(standing), "bold red")
        cells = [Text(str(board.rank(standing, board.text_kind))), name]
        if board.languages:
            cells.append(Text(spell(standing.entrant.about.language, 20) or "–"))
        cells += [_shown(standing.figures.get(column)) for column in board.columns]
        table.add_row(*cells, f"{len(standing.skipped):,}", _letters(index))
    return table


def _title(column: Measure) -> str:
    """Return a title, in two lines where that keeps its column narrow."""
    if column.text_kind:
        return f"{'docs' if column.text_kind == 'documents' else column.text_kind}\n{column.key}"
    return column.title


def _shown(figure: Figure | None) -> Text:
    return Text(figure.text, "bold red" if figure.is_warning else "") if figure else Text("–")


def _failures(board: Board) -> Table:
    """Return the failures by rule. The columns have letters for names, so that many targets fit."""
    table = Table("rule", box=None, padding=(0, 1, 0, 0), pad_edge=False)
    for title in ["cases", *map(_letters, range(len(board.standings)))]:
        table.add_column(title, justify="right")
    for row in matrix(board):
        if any(cell.failed for cell in row.cells):
            table.add_row(Text(spell(row.group, 40)), f"{row.cases:,}", *map(_figure, row.cells))
    return table


def _figure(cell: Cell) -> Text:
    skipped = f"+{cell.skipped}" if cell.skipped else ""
    return Text.assemble((f"{cell.failed:>2}", _STYLES[cell.grade]), (skipped, "dim"))


def _letters(index: int) -> str:
    """Return a column's name, as in a spreadsheet: A, B … Z, AA, AB."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
