"""Decide what a run of `record` changes in a vector file.

1. Before the text is read, each recorded case is asked again and brought up to date. It gets today's answer, and loses
   any word, file name or needless TLD that it still holds.
2. Each sample of the text is masked, and the target is asked again. The sample becomes a case only if its answer
   *survives*: the target finds in the masked text what it found in the original. Otherwise only its place is given.
3. An earlier case that is no longer in its file is removed.

A case that a person wrote or edited is never changed.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.corpus.origins import Origins
from linkproof.corpus.pools import Pools
from linkproof.corpus.sampling import Sample, Sampler
from linkproof.corpus.shapes import near
from linkproof.corpus.vectors import as_vector, essence, id_for, without_needless_tlds
from linkproof.diagnosis.shrinking import Shrinker, Variant
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.mismatches import gist
from linkproof.model.case import RECORDED, Case, Fault, Span
from linkproof.model.placing import place, span_of
from linkproof.suite.recorded_file import RecordedFile
from linkproof.targets.pool import TargetPool

NOT_SURVIVED = "Not recorded, as the answer changes with filler for the words (--verbatim keeps them)"
_TRIES = 20


class Update(NamedTuple):
    """What becomes of a case that the file holds."""

    old: Case
    new: Case | None  # None if its answer does not survive masking, or if it has become the same as another case.
    failure: Verdict | None = None  # How the target fails the old case.
    is_lost: bool = False  # Its answer does not survive masking.

    @property
    def is_replaced(self) -> bool:
        """Whether the case loses words, names or TLDs."""
        return not self.new or (self.new.input, self.new.why) != (self.old.input, self.old.why)


class Changes(NamedTuple):
    added: list[Case]
    updates: list[Update]  # Of the cases that are not removed.
    removed: list[Case]  # Their text is gone.
    over_the_limit: int
    unusable: int  # The target's answer to so many samples cannot be a case.
    stopped: str


class Recorder:
    def __init__(self, file: RecordedFile, pools: Pools, origins: Origins) -> None:
        self.file, self.pools, self.origins = file, pools, origins
        self._recorded = file.recorded
        self._ask = lru_cache(2**8)(TargetPool.ask_text)

    def updates(self, ops: Sequence[str]) -> tuple[list[Update], str]:
        """Do step 1 for every case of the file, and say why it stopped early, if it did."""
        cases = list(self.file.cases.values())
        updates, stopped = self.pools.run(cases, lambda case: self._update(case, ops))
        updates += [Update(case, case) for case in cases[len(updates) :]]
        ids: set[str] = set()
        for index, (old, new, _, _) in enumerate(updates):
            if new and new.id != old.id:
                if new.id in ids or self.file.mentions(new.id):
                    updates[index] = updates[index]._replace(new=None)
                ids.add(new.id)
        return updates, stopped

    def _update(self, case: Case, ops: Sequence[str]) -> Update:
        is_masked, is_verbatim = self.file.is_masked(case.id), self.pools.is_verbatim
        (pool,) = self.pools.for_masked_text if is_masked else self.pools.for_text
        why = case.why if is_verbatim else self.origins.masked_why(case)
        unchanged = replace(case, why=why) if is_masked else case
        if case.op not in ops or case.options or pool.profile(case.op) not in case.answers:
            return Update(case, unchanged)
        reply = self._ask(pool, case.op, case.input)
        verdict = judge(case, reply, pool.profile(case.op))
        failure = verdict if verdict.is_wrong and not verdict.was_not_run else None
        if case.id not in self._recorded or isinstance(reply, Fault):
            return Update(case, unchanged, failure)
        text = case.input if is_masked else self._surviving(case.op, case.input, self.pools.mask(case.input))
        new = self._case(case.op, text, why) if isinstance(text, str) else text
        if isinstance(new, Case):
            is_same = new.input == case.input and not failure  # Its answer may be written more fully than today's.
            return Update(case, replace(case, why=why) if is_same else new, failure)
        if is_masked or is_verbatim or (new and new.kind == "not run"):
            return Update(case, unchanged, failure)
        return Update(case, None, failure, is_lost=True)

    def changes(self, updates: list[Update], sampler: Sampler, limit: int, *, is_whole: bool) -> Changes:
        """Do steps 2 and 3. Nothing is removed unless all of the text was read and answered."""
        file, recorded = self.file, self._recorded
        cases = {one.old.id: one.new for one in updates if one.new}
        samples = sampler.samples(covered=False)
        made, stopped = self.pools.run(samples, self._from_sample)
        found: dict[str, tuple[Sample, str, Case]] = {}
        unusable = 0
        for sample, (text, case) in zip(samples, made, strict=False):
            if isinstance(case, Case):
                found.setdefault(case.id, (sample, text, case))
            elif case is None:
                sampler.notes.add(NOT_SURVIVED, sample.place)
            elif case.kind != "not run":
                unusable += 1
                sampler.notes.add(f"Not recorded ({gist(case)})", sample.place)

        gone = {
            id
            for id, case in cases.items()
            if is_whole and id in recorded and file.may_remove(id) and case.op in sampler.found
            if (case.op, case.input) not in sampler.present and case.id not in found and self.origins.was_named(case)
        }
        if gone and not stopped:
            # A case that was shrunk is not in the text as it stands, but is made from it again.
            again, stopped = self.pools.run(sampler.samples(covered=True), self._from_sample)
            made_again = {case.id for _, case in again if isinstance(case, Case)}
            gone = {id for id in gone if cases[id].id not in made_again}
        if stopped:
            gone = set()

        inputs = {(case.op, case.input) for case in cases.values()}

        def is_new(sample: Sample, text: str, case: Case) -> bool:
            # A person may have edited or dropped the case in an earlier form, with its words or its TLDs.
            forms = [id_for(case.op, RECORDED, form) for form in (sample.text, text, case.input)]
            return (case.op, case.input) not in inputs and not any(file.mentions(id) for id in {*forms} - {*recorded})

        new = [(sample, case) for sample, text, case in found.values() if is_new(sample, text, case)]
        room = max(limit - sum(id in recorded for id in cases) + len(gone), 0)
        added = [case for _, case in sorted(new[:room], key=lambda entry: entry[0].order)]
        staying = [one for one in updates if one.old.id not in gone]
        removed = [case for id, case in file.cases.items() if id in gone]
        return Changes(added, staying, removed, len(new[room:]), unusable, stopped)

    def _from_sample(self, sample: Sample) -> tuple[str, Case | Fault | None]:
        """Return a sample's masked text and its case. That is None if the answer does not survive masking."""
        text = self._least_text(sample)
        if not isinstance(text, str):
            return "", text
        return text, self._case(sample.op, text, self.origins.why(sample.name, sample.line_number))

    def _least_text(self, sample: Sample) -> str | Fault | None:
        """Return the least masked text in which the target finds the links that it found in place, or the snippet."""
        op, snippet, line = sample.op, sample.snippet, self.pools.mask(sample.line)
        span, text = (snippet.start, snippet.end), line[snippet.start : snippet.end]
        if not snippet.links:
            return self._surviving(op, sample.text, text)
        if self._links_in(text) == list(snippet.links):
            return text
        wanted = {text[start:end] for start, end in snippet.links}

        def test(variant: Variant) -> bool | None:
            return wanted <= {variant.text[start:end] for start, end in self._links_in(variant.text) or ()} or None

        shrinker = Shrinker(line, test, _TRIES)
        if not shrinker.take_first([near(line, *span, reach) for reach in (4, 16, 64, len(line))]):
            if self._links_in(text) == [] and line != sample.line:
                return None
            return self._surviving(op, sample.text, text)
        shrinker.drop_context(span)
        return shrinker.best.text

    def _links_in(self, masked: str) -> list[Span] | None:
        reply = self._ask(self.pools.for_masked_text[0], "links", masked)
        return list(map(span_of, place("links", masked, reply))) if isinstance(reply, tuple) else None

    def _surviving(self, op: str, original: str, masked: str) -> str | Fault | None:
        """Return the masked text if the target answers it as it does the original."""
        after = self._ask(self.pools.for_masked_text[0], op, masked)
        if isinstance(after, Fault):
            return after
        before = after if masked == original else self._ask(self.pools.for_text[0], op, original)
        if isinstance(before, Fault) and before.kind == "not run":
            return before
        return masked if essence(op, original, before) == essence(op, masked, after) else None

    def _case(self, op: str, masked: str, why: str) -> Case | Fault:
        (pool,) = self.pools.for_masked_text
        if not self.pools.is_verbatim:
            masked = without_needless_tlds(op, masked, lambda text: [self._ask(pool, op, text)])
        return as_vector(op, RECORDED, masked, self._ask(pool, op, masked), pool.profile(op), why)
