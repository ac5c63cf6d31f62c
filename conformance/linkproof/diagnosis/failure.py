"""One wrong place in an answer, and what the answer alone shows of it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from linkproof.diagnosis.shrinking import Variant
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch, Symptom, spans_of
from linkproof.model.case import Case, Span, items_at
from linkproof.model.link_parts import LinkParts, is_tld
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import overlap

# These tell apart what one symptom covers, since each takes another fix.
Slip = (
    Symptom
    | Literal[
        "keeps marks",  # It is too long only by marks that a link may hold, so they must be trimmed.
        "takes marks",  # It starts early only by marks.
        "splits a name",  # A false link is the start of a longer name, such as `self.id` of `self.id.value`.
        "splits a label",  # It takes the start of a word for a TLD, whether there is a link or not.
    ]
)

_MARKS = re.compile(r"(?:[^\w\s]|_)*")
_TO_TRIM = re.compile(r"(?![<>])[!-/:-@\[-`{-~]+")
_MORE_OF_A_NAME = re.compile(r"[._@-][A-Za-z0-9]")
_TWO_LETTERS = re.compile("[A-Za-z]{2}")


@dataclass(frozen=True)
class Failure:
    """A wrong answer, and the one mismatch in it that is being explained."""

    verdict: Verdict
    mismatch: Mismatch
    focus: Span  # The link, word or hit that went wrong.

    @property
    def case(self) -> Case:
        return self.verdict.case

    @property
    def text(self) -> str:
        return self.verdict.case.input

    @property
    def is_of_a_page(self) -> bool:
        return OPERATIONS[self.case.op].area == "words"

    @cached_property
    def link(self) -> LinkParts:
        return LinkParts(self.text, self.focus)

    @cached_property
    def others(self) -> list[Span]:
        """The spans of the right results, apart from the focus."""
        return [span for span in expected_spans(self.verdict) if not overlap(span, self.focus)]

    @cached_property
    def overrun(self) -> range:
        """What the target's link takes in beyond the right one."""
        symptom, expected, actual = self.mismatch.symptom, self.mismatch.expected, self.mismatch.actual
        if expected and actual and symptom == "too long":
            return range(expected[1], actual[1])
        if expected and actual and symptom == "starts early":
            return range(actual[0], expected[0])
        return range(0)

    @cached_property
    def slip(self) -> Slip:
        symptom, actual = self.mismatch.symptom, self.mismatch.actual
        if self.is_of_a_page or not actual:
            return symptom
        if symptom == "too long" and _TO_TRIM.fullmatch(self.text, self.overrun.start, self.overrun.stop):
            return "keeps marks"
        if symptom == "starts early" and _MARKS.fullmatch(self.text, self.overrun.start, self.overrun.stop):
            return "takes marks"
        if symptom in ("too short", "spurious") and _TWO_LETTERS.match(self.text, actual[1] - 1):
            given = LinkParts(self.text, actual)
            ends_in_host = given.tld and given.part_at(actual[1] - 1) == "host"
            if ends_in_host and (is_tld(given.tld) or len(given.labels) == len(self.link.labels)):
                return "splits a label"
        if symptom == "spurious" and _MORE_OF_A_NAME.match(self.text, actual[1]):
            return "splits a name"
        return symptom

    @cached_property
    def edge(self) -> range:
        """The offsets of the characters at which the target's link parts from the right one."""
        symptom, actual = self.mismatch.symptom, self.mismatch.actual
        if self.is_of_a_page or not actual:
            return range(0)
        if self.slip in ("too short", "splits a label"):
            # A link that ends at a character loses the marks before it too, so any of those may be the one.
            return range(actual[1], min(self._end_of_marks(actual[1]) + 1, len(self.text)))
        if self.slip == "too long":
            return self.overrun[: max(self._end_of_marks(self.overrun.start) - self.overrun.start, 1)]
        if self.slip == "splits a name":
            return range(actual[1], actual[1] + 1)
        if symptom == "starts late":
            return range(actual[0] - 1, actual[0])
        # If a link keeps `.)`, blame the `)`: the target may trim a `.` that stands last.
        return self.overrun[-1:]

    def _end_of_marks(self, start: int) -> int:
        marks = _MARKS.match(self.text, start)
        return marks.end() if marks else start

    def edited(self, variant: Variant) -> "Failure":
        """Return the failure as it would be on a variant of its input. Nobody is asked."""
        kept = [span for span in self.others if variant.text[slice(*variant.moved(span))] == self.text[slice(*span)]]
        answer = items_at(sorted(map(variant.moved, [self.focus, *kept])))
        case = replace(self.case, input=variant.text, answers={self.verdict.profile: (answer,)})
        expected, actual = (span and variant.moved(span) for span in (self.mismatch.expected, self.mismatch.actual))
        mismatch = self.mismatch._replace(expected=expected, actual=actual)
        return Failure(replace(self.verdict, case=case), mismatch, variant.moved(self.focus))


def failure_at(verdict: Verdict, mismatch: Mismatch) -> Failure:
    """Put the focus on the mismatch. If that has no place, take the first right result, or else the longest word."""
    if mismatch.span:
        return Failure(verdict, mismatch, mismatch.span)
    words = [word.span() for word in re.finditer(r"\S+", verdict.case.input)]
    longest = max(words, key=lambda word: word[1] - word[0], default=(0, 0))
    return Failure(verdict, mismatch, next(iter(expected_spans(verdict)), longest))


def expected_spans(verdict: Verdict) -> list[Span]:
    answers = verdict.case.answers.get(verdict.profile)
    if not answers or OPERATIONS[verdict.case.op].shape == "string":
        return []
    return spans_of(verdict.case, answers[0]) or []
