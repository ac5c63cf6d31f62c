"""A baseline holds the known failures, and what was judged."""

import hashlib
import re
from collections.abc import Iterable

from msgspec import Struct

from linkproof.judging.judge import Verdict
from linkproof.model.case import Fault, Level
from linkproof.running.run import Pins

WITH_URLS = "+"  # After a digest: the target said where each link of that case leads.
_LONGEST_ANSWER = 80
_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


class Known(Struct, frozen=True, forbid_unknown_fields=True):
    """A known failure holds its wrong answer, or its error.

    The answer to a case of a family is too long to review. So `answer` then shows only its first wrong line, `lines`
    lists all that are wrong, as "2 5-9", and `digest` changes if the answer to any of them does.
    """

    answer: str | None = None
    error: str | None = None
    lines: str | None = None
    digest: str | None = None
    reason: str = ""

    @classmethod
    def of(cls, verdict: Verdict, reason: str) -> "Known":
        if isinstance(verdict.reply, Fault):
            return cls(error=verdict.actual, reason=reason)
        if not verdict.case.family:
            return cls(answer=verdict.actual, reason=reason)
        wrong = verdict.wrong_lines()
        answers = [line.actual or "" for line in wrong.values() or [verdict]]
        digest = hashlib.sha256(ascii(answers).encode()).hexdigest()[:8]
        return cls(_abridged(answers[0]), lines=_as_ranges(wrong) or None, digest=digest, reason=reason)

    def regressed_line(self, verdict: Verdict) -> int:
        """Return the first line that was right in this known failure and is wrong now, or else 0."""
        if not self.lines:
            return 0
        ranges = [(int(first), int(last or first)) for first, last in _RANGE.findall(self.lines)]
        wrong = verdict.wrong_lines()
        return next((line for line in wrong if not any(first <= line <= last for first, last in ranges)), 0)


def _abridged(answer: str) -> str:
    return answer if len(answer) <= _LONGEST_ANSWER else answer[:_LONGEST_ANSWER] + "…"


def _as_ranges(numbers: Iterable[int]) -> str:
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in ranges)


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    suites: list[str]
    profiles: dict[str, str]  # The key is the family of operations.
    operations: dict[str, str]  # This says what each was judged on: spans or strings.
    features: list[str]  # The judged cases need these.
    known: dict[str, Known]
    judged: dict[str, str]  # This holds each judged case's digest, to tell what is new and what is lost.
    level: Level | None = None  # The last level at which a case was judged. Format 1 does not say.
    against: str | None = None  # The name and version of the target that gave the answers, if one did.

    @property
    def pins(self) -> Pins:
        return Pins(self.profiles, self.features)


def stamp(verdict: Verdict) -> str:
    """Return what a baseline's `judged` holds for the verdict's case."""
    digest = verdict.case.digest(verdict.profile)
    return digest + WITH_URLS if verdict.gives_urls else digest


EMPTY = Baseline([], {}, {}, [], {}, {})
