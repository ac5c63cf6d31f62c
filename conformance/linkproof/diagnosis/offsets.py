"""Recognise a target that counts offsets in its own way, such as in UTF-16 units or from 1.

One failure cannot show that: a span that is one too long may be a byte count, or a final `_` that was kept. So each way
of counting is tried on a plain input, where no other flaw can imitate it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.link_suspects import PLAIN_LINK
from linkproof.diagnosis.reach import ALL
from linkproof.diagnosis.traits import Proof, Trait
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import nearest_answer, spans_of
from linkproof.model.case import Fault, Span
from linkproof.model.offsets import Unit, unit_offsets
from linkproof.model.operations import OPERATIONS


class _Counting(NamedTuple):
    title: str
    convert: Callable[[str, list[Span]], set[Span]]
    is_unit: bool = False


def _in_unit(unit: Unit, text: str, spans: list[Span]) -> set[Span]:
    offsets = unit_offsets(text, unit)
    return {(offsets[start], offsets[end]) for start, end in spans}


def _moved(start_by: int, end_by: int, text: str, spans: list[Span]) -> set[Span]:
    return {(start + start_by, end + end_by) for start, end in spans}


_COUNTINGS = [
    _Counting("ends {links} one character late", partial(_moved, 0, 1)),
    _Counting("ends {links} one character early", partial(_moved, 0, -1)),
    _Counting("starts {links} one character late", partial(_moved, 1, 0)),
    _Counting("starts {links} one character early", partial(_moved, -1, 0)),
    _Counting("gives offsets that are one too high", partial(_moved, 1, 1)),
    _Counting("gives offsets that are one too low", partial(_moved, -1, -1)),
    _Counting("counts offsets in UTF-16 units", partial(_in_unit, "utf16"), is_unit=True),
    _Counting("counts offsets in UTF-8 bytes", partial(_in_unit, "utf8"), is_unit=True),
]


def blame_offsets(experiments: Experiments, failure: Failure) -> Blame | None:
    """Blame a way of counting if it explains both the failure and a plain input."""
    verdict = failure.verdict
    for counting in _COUNTINGS:
        if not _explains(counting, verdict, failure.mismatch.actual):
            continue
        plain = _plain(experiments, verdict, "a")
        blame = Blame(failure, Trait(counting.title, counting.title, kind="offsets"), counting.title, reach=ALL)
        if not counting.is_unit and plain and _explains(counting, plain):
            return blame  # The target is right on nothing, so there is no pair.
        if counting.is_unit and plain and not plain.fails:
            wide = _plain(experiments, verdict, "😀")
            if wide and _explains(counting, wide):
                return blame._replace(proof=Proof(wide, plain))
    return None


def _plain(experiments: Experiments, verdict: Verdict, before: str) -> Verdict | None:
    operation = OPERATIONS[verdict.case.op]
    found = f"{PLAIN_LINK}/docs" if operation.area == "links" else operation.sample
    query = found if operation.takes_query else None
    # The text goes on, so that a span that is too far on is still inside it.
    case = replace(verdict.case, input=f"{before} {found} . . .", query=query, options={})
    return experiments.verdict(case, verdict.profile)


def _explains(counting: _Counting, verdict: Verdict, wrong: Span | None = None) -> bool:
    """Return whether a wrong span, by default the target's last, is a right one counted in that way."""
    case, reply = verdict.case, verdict.reply
    if reply is None or not verdict.fails or OPERATIONS[case.op].gives_string:
        return False
    expected = nearest_answer(verdict)
    if isinstance(reply, Fault):
        wrong = reply.span
    elif wrong is None:
        wrong = max(spans_of(case, reply, expected) or [], default=None)
    right = spans_of(case, expected) or []
    return wrong is not None and wrong not in right and wrong in counting.convert(case.input, right)
