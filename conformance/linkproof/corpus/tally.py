"""Count every difference and error of a run, in memory that does not grow with the text.

The other target's answer stands as the expected one, as in `check --against`. Mismatches that overlap are one place:

    ours     ⸠a.com/x,b.org⸡ and ⸠c.net⸡ or d.de
    theirs   ⸠a.com/x⸡,⸠b.org⸡ and ⸠c.net⸡ or ⸠d.de⸡      one shared link, and two places

Places of one symptom and shape go into one bucket, as a fuzzer buckets its crashes. A bucket has an exact count, and
keeps only the few shortest places. So a million links like `a.com/x.`, on whose final stop the targets differ, are one
bucket with five places. If a symptom has too many shapes, the later ones share a bucket that is not diagnosed.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from operator import itemgetter

from linkproof.corpus.asking import Answers, FailedStretch
from linkproof.corpus.places import Place, Places
from linkproof.corpus.pools import Pools
from linkproof.corpus.shapes import outline
from linkproof.diagnosis.shrinking import merged
from linkproof.judging.judge import judge
from linkproof.judging.mismatches import Mismatch, gist, mismatches_between
from linkproof.model.case import Case, Item, Items, Span
from linkproof.model.placing import span_of
from linkproof.running.against import OtherTarget
from linkproof.suite.documents import Notes
from linkproof.suite.pieces import Batch

MOST_SHAPES = 1000  # For each symptom.
MOST_PLACES_LISTED = 10_000


class Bucket:
    def __init__(self, *, is_mixed: bool) -> None:
        self.is_mixed = is_mixed  # Its places are of many shapes.
        self.count = 0
        self.listed: list[tuple[str, int]] = []  # The file and line of each place that is among the run's first.
        self._kept: list[tuple[tuple[bool, int, int], str, Place]] = []

    @property
    def places(self) -> list[Place]:
        """The places that are kept. New texts come before repeats, then the shortest, then the earliest."""
        return [place for _, _, place in self._kept]

    def add(self, text: str, place: Callable[[], Place], most: int) -> None:
        self.count += 1
        rank = any(text == kept for _, kept, _ in self._kept), len(text), self.count
        if len(self._kept) < most or rank < self._kept[-1][0]:
            insort(self._kept, (rank, text, place()), key=itemgetter(0))
            del self._kept[most:]


class Tally:
    """Take the answers of both targets, batch by batch, and keep `examples` places in each bucket."""

    def __init__(self, pools: Pools, notes: Notes, examples: int) -> None:
        self.pools, self.notes, self.examples = pools, notes, examples
        self.buckets: dict[Hashable, Bucket] = {}
        self.shared: Counter[str] = Counter()  # By operation.
        self.differences = self.errors = self.skipped = self.characters_lost = 0
        self.has_text = False
        self._other = OtherTarget(*pools.for_text)
        self._shapes: Counter[str] = Counter()
        self._places_listed = 0

    def take(self, batch: Batch, answers: Sequence[Answers]) -> None:
        ours, theirs = answers
        lost = merged([*ours.lost, *theirs.lost])
        if ours.parts == theirs.parts:
            self.shared[batch.op] += ours.size
        else:
            self._compare(batch, ours, theirs, lost)
        for is_of_other, of_side in ((False, ours), (True, theirs)):
            for failure in of_side.failures:
                self._add_failure(batch, failure, is_of_other=is_of_other)
        self.has_text |= not batch.text.isspace()
        self.characters_lost += sum(end - start for start, end in lost)

    def _compare(self, batch: Batch, ours: Answers, theirs: Answers, lost: list[Span]) -> None:
        wanted = theirs.placed(batch, ours.placed(batch) if theirs.are_guessed else ())
        given = ours.placed(batch, wanted)
        case = Case("text", batch.op, batch.text, is_compared=True)
        wanted, given = (self._other.with_owed_urls(case, _outside(items, lost)) for items in (wanted, given))
        found = mismatches_between(case, wanted, given)
        unshared = [one for one in found if one.expected and one.symptom not in ("repeated", "out of order")]
        self.shared[batch.op] += len(wanted) - len(unshared)
        places = Places(batch, is_guessed=ours.are_guessed or theirs.are_guessed, is_verbatim=self.pools.is_verbatim)
        for mismatch in _one_a_place(found):
            self.differences += 1
            bucket = self._bucket(batch, mismatch.symptom, places.shape(mismatch), mismatch.extent[0])
            bucket.add(batch.text[slice(*mismatch.extent)], partial(places.place, mismatch), self.examples)

    def _add_failure(self, batch: Batch, failure: FailedStretch, *, is_of_other: bool) -> None:
        fault, pool = failure.fault, self.pools.for_text[is_of_other]
        if fault.kind == "not run":
            return
        if fault.kind == "too large" and not failure.is_lost:
            self.notes.add(f"Large pieces that were compared in parts, as {fault.message}", batch.place(failure.start))
            return
        text = batch.text[failure.start : failure.end]
        outcome = judge(pool.target.adapt_case(Case("text", batch.op, text)), fault, pool.profile(batch.op)).outcome
        if outcome == "skipped":
            if failure.is_lost:
                self.skipped += 1
                self.notes.add(f"Skipped for {pool.name}, as {fault.message}", batch.place(failure.start))
            return
        if outcome == "failed":
            self.differences += 1
        else:
            self.errors += 1
        whole = Mismatch("error", None, (0, len(text)))
        place = Place(batch.op, text, whole, *batch.line_at(failure.start), failure=failure, is_of_other=is_of_other)
        shape = fault.kind, gist(fault), failure.is_lost and frozenset(outline(text[:200]))
        self._bucket(batch, f"error {is_of_other}", shape, failure.start).add(text, lambda: place, self.examples)

    def _bucket(self, batch: Batch, symptom: str, shape: Hashable, offset: int) -> Bucket:
        """Return the bucket for a place, and list the place there."""
        is_mixed = (batch.op, symptom, shape) not in self.buckets and self._shapes[symptom] >= MOST_SHAPES
        key = (batch.op, symptom) if is_mixed else (batch.op, symptom, shape)
        if key not in self.buckets:
            self.buckets[key] = Bucket(is_mixed=is_mixed)
            self._shapes[symptom] += 1
        if self._places_listed < MOST_PLACES_LISTED:
            self._places_listed += 1
            self.buckets[key].listed.append(batch.line_at(offset))
        return self.buckets[key]


def _outside(items: Items, stretches: list[Span]) -> Items:
    def is_outside(item: Item) -> bool:
        start, end = span_of(item)
        index = bisect_left(stretches, (end,))
        return not index or stretches[index - 1][1] <= start

    return tuple(filter(is_outside, items)) if stretches else items


def _one_a_place(found: list[Mismatch]) -> Iterator[Mismatch]:
    """Yield the first of each group of mismatches that overlap. Two results that are swapped may be far apart."""
    reached = 0
    for mismatch in sorted(found, key=lambda mismatch: mismatch.extent[0]):
        start, end = mismatch.extent
        if mismatch.symptom == "out of order":
            yield mismatch
            continue
        if start >= reached:
            yield mismatch
        reached = max(reached, end)
