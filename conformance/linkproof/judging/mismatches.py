"""Say how an answer differs from the expected one, be that a case's or another target's. Never ask why.

    expected  See ⸠a.com/x⸡. Or ⸠b.org⸡
      actual  See ⸠a.com/x.⸡ Or b.org

That verdict has two mismatches: the first link is "too long", and the second is "missed". Both answers are placed in
the input, and their spans are compared. Results that share a span may still differ in their text, url or order.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, assert_never

from linkproof.judging.judge import Verdict
from linkproof.judging.leeway import with_leeway
from linkproof.judging.matching import misleading, same_stretch
from linkproof.judging.word_matching import form_of
from linkproof.model.case import Answer, Case, Fault, Item, Items, Span
from linkproof.model.link_parts import decoded
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import is_as_written, overlap, place, span_of
from linkproof.model.text import folded, shared_start

Symptom = Literal[
    "missed",
    "spurious",
    "repeated",  # A right result comes twice, or a piece of it comes too.
    "too long",
    "too short",
    "starts early",
    "starts late",
    "shifted",  # The length is right, and both ends are off.
    "wrong url",
    "no url",  # The other target gives one.
    "wrong text",
    "not in the input",
    "out of order",
    "not escaped",
    "left escaped",
    "wrong html",
    "error",
]

# What a message quotes of its input.
_QUOTED = re.compile(r"""\s*\[[^\]]*\]|(?::\s|, not\s|\s['"({]).*""", re.DOTALL)


class Mismatch(NamedTuple):
    """One place at which an answer differs from the right one."""

    symptom: Symptom
    expected: Span | None = None
    actual: Span | None = None
    involves_several: bool = False  # One result was split into several, or several were merged into one.
    detail: str = ""  # The gist of an error, a flaw's title, or the character that was escaped wrongly.

    @property
    def span(self) -> Span | None:
        """The result that the mismatch is about. It is None if the answer is wrong as a whole."""
        return self.expected or self.actual

    @property
    def extent(self) -> Span:
        """The stretch that covers both results."""
        one, other = self.expected or self.actual or (0, 0), self.actual or self.expected or (0, 0)
        return min(one[0], other[0]), max(one[1], other[1])

    @property
    def reported_symptom(self) -> str:
        """The symptom as the JSON report names it."""
        match self.symptom:
            case "missed" | "spurious" | "wrong url" | "wrong text" | "wrong html" | "error":
                return self.symptom
            case "no url":
                return "wrong url"
            case "repeated":
                return "spurious"
            case "too long":
                return "merged" if self.involves_several else "too long"
            case "too short":
                return "split" if self.involves_several else "too short"
            case "starts early" | "starts late" | "shifted":
                return "starts wrong"
            case "not in the input" | "out of order" | "not escaped" | "left escaped":
                return "wrong text"
            case _:
                assert_never(self.symptom)


def mismatches(verdict: Verdict) -> list[Mismatch]:
    """List the mismatches, the most telling first. A verdict that fails has at least one."""
    case, actual = verdict.case, verdict.reply
    if not verdict.fails or actual is None:
        return []
    if verdict.flaws:
        return [Mismatch("wrong html", detail=flaw.title) for flaw in verdict.flaws]
    if isinstance(actual, Fault):
        return [Mismatch("error", detail=gist(actual))]
    expected = with_leeway(case, nearest_answer(verdict), actual)
    if OPERATIONS[case.op].shape == "string":
        return [_of_escape(str(expected), str(actual))]

    found = mismatches_between(case, *placed(case, expected, actual))
    # Where a rewritten string stands is a guess, and no one result is to blame for the order.
    if any(one.symptom == "not in the input" for one in found):
        return [Mismatch("not in the input")]
    return [one for one in found if one.symptom != "out of order"] or [Mismatch("out of order")]


def placed(case: Case, expected: Answer, actual: Answer) -> tuple[Items, Items]:
    """Return both answers as items with spans. Each is the guide for the other."""
    wanted = place(case.op, case.input, as_items(case, expected), as_items(case, actual))
    return wanted, place(case.op, case.input, as_items(case, actual), wanted)


def as_items(case: Case, answer: Answer) -> Items:
    """Return an answer's items. The answer of `shrink` is one, at the start of the input."""
    if not isinstance(answer, str):
        return answer
    return (Item((0, min(len(answer), len(case.input))), answer),) if answer else ()


def mismatches_between(case: Case, wanted: Items, given: Items) -> list[Mismatch]:
    """List where two placed answers differ: in their spans from left to right, then in texts, urls and order."""
    found = _of_spans(list(map(span_of, wanted)), list(map(span_of, given)))
    if case.op != "words":
        strings = {item.text for item in wanted}
        unknown = [item for item in given if item.text not in strings and not _is_respelled(case, item)]
        rewritten = {item.span for item in unknown if _is_rewritten(case, item)}
        found = [one._replace(symptom="not in the input") if one.actual in rewritten else one for one in found]
    wanted_at = {span_of(item): item for item in wanted}
    given_at = {span_of(item): item for item in given if item.span in wanted_at}
    for span, item in given_at.items():
        if item != wanted_at[span] and (symptom := _of_one_span(case, wanted_at[span], item)):
            found.append(Mismatch(symptom, span, span))
    return [*found, *_of_order(case.input, [span for span in wanted_at if span in given_at], list(given_at))]


def gist(fault: Fault) -> str:
    """Return a fault's message without what is particular to one input."""
    message = _QUOTED.sub("", fault.message) or fault.message
    return (message if fault.broke else re.sub(r"\b\d+\b", "N", message))[:80]


def _of_spans(expected: Sequence[Span], actual: Sequence[Span]) -> list[Mismatch]:
    missing = sorted((Counter(expected) - Counter(actual)).elements())
    extra = sorted((Counter(actual) - Counter(expected)).elements())
    pieces: dict[Span, list[Span]] = {span: [] for span in missing}
    in_order, found = sorted(expected), []
    for span in extra:
        if overlapped := _overlapping(span, missing):
            for wanted in overlapped:
                pieces[wanted].append(span)
        elif right := _overlapping(span, in_order):
            found.append(Mismatch("repeated", right[0], span))
        else:
            found.append(Mismatch("spurious", None, span))
    found += [_of_one_result(span, pieces[span], missing) for span in missing]
    return sorted(found, key=lambda mismatch: mismatch.span or (0, 0))


def _overlapping(span: Span, others: Sequence[Span]) -> list[Span]:
    """Return those of the others that overlap the span. The others are in order and apart."""
    first = max(bisect_left(others, (span[0],)) - 1, 0)
    return [other for other in others[first : bisect_left(others, (span[1],))] if overlap(span, other)]


def _of_one_result(wanted: Span, pieces: Sequence[Span], missing: Sequence[Span]) -> Mismatch:
    if not pieces:
        return Mismatch("missed", wanted)
    given = pieces[0]
    if given[0] == wanted[0]:
        if given[1] < wanted[1]:
            return Mismatch("too short", wanted, given, len(pieces) > 1)
        return Mismatch("too long", wanted, given, len(_overlapping(given, missing)) > 1)
    if given[1] - given[0] == wanted[1] - wanted[0]:
        return Mismatch("shifted", wanted, given)
    return Mismatch("starts early" if given[0] < wanted[0] else "starts late", wanted, given)


def _is_respelled(case: Case, item: Item) -> bool:
    """Return whether a text is its span but for encoding and letter case, so that the span is no guess."""
    return bool(item.text) and decoded(item.text or "") == decoded(case.input[slice(*span_of(item))])


def _is_rewritten(case: Case, item: Item) -> bool:
    start, end = span_of(item)
    return start == end or not same_stretch(case, Item(item.span), item)


def _of_one_span(case: Case, wanted: Item, given: Item) -> Symptom | None:
    if case.op == "words":
        have_forms = wanted.text is not None and given.text is not None
        is_same = not have_forms or form_of(case, wanted.text or "") == form_of(case, given.text or "")
        return None if is_same else "wrong text"
    if not same_stretch(case, wanted, given):
        return "not in the input" if _is_rewritten(case, given) else "wrong text"
    if given.url == wanted.url or not misleading(case, (wanted,), (given,)):
        return None
    return "wrong url" if given.url else "no url"


def _of_order(text: str, wanted: list[Span], given: list[Span]) -> Iterator[Mismatch]:
    """Yield each two results that follow one another in the answer, and are expected the other way round."""
    if wanted == given or [text[start:end] for start, end in wanted] == [text[start:end] for start, end in given]:
        return  # Which of two equal strings comes first may be our own guess.
    ranks = {span: rank for rank, span in enumerate(wanted)}
    for first, second in pairwise(given):
        if ranks[first] > ranks[second]:
            yield Mismatch("out of order", second, first)


def _of_escape(expected: str, actual: str) -> Mismatch:
    at = shared_start(expected, actual)
    wanted, given = expected[at : at + 1], actual[at : at + 1]
    if wanted == "%" and given:
        return Mismatch("not escaped", detail=given)
    if given == "%" and wanted:
        return Mismatch("left escaped", detail=wanted)
    return Mismatch("wrong text")


def nearest_answer(verdict: Verdict) -> Answer:
    """Return the acceptable answer that the reply comes closest to."""
    accepted, reply = verdict.case.answers[verdict.profile], verdict.reply
    if len(accepted) == 1 or not isinstance(reply, tuple):
        return accepted[0]

    def distance(answer: Answer) -> tuple[int, int]:
        wanted, given = spans_of(verdict.case, answer), spans_of(verdict.case, reply, answer)
        if wanted is None or given is None:
            texts = {folded(item.text or "") for item in answer if not isinstance(item, str)}
            return len(texts ^ {folded(item.text or "") for item in reply}), 0
        return len({start for start, _ in wanted} ^ {start for start, _ in given}), len({*wanted} ^ {*given})

    return min(accepted, key=distance)


def spans_of(case: Case, answer: Answer, expected: Answer = ()) -> list[Span] | None:
    """Return where the answer's items stand in the input, or None if that would be a mere guess."""
    items = as_items(case, answer)
    if not isinstance(answer, str) and all(item.span for item in items):
        return list(map(span_of, items))
    if case.op == "words":
        return None
    items = place(case.op, case.input, items, as_items(case, expected))
    return list(map(span_of, items)) if all(is_as_written(case.input, item) for item in items) else None
