"""What every report says of a verdict and of a run, as plain text with the invisible characters spelled out."""

from collections import Counter
from collections.abc import Iterable

from linkproof.gate.baseline import ADVICE
from linkproof.judging.judge import Verdict
from linkproof.judging.result import Result, totals
from linkproof.model.case import LEVELS, Case, Fault
from linkproof.model.rules import rules
from linkproof.model.text import count, spell, to_json

_MAX_LOG_LINES = 8


def question(case: Case) -> list[tuple[str, str]]:
    lines = {"why": case.why or None, "input": case.input, "query": case.query}
    lines["options"] = to_json(case.options) if case.options else None
    return [(label, spell(text)) for label, text in lines.items() if text is not None]


def facts(verdict: Verdict) -> list[tuple[str, str]]:
    """Labelled lines: what was asked, what was expected, and what came."""
    reply = verdict.reply
    lines = [("or" if index else "expected", answer) for index, answer in enumerate(verdict.expected)]
    if isinstance(reply, Fault):
        lines.append(("error", reply.message))
        lines += [("|", line) for line in reply.detail.splitlines()[-_MAX_LOG_LINES:]]
    elif reply is not None:
        lines.append(("actual", (verdict.actual or "") + ("" if reply else "  (nothing)")))
    if verdict.note:
        lines.append(("baseline" if verdict.is_wrong else "reason", verdict.note))
    return question(verdict.case) + [(label, spell(text)) for label, text in lines]


def as_block(lines: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{label:>8}  {text}" for label, text in lines)


def status(verdict: Verdict) -> str:
    return verdict.change or verdict.outcome


def status_with_advice(verdict: Verdict) -> str:
    return f"{verdict.change}: {ADVICE[verdict.change]}" if verdict.change else verdict.outcome


def worth_showing(result: Result) -> list[Verdict]:
    """The verdicts that need attention. That a case was not run is said once, in the notes."""
    return [verdict for verdict in result.verdicts if verdict.needs_attention and not verdict.was_not_run]


def rule_text(group: str) -> str:
    return rules()[group].text if group in rules() else ""


def about(result: Result) -> list[tuple[str, str]]:
    lines = [
        ("target", result.target),
        ("suite", result.suite),
        ("profiles", ", ".join(f"{profile} ({family})" for family, profile in result.profiles.items())),
    ]
    meanings = {"spans": "spans (text, order and position)", "strings": "strings (text and order, not position)"}
    for kind, meaning in meanings.items():
        if ops := [op for op, judged_on in result.judged_on.items() if judged_on == kind]:
            lines.append(("judged", f"{', '.join(ops)} on {meaning}"))
    return [(label, spell(text)) for label, text in lines]


def totals_by_level(result: Result) -> dict[str, dict[str, int]]:
    by_level = {level: [v for v in result.verdicts if v.level == level] for level in LEVELS}
    return {**{level: totals(found) for level, found in by_level.items() if found}, "all": totals(result.verdicts)}


def notes(result: Result) -> list[str]:
    reasons = Counter(verdict.note for verdict in result.verdicts if verdict.outcome == "skipped")
    skipped = "; ".join(f"{number:,} ({reason})" for reason, number in reasons.most_common())
    return [spell(note) for note in [*([f"Skipped: {skipped}."] if skipped else []), *result.notes]]


def to_do(result: Result) -> list[str]:
    """Each way in which the run differs from its baseline, and what to do about it."""
    changes = Counter(verdict.change for verdict in result.verdicts if verdict.change)
    advice = [f"{change.capitalize()}, {count(number, 'case')}: {ADVICE[change]}" for change, number in changes.items()]
    return advice + [spell(problem) for problem in result.problems]


def headline(result: Result) -> str:
    numbers = totals(result.verdicts)
    judged = len(result.verdicts) - numbers["skipped"]
    others = [f"{number:,} {key}" for key, number in numbers.items() if number and key != "passed"]
    if differences := sum(bool(verdict.change) for verdict in result.verdicts) + len(result.problems):
        others.append(f"{count(differences, 'difference')} from the baseline")
    return ", ".join([f"{'OK' if result.is_ok else 'FAILED'}: {numbers['passed']:,} of {judged:,} passed", *others])
