"""Write the self-contained HTML pages: one for a run, and one for several compared.

All that a page says is in its markup. Its one script, which is ours alone and allowed by its hash, only filters that,
shows parts of it in a panel, and copies.
"""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from linkproof.judging.judge import Verdict
from linkproof.model.text import count, spell, to_json
from linkproof.reports import layout, marking, matrix, wording
from linkproof.reports.plot import plots
from linkproof.reports.portable import portable, without_paths
from linkproof.reports.ranking import Board, Entrant, Scoreboard
from linkproof.reports.summary import alerts, features_of, levels_of
from linkproof.reports.view import RunView
from linkproof.running.result import Result

_TEMPLATES = Path(__file__).with_name("templates")
_PIECES = {"plain": "{}", "rtl": '<bdi dir="rtl">{}</bdi>', "note": '<span class="note">{}</span>'}


class SharedAnswer(NamedTuple):
    """Several targets may give the same wrong answer."""

    verdict: Verdict
    entrants: list[Entrant]


def to_html(view: RunView) -> str:
    return _render("run", [view.result], view=view, features_of=features_of)


def to_comparison_html(scoreboard: Scoreboard) -> str:
    levels = levels_of(verdict for board in scoreboard.boards for one in board.standings for verdict in one.verdicts)
    results = [entrant.result for entrant in scoreboard.entrants]
    helpers = {"failing_cases": _failing_cases, "not_judged": _not_judged, "plots": plots, "alerts": alerts}
    return _render("compare", results, scoreboard=scoreboard, levels=levels, **helpers)


def _unsafe_example(result: Result) -> Verdict | None:
    unsafe = (one for one in result.verdicts if one.fails and any(flaw.is_unsafe for flaw in one.flaws))
    return min(unsafe, key=lambda verdict: len(verdict.case.input), default=None)


def _failing_cases(board: Board) -> dict[str, list[list[SharedAnswer]]]:
    """List by rule each case that some target fails, with each of its wrong answers once."""
    cases: dict[str, dict[object, SharedAnswer]] = defaultdict(dict)
    for standing in board.standings:
        for verdict in standing.verdicts:
            if verdict.fails:
                shared = cases[verdict.case.id].setdefault(_gist(verdict), SharedAnswer(verdict, []))
                shared.entrants.append(standing.entrant)
    groups = defaultdict(list)
    for answers in (list(by_gist.values()) for by_gist in cases.values()):
        groups[answers[0].verdict.case.group].append(answers)
    for of_group in groups.values():
        of_group.sort(key=lambda answers: (-answers[0].verdict.case.frequency, len(answers[0].verdict.case.input)))
    return groups


def _not_judged(board: Board) -> dict[str, dict[str, list[str]]]:
    """List, by case, the keys of the targets that "skip" it, and of those that were "not asked"."""
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    failing = {verdict.case.id for standing in board.standings for verdict in standing.verdicts if verdict.fails}
    for standing in board.standings:
        outcomes = {verdict.case.id: verdict.outcome for verdict in standing.verdicts}
        for id in failing:
            if id not in outcomes:
                found[id]["not asked"].append(standing.entrant.key)
            elif outcomes[id] == "skipped":
                found[id]["skip"].append(standing.entrant.key)
    return found


def _gist(verdict: Verdict) -> object:
    return verdict.case.input, verdict.reply if verdict.outcome == "error" else verdict.actual


def _render(page: str, results: Iterable[Result], **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(spell=spell, text=_text, prose=_prose, line=_line, exact=_exact, to_json=to_json)
    environment.filters.update(count=count, hash=_hash, stored=marking.stored, portable=portable)
    environment.globals.update(wording=wording, matrix=matrix, mark=marking.mark, address=_address)
    environment.globals.update(unsafe_example=_unsafe_example)
    style, script = _joined(["base.css", f"{page}.css"]), _joined(["base.js", f"{page}.js"])
    html = environment.get_template(f"{page}.html").render(values, style=style, script=script)
    cases = (verdict.case for result in results for verdict in result.verdicts)
    return without_paths(html, quoted="\n".join({text for case in cases for text in (case.input, case.why)}))


def _joined(names: Iterable[str]) -> Markup:
    return Markup("".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names))


def _hash(source: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'")


def _address(**parts: str | None) -> str:
    return urlencode({key: spell(value) for key, value in parts.items() if value}, safe="/")


def _exact(text: str) -> str:
    """Return the text as JSON in ASCII, since a parser would change a NUL or a carriage return in an attribute."""
    return json.dumps(text)


def _html(pieces: Iterable[layout.ShownPiece]) -> Iterator[str]:
    for piece in pieces:
        html = _PIECES[piece.kind].format(escape(piece.text))
        yield f"<strong>{html}</strong>" if piece.is_stressed else html


def _text(text: str, limit: int = 1000) -> Markup:
    return Markup("".join(_html(layout.pieces(text, limit))))


def _prose(text: str) -> Markup:
    """Return a sentence as HTML, with code where it has backticks."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return _text(text)
    return Markup().join(
        Markup("<code>%s</code>") % _text(part) if index % 2 else _text(part) for index, part in enumerate(parts)
    )


def _line(stretches: Iterable[layout.Stretch], separator: str = "") -> Markup:
    parts = [(stretch.mark, "".join(_html(stretch.pieces))) for stretch in stretches]
    return Markup(separator.join(f'<mark class="{mark}">{html}</mark>' if mark else html for mark, html in parts))
