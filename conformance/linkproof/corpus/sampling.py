"""Choose, from a stream of text, the few snippets that stand for all of it.

For each key of `shapes.py`, the sampler keeps the shortest snippet that has it. So 500 links like `a.com/page/123`
leave one sample, and memory does not grow with the text.

When a file is recorded again, the sampler also looks for its earlier cases. One that is still in the text is `present`,
and its keys are `covered` and need no new case. An earlier case is masked and the text is not, so the two are compared
by their skeletons first, and the text is masked only where those are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from linkproof.corpus.asking import WHAT_HAPPENED, Answers, FailedStretch, ask
from linkproof.corpus.excerpts import lines_around, near
from linkproof.corpus.masking import mask_part, skeleton
from linkproof.corpus.origins import Origins
from linkproof.corpus.pools import Pools
from linkproof.corpus.shapes import ShapeKey, Snippet, link_snippets, word_snippets
from linkproof.judging.mismatches import gist
from linkproof.model.case import Case, Fault
from linkproof.model.placing import span_of
from linkproof.suite.documents import Notes
from linkproof.suite.pieces import Batch

_MOST_KEYS = 20_000
_MOST_SEEN = 2**15
_MOST_MESSAGES = 20
_MOST_LOOKALIKES = 200  # An earlier case is compared with so many stretches of one piece.
_CONTEXT = 200


class Sample(NamedTuple):
    """A sample is a snippet with as much of its line as the target may need. It is not masked yet."""

    op: str
    name: str
    line_number: int
    line: str
    snippet: Snippet  # Its offsets are in that line.
    order: int

    @property
    def text(self) -> str:
        return self.line[self.snippet.start : self.snippet.end]

    @property
    def place(self) -> str:
        return f"{self.name}:{self.line_number}"


class Sampler:
    def __init__(self, pools: Pools, notes: Notes, origins: Origins, earlier: Iterable[Case]) -> None:
        self.pools, self.notes, self.origins = pools, notes, origins
        self.found: Counter[str] = Counter()  # This counts links and words, by operation.
        self.snippets = 0
        self.has_gaps = False  # The target gave no answer on some text.
        self.covered: set[ShapeKey] = set()
        self.present: set[tuple[str, str]] = set()  # These are operations and inputs.
        self._counts: Counter[ShapeKey] = Counter()
        self._best: dict[ShapeKey, tuple[tuple[int, str], Sample]] = {}
        self._seen: set[tuple[str, object]] = set()
        self._messages: dict[tuple[str, str], str] = {}
        self._by_skeleton: dict[tuple[str, bytes], set[str]] = defaultdict(set)
        self._by_file: dict[tuple[str, str], set[str]] = defaultdict(set)
        for case in earlier:
            self._by_skeleton[case.op, skeleton(case.input)].add(case.input)
            self._by_file[case.op, origins.file_of(case)].add(case.input)

    def take(self, batch: Batch, outcomes: Sequence[Answers]) -> None:
        (answers,) = outcomes
        for failure in answers.failures:
            if failure.fault.kind != "not run":
                self.notes.add(self._described(batch, failure), batch.place(failure.start))
        self.found[batch.op] += len(answers.items)
        lost = [(failure.start, failure.end) for failure in answers.failures if failure.is_lost]
        self.has_gaps |= bool(lost)
        if batch.op == "links":
            snippets = link_snippets(batch.text, sorted(answers.items, key=span_of))
        else:
            snippets = word_snippets(batch.text)
        for snippet in snippets:
            if snippet.links or not any(start < snippet.end and snippet.start < end for start, end in lost):
                self._add(batch, snippet)
        self._look_for_earlier(batch)

    def _described(self, batch: Batch, failure: FailedStretch) -> str:
        name, fault = self.pools.for_text[0].name, failure.fault
        if fault.kind == "not placed":
            return f"Skipped for {name}, as {fault.message}"
        if not failure.is_lost and fault.kind in ("timed out", "too large"):
            return f"Large pieces that {name} answered only in parts, as {fault.message}"
        return f"Places where {name} erred ({self._message(batch, failure)})"

    def _message(self, batch: Batch, failure: FailedStretch) -> str:
        """A target's message may quote its input, so only its message on the masked text is shown."""
        fault = failure.fault
        if self.pools.is_verbatim:
            return gist(fault)
        key = fault.kind, gist(fault)
        if key not in self._messages and len(self._messages) < _MOST_MESSAGES and fault.kind != "timed out":
            text = mask_part(self.pools.mask, batch.text, failure.start, failure.end)
            again = ask(self.pools.for_masked_text[0], batch.op, text)
            self._messages[key] = gist(again) if isinstance(again, Fault) and again.kind == fault.kind else ""
        return self._messages.get(key) or WHAT_HAPPENED[fault.kind]

    def _add(self, batch: Batch, snippet: Snippet) -> None:
        self.snippets += 1
        text = batch.text[snippet.start : snippet.end]
        if (text, snippet.links) in self._seen:
            return
        if len(self._seen) > _MOST_SEEN:
            self._seen.clear()
        self._seen.add((text, snippet.links))
        if self._by_skeleton:
            self._match_with_earlier(batch, snippet, text)
        rank, sample = (len(text), text), None
        for key in snippet.keys:
            if best := self._best.get(key):
                self._counts[key] += 1
            is_better = rank < best[0] if best else len(self._best) < _MOST_KEYS
            if is_better:
                sample = sample or self._sample(batch, snippet)
                self._best[key] = rank, sample

    def _match_with_earlier(self, batch: Batch, snippet: Snippet, text: str) -> None:
        inputs = self._by_skeleton.get((batch.op, skeleton(text)), set())
        if not inputs:
            return
        if self.covered.issuperset(snippet.keys) and all((batch.op, one) in self.present for one in inputs):
            return
        line, moved = _in_its_line(batch.text, snippet)
        for form in inputs & {text, self.pools.mask(line)[moved.start : moved.end]}:
            self.present.add((batch.op, form))
            self.covered.update(snippet.keys)

    def _sample(self, batch: Batch, snippet: Snippet) -> Sample:
        return Sample(batch.op, *batch.line_at(snippet.start), *_in_its_line(batch.text, snippet), self.snippets)

    def _look_for_earlier(self, batch: Batch) -> None:
        """A target that has changed yields other snippets, so each earlier case is also sought in its own file."""
        for piece in batch.pieces if self._by_file else ():
            inputs = self._by_file.get((batch.op, self.origins.stored_name(piece.name)), set())
            if missing := [one for one in inputs if (batch.op, one) not in self.present]:
                text = batch.text[piece.start : piece.end]
                encoded, outline = text.encode(), skeleton(text)
                self.present.update((batch.op, one) for one in missing if self._holds(encoded, outline, one))

    def _holds(self, encoded: bytes, outline: bytes, wanted: str) -> bool:
        """`encoded` is a text in UTF-8, and `outline` is its skeleton."""
        if self.pools.is_verbatim:
            return wanted.encode() in encoded
        sought, at = skeleton(wanted), -1
        for _ in range(_MOST_LOOKALIKES):
            if (at := outline.find(sought, at + 1)) < 0:
                break
            around = encoded[max(at - _CONTEXT, 0) : at + len(sought) + _CONTEXT].decode(errors="ignore")
            if wanted in self.pools.mask(around):
                return True
        return False

    def samples(self, *, covered: bool) -> list[Sample]:
        """Return the samples for the keys that are covered, or for the others. The commonest come first."""
        keys = sorted((key for key in self._best if (key in self.covered) == covered), key=self._commonest_first)
        return list({sample.order: sample for sample in (self._best[key][1] for key in keys)}.values())

    def _commonest_first(self, key: ShapeKey) -> tuple[int, int]:
        return -self._counts[key], self._best[key][1].order


def _in_its_line(text: str, snippet: Snippet) -> tuple[str, Snippet]:
    start, end = near(text, snippet.start, snippet.end, _CONTEXT)
    left, right = next(lines_around(text[start:end], snippet.start - start, snippet.end - start))
    start, end = start + left, start + right
    return text[start:end], snippet._replace(start=snippet.start - start, end=snippet.end - start)
