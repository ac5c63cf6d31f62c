"""Failures, grouped by what went wrong and ranked by how often ordinary text meets it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.judging.scores import everyday_weight
from linkproof.model.rules import in_spec_order


class Cause(NamedTuple):
    title: str  # What the target does, as in "keeps a final `.`". Characters from the input stand in backticks.
    symptom: str
    verdicts: list[Verdict]  # The shortest ordinary example first.
    everyday: float  # The share of the links in ordinary text that it spoils.

    @property
    def example(self) -> Verdict:
        return self.verdicts[0]

    @property
    def rules(self) -> list[str]:
        return sorted({verdict.case.rule for verdict in self.verdicts if verdict.case.rule}, key=in_spec_order)


def find_causes(verdicts: Sequence[Verdict]) -> list[Cause]:
    """Worst first. Each failure is in one cause; the passes tell which traits are not to blame."""
    groups = defaultdict(list)
    for verdict in sorted(verdicts, key=lambda verdict: len(verdict.case.input)):
        if verdict.fails:
            groups["error" if verdict.outcome == "error" else "wrong", verdict.case.group].append(verdict)
    weight = everyday_weight(verdicts) or 1
    causes = [
        Cause(f"breaks {group}", symptom, failures, everyday_weight(failures) / weight)
        for (symptom, group), failures in groups.items()
    ]
    return sorted(causes, key=lambda cause: (-cause.everyday, -len(cause.verdicts)))
