"""The Markdown report is for a job summary. All text but our headings stands inside a code fence."""

import re
from collections.abc import Mapping

from linkproof.model.text import spell
from linkproof.reports import wording
from linkproof.reports.view import RunView, SectionView

# GitHub refuses a summary over 1 MiB.
MAX_CAUSES = 15
MAX_CASES = 50
_HEADING = "## linkproof "
_END = "<!-- end of linkproof report -->\n"


def to_markdown(view: RunView) -> str:
    blocks = [_HEADING + view.title, fenced(wording.as_block([*view.opening, *view.alerts, *view.scores]))]
    if view.headline != view.title:
        blocks.append(fenced(view.headline))
    if view.to_do:
        blocks += ["### What to do", fenced("\n".join(view.to_do))]
    if view.all_clear:
        blocks.append(fenced(view.all_clear))
    for section in view.news:
        blocks += _causes(section)
    if view.news:
        blocks.append(fenced(" ".join(view.the_rest)))
    blocks += map(fenced, view.asides)
    if view.trends:
        blocks += ["### Since the baseline", fenced(wording.as_block(view.trends))]
    if view.totals:
        blocks += _totals(view.totals)
    if view.holds_every_failure:
        blocks += _cases(view)
    if view.notes:
        blocks += ["### Notes", fenced("\n".join(view.notes))]
    return "\n\n".join([*blocks, _END])


def unfinished(why: str) -> str:
    return "\n\n".join([f"{_HEADING}FAILED: no result", fenced(spell(why)), _END])


def _causes(section: SectionView) -> list[str]:
    shown = section.causes[:MAX_CAUSES]
    entries = [f"{one.number}. {spell(one.title)}: {one.extent}\n{wording.as_block(one.with_example)}" for one in shown]
    return [f"### {section.title(len(shown))}", fenced("\n\n".join(entries))]


def _totals(rows: Mapping[str, Mapping[str, int]]) -> list[str]:
    table = [
        ["level", *rows["all"]],
        ["---", *["--:"] * len(rows["all"])],
        *([level, *map(str, numbers.values())] for level, numbers in rows.items()),
    ]
    return ["### Totals", "\n".join(f"| {' | '.join(row)} |" for row in table)]


def _cases(view: RunView) -> list[str]:
    """List the failures that turn the run red, a few of each cause."""
    causes = [cause for section in view.news for cause in section.causes]
    each = max(MAX_CASES // max(len(causes), 1), 1)
    shown = [case for cause in causes for case in cause.cases[:each]][:MAX_CASES]
    if not shown:
        return []
    entries = [
        f"{one.status.upper()} {spell(one.name)} ({one.verdict.level})\n{wording.as_block(one.facts)}" for one in shown
    ]
    hidden = sum(len(cause.cases) for cause in causes) - len(shown)
    more = [f"{hidden:,} more are not shown. `--html FILE` has them all."] if hidden else []
    return ["<details><summary>Failing cases</summary>", fenced("\n\n".join(entries)), *more, "</details>"]


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
