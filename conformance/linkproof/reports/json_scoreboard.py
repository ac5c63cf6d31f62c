"""Write the scoreboard as JSON, for programs. docs/protocol.md lists its keys."""

from math import isfinite

from linkproof.model.text import to_json
from linkproof.reports.ranking import HTML, TIME, Board, Entrant, Scoreboard, Standing

FORMAT_VERSION = 1


def to_comparison_json(scoreboard: Scoreboard, *, is_ok: bool) -> str:
    """List each target once, with its row in the first table that it is in."""
    rows: dict[str, list[dict[str, object]]] = {}
    for board in scoreboard.boards:
        for standing in board.standings:
            rows.setdefault(standing.entrant.key, []).append(_row(board, standing))
    entrants = {entrant.key: entrant for entrant in scoreboard.entrants}
    targets = [{**_target(entrants[key]), **first, "other_tables": others} for key, (first, *others) in rows.items()]
    report = {"version": FORMAT_VERSION, "ok": is_ok, "suite": scoreboard.suite, "targets": targets}
    return to_json(report, indent=1) + "\n"


def _target(entrant: Entrant) -> dict[str, object]:
    result, worst = entrant.result, entrant.worst
    return {
        "target": entrant.name,
        "given": entrant.given,
        "language": entrant.about.language or None,
        "setup": entrant.about.setup or None,
        "looks_for": entrant.looks_for and entrant.looks_for.label,
        "html": result.html and result.html.name,
        "stalls": worst and entrant.stalls,
        "worst_seconds": worst.cost.seconds if worst and isfinite(worst.cost.seconds) else None,
    }


def _row(board: Board, standing: Standing) -> dict[str, object]:
    errors: dict[str, dict[str, float]] = {}
    cases = {}
    for column, figure in standing.figures.items():
        if column.text_kind:
            errors.setdefault(column.text_kind, {})[column.key] = abs(figure.merit)
        elif column not in (HTML, TIME):
            passed = sum(verdict.outcome == "passed" for verdict in figure.verdicts)
            cases[column.key] = {"passed": passed, "of": len(figure.verdicts)}
    return {
        "op": board.op,
        "profile": board.profile,
        "rank": board.rank(standing, board.text_kind),
        "ranked_for": board.text_kind,
        "per_1000": errors or None,
        "cases": cases,
        "skipped": len(standing.skipped),
    }
