"""The report for a job summary. Every text that is not ours stands inside a code fence."""

import re

from linkproof.judging.result import Result, Section
from linkproof.model.text import some, spell
from linkproof.reports import summary, wording

# GitHub refuses a summary over 1 MiB.
MAX_CAUSES = 15
MAX_CASES = 50
_HEADING = "## linkproof "


def to_markdown(result: Result, run: str = "") -> str:
    """`run` names what was checked, so that a later report of the same can take this one's place."""
    blocks = [
        _HEADING + ("diff" if result.comparison else summary.headline(result)),
        _fenced(wording.as_block([*summary.heading(result), *summary.three_answers(result)])),
    ]
    if result.comparison:
        blocks.append(_fenced(summary.headline(result)))
    if to_do := summary.to_do(result):
        blocks += ["### What to do", _fenced("\n".join(to_do))]
    for section in result.sections:
        blocks += _causes(section)
    if result.sections:
        blocks.append(_fenced(spell(": ".join(summary.the_rest(result)), 10_000)))
    if result.fixed:
        blocks += ["### Fixed", _fenced(spell(some([verdict.case.id for verdict in result.fixed], 20), 10_000))]
    if not result.comparison:
        blocks += _totals(result) + _cases(result)
    if notes := summary.notes(result):
        blocks += ["### Notes", _fenced("\n".join(notes))]
    return "\n\n".join([*blocks, _end_mark(run)])


def replace_report(document: bytes, run: str, report: str) -> str | None:
    """The document with this report in place of the same run's earlier one. None if it holds none."""
    try:
        before, mark, after = document.decode().rpartition(_end_mark(run))
    except UnicodeDecodeError:
        return None
    start = f"\n{before}".rfind(f"\n{_HEADING}")
    return before[:start] + report + after if mark and start >= 0 else None


def unfinished(why: str, run: str) -> str:
    return "\n\n".join([f"{_HEADING}FAILED: no result", _fenced(spell(why)), _end_mark(run)])


def _end_mark(run: str) -> str:
    return f"<!-- end of linkproof report {run} -->\n"


def _causes(section: Section) -> list[str]:
    shown = list(section.causes.items())[:MAX_CAUSES]
    entries = [
        f"{number}. {spell(cause.title)}: {summary.extent(cause)}\n{wording.as_block(wording.example(cause.example))}"
        for number, cause in shown
    ]
    return [f"### {summary.section_title(section, len(shown))}", _fenced("\n\n".join(entries))]


def _totals(result: Result) -> list[str]:
    rows = summary.totals_by_level(result)
    table = [
        ["level", *rows["all"]],
        ["---", *["--:"] * len(rows["all"])],
        *([level, *map(str, numbers.values())] for level, numbers in rows.items()),
    ]
    return ["### Totals", "\n".join(f"| {' | '.join(row)} |" for row in table)]


def _cases(result: Result) -> list[str]:
    """The failures that turn the run red, a few of each cause."""
    causes = [cause for section in result.sections if section.kind != "known" for cause in section.causes.values()]
    each = max(MAX_CASES // max(len(causes), 1), 1)
    shown = [verdict for cause in causes for verdict in cause.verdicts[:each]][:MAX_CASES]
    if not shown:
        return []
    entries = [
        f"{wording.status(one).upper()} {spell(one.case.id)} ({one.level})\n{wording.as_block(wording.facts(one))}"
        for one in shown
    ]
    hidden = sum(len(cause.verdicts) for cause in causes) - len(shown)
    more = [f"{hidden:,} more are not shown. `--html FILE` has them all."] if hidden else []
    return ["<details><summary>Failing cases</summary>", _fenced("\n\n".join(entries)), *more, "</details>"]


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
