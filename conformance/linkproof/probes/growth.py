"""Find inputs on which a target's time grows faster than their length.

One long input is timed against k inputs of a kth of its length. Linear work takes as long for both, and quadratic
work k times as long. The line is drawn at √k, which leaves a noisy machine the same wide margin on either side.
"""

import math
import time
from statistics import median
from typing import Literal, NamedTuple

from linkproof.model.case import Case, Fault
from linkproof.model.operations import OPERATIONS
from linkproof.targets.base import Target
from linkproof.targets.process import TIMED_OUT

MIN_LENGTH = 64
MAX_LENGTH = 2**19
_ENOUGH_SECONDS = 0.3
_TOO_FAST_TO_TELL = 0.02
_ROUNDS = 3


class Family(NamedTuple):
    """The inputs `head`, then `unit` repeated, then `tail`."""

    head: str
    unit: str
    tail: str = ""

    def text(self, length: int) -> str:
        return self.head + self.unit * (length // len(self.unit)) + self.tail

    @property
    def name(self) -> str:
        return " + ".join(
            filter(None, [self.head and ascii(self.head), f"{self.unit!a} × n", self.tail and ascii(self.tail)])
        )


_URL = "https://example.com/"
_WALKS = [Family(_URL, unit, "a") for unit in ("a", ".", "(", ")", "()", "%41")]
_PAGES = [
    *(Family("", unit) for unit in ("word ", "a", "a-", "a&shy;", "&amp;", "&", "<", "<a ", "<!--", "<div>", "<b>a")),
    Family("a", "\u0301\u0316"),
    Family('<img alt="', "word ", '">'),
]
FAMILIES = {
    "links": [
        *(
            Family("", unit)
            for unit in ("a", "a.", ".com", "a.com,", "a.com ", "a@", "a-", "1.", "(", ".", "http://", "中a.com")
        ),
        Family("", ".\u00ad"),
        Family("", "a.", "com"),
        Family("", "a.com+", "@example.com"),
        Family("http://", "a."),
        Family("http://", "a:"),
        Family("", f"{_URL}a,"),
        *_WALKS,
    ],
    "shrink": _WALKS,
    "escape": _WALKS,
    "words": _PAGES,
    "search": _PAGES,
}


class Growth(NamedTuple):
    op: str
    family: Family
    verdict: Literal["linear", "superlinear", "hangs", "error"]
    length: int
    seconds: float = 0.0
    exponent: float | None = None  # Time goes as length to this power.
    error: str = ""


class _Failed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Timer:
    def __init__(self, target: Target, op: str, profile: str | None) -> None:
        self.target, self.op, self.profile = target, op, profile

    def _seconds(self, text: str) -> float:
        case = Case("growth", self.op, text, query="word" if OPERATIONS[self.op].takes_query else None)
        started = time.perf_counter()
        reply = self.target.ask(case, self.profile)
        # An invalid answer to a hostile input can still be timed. One to the plain sample shows that nothing works.
        if isinstance(reply, Fault) and not (reply.is_bad_answer and text != OPERATIONS[self.op].sample):
            raise _Failed(reply)
        return time.perf_counter() - started

    def measure(self, family: Family) -> Growth:
        growth = self._measure(family)
        # A machine can stall once. A target that hangs does so again.
        return self._measure(family) if growth.verdict == "hangs" else growth

    def _measure(self, family: Family) -> Growth:
        length = MIN_LENGTH
        try:
            self._seconds(OPERATIONS[self.op].sample)  # It may have to start again, or to warm up.
            overhead = median(self._seconds(OPERATIONS[self.op].sample) for _ in range(3))
            enough = overhead + min(max(_ENOUGH_SECONDS, 15 * overhead), self.target.timeout / 8)
            # Two slow runs, so that one stall does not end the climb at a length too short to tell.
            while length < MAX_LENGTH and any(self._seconds(family.text(length)) < enough for _ in range(2)):
                length *= 2
            return self._compare(family, length, overhead)
        except _Failed as failed:
            if failed.fault.message == TIMED_OUT:
                return Growth(self.op, family, "hangs", length, self.target.timeout)
            return Growth(self.op, family, "error", length, error=failed.fault.message)

    def _compare(self, family: Family, length: int, overhead: float) -> Growth:
        """Noise only ever adds time, so the long input counts at its fastest, and gets three chances."""
        long = math.inf
        for _ in range(_ROUNDS):
            long = min(long, self._seconds(family.text(length)) - overhead)
            if long < max(_TOO_FAST_TO_TELL, overhead):
                return Growth(self.op, family, "linear", length, max(long, 0))
            k = 16 if long > 50 * overhead else 8
            shorts = [self._seconds(family.text(length // k)) - overhead for _ in range(k // 2 + 1)]
            short = max(median(shorts), overhead / 4)
            exponent = math.log(long / short, k)
            if exponent < 1.5:
                return Growth(self.op, family, "linear", length, long, exponent)
        return Growth(self.op, family, "superlinear", length, long, exponent)
