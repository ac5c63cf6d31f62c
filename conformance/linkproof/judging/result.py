"""The result of a run. Every report is made from this."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from linkproof.judging.causes import Cause, find_causes
from linkproof.judging.judge import Verdict
from linkproof.judging.scores import Scores, score
from linkproof.model.rules import in_spec_order

# The summary's keys, by outcome.
TOTALS = {"passed": "passed", "failed": "failed", "error": "errors", "skipped": "skipped", "known": "known"}


class Result(Struct, frozen=True, dict=True):
    target: str
    suite: str  # Its names and version.
    profiles: dict[str, str]  # By family.
    verdicts: list[Verdict]
    problems: list[str] = []  # How the run as a whole differs from the baseline.
    notes: list[str] = []
    rerun: str = ""  # The command that `-k ID` completes.

    @property
    def is_ok(self) -> bool:
        return not self.problems and not any(verdict.needs_attention for verdict in self.verdicts)

    @cached_property
    def scores(self) -> Scores:
        return score(self.verdicts)

    @cached_property
    def causes(self) -> list[Cause]:
        return find_causes(self.verdicts)

    @property
    def judged_on(self) -> dict[str, str]:
        """By operation: "spans" if every answer had them, else "strings"."""
        kinds: dict[str, str] = {}
        for verdict in self.verdicts:
            if (kind := verdict.judged_on) and kinds.get(verdict.case.op) != "strings":
                kinds[verdict.case.op] = kind
        return kinds


def totals(verdicts: Iterable[Verdict]) -> dict[str, int]:
    outcomes: Counter[str] = Counter(verdict.outcome for verdict in verdicts)
    return {key: outcomes[outcome] for outcome, key in TOTALS.items()}


def by_group(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    """By rule, in the order of the spec."""
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.case.group].append(verdict)
    return {group: groups[group] for group in sorted(groups, key=in_spec_order)}
