"""What a baseline holds: the known failures, and what was judged."""

from msgspec import Struct

from linkproof.judging.judge import Verdict
from linkproof.judging.run import Pins
from linkproof.model.case import Fault, Level

WITH_URLS = "+"  # After a digest: the target said where each link of that case leads.


class Known(Struct, frozen=True, forbid_unknown_fields=True):
    """A known failure: its wrong answer, or its error."""

    answer: str | None = None
    error: str | None = None
    reason: str = ""

    @classmethod
    def of(cls, verdict: Verdict, reason: str) -> "Known":
        if isinstance(verdict.reply, Fault):
            return cls(error=verdict.actual, reason=reason)
        return cls(answer=verdict.actual, reason=reason)


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    suites: list[str]
    profiles: dict[str, str]  # By family.
    operations: dict[str, str]  # What each was judged on: spans or strings.
    features: list[str]  # Those that the judged cases need.
    known: dict[str, Known]
    judged: dict[str, str]  # The digest of every case that was judged, to tell what is new and what is lost.
    level: Level | None = None  # The last level at which a case was judged. Format 1 does not say.

    @property
    def pins(self) -> Pins:
        return Pins(self.profiles, self.features)


def stamp(verdict: Verdict) -> str:
    """What `judged` holds for it."""
    return verdict.case.digest(verdict.profile) + WITH_URLS * verdict.gives_urls


EMPTY = Baseline([], {}, {}, [], {}, {})
