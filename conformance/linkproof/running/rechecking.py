"""Ask a wrong answer again before it is reported, so that every failure in a report can be repeated."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from linkproof.diagnosis.experiments import Ask
from linkproof.judging.defects import Defects, defects_of_line
from linkproof.judging.judge import Verdict
from linkproof.model.case import Fault

_MOST_ASKED_AGAIN, _TIMES_ASKED_AGAIN = 10, 3


def rechecked(in_batch: Sequence[Verdict], known: Defects, alone: Callable[[int], Verdict]) -> list[Verdict]:
    """Ask alone the lines that a command got wrong in a batch, until one gets the same answer. `alone` takes an index.

    A process for every wrong line would take minutes. So this is done only for the lines that a report may show: the
    first that is unsafe, the first that is wrong, and the first that has more than the baseline's `known` defects.
    """

    def is_worse(index: int) -> bool:
        return not known.issuperset((index + 1, name) for name in defects_of_line(in_batch[index]))

    wrong = [index for index, verdict in enumerate(in_batch) if verdict.is_wrong or verdict.is_gap]
    unsafe = [index for index in wrong if in_batch[index].unsafe_flaws]
    asked: dict[int, Verdict] = {}
    for suspects in (unsafe, wrong, filter(is_worse, wrong)):
        for index in suspects:
            if index not in asked:  # A fault was got alone already.
                asked[index] = in_batch[index] if isinstance(in_batch[index].reply, Fault) else alone(index)
            if asked[index].is_wrong and _gist(asked[index]) == _gist(in_batch[index]):
                break
    return [asked.get(index, verdict) for index, verdict in enumerate(in_batch)]


def _gist(verdict: Verdict) -> object:
    """Return what must repeat of a wrong answer. HTML that was cut from a batch may differ in its line breaks."""
    return [flaw.kind for flaw in verdict.flaws] or verdict.actual


def why_random(verdicts: Iterable[Verdict], ask: Ask) -> str:
    """Ask the first new failures again, and return a warning if one does not repeat, or else ""."""
    new = [one for one in verdicts if one.is_wrong and one.change and not one.was_not_run]
    for verdict in new[:_MOST_ASKED_AGAIN]:
        if isinstance(verdict.reply, Fault) and verdict.reply.kind == "timed out":
            continue
        for _ in range(_TIMES_ASKED_AGAIN):
            again = replace(verdict, reply=ask(verdict.case, verdict.profile))
            if again.actual != verdict.actual and not again.was_not_run:
                return (
                    f"The target answers at random, or by what it was asked before: {verdict.case.id} got another "
                    "answer when asked again."
                )
    return ""
