"""Find what to blame for all the failures of a run, within a budget.

An investigation takes some thirty questions, and most failures share their culprit with an earlier one. So each failure
is first held against those that were investigated. If it has the culprit and the conditions of one, and undoing that
culprit cures it, one question settles it. If the culprit stands at the edge, the answer shows it, and none is asked.
The weightiest failures go first, so those that a report shows are the last to go unproved.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace as changed

from msgspec.structs import replace

from linkproof.diagnosis.blame import SELF_EVIDENT, Blame, blaming
from linkproof.diagnosis.experiments import Experiments, OutOfBudget
from linkproof.diagnosis.failure import Failure, failure_at
from linkproof.diagnosis.investigation import investigate, proof_of, undo
from linkproof.diagnosis.kinds import is_at_edge, suspects_of
from linkproof.diagnosis.offsets import blame_offsets
from linkproof.diagnosis.reach import ALL
from linkproof.diagnosis.shrinking import Variant
from linkproof.diagnosis.traits import Suspect, Trait, character, mark_in, quoted, replacing
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import Mismatch, mismatches
from linkproof.model.case import LEVELS, Fault
from linkproof.model.placing import overlap
from linkproof.targets.pool import Progress, TargetPool

_MOST_TRIED = 4
_MOST_MARKS = 40
_PROOFS_FOR_A_GROUP = 5  # After so many of a group, a further one is taken to be the same fault.


def budget_for(pool: TargetPool, cases: int) -> int:
    """Return how many questions a diagnosis may ask after a run of so many cases."""
    if pool.starts_a_process_a_case:
        return max(cases // 15, 200)
    return max(2 * cases, 2000)


def prove(failures: Iterable[Verdict], experiments: Experiments, progress: Progress | None = None) -> dict[str, Blame]:
    """Return what is blamed for each failure, by its ID. One that is left out is unproved, as after Ctrl-C."""
    prover, blames = _Prover(experiments), {}
    in_order = sorted(failures, key=_weightiest_first)
    with suppress(KeyboardInterrupt):
        for done, verdict in enumerate(in_order, 1):
            with suppress(OutOfBudget):
                if blame := prover.blame(verdict):
                    blames[verdict.case.id] = blame
            if progress:
                progress(done, len(in_order))
    return blames


def _weightiest_first(verdict: Verdict) -> tuple[bool, float, bool, int, int, str]:
    case = verdict.case
    return (
        verdict.outcome == "known",
        -case.frequency,
        case.is_by_line,
        LEVELS.index(verdict.level),
        len(case.input),
        case.id,
    )


class _Prover:
    def __init__(self, experiments: Experiments) -> None:
        self.experiments = experiments
        self._investigated: dict[tuple[str, str, str], list[Blame]] = defaultdict(list)

    def blame(self, verdict: Verdict) -> Blame | None:
        if isinstance(verdict.reply, Fault) and verdict.reply.kind in ("timed out", "too large", "not run"):
            return None  # Asking again would take long, and its result would depend on the machine.
        mismatch = mismatches(verdict)[0]
        failure = None if mismatch.symptom in SELF_EVIDENT else self._by_the_oracle(verdict, mismatch)
        if failure is None:
            return None
        blame = None
        with suppress(OutOfBudget):
            blame = blame_offsets(self.experiments, failure)
        blame = blame or self._of_options(failure) or self._of_traits(failure)
        return blame and blame._replace(failure=failure)

    def _by_the_oracle(self, verdict: Verdict, mismatch: Mismatch) -> Failure | None:
        """Return the failure as the oracle sees it, or None if it disputes the case, as it may a user's own."""
        case = replace(
            verdict.case, id="", why="", place="", weight=0.0, chat_weight=0.0, false_links={}, is_by_line=False
        )
        judged = self.experiments.verdict(case, verdict.profile, verdict.reply)
        found = mismatches(judged) if judged else []
        if not judged or not found:
            return None
        same = next((one for one in found if _is_same_mismatch(one, mismatch)), None)
        if same is None:
            answers = judged.case.answers[verdict.profile]
            if not answers or judge(case, answers[0], verdict.profile).fails:
                return None
            # The oracle chose another of the acceptable answers than the one that the reply is nearest to.
            here = (one for one in found if one.span and mismatch.span and overlap(one.span, mismatch.span))
            same = next(here, found[0])
        return failure_at(judged, same)

    def _of_options(self, failure: Failure) -> Blame | None:
        if not (options := failure.case.options):
            return None
        bare = changed(failure, verdict=replace(failure.verdict, case=replace(failure.case, options={})))
        if without_options := self.experiments.of_variant(bare, Variant(failure.text)).stays:
            return self._of_traits(without_options)
        return Blame(failure, Trait(quoted(min(options)), min(options), kind="option"), reach=ALL)

    def _of_traits(self, failure: Failure) -> Blame | None:
        earlier = self._investigated[failure.case.op, failure.slip, failure.mismatch.detail]
        if failure.slip == "error" and (found := self._of_a_lone_mark(failure)):
            return found
        evident = []
        likely = sorted(
            _likely(failure, earlier, self.experiments.budget <= 0),
            key=lambda one: (not is_at_edge(one[1], failure), one[0].culprit != one[1].trait),
        )
        for model, suspect in likely[:_MOST_TRIED]:
            blame = blaming(failure, suspect)._replace(
                conditions=model.conditions, limit=model.limit, reach=model.reach
            )
            if suspect.trait == model.culprit and model.limit is None:
                evident.append(blame)  # It has all that a proof showed to be enough.
            if is_at_edge(suspect, failure) or (evident and self.experiments.budget <= 0):
                return blame
            if undo(self.experiments, failure, suspect, model.limit).is_cured:
                return blame
        if len(evident) > 1:  # It has two known faults, so no one change cures it.
            return evident[0]
        if found := investigate(self.experiments, failure):
            earlier.append(found)
        return found

    def _of_a_lone_mark(self, failure: Failure) -> Blame | None:
        """Blame a character that makes the target err wherever it stands."""
        for char in list(dict.fromkeys(re.findall("[^A-Za-z0-9 ]", failure.text)))[:_MOST_MARKS]:
            alone = self.experiments.after(failure, replacing(0, len(failure.text), f"a {char} a")[0]).stays
            if alone and (proof := proof_of(alone, self.experiments.after(alone, replacing(2, 4)[0]))):
                return Blame(failure, character(char)._replace(kind="anywhere"), proof=proof, reach=ALL)
        return None


def _is_same_mismatch(one: Mismatch, other: Mismatch) -> bool:
    return (one.symptom, one.expected, one.detail) == (other.symptom, other.expected, other.detail)


def _likeness(trait: Trait) -> object:
    """Return what a trait has in common with those that may stand for it. No ASCII mark stands for another."""
    return trait if mark_in(trait.value) else trait.without_value


def _typical(blames: Sequence[Blame]) -> Blame:
    """Return the first of the blames that have the commonest reach."""
    return max(blames, key=lambda blame: sum(other.reach == blame.reach for other in blames))


def _likely(failure: Failure, earlier: Sequence[Blame], is_out_of_budget: bool) -> Iterator[tuple[Blame, Suspect]]:
    """Yield each suspect that was blamed before under conditions that hold here too, with that earlier blame."""
    kinds = {trait.kind for blame in earlier for trait in (blame.culprit, *blame.conditions) if trait}
    suspects = suspects_of(failure, kinds)
    present = {_likeness(suspect.trait) for suspect in suspects}
    by_group = defaultdict(list)
    for blame in earlier:
        if blame.culprit and present.issuperset(map(_likeness, blame.conditions)):
            by_group[blame.culprit.without_value].append(blame)
    for suspect in suspects:
        if of_its_group := by_group[suspect.trait.without_value]:
            new = blaming(failure, suspect)
            alike = [one for one in of_its_group if one.wording == new.wording and (one.reach or ALL).holds(new.form)]
            alike.sort(key=lambda one: len(one.conditions))
            if same := [blame for blame in alike if blame.culprit == suspect.trait]:
                yield same[0], suspect
            elif alike and is_out_of_budget:
                yield _typical(alike), suspect
            elif not mark_in(suspect.trait.value):  # ASCII marks are few, and each has a role of its own in a link.
                alike = [blame for blame in alike if blame.culprit and not mark_in(blame.culprit.value)]
                if len(alike) >= _PROOFS_FOR_A_GROUP:
                    yield _typical(alike), suspect
