"""Write the suite as JSON, for ports that run it with no Python. docs/protocol.md gives the format."""

from collections.abc import Sequence

from msgspec.structs import replace

from linkproof.model.case import Answer, Case, Item
from linkproof.model.errors import CannotRun
from linkproof.model.offsets import UNITS, unit_offsets
from linkproof.model.operations import AREA_OF
from linkproof.model.rules import rules
from linkproof.model.text import to_json
from linkproof.settings import Settings
from linkproof.suite import Suite
from linkproof.suite.selection import Filter, as_patterns

FORMAT_VERSION = 1


def narrowed(suite: Suite, settings: Settings, patterns: Sequence[str]) -> list[Case]:
    """Return the cases that the flags select, each with its answers under the selected profiles alone."""
    wanted = Filter(settings.op, settings.level, as_patterns(patterns, suite.cases))
    cases = []
    for case in suite.cases.values():
        answers = {
            profile: accepted
            for profile, accepted in case.answers.items()
            if settings.profiles.get(AREA_OF[profile], profile) == profile and wanted.admits(case, profile)
        }
        if answers and case.rule not in settings.ignore_rule and case.needs.isdisjoint(settings.without):
            cases.append(replace(case, answers=answers))
    for pattern in wanted.patterns:
        if not any(pattern.picks(case.id, case.rule) for case in cases):
            raise CannotRun(f"-k {pattern.text} selects no case")
    if not cases:
        raise CannotRun("no case is selected: check --op, --level, --profile, --without and --ignore-rule")
    return cases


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
