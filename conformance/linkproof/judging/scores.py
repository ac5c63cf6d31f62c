"""How well a target did: on the standard, on ordinary text, and on our own rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.model.case import Level


class Scores(NamedTuple):
    """Shares from 0 to 1, each None if no judged case speaks to it. A `may` case counts in none."""

    must: float | None
    should: float | None
    everyday: float | None  # Of the links in ordinary text, those that are right.


def score(verdicts: Sequence[Verdict]) -> Scores:
    weight = everyday_weight(verdicts)
    everyday = 1 - everyday_weight(verdict for verdict in verdicts if verdict.fails) / weight if weight else None
    return Scores(_share_passed(verdicts, "must"), _share_passed(verdicts, "should"), everyday)


def everyday_weight(verdicts: Iterable[Verdict]) -> float:
    """The share of the links in ordinary text that these stand for."""
    return sum(verdict.case.weight for verdict in verdicts if verdict.outcome != "skipped" and verdict.level != "may")


def _share_passed(verdicts: Iterable[Verdict], level: Level) -> float | None:
    passed = [not verdict.fails for verdict in verdicts if verdict.level == level and verdict.outcome != "skipped"]
    return sum(passed) / len(passed) if passed else None
