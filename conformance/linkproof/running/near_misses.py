"""Get a target's answers to the near misses, from which its false links are worked out (see scores.py)."""

from collections.abc import Sequence

from linkproof.judging.judge import Verdict, judge
from linkproof.model.case import Case
from linkproof.scoring.scores import score
from linkproof.targets.pool import TargetPool


def near_miss_verdicts(
    cases: Sequence[Case], verdicts: Sequence[Verdict], pool: TargetPool, jobs: int | None
) -> list[Verdict]:
    """Judge each near miss by what its writer meant, whatever the run's profile and ignored rules are.

    It asks for those that the run has no answer to. It asks nothing if the run is too narrow to have everyday figures.
    """
    if pool.gave_up or not score(verdicts).errors:
        return []
    replies = {verdict.case.id: verdict.reply for verdict in verdicts if verdict.reply is not None}
    unasked = [case for case in cases if case.id not in replies]
    answers = pool.ask_all([pool.target.adapt_case(case) for case in unasked], jobs)
    replies.update((case.id, reply) for case, reply in zip(unasked, answers, strict=True))
    return [judge(case, replies[case.id], "prose") for case in cases]
