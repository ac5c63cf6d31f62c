"""The report for a job summary. Every text that is not ours stands inside a code fence."""

import re

from linkproof.judging.result import Result, by_group
from linkproof.model.text import spell
from linkproof.reports import wording

MAX_CASES = 50  # GitHub refuses a summary over 1 MiB.


def to_markdown(result: Result) -> str:
    rows = wording.totals_by_level(result)
    table = [
        ["level", *rows["all"]],
        ["---", *["--:"] * len(rows["all"])],
        *([level, *map(str, numbers.values())] for level, numbers in rows.items()),
    ]
    blocks = [
        f"## linkproof {wording.headline(result)}",
        _fenced(wording.as_block(wording.about(result))),
        "\n".join(f"| {' | '.join(row)} |" for row in table),
    ]
    if to_do := wording.to_do(result):
        blocks += ["### What to do", _fenced("\n".join(to_do))]
    wrong = [verdict for verdicts in by_group(wording.worth_showing(result)).values() for verdict in verdicts]
    for verdicts in by_group(wrong[:MAX_CASES]).values():
        blocks.append(f"### {verdicts[0].case.rule or 'Cases with no rule'}")
        for verdict in verdicts:
            title = f"{wording.status(verdict).upper()} {spell(verdict.case.id)} ({verdict.level})"
            blocks.append(_fenced(f"{title}\n{wording.as_block(wording.facts(verdict))}"))
    if len(wrong) > MAX_CASES:
        blocks.append(f"{len(wrong) - MAX_CASES:,} more are not shown. `--html FILE` has them all.")
    if notes := wording.notes(result):
        blocks += ["### Notes", _fenced("\n".join(notes))]
    return "\n\n".join(blocks) + "\n"


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
