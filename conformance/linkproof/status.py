"""Decide whether a run passed. Every command, and the pytest plugin, gets its exit status and its last line here.

A command gives an `Account` of what it set out to judge: what passed, what failed, what the user ruled out, and the
*gaps*, which are whatever else it could not judge. It never decides for itself what a pass is.

    Account("case", passed=9, ruled_out=1)                       0   OK: 9 of 10 passed, 1 skipped
    Account("case", passed=9, failed=1)                          1   FAILED: 9 of 10 passed, 1 failed
    Account("case", passed=9, gaps=[Gap(1, "case", "no reply")]) 1   INCOMPLETE: 9 of 10 passed; not judged: 1 case …
    Account("case", ruled_out=10)                                2   no result

Nothing leaves the denominator, so skipping a case never raises a share.
"""

from collections.abc import Sequence
from typing import NamedTuple

from linkproof.model.errors import CannotRun
from linkproof.model.text import count

NO_RESULT = 2  # The exit status when a run could not be made, or shows nothing.


class Gap(NamedTuple):
    """Something that a command could not judge, and that the user did not rule out."""

    number: int
    noun: str
    why: str

    def __str__(self) -> str:
        return f"{count(self.number, self.noun)} ({self.why})"


class Account(NamedTuple):
    """What became of all that a command set out to judge, counted in the unit `noun`."""

    noun: str
    passed: int = 0
    failed: int = 0
    errors: int = 0
    known: int = 0  # Failures that a baseline accepts.
    known_errors: int = 0
    ruled_out: int = 0  # By a flag, a setting, a baseline or the target's own declaration.
    gaps: Sequence[Gap] = ()
    changes: int = 0  # Differences from a baseline. Even a fix fails the run, until it is recorded.
    vacuous: str = ""  # Why the run could not have failed, as when two targets agree by finding nothing.

    @property
    def judged(self) -> int:
        return self.passed + self.failed + self.errors + self.known + self.known_errors

    @property
    def not_judged(self) -> int:
        """The size of the gaps that are counted in the account's own unit."""
        return sum(gap.number for gap in self.gaps if gap.noun == self.noun)

    @property
    def total(self) -> int:
        return self.judged + self.ruled_out + self.not_judged

    @property
    def has_failed(self) -> bool:
        return bool(self.failed or self.errors or self.changes)

    @property
    def is_ok(self) -> bool:
        return not (self.has_failed or self._open_gaps or self.why_no_result)

    @property
    def exit_status(self) -> int:
        if self.why_no_result:
            return NO_RESULT
        return 0 if self.is_ok else 1

    @property
    def why_no_result(self) -> str:
        """Why the run shows too little to pass or to fail, or "" if it shows enough."""
        if self.vacuous:
            return self.vacuous
        gaps = ", ".join(map(str, self._open_gaps))
        if not self.judged and gaps:
            return f"nothing was judged: {gaps}"
        if not self.judged:
            return f"every selected {self.noun} is skipped, so nothing was checked"
        if self.not_judged > self.judged:
            return f"most of the run cannot be judged: {gaps}"
        return ""

    def require_a_result(self, advice: Sequence[str] = ()) -> None:
        """Raise CannotRun if the run shows too little. Call it before any report or baseline is written."""
        if self.why_no_result:
            raise CannotRun("\n".join([self.why_no_result, *advice]))

    def last_line(self, summary: str = "", *, failure: str = "FAILED") -> str:
        """Return the verdict and its gaps, with the counts or else with a command's own `summary` of them."""
        word = "OK" if self.is_ok else "INCOMPLETE"
        if self.has_failed:
            word = failure
        line = f"{word}: {summary or self._counts()}"
        return f"{line}; not judged: {', '.join(map(str, self._open_gaps))}" if self._open_gaps else line

    @property
    def _open_gaps(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.number]

    def _counts(self) -> str:
        others = [
            (self.failed, f"{self.failed:,} failed"),
            (self.errors, count(self.errors, "error")),
            (self.ruled_out, f"{self.ruled_out:,} skipped"),
            (self.known, f"{self.known:,} known"),
            (self.known_errors, count(self.known_errors, "known error")),
            (self.changes, f"{count(self.changes, 'difference')} from the baseline"),
        ]
        return ", ".join([f"{self.passed:,} of {self.total:,} passed", *(text for number, text in others if number)])
