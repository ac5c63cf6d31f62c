"""Choose, from a stream of text, the few snippets that stand for all of it.

For each key of `shapes.py`, the sampler keeps the shortest snippet that has it. So 500 links like `a.com/page/123`
leave one sample, and memory does not grow with the text.

When a file is recorded again, the sampler also looks for its earlier cases. One that is still in the text is `present`,
and its keys are `covered` and need no new case. An earlier case is masked and the text is not, so the two are compared
by their skeletons first, and the text is masked only where those are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from linkproof.corpus.asking import WHAT_HAPPENED, Answers, FailedStretch
from linkproof.corpus.masking import is_form_of, mask_part, skeleton
from linkproof.corpus.origins import Origins, absolute
from linkproof.corpus.pools import Pools
from linkproof.corpus.shapes import ShapeKey, Snippet, lines_around, link_snippets, near, word_snippets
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
    """A snippet with as much of its line as the target may need. It is not masked yet."""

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
        self.pools, self.notes = pools, notes
        self.found: Counter[str] = Counter()  # Links and words, by operation.
        self.snippets = 0
        self.unanswered = 0  # On so many stretches the target gave no answer.
        self.covered: set[ShapeKey] = set()
        self.present: set[tuple[str, str]] = set()  # Operations and inputs.
        self._counts: Counter[ShapeKey] = Counter()
        self._best: dict[ShapeKey, tuple[tuple[int, str], Sample]] = {}
        self._seen: set[tuple[str, object]] = set()
        self._messages: dict[tuple[str, str], str] = {}
        self._by_skeleton: dict[tuple[str, bytes], list[Case]] = defaultdict(list)
        self._by_file: dict[tuple[str, Path], set[str]] = defaultdict(set)
        for case in earlier:
            self._by_skeleton[case.op, skeleton(case.input)].append(case)
            for path in origins.paths_of(case):
                self._by_file[case.op, absolute(path)].add(case.input)

    def take(self, batch: Batch, outcomes: Sequence[Answers]) -> None:
        (answers,) = outcomes
        for failure in answers.failures:
            if failure.fault.kind != "not run":
                self.notes.add(self._described(batch, failure), batch.place(failure.start))
                self.unanswered += failure.is_lost
        self.found[batch.op] += answers.size
        lost = answers.lost
        if batch.op == "links":
            snippets = link_snippets(batch.text, sorted(answers.placed(batch), key=span_of))
        else:
            snippets = word_snippets(batch.text)
        for snippet in snippets:
            if snippet.links or not any(start < snippet.end and snippet.start < end for start, end in lost):
                self._add(batch, snippet)
        self._look_for_earlier(batch)

    def _described(self, batch: Batch, failure: FailedStretch) -> str:
        name, fault = self.pools.for_text[0].name, failure.fault
        if not failure.is_lost and fault.kind in ("timed out", "too large"):
            return f"Large pieces that {name} answered only in parts, as {fault.message}"
        return f"Places where {name} erred ({self._message(batch, failure)})"

    def _message(self, batch: Batch, failure: FailedStretch) -> str:
        """Return the target's message on the masked text, since that on the original may quote it."""
        fault = failure.fault
        if self.pools.is_verbatim:
            return gist(fault)
        key = fault.kind, gist(fault)
        if key not in self._messages and len(self._messages) < _MOST_MESSAGES and fault.kind != "timed out":
            text = mask_part(self.pools.mask, batch.text, failure.start, failure.end)
            again = self.pools.for_masked_text[0].ask_text(batch.op, text)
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
        cases = self._by_skeleton.get((batch.op, skeleton(text)), [])
        if not cases:
            return
        if self.covered.issuperset(snippet.keys) and all((case.op, case.input) in self.present for case in cases):
            return
        line, moved = _in_its_line(batch.text, snippet)
        masked = self.pools.mask(line)[moved.start : moved.end]
        for case in cases:
            if case.input == text or is_form_of(case.input, masked):
                self.present.add((case.op, case.input))
                # With its TLD hidden, a near miss looks like a link under another TLD.
                if not snippet.links or any(map(any, case.answers.values())):
                    self.covered.update(snippet.keys)

    def _sample(self, batch: Batch, snippet: Snippet) -> Sample:
        return Sample(batch.op, *batch.line_at(snippet.start), *_in_its_line(batch.text, snippet), self.snippets)

    def _look_for_earlier(self, batch: Batch) -> None:
        """Seek each earlier case in its own file too, since a target that has changed yields other snippets."""
        for piece in batch.pieces if self._by_file else ():
            inputs = self._by_file.get((batch.op, absolute(piece.name)), set())
            if missing := [one for one in inputs if (batch.op, one) not in self.present]:
                text = batch.text[piece.start : piece.end]
                outline = skeleton(text)
                self.present.update((batch.op, one) for one in missing if self._holds(text, outline, one))

    def _holds(self, text: str, outline: bytes, wanted: str) -> bool:
        """Return whether a text, which has this skeleton, holds a case's input once it is masked."""
        if wanted in text:
            return True
        sought, at = skeleton(wanted), -1
        for _ in range(_MOST_LOOKALIKES):
            if (at := outline.find(sought, at + 1)) < 0:
                break
            if is_form_of(wanted, mask_part(self.pools.mask, text, at, at + len(wanted))):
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
