"""Ask a target about a batch of text, and lose as little of it as possible where the target fails.

One bad word must not cost a whole batch. So a text on which the target crashes, hangs or gives no valid answer is
split into a few parts, and each is asked again, until the parts are single words:

    "https://a.com/1 BOOM https://a.com/2"    crashes
    "https://a.com/1 "   "BOOM "   "https://a.com/2"    give a link, a `FailedStretch`, and a link

A budget ends the splitting for a target that fails nearly everywhere. It is counted in faults and not in seconds, so
that results do not depend on the machine.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.model.case import Case, Fault, FaultKind, Item, Items, Span
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import place, shifted, span_of
from linkproof.suite.pieces import BATCH_SIZE, Batch, split
from linkproof.targets.pool import TargetPool

_BUDGET = 4000  # For each batch of the usual size. A fault costs 1, or one of the two figures below.
_COST_OF_A_PROCESS, _COST_OF_A_TIME_OUT = 8, 100


class FailedStretch(NamedTuple):
    """A stretch of text on which the target gave no answer."""

    start: int
    end: int
    fault: Fault
    is_lost: bool = True  # If this is false, the target answered on each part of the stretch.


# What happened in words of our own, for when the target's message must not be shown.
WHAT_HAPPENED: dict[FaultKind, str] = {
    "raised": "it reported an error",
    "bad answer": "its answer is not valid",
    "not placed": "its answer cannot be placed",
    "crashed": "it crashed",
    "timed out": "it timed out",
    "too large": "its reply is too large",
    "not run": "it was not run",
}


class Answers(NamedTuple):
    """All the answers of one target on one text."""

    parts: list[tuple[Span, Items]]  # Each stretch that was answered, and its answer as the target gave it.
    failures: list[FailedStretch]

    @property
    def size(self) -> int:
        return sum(len(items) for _, items in self.parts)

    @property
    def are_guessed(self) -> bool:
        """Whether the target gave strings, so that their spans are our guess."""
        return any(not items[0].span for _, items in self.parts if items)

    @property
    def lost(self) -> list[Span]:
        return [(failure.start, failure.end) for failure in self.failures if failure.is_lost]

    def placed(self, batch: Batch, guide: Sequence[Item] = ()) -> Items:
        """Return all items in the target's order, with their spans in the batch."""
        guide = sorted(guide, key=span_of) if self.are_guessed else ()
        found: list[Item] = []
        for (start, end), items in self.parts:
            first, last = (bisect_left(guide, (offset, 0), key=span_of) for offset in (start, end))
            found += shifted(place(batch.op, batch.text[start:end], items, shifted(guide[first:last], -start)), start)
        return tuple(found)


def require_an_answer(pool: TargetPool, op: str) -> None:
    """Raise unless the target answers the simplest input. One that does not is not worth a run."""
    if isinstance(fault := pool.sample(op), Fault):
        lines = [f"{pool.name} fails even on the input {OPERATIONS[op].sample!r}: {fault.message}"]
        lines += [f"  | {line}" for line in fault.detail.splitlines()]
        raise CannotRun("\n".join(filter(None, [*lines, pool.target.hint])))


def answer_batch(pool: TargetPool, batch: Batch) -> Answers:
    splitter = _Splitter(pool, batch.op, batch.text, _BUDGET * max(1, len(batch.text) // BATCH_SIZE))
    if pool.starts_a_process_a_case:
        splitter.ask([(0, len(batch.text))])
    else:
        splitter.ask([(piece.start, piece.end) for piece in batch.pieces])
    if splitter.budget <= 0 and not pool.stopped:
        sample = OPERATIONS[batch.op].sample
        if isinstance(pool.ask_text(batch.op, sample), Fault) and not pool.stopped:
            pool.gave_up = f"The run was stopped: {pool.name} fails even on the input {sample!r}."
    return splitter.answers


class _Splitter:
    def __init__(self, pool: TargetPool, op: str, text: str, budget: int) -> None:
        self.pool, self.op, self.text, self.budget = pool, op, text, budget
        self.answers = Answers([], [])

    def ask(self, stretches: Sequence[tuple[int, int]]) -> None:
        cases = [Case("text", self.op, self.text[start:end]) for start, end in stretches]
        replies = list(self.pool.ask_each(cases))  # This frees the process for the questions about parts.
        for stretch, case, reply in zip(stretches, cases, replies, strict=True):
            assert not isinstance(reply, str)
            if isinstance(reply, Fault):
                self._split(stretch[0], case.input, reply)
            else:
                self.answers.parts.append((stretch, reply))

    def _split(self, start: int, text: str, fault: Fault) -> None:
        self.budget -= self._cost(fault)
        parts = []
        if self.budget > 0 and not self.pool.stopped:
            # Part of a line would mean something else to a tool that reads Markdown.
            parts = split(text, self.op, lines_stay_whole=fault.kind == "not placed")
        # The failure starts at the first word, so that it is reported on that word's line.
        first = start if text.isspace() else start + len(text) - len(text.lstrip())
        end = start + len(text)
        if len(parts) < 2:
            self.answers.failures.append(FailedStretch(first, end, fault))
            return
        known = len(self.answers.failures)
        self.ask([(start + left, start + right) for left, right in parts if not text[left:right].isspace()])
        if len(self.answers.failures) == known:
            self.answers.failures.append(FailedStretch(first, end, fault, is_lost=False))

    def _cost(self, fault: Fault) -> int:
        if fault.kind == "timed out":
            return _COST_OF_A_TIME_OUT
        return _COST_OF_A_PROCESS if fault.broke or self.pool.starts_a_process_a_case else 1
