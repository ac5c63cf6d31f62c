"""Print the scoreboard on a terminal: the ranked tables, and what was called."""

from rich.table import Table
from rich.text import Text

from linkproof.model.text import spell
from linkproof.reports.ranking import Board, Scoreboard
from linkproof.reports.shares import Figure, Measure
from linkproof.reports.terminal import Output, say, say_facts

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
    if setups := [(spell(one.short_name), spell(one.about.setup)) for one in scoreboard.entrants if one.about.setup]:
        say_facts(setups)
    for note in [f"Suite: {scoreboard.suite}.", *scoreboard.notes]:
        say((spell(note), "dim"))


def _ranking(board: Board) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("rank", justify="right")
    table.add_column("target")
    if board.languages:
        table.add_column("language")
    if board.has_looks_for:
        table.add_column("looks for")
    for title in [*map(_title, board.columns), "skipped"]:
        table.add_column(title, justify="right")
    for standing in board.standings:
        name = Text(spell(standing.entrant.name))
        name.truncate(_LONGEST_NAME, overflow="ellipsis")
        if warnings := standing.entrant.warnings:
            name.append(f" ({', '.join(warnings)})", "bold red")
        cells = [Text(str(board.rank(standing, board.text_kind))), name]
        if board.languages:
            cells.append(Text(spell(standing.entrant.about.language, 20) or "–"))
        if board.has_looks_for:
            cells.append(Text(standing.entrant.looks_for.label if standing.entrant.looks_for else "–"))
        cells += [_shown(standing.figures.get(column)) for column in board.columns]
        table.add_row(*cells, f"{len(standing.skipped):,}")
    return table


def _title(column: Measure) -> str:
    """Return a title, in two lines where that keeps its column narrow."""
    if column.text_kind:
        return f"{'docs' if column.text_kind == 'documents' else column.text_kind}\n{column.key}"
    return column.title


def _shown(figure: Figure | None) -> Text:
    return Text(figure.text, "bold red" if figure.is_warning else "") if figure else Text("–")
