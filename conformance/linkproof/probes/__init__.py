"""Generate cases from properties and from every code point. They meet the same judge as vectors."""

from collections.abc import Sequence
from typing import NamedTuple

from linkproof.diagnosis.causes import Cause, find_causes
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import budget_for, prove
from linkproof.diagnosis.reference import reference_answer
from linkproof.gate.baseline_file import stored_profiles
from linkproof.judging.judge import Verdict
from linkproof.running.against import OtherTarget
from linkproof.settings import Settings
from linkproof.targets.base import Target
from linkproof.targets.pool import TargetPool

_AS_FOR_CASES = 3000  # A probe's diagnosis gets the budget of a run of so many cases.


class Subject(NamedTuple):
    """A target, with what can fairly be asked of it."""

    pool: TargetPool
    ops: tuple[str, ...]
    lacks: frozenset[str]


def as_subject(target: Target, settings: Settings) -> Subject:
    abilities, profiles = target.abilities, settings.profiles_given(stored_profiles(settings.baseline))
    lacks = abilities.without | set(settings.without)
    return Subject(TargetPool(target, profiles), abilities.pick(settings.op), lacks)


def causes_on(pool: TargetPool, failures: Sequence[Verdict], other: OtherTarget | None = None) -> list[Cause]:
    """Ask the target why it fails generated cases. Their IDs must differ."""
    budget = budget_for(pool, _AS_FOR_CASES)
    if other:
        experiments = Experiments(other.ask_target, other.oracle, budget)
    else:
        experiments = Experiments(lambda case, _: pool.ask(case), reference_answer, budget)
    blames = {} if pool.gave_up else prove(failures, experiments)
    return find_causes(failures, blames, is_comparison=other is not None)
