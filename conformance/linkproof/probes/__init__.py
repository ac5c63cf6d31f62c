"""Generated cases: properties, the code point sweep, and growth. They meet the same judge as vectors do."""

from typing import NamedTuple

from linkproof.judging.asking import Asker
from linkproof.judging.run import Run
from linkproof.settings import Settings
from linkproof.suite import load_suite
from linkproof.targets.base import Target


class Subject(NamedTuple):
    """A target, and what can fairly be asked of it."""

    name: str
    asker: Asker
    ops: tuple[str, ...]
    lacks: frozenset[str]
    profiles: dict[str, str]  # By family.


def as_subject(target: Target, settings: Settings) -> Subject:
    """Unless the user chose one, the link profile is the one that the target fits best on the built-in vectors."""
    run = Run(load_suite(), target, settings)
    return Subject(target.abilities.name, run.asker, run.ops, run.lacks, run.choose_profiles())
