"""The report for programs."""

from linkproof.judging.judge import Verdict
from linkproof.judging.result import Result, totals
from linkproof.model.case import Fault
from linkproof.model.text import to_json

FORMAT_VERSION = 1


def to_json_report(result: Result) -> str:
    report = {
        "version": FORMAT_VERSION,
        "ok": result.is_ok,
        "target": result.target,
        "suite": result.suite,
        "profiles": result.profiles,
        "judged_on": result.judged_on,
        "summary": totals(result.verdicts),
        "problems": result.problems,
        "notes": result.notes,
        "cases": [_case(verdict) for verdict in result.verdicts],
    }
    return to_json(report, indent=1) + "\n"


def _case(verdict: Verdict) -> dict[str, object]:
    case = verdict.case
    expected, *also_accepted = verdict.expected
    sometimes = {
        "query": case.query,
        "options": case.options,
        "also_accepted": also_accepted,
        "detail": verdict.reply.detail if isinstance(verdict.reply, Fault) else None,
        "note": verdict.note,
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
