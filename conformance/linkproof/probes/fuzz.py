"""Run properties with Hypothesis, explain what they find, and turn that into vectors.

Each property is tried on all of its examples, so that one known fault hides no other. Most violations are one wrong
answer, and are diagnosed as `check`'s failures are: a cause's proof is its shrunk example. The others, such as two
answers to one input, have no right answer to compare with. Hypothesis shrinks one of each kind of those.
"""

import hashlib
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample
from msgspec.structs import replace

from linkproof.diagnosis.causes import Cause
from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import Verdict
from linkproof.model.case import Answer, Case, Fault, Item
from linkproof.model.notation import spans_in_place
from linkproof.probes import Subject, causes_on
from linkproof.probes.properties import Property, Violation
from linkproof.running.against import OtherTarget
from linkproof.suite.adding import add_cases

# These costs are counted and not timed, so that a seed always gives the same result.
_SHRINK_BUDGET = 1000
_COST_OF_A_TIME_OUT = 200
_MOST_TIME_OUTS = 2


class PropertySearch:
    """A search tries one property. It checks no example twice, since a target may not answer the same."""

    def __init__(self, property: Property, seed: int, examples: int) -> None:
        self.property, self._seed, self._examples = property, seed, examples
        self._seen: dict[str, Violation | None] = {}

    def violations(self) -> list[Violation]:
        """Return every violation among the examples. It stops early on a target that hangs."""
        found: list[Violation] = []

        def collect(example: Any) -> bool:
            is_new = repr(example) not in self._seen
            if is_new and sum(one.has_fault("timed out") for one in found) < _MOST_TIME_OUTS:
                found.extend(filter(None, [self._check(example)]))
            return False

        self._find(collect, [Phase.generate])
        return found

    def shrunk(self, violation: Violation) -> Violation:
        """Return the simplest violation of the same kind that can be found."""
        spent = 0

        def is_alike(example: Any) -> bool:
            nonlocal spent
            is_new = repr(example) not in self._seen
            if is_new and spent >= _SHRINK_BUDGET:
                return False
            found = self._check(example)
            if is_new:
                spent += _COST_OF_A_TIME_OUT if found and found.has_fault("timed out") else 1
            return found is not None and found.what == violation.what and not found.is_one_wrong_answer

        return self._find(is_alike, [Phase.generate, Phase.shrink]) or violation

    def _check(self, example: Any) -> Violation | None:
        key = repr(example)
        if key not in self._seen:
            violation = self.property.check(example)
            self._seen[key] = None if violation and violation.has_fault("not run") else violation
        return self._seen[key]

    def _find(self, condition: Callable[[Any], bool], phases: list[Phase]) -> Violation | None:
        settings = hypothesis.settings(
            max_examples=self._examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=phases,
            suppress_health_check=list(HealthCheck),
        )
        try:
            example = hypothesis.find(self.property.examples, condition, settings=settings, random=Random(self._seed))
        except NoSuchExample:
            return None
        return self._seen[repr(example)]


def explain(subject: Subject, violations: Sequence[Violation], other: OtherTarget | None = None) -> list[Cause]:
    """Return the causes of wrong answers. The right ones are those of `other`, or else of linkref."""
    oracle = other.oracle if other else reference_answer
    failures = []
    for number, (_, (verdict,)) in enumerate(violations):
        case = replace(verdict.case, id=f"{verdict.case.op}/fuzz.{number}")
        if not case.answers:  # It erred on an input that has no answer by construction.
            right = () if case.op == "autolink" else oracle(case, verdict.profile)
            case = replace(case, answers={verdict.profile: (() if isinstance(right, Fault) else right,)})
        failures.append(replace(verdict, case=case))
    return causes_on(subject.pool, failures, other)


def use_scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """Keep Hypothesis's caches out of the user's project, for as long as the result is entered."""
    folder = tempfile.TemporaryDirectory(prefix="linkproof-")
    set_hypothesis_home_dir(folder.name)
    return folder


def save(path: Path, violations: Iterable[tuple[Property, Violation]], causes: Iterable[Cause], oracle: str) -> int:
    """Add a case for each violation and each cause to a vector file, and return how many are new."""
    cases = [
        _as_vector(verdict, f"Breaks the property: {property.name}. {violation.what}")
        for property, violation in violations
        for verdict in violation.verdicts
    ]
    for cause in causes:
        verdict = cause.proof.fails if cause.proof else cause.example
        why = f"Found by fuzzing a target that {cause.title}."
        if verdict.case.op != "autolink":
            verdict = replace(verdict, case=replace(verdict.case, rule=None))
            why += f" The answer is that of {oracle}: check it against the rules."
        cases.append(_as_vector(verdict, why))
    return add_cases(path, cases)


def _as_vector(verdict: Verdict, why: str) -> Case:
    case = verdict.case
    digest = hashlib.sha256(repr((case.input, case.query, verdict.profile)).encode()).hexdigest()[:10]
    case = replace(case, id=f"{case.op}/fuzz.{digest}", why=why)
    if case.op == "autolink":  # It is judged by rules, and has no answer to save.
        return replace(case, answers={verdict.profile: ()})
    if case.answers and (own := _as_marked(case, case.answers[verdict.profile][0])) is not None:
        return replace(case, answers={verdict.profile: (own,)})
    answer = reference_answer(case, verdict.profile)
    assert not isinstance(answer, Fault)  # Only an option can make linkref refuse.
    why += " The property gives no answer to save, so this one is linkref's: check it against the rules."
    return replace(case, why=why, answers={verdict.profile: (answer,)})


def _as_marked(case: Case, answer: Answer) -> Answer | None:
    """Return the answer as a vector file can hold it, or None if marks cannot show it."""
    if isinstance(answer, str):
        return answer if case.op != "shrink" or case.input.startswith(answer) else None
    if case.op == "words" and not any(item.span for item in answer):
        return answer
    spans = spans_in_place(case.input, answer, search=True)
    return None if spans is None else tuple(Item(span, item.text) for span, item in zip(spans, answer, strict=True))
