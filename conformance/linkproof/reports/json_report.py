"""The JSON report is for programs. It holds the result's own data, and none of the view's wording."""

from linkproof.diagnosis.causes import Cause
from linkproof.diagnosis.traits import Proof
from linkproof.judging.judge import Verdict
from linkproof.model.case import TEXT_KINDS, Fault
from linkproof.model.text import to_json
from linkproof.running.result import Result, totals
from linkproof.scoring.scores import Scores

FORMAT_VERSION = 1
_ANY_HTML = "any HTML that keeps the OUT rules"


def to_json_report(result: Result) -> str:
    report = {
        "version": FORMAT_VERSION,
        "ok": result.is_ok,
        "target": result.target,
        "file": result.file or None,
        "setup": result.setup or None,
        "suite": result.suite,
        "profiles": result.profiles,
        "judged_on": result.judged_on,
        "summary": totals(result.verdicts),
        "html": result.html and result.html.name,
        "unsafe": result.unsafe,
        "scores": _scores(result.scores),
        "causes": [_cause(cause) for cause in result.causes],
        "problems": [*result.problems, *(f"Not judged: {gap}." for gap in result.account.gaps if gap.number)],
        "notes": [*result.notes, *result.bookkeeping],
        "never_shown": result.never_shown,
        "cases": [_case(verdict) for verdict in result.verdicts],
    }
    if result.against:
        report["against"] = result.against
    if result.comparison:
        listed = zip(result.causes, result.comparison.places, strict=True)
        report["causes"] = [{**_cause(cause), "places": list(places)} for cause, places in listed]
        report.update(against=result.comparison.against, compared=result.comparison.figures, scores=None)
    return to_json(report, indent=1) + "\n"


def _rounded(share: float | None) -> float | None:
    return share and round(share, 6)


def _scores(scores: Scores) -> dict[str, object]:
    errors = {kind: {"wrong": _rounded(one.wrong), "false": _rounded(one.false)} for kind, one in scores.errors.items()}
    parts = {
        kind: {"not_looked_for": _rounded(one.lacking), "failing_no_case": _rounded(one.failing_no_case)}
        for kind, one in scores.errors.items()
    }
    return {
        "must": _rounded(scores.must),
        "should": _rounded(scores.should),
        "everyday": _rounded(scores.everyday),
        "errors": {kind: errors.get(kind) for kind in TEXT_KINDS} if errors else None,
        **({"of_which": parts} if parts else {}),
    }


def _cause(cause: Cause) -> dict[str, object]:
    return {
        "title": cause.title,
        "symptom": cause.symptom,
        "rules": cause.rules,
        "everyday": _rounded(cause.everyday),
        **({} if cause.places is None else {"count": cause.places}),
        "proof": _proof(cause.proof) if cause.proof else None,
        **({"note": cause.note} if cause.note else {}),
        "example": cause.example.case.id,
        "cases": [verdict.case.id for verdict in cause.verdicts],
    }


def _proof(proof: Proof) -> dict[str, object]:
    shown: dict[str, object] = {"fails": proof.fails.case.input, "passes": proof.passes.case.input}
    if proof.fails.case.query is not None:  # Two searches may differ in their queries alone.
        shown["queries"] = {"fails": proof.fails.case.query, "passes": proof.passes.case.query}
    return shown


def _case(verdict: Verdict) -> dict[str, object]:
    case = verdict.case
    expected, *also_accepted = verdict.expected or [_ANY_HTML]
    sometimes = {
        "place": case.place,
        "query": case.query,
        "options": case.options,
        "flaws": [{"rule": flaw.rule, "title": flaw.title, "evidence": flaw.evidence} for flaw in verdict.flaws],
        "also_accepted": also_accepted,
        "detail": verdict.reply.detail if isinstance(verdict.reply, Fault) else None,
        "note": verdict.note,
        "ruling": verdict.ruling and verdict.ruling._asdict(),
        "wrong_lines": list(verdict.wrong_lines),
        "change": verdict.change,
    }
    return {
        "id": case.id,
        "rule": case.rule,
        "level": verdict.level,
        "outcome": verdict.outcome,
        "input": case.input,
        "expected": expected,
        "actual": verdict.actual,
        **{key: value for key, value in sometimes.items() if value},
    }
