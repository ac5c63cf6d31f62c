"""Self-contained HTML pages: one run, or several compared. They hold no script."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linkproof.judging.result import Result, by_group
from linkproof.model.notation import MARKED
from linkproof.model.text import spell
from linkproof.reports import matrix, summary, wording


def _stretches(text: str) -> list[tuple[bool, str]]:
    """The text in pieces, each with whether it is marked."""
    return [(index % 2 == 1, piece[1:-1] if index % 2 else piece) for index, piece in enumerate(MARKED.split(text))]


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(spell=spell, stretches=_stretches)
    environment.globals.update(
        wording=wording, summary=summary, by_group=by_group, cell=matrix.cell, matrix=matrix.matrix
    )
    return environment.get_template(template).render(values)


def to_html(result: Result) -> str:
    known = [verdict for verdict in result.verdicts if verdict.outcome == "known"]
    return _render("run.html", result=result, known=known)


def to_comparison_html(results: Sequence[Result]) -> str:
    return _render("compare.html", results=results)
