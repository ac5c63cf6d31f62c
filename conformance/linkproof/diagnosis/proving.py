"""Diagnose all the failures of a run, within a budget.

An investigation takes some thirty questions, and most failures share their culprit with an earlier one. So each failure
is first held against the findings so far: if it has a finding's traits, and undoing that culprit cures it, one question
settles it. The weightiest failures go first, so those that a report shows are the last to go unproved.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from linkproof.diagnosis.concluding import Finding, undo
from linkproof.diagnosis.experiments import Experiments, Failure, OutOfBudget
from linkproof.diagnosis.investigation import investigate, with_first_focus
from linkproof.diagnosis.link_suspects import A_PATH
from linkproof.diagnosis.offsets import diagnose_offsets
from linkproof.diagnosis.shrinking import Edit, Variant
from linkproof.diagnosis.suspects import is_at_edge, suspects_of
from linkproof.diagnosis.traits import (
    NOT_ASCII_GROUPS,
    OPEN_ENDED,
    Change,
    Diagnosis,
    Suspect,
    Trait,
    character,
    quoted,
)
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import Mismatch, mismatches, overlap
from linkproof.model.case import LEVELS, Fault
from linkproof.model.operations import OPERATIONS
from linkproof.targets.pool import Progress, TargetPool

_MOST_FINDINGS_TRIED = 4
# The wrong answer says all that there is to say of these, so one proof serves all that look alike.
SELF_EVIDENT = ("out of order", "not escaped", "left escaped", "wrong html")


def budget_for(pool: TargetPool, cases: int) -> int:
    """Return how many questions a diagnosis may ask after a run of so many cases."""
    if pool.starts_a_process_a_case:
        return max(cases // 10, 200)
    return max(2 * cases, 2000)


def prove(
    failures: Iterable[Verdict], experiments: Experiments, progress: Progress | None = None
) -> dict[str, Diagnosis]:
    """Return a diagnosis for each failure, by its ID. After Ctrl-C the rest go unproved."""
    prover, diagnoses = _Prover(experiments), {}
    in_order = sorted(failures, key=_weightiest_first)
    with suppress(KeyboardInterrupt):
        for verdict in in_order:
            diagnoses[verdict.case.id] = prover.diagnose(verdict)
            if progress:
                progress(len(diagnoses), len(in_order))
    return diagnoses


def unproved(verdict: Verdict) -> Diagnosis:
    """Return what a failure shows by itself."""
    mismatch = mismatches(verdict)[0]
    if mismatch.symptom == "too long" and mismatch.expected and mismatch.actual:
        kept = verdict.case.input[mismatch.expected[1] : mismatch.actual[1]]
        if len(kept) == 1 and not kept.isalnum() and OPERATIONS[verdict.case.op].area == "links":
            return Diagnosis(mismatch, character("after", kept), is_at_edge=True)
    return Diagnosis(mismatch)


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
        self._findings: dict[tuple[str, str, str], list[Finding]] = defaultdict(list)

    def diagnose(self, verdict: Verdict) -> Diagnosis:
        plain = unproved(verdict)
        if isinstance(verdict.reply, Fault) and verdict.reply.kind in ("timed out", "too large", "not run"):
            return plain  # Asking again would take long, and its result would depend on the machine.
        failure = None
        try:
            failure = self._by_the_oracle(verdict)
            if failure is None:
                return plain
            diagnosis = diagnose_offsets(self.experiments, failure.verdict, failure.mismatch) or self._proved(failure)
        except OutOfBudget:
            failure = failure or self._by_the_oracle(verdict)
            diagnosis = failure and self._without_asking(failure)
        return diagnosis._replace(mismatch=failure.mismatch) if diagnosis and failure else plain

    def _by_the_oracle(self, verdict: Verdict) -> Failure | None:
        """The oracle can stand in for a case only where it agrees with it. A user's own case may ask for anything."""
        case = replace(
            verdict.case, id="", why="", place="", weight=0.0, chat_weight=0.0, false_links={}, is_by_line=False
        )
        judged = self.experiments.verdict(case, verdict.profile, verdict.reply)
        found = mismatches(judged) if judged else []
        if not judged or not found:
            return None
        mismatch = mismatches(verdict)[0]
        same = next((one for one in found if _is_same_mismatch(one, mismatch)), None)
        if same is None:
            if (
                not judged.case.answers[verdict.profile]
                or judge(case, judged.case.answers[verdict.profile][0], verdict.profile).fails
            ):
                return None
            # The oracle chose another of the acceptable answers than the one that the reply is nearest to.
            here = (one for one in found if one.span and mismatch.span and overlap(one.span, mismatch.span))
            same = next(here, found[0])
        return Failure(judged, same, same.span) if same.span else with_first_focus(Failure(judged, same, (0, 0)))

    def _proved(self, failure: Failure) -> Diagnosis | None:
        if options := failure.case.options:
            bare = failure._replace(verdict=replace(failure.verdict, case=replace(failure.case, options={})))
            without_options = self.experiments.of_variant(bare, Variant(failure.case.input)).stays
            if without_options is None:
                return Diagnosis(failure.mismatch, Trait("option", quoted(min(options)), min(options)))
            failure = without_options

        findings = self._findings_like(failure)
        if findings and failure.mismatch.symptom in SELF_EVIDENT:
            return findings[0].diagnosis
        candidates = list(_candidates(failure, findings))
        if _keeps_only_proved_marks(failure, candidates):
            return candidates[0][0].diagnosis
        for finding, suspect in candidates[:_MOST_FINDINGS_TRIED]:
            if any(effect.is_cured for effect in undo(self.experiments, failure, suspect, finding.limit)):
                diagnosis = finding.diagnosis._replace(letter=suspect.letter_in(failure.case.input))
                return diagnosis if suspect.trait == finding.culprit else diagnosis._replace(culprit=suspect.trait)
        found = investigate(self.experiments, failure)
        if found:
            findings.append(found)
        return found.diagnosis if found else None

    def _without_asking(self, failure: Failure) -> Diagnosis | None:
        """With no question left, a failure still joins a cause if it has all that the proof showed to be enough."""
        for finding, suspect in _candidates(failure, self._findings_like(failure)):
            is_enough = finding.diagnosis.is_at_edge or (finding.diagnosis.is_general and finding.limit is None)
            if is_enough and suspect.trait == finding.culprit:
                return finding.diagnosis
        return None

    def _findings_like(self, failure: Failure) -> list[Finding]:
        return self._findings[failure.case.op, failure.mismatch.symptom, failure.mismatch.detail]


def _is_same_mismatch(one: Mismatch, other: Mismatch) -> bool:
    return (one.symptom, one.expected, one.detail) == (other.symptom, other.expected, other.detail)


def _keeps_only_proved_marks(failure: Failure, candidates: Sequence[tuple[Finding, Suspect]]) -> bool:
    """A link that ends in `.)` is too long without either mark. If each is proved to be kept, that explains it."""
    symptom, expected, actual = failure.mismatch.symptom, failure.mismatch.expected, failure.mismatch.actual
    if symptom != "too long" or not (expected and actual and candidates and candidates[0][0].diagnosis.is_at_edge):
        return False
    proved = {
        finding.culprit
        for finding, suspect in candidates
        if finding.culprit == suspect.trait and not finding.diagnosis.wording
    }
    kept = failure.case.input[expected[1] : actual[1]]
    marks = {character("after", char) for char in kept if not (char.isascii() and char.isalnum())}
    return len(marks) > 1 and marks <= proved


def _candidates(failure: Failure, findings: Sequence[Finding]) -> Iterator[tuple[Finding, Suspect]]:
    """Yield each finding whose traits the failure has, and the suspect that would be its culprit."""
    anywhere = {finding.diagnosis.culprit: finding for finding in findings if finding.acts_from_afar}
    if anywhere:
        harmful = [(at, character("earlier", char)) for at, char in enumerate(failure.case.input)]
        if harmful := [(at, trait) for at, trait in harmful if trait in anywhere]:
            finding = anywhere[harmful[0][1]]
            changes = [Change([Edit(at, at + 1, text) for at, _ in harmful]) for text in (" ", "a")]
            yield finding, Suspect(finding.culprit, changes)
    suspects = suspects_of(failure) if findings else []
    traits = {suspect.trait for suspect in suspects}
    if any(trait.kind == "part" for trait in traits):
        traits.add(A_PATH)  # Simplifying would make a path of a query or a fragment.
    possible = [finding for finding in findings if finding.also_needs <= traits]
    for suspect in suspects:
        at_edge = is_at_edge(suspect, failure)
        here = [
            one
            for one in possible
            if (one.culprit.kind, one.culprit.part) == (suspect.trait.kind, suspect.trait.part)
            if one.diagnosis.is_at_edge == at_edge
        ]
        if found := _finding_for(suspect, here):
            yield found, suspect


def _finding_for(suspect: Suspect, here: Sequence[Finding]) -> Finding | None:
    """There are too many TLDs and symbols to investigate each. Once some are proved, undoing another proves it too."""
    trait = suspect.trait
    for finding in here:
        if finding.culprit == trait:
            return finding
    plain = [finding for finding in here if not finding.diagnosis.wording and not finding.acts_from_afar]
    of_its_group = [finding for finding in plain if finding.culprit.group == trait.group]
    if len(of_its_group) >= _proofs_needed(trait):
        return of_its_group[0]
    # A wording means that other marks touch the link too, and the fault may need them.
    is_lone_neighbour = trait.kind in ("before", "after") and not suspect.wording and trait.group != "letters"
    return of_its_group[0] if of_its_group and is_lone_neighbour and len(plain) >= 5 else None


def _proofs_needed(trait: Trait) -> int:
    """So many culprits of a group must be proved before a further one is taken to be the same fault."""
    if trait.kind in OPEN_ENDED:
        return 1
    return 2 if trait.group in NOT_ASCII_GROUPS else 5
