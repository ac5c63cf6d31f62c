"""Count every disagreement and error of a run, in memory that does not grow with the text.

Disagreements that the diagnosis cannot tell apart go into one bucket, as a fuzzer buckets its crashes. A bucket has an
exact count, and keeps only the few shortest as candidates for examples. So a million links like `a.com/x.`, on whose
final stop the targets differ, are one bucket with five candidates. If there are too many buckets, the keys get coarser.

All that is held here is the user's own text. Nothing of it may be shown before `examples.py` has masked it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from linkproof.corpus.asking import WHAT_HAPPENED, Answers, FailedStretch
from linkproof.corpus.diagnosing import Label, as_verdict, keys_of
from linkproof.corpus.differences import Aspect, Disagreement, compare
from linkproof.corpus.surroundings import Occurrence, Surroundings
from linkproof.judging.mismatches import gist
from linkproof.model.case import Fault
from linkproof.suite.documents import Notes
from linkproof.suite.pieces import Batch

OURS, THEIRS = 0, 1  # The two sides, as indexes.

# Past the first limit, a disagreement is filed under its likeliest cause. Past the second, it gets a plain label.
MOST_BUCKETS, MOST_COARSE_BUCKETS = 2000, 2200
MOST_PLACES_LISTED = 10_000
_MOST_CACHED, _LONGEST_CACHED = 2**13, 300

_LABELS: dict[Aspect, Label] = {
    "order": Label("gives its results in another order", "wrong text"),
    "spelling": Label("spells links otherwise", "wrong text"),
    "not in the text": Label("differs on a link that the text does not hold", "wrong text"),
    "other url": Label("gives another url for a link", "wrong url"),
    "other scheme": Label("gives another scheme to a link that has none", "wrong url"),
    "our url is wrong": Label("gives a wrong url for a link", "wrong url"),
    "their url is wrong": Label("gives a wrong url for a link", "wrong url", is_of_other=True),
    "we give no url": Label("gives no url for a link", "wrong url"),
    "they give no url": Label("gives no url for a link", "wrong url", is_of_other=True),
}


class Candidate(NamedTuple):
    """A candidate is a place that may become an example."""

    rank: tuple[bool, int, int]  # New texts come before repeats, then the shortest, then the earliest.
    text: str
    occurrence: Occurrence
    fault: Fault | None = None


class Bucket:
    """A bucket counts places that have one cause."""

    def __init__(self, label: Label | None = None, erring_side: int | None = None) -> None:
        self.label = label  # If this is None, it takes a diagnosis to name the cause.
        self.erring_side = erring_side  # None unless the places are errors.
        self.count = 0
        self.candidates: list[Candidate] = []
        self.places: list[tuple[str, int]] = []  # Each is a file and a line. The run's first places are all kept.

    def add(self, text: str, most: int, occurrence: Callable[[], Occurrence], fault: Fault | None = None) -> None:
        self.count += 1
        rank = any(text == candidate.text for candidate in self.candidates), len(text), self.count
        if len(self.candidates) < most or rank < self.candidates[-1].rank:
            self.candidates.append(Candidate(rank, text, occurrence(), fault))
            self.candidates.sort(key=lambda candidate: candidate.rank)
            del self.candidates[most:]


def plain_label(op: str, disagreement: Disagreement) -> Label:
    """This label says what happened, and nothing of the text in which it did."""
    if not disagreement.ours:
        return Label(f"misses {op}", "missed")
    if not disagreement.theirs:
        return Label(f"also finds {op}", "spurious")
    return Label(f"reads {op} otherwise", "wrong text")


def said_of(side: int, label: Label) -> Label:
    return label._replace(is_of_other=side == THEIRS)


def plain_error_label(side: int, fault: Fault) -> Label:
    return said_of(side, Label(f"errs: {WHAT_HAPPENED[fault.kind]}", "error"))


class Tally:
    """A tally takes the answers of both targets, batch by batch. It keeps `examples` candidates in each bucket."""

    def __init__(self, profile: Callable[[str], str], notes: Notes, examples: int, *, both_owe_urls: bool) -> None:
        self.profile = profile  # It gives our side's profile for an operation.
        self.notes = notes
        self.examples = examples
        self.both_owe_urls = both_owe_urls
        self.buckets: dict[Hashable, Bucket] = {}
        self.shared: Counter[str] = Counter()  # By operation.
        self.differences = self.errors = self.skipped = self.characters_lost = 0
        self.has_text = False
        self._places_listed = 0
        self._by_outline: dict[Hashable, Bucket] = {}

    def take(self, batch: Batch, answers: Sequence[Answers]) -> None:
        ours, theirs = answers
        around = Surroundings(batch)
        compared = compare(batch.op, batch.text, ours, theirs, both_owe_urls=self.both_owe_urls)
        is_guessed = ours.are_guessed or theirs.are_guessed
        for disagreement in compared.disagreements:
            self.differences += 1
            text = batch.text[disagreement.start : disagreement.end]
            occurrence = partial(around.occurrence, disagreement, is_guessed=is_guessed)
            bucket = self._bucket_for(around, disagreement)
            bucket.add(text, self.examples, occurrence)
            self._list_place(bucket, batch, disagreement.start)
        for side in (OURS, THEIRS):
            for failure in answers[side].failures:
                self._add_failure(batch, side, failure)
        self.shared[batch.op] += len(compared.shared)
        self.has_text |= not batch.text.isspace()
        self.characters_lost += sum(end - start for start, end in compared.lost)

    def _list_place(self, bucket: Bucket, batch: Batch, offset: int) -> None:
        if self._places_listed < MOST_PLACES_LISTED:
            self._places_listed += 1
            bucket.places.append(batch.line_at(offset))

    def _bucket_for(self, around: Surroundings, disagreement: Disagreement) -> Bucket:
        op = around.batch.op
        if disagreement.aspect != "extent":
            return self._bucket((op, disagreement.aspect), _LABELS[disagreement.aspect])
        outline = around.outline(disagreement)
        if not (bucket := self._by_outline.get(outline)):
            bucket = self._diagnosed(op, *around.with_neighbours(disagreement))
            if len(self._by_outline) >= _MOST_CACHED:
                self._by_outline.clear()
            if disagreement.end - disagreement.start <= _LONGEST_CACHED:
                self._by_outline[outline] = bucket
        return bucket

    def _diagnosed(self, op: str, text: str, disagreement: Disagreement) -> Bucket:
        keys = keys_of(as_verdict(op, text, disagreement, self.profile(op)))
        for key, limit in zip(keys, (MOST_BUCKETS, MOST_COARSE_BUCKETS), strict=True):
            if (op, key) in self.buckets or len(self.buckets) < limit:
                return self._bucket((op, key))
        label = plain_label(op, disagreement)
        return self._bucket((op, label), label._replace(title=f"{label.title}, in further ways"))

    def _bucket(self, key: Hashable, label: Label | None = None, erring_side: int | None = None) -> Bucket:
        if key not in self.buckets:
            self.buckets[key] = Bucket(label, erring_side)
        return self.buckets[key]

    def _add_failure(self, batch: Batch, side: int, failure: FailedStretch) -> None:
        fault = failure.fault
        if fault.kind == "not run":
            return
        if failure.is_our_limit:
            self.notes.add(f"Large pieces that were compared in parts, as {fault.message}", batch.place(failure.start))
            return
        if fault.kind == "not placed":
            self.skipped += 1
        else:
            self.errors += 1
        label: Label | None = plain_error_label(side, fault)
        if fault.kind == "timed out" and not failure.is_lost:
            label = said_of(side, Label("times out on a long text, but not on its parts", "error"))
        key: Hashable = batch.op, label
        if fault.kind not in ("not placed", "timed out"):  # These two have no message of the target's.
            by_message = batch.op, side, fault.kind, gist(fault)
            if by_message in self.buckets or len(self.buckets) < MOST_COARSE_BUCKETS:
                key, label = by_message, None
        text = batch.text[failure.start : failure.end]
        whole = Disagreement(0, len(text), (), ())
        occurrence = Occurrence(batch.op, text, whole, *batch.line_at(failure.start))
        bucket = self._bucket(key, label, side)
        bucket.add(text, self.examples, lambda: occurrence, fault)
        self._list_place(bucket, batch, failure.end - len(text.lstrip()))
