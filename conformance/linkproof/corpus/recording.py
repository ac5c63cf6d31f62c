"""Decide what a run of `record` changes in a vector file.

1. Before the text is read, each unedited case that holds the user's own words is replaced by its masked form.
2. Each sample of the text is masked, and the target is asked again. The sample becomes a case only if its answer
   *survives*: the target finds in the masked text what it found in the original. Otherwise only its place is given.
3. An earlier case that is no longer in its file is removed, and each that stays is asked again and brought up to date.

A case that a person wrote or edited is never changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from linkproof.corpus.asking import answer_once, ask
from linkproof.corpus.excerpts import near
from linkproof.corpus.filler import filled
from linkproof.corpus.pools import Pools
from linkproof.corpus.sampling import Sample, Sampler
from linkproof.corpus.vectors import as_vector, id_for
from linkproof.diagnosis.shrinking import Shrinker, Variant
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import gist
from linkproof.model.case import RECORDED, Case, Fault, Item, Span
from linkproof.model.placing import span_of
from linkproof.suite.recorded_file import RecordedFile

NOT_SURVIVED = "Not recorded, as the answer changes with filler for the words (--verbatim keeps them)"
_TRIES = 20


class Replacement(NamedTuple):
    """A replacement puts a masked case where one with the user's own words stood."""

    old: Verdict  # This says whether the target still passes the old case.
    new: Case | None  # None if the answer does not survive, or if another case has the same shape.
    is_lost: bool  # The answer does not survive.


class Changes(NamedTuple):
    added: list[Case]
    changed: list[tuple[Verdict, Case]]  # Each is how the target fails the old case, and the new one.
    removed: list[Case]  # Their text is gone.
    replaced: list[Replacement]
    failing: list[Verdict]  # These stay as they are, though the target fails them.
    over_the_limit: int
    stopped: str


def replacements(file: RecordedFile, pools: Pools, ops: Sequence[str]) -> tuple[list[Replacement], str]:
    """Do step 1, and say why it stopped early, if it did. A case on which the target errs stays."""
    if pools.is_verbatim:
        return [], ""

    def replacement(case: Case) -> Replacement | None:
        (pool,) = pools.for_text
        verdict = judge(case, ask(pool, case.op, case.input), pool.profile(case.op))
        new = _if_it_survives(pools, case.op, case.input, pools.mask(case.input), case.why)
        if isinstance(verdict.reply, Fault) or (isinstance(new, Fault) and new.kind == "not run"):
            return None
        return Replacement(verdict, new, False) if isinstance(new, Case) else Replacement(verdict, None, True)

    unmasked = [case for case in file.recorded.values() if case.op in ops and not file.is_masked(case.id)]
    outcomes, stopped = pools.run(unmasked, replacement)
    made: list[Replacement] = []
    ids: set[str] = set()
    for one in filter(None, outcomes):
        is_there = one.new and one.new.id != one.old.case.id and (one.new.id in ids or file.mentions(one.new.id))
        made.append(one._replace(new=None) if is_there else one)
        if one.new:
            ids.add(one.new.id)
    return made, stopped


def cases_after(file: RecordedFile, replaced: Sequence[Replacement]) -> dict[str, Case]:
    """Return the cases as step 1 leaves them, each under the ID that it has in the file now."""
    new = {one.old.case.id: one.new for one in replaced}
    return {id: kept for id, case in file.cases.items() if (kept := new.get(id, case))}


def changes(file: RecordedFile, replaced: list[Replacement], sampler: Sampler, limit: int, is_whole: bool) -> Changes:
    """Do steps 2 and 3. Nothing is removed unless all of the text was read and answered."""
    pools, recorded, cases = sampler.pools, file.recorded, cases_after(file, replaced)
    found, stopped = _new_cases(sampler, sampler.samples(covered=False))
    gone = {
        id
        for id, case in cases.items()
        if is_whole and id in recorded and file.may_remove(id) and case.op in sampler.found
        if (case.op, case.input) not in sampler.present and case.id not in found and sampler.origins.was_named(case)
    }
    if gone and not stopped:
        # A case that was shrunk is not in the text as it stands, but is made from it again.
        again, stopped = pools.run(sampler.samples(covered=True), lambda sample: _verified(sampler, sample))
        made_again = {case.id for case in again if isinstance(case, Case)}
        gone = {id for id in gone if cases[id].id not in made_again}
    if stopped:
        gone = set()

    inputs = {(case.op, case.input) for case in cases.values()}

    def is_new(sample: Sample, case: Case) -> bool:
        unmasked_id = id_for(case.op, RECORDED, sample.text)  # A person may have edited or dropped that form.
        is_ruled_out = file.mentions(unmasked_id) and unmasked_id not in recorded
        return not (is_ruled_out or file.mentions(case.id) or (case.op, case.input) in inputs)

    new = [(sample, case) for sample, case in found.values() if is_new(sample, case)]
    room = max(limit - sum(id in recorded for id in cases) + len(gone), 0)
    added = [case for _, case in sorted(new[:room], key=lambda entry: entry[0].order)]

    replaced_ids = {one.old.case.id for one in replaced}
    staying = [case for id, case in cases.items() if id not in gone | replaced_ids and case.op in sampler.found]
    changed, failing, stopped = _asked_again(file, pools, staying) if not stopped else ([], [], stopped)
    removed = [case for id, case in file.cases.items() if id in gone]
    replaced = [one for one in replaced if one.old.case.id not in gone]
    return Changes(added, changed, removed, replaced, failing, len(new[room:]), stopped)


def _asked_again(
    file: RecordedFile, pools: Pools, cases: list[Case]
) -> tuple[list[tuple[Verdict, Case]], list[Verdict], str]:
    """Return the cases that get a new answer, those that fail and stay, and why it stopped early."""
    recorded = file.recorded

    def ask_again(case: Case) -> tuple[Verdict, Case | Fault | None]:
        (pool,) = pools.for_masked_text if file.is_masked(case.id) else pools.for_text
        verdict = judge(case, ask(pool, case.op, case.input), pool.profile(case.op))
        may_change = case.id in recorded and (pools.is_verbatim or file.is_masked(case.id))
        if verdict.is_wrong and may_change:
            return verdict, as_vector(pool, case.op, RECORDED, case.input, case.why)
        return verdict, None

    profile = pools.for_text[0].profile
    outcomes, stopped = pools.run(
        [case for case in cases if not case.options and profile(case.op) in case.answers], ask_again
    )
    changed = [(verdict, new) for verdict, new in outcomes if isinstance(new, Case)]
    failing = [
        verdict
        for verdict, new in outcomes
        if verdict.is_wrong and not verdict.was_not_run and not isinstance(new, Case)
    ]
    return changed, failing, stopped


def _new_cases(sampler: Sampler, samples: list[Sample]) -> tuple[dict[str, tuple[Sample, Case]], str]:
    """Return the cases by ID, in the order of the samples, and why it stopped early, if it did."""
    outcomes, stopped = sampler.pools.run(samples, lambda sample: _verified(sampler, sample))
    cases: dict[str, tuple[Sample, Case]] = {}
    for sample, case in zip(samples, outcomes, strict=False):
        if isinstance(case, Case):
            cases.setdefault(case.id, (sample, case))
        elif case is None:
            sampler.notes.add(NOT_SURVIVED, sample.place)
        elif case.kind != "not run":
            sampler.notes.add(f"Not recorded ({gist(case)})", sample.place)
    return cases, stopped


def _verified(sampler: Sampler, sample: Sample) -> Case | Fault | None:
    """Make a case of the least masked text in which the target finds the links that it found in place.

    If there is none, it makes one of the snippet alone. It returns None if the answer on that does not survive.
    """
    pools, op, snippet = sampler.pools, sample.op, sample.snippet
    why, line = sampler.origins.why(sample.name, sample.line_number), pools.mask(sample.line)
    span, text = (snippet.start, snippet.end), line[snippet.start : snippet.end]
    wanted = [(snippet.start + start, snippet.start + end) for start, end in snippet.links]
    if not wanted:
        return _if_it_survives(pools, op, sample.text, text, why)

    def test(variant: Variant) -> Case | None:
        case = as_vector(pools.for_masked_text[0], op, RECORDED, variant.text, why)
        if not isinstance(case, Case):
            return None
        links = {variant.text[start:end] for start, end in _spans(case)}
        return case if links.issuperset(line[start:end] for start, end in wanted) else None

    case = as_vector(pools.for_masked_text[0], op, RECORDED, text, why)
    if isinstance(case, Case) and _spans(case) == list(snippet.links):
        return case
    shrinker = Shrinker(line, test, _TRIES)
    if not shrinker.take_first([near(line, *span, reach) for reach in (4, 16, 64, len(line))]):
        if isinstance(case, Case) and not _spans(case) and line != sample.line:
            return None
        return _if_it_survives(pools, op, sample.text, text, why)
    shrinker.drop_context(span)
    return shrinker.evidence


def _if_it_survives(pools: Pools, op: str, original: str, masked: str, why: str) -> Case | Fault | None:
    case = as_vector(pools.for_masked_text[0], op, RECORDED, masked, why)
    if isinstance(case, Fault) or masked == original:
        return case
    answers = answer_once(pools.for_text[0], op, original)
    if answers.failures:
        return answers.failures[0].fault if answers.failures[0].fault.kind == "not run" else None
    if op == "links":
        return case if _spans(case) == list(map(span_of, answers.items)) else None
    return case if _word_shapes(original, _answer(case)) == _word_shapes(original, answers.items) else None


def _word_shapes(page: str, words: Sequence[Item]) -> list[str]:
    """An index form has the shape of the word unless the target stems it, as it will not do to filler."""
    return [filled(word.text or page[slice(*span_of(word))]) for word in words]


def _answer(case: Case) -> Sequence[Item]:
    ((answer,),) = case.answers.values()
    assert not isinstance(answer, str)
    return answer


def _spans(case: Case) -> list[Span]:
    return list(map(span_of, _answer(case)))
