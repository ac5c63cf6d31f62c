"""Write the suite as JSON, for ports that run it with no Python. docs/protocol.md gives the format."""

from collections.abc import Sequence

from linkproof.model.case import Answer, Case, Item
from linkproof.model.offsets import UNITS, unit_offsets
from linkproof.model.rules import rules
from linkproof.model.text import to_json
from linkproof.suite import Suite

FORMAT_VERSION = 1


def to_export(suite: Suite, cases: Sequence[Case]) -> str:
    document = {
        "version": FORMAT_VERSION,
        "suite": suite.version,
        "rules": {rule.id: {"level": rule.level, "text": rule.text} for rule in rules().values()},
        "cases": [_case(case) for case in cases],
    }
    return to_json(document, indent=1) + "\n"


def _case(case: Case) -> dict[str, object]:
    return {
        "id": case.id,
        "op": case.op,
        "rule": case.rule,
        "why": case.why,
        "weight": case.weight,
        "needs": sorted(case.needs),
        "options": case.options,
        "input": case.input,
        "query": case.query,
        **({"takes": case.takes} if case.op == "autolink" else {}),
        **({"by_line": True} if case.is_by_line else {}),
        "profiles": {
            profile: {"level": case.level_under(profile), "accepted": [_answer(case, one) for one in accepted]}
            for profile, accepted in case.answers.items()
        },
    }


def _answer(case: Case, answer: Answer) -> object:
    return answer if isinstance(answer, str) else [_item(case, item) for item in answer]


def _item(case: Case, item: Item) -> dict[str, object]:
    if item.span is None:
        return {"text": item.text}
    start, end = item.span
    exported: dict[str, object] = {"text": item.text or case.input[start:end]}
    if item.url:
        exported["url"] = item.url
    for unit in UNITS:
        offsets = unit_offsets(case.input, unit)
        exported[unit] = [offsets[start], offsets[end]]
    return exported
