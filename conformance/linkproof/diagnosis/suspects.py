"""Pick the suspects, sizes and shortcuts that fit a failure's operation."""

import re
from collections.abc import Iterator, Sequence

from linkproof.diagnosis.context_suspects import (
    context_shortcuts,
    context_sizes,
    context_suspects,
    edge_suspects,
)
from linkproof.diagnosis.experiments import Failure
from linkproof.diagnosis.link_suspects import Size, link_shortcuts, link_sizes, link_suspects
from linkproof.diagnosis.page_suspects import page_shortcuts, page_sizes, page_suspects
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import Change, Suspect
from linkproof.model.case import Span
from linkproof.model.link_parts import LinkParts
from linkproof.model.operations import OPERATIONS

_MARKS = re.compile(r"(?:[^\w\s]|_)*")


def is_of_a_page(failure: Failure) -> bool:
    return OPERATIONS[failure.case.op].area == "words"


def suspects_of(failure: Failure) -> list[Suspect]:
    """List the suspects. Of several that cure a failure, the first is the culprit."""
    text, focus, others = failure.case.input, failure.focus, failure.others
    if is_of_a_page(failure):
        answer = failure.case.answers[failure.verdict.profile][0]
        other_words = () if isinstance(answer, str) else tuple(word for word in answer if word.span in others)
        found = list(page_suspects(text, focus, other_words, failure.case.query))
        # Two words that are joined need each other, but neither is to blame.
        return found if failure.mismatch.symptom == "missed" else [one for one in found if one.trait.kind != "position"]
    if focus[0] == focus[1]:
        return list(context_suspects(text, focus, others))
    twins = _twins(text, focus, others)
    inside = [
        suspect._replace(undo=[_mirrored(change, twins) for change in suspect.undo]) if twins else suspect
        for suspect in link_suspects(LinkParts(text, focus))
    ]
    around = list(context_suspects(text, focus, others))
    if OPERATIONS[failure.case.op].shape in ("prefix", "string"):  # The input starts with its link, or is one.
        return sorted([*around, *inside], key=lambda suspect: not is_at_edge(suspect, failure))
    # A word nearby is seldom to blame, but dropping it moves the link to an edge of the text, and that can cure.
    words = [
        suspect for suspect in around if suspect.trait.kind in ("earlier", "later") and suspect.trait.group == "letters"
    ]
    ranked = [*(suspect for suspect in around if suspect not in words), *inside, *edge_suspects(text, focus), *words]
    return sorted(ranked, key=lambda suspect: not is_at_edge(suspect, failure))


def sizes_of(failure: Failure) -> list[Size]:
    text, focus = failure.case.input, failure.focus
    if is_of_a_page(failure):
        return page_sizes(text, focus)
    return [*link_sizes(LinkParts(text, focus)), *context_sizes(text, focus)]


def shortcuts_of(failure: Failure) -> Iterator[Change]:
    text, focus, others = failure.case.input, failure.focus, failure.others
    if is_of_a_page(failure):
        yield from page_shortcuts(text, focus)
    elif focus[0] < focus[1]:
        yield from context_shortcuts(text, focus, others)
        twins = _twins(text, focus, others)
        yield from (_mirrored(change, twins) for change in link_shortcuts(LinkParts(text, focus)))


def is_at_edge(suspect: Suspect, failure: Failure) -> bool:
    """Return whether a suspect stands just where the wrong answer parts from the right one."""
    symptom, expected, actual = failure.mismatch.symptom, failure.mismatch.expected, failure.mismatch.actual
    if not (expected and actual) or suspect.at < 0 or not suspect.simplifies:
        return False
    kind = suspect.trait.kind
    if symptom == "too long":
        return kind == "after" and suspect.at < actual[1]
    if symptom == "too short":
        # A target that stops at a character may then drop the marks before it too.
        marks = _MARKS.match(failure.case.input, actual[1])
        is_cut_there = marks is not None and actual[1] <= suspect.at <= marks.end()
        return is_cut_there and (kind in ("holds", "ends in", "part") or suspect.trait.group == "port")
    if symptom == "starts early":
        return kind == "before" and suspect.at >= actual[0]
    if symptom == "starts late":
        return kind in ("holds", "scheme") and suspect.at < actual[0]
    return False


def _twins(text: str, focus: Span, others: Sequence[Span]) -> list[int]:
    """Return how far from the focus each link with the same text stands."""
    return [other[0] - focus[0] for other in others if text[slice(*other)] == text[slice(*focus)]]


def _mirrored(change: Change, twins: Sequence[int]) -> Change:
    """Twins are changed alike, or any change would cure a target that drops repeats."""
    return Change([Edit(start + by, end + by, text) for by in (0, *twins) for start, end, text in change.edits])
