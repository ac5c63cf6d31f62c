"""Find how a target's time grows on one family of inputs.

The input is lengthened until it takes long enough to time well. It is then compared with inputs of a half and a quarter
of its length. Each doubling takes twice as long if the work is linear, and four times as long if it is quadratic:

    length      4,000   8,000   16,000
    linear      0.02 s  0.04 s  0.08 s     the exponent is 1 at both steps
    quadratic   0.02 s  0.08 s  0.32 s     2 at both
    a jump      0.02 s  0.04 s  0.30 s     1, then 2.9

Both steps must be steep, because linear code jumps once where it outgrows a cache or changes its method. Where the
exponent lies between 1 and 2, quadratic work may be only just taking over, so the input is lengthened further.
"""

import math
from statistics import median
from typing import Literal, NamedTuple

from linkproof.growth.families import Family
from linkproof.growth.stopwatch import Failed, Stopwatch, TooLong

MAX_SIZE = 2**19
MESSAGE_SIZE = 10_000  # A user can send a message of this many bytes almost anywhere.
_FIRST_REPEATS = 8
_PAST_LIMITS = 40_000
_ENOUGH_SECONDS = 0.04
_LINEAR = 1.15
_SUPERLINEAR = 1.5
_QUADRATIC = 1.8
# Exponential work that takes long enough to time grows about as the 12th power does there. No pattern nests that deep.
_EXPONENTIAL = 4.5

GrowthKind = Literal["linear", "superlinear", "exponential", "hangs", "error"]


class Growth(NamedTuple):
    """A verdict on a family, with the input that it rests on."""

    verdict: GrowthKind
    repeats: int
    seconds: float = 0.0
    exponent: float | None = None  # Time goes as length to this power.
    error: str = ""


class Cost(NamedTuple):
    """What one message of 10 KB costs."""

    seconds: float  # It is infinite if no answer can be expected.
    is_estimate: bool = False  # It was worked out from a shorter input.

    def __str__(self) -> str:
        if self.seconds == math.inf:
            return "no answer"
        if self.seconds < 0.001:
            return "under 1 ms"
        rounded = float(f"{self.seconds:.2g}")
        amount = f"{rounded * 1000:g} ms" if rounded < 0.1 else f"{rounded:,.10g} s"
        return f"about {amount}" if self.is_estimate else amount


def measure(watch: Stopwatch, family: Family) -> Growth:
    trial = _Trial(watch, family)
    try:
        return trial.climb()
    except Failed as failed:
        return Growth("error", trial.last_asked, error=str(failed))


def cost_of_a_message(watch: Stopwatch, family: Family, growth: Growth) -> Cost | None:
    """Time 10 KB of the family, unless that would take too long. It returns None if it cannot say."""
    repeats = family.repeats_in(MESSAGE_SIZE)
    if growth.verdict in ("exponential", "hangs") and growth.repeats <= repeats:
        return Cost(math.inf)
    estimate = growth.seconds * (repeats / growth.repeats) ** (growth.exponent or 1)
    if growth.repeats < repeats and estimate > 1:
        return Cost(estimate, is_estimate=True)
    try:
        seconds = watch.seconds(family.text(repeats))
    except (Failed, TooLong):
        return None
    return Cost(estimate, is_estimate=True) if seconds == math.inf else Cost(seconds)


def _small_step(repeats: int) -> int:
    return repeats + max(repeats // 10, 1)


class _Trial:
    """A trial times one family on one target. Its sizes are numbers of repeats."""

    def __init__(self, watch: Stopwatch, family: Family) -> None:
        self.watch, self.family = watch, family
        self.last_asked = 0

    @property
    def enough(self) -> float:
        """A time this long can be judged. The wall clock is noisy, so it needs more."""
        least = _ENOUGH_SECONDS if self.watch.counts_cpu else 5 * _ENOUGH_SECONDS
        return min(max(least, 16 * self.watch.noise), self.watch.target.timeout / 8)

    def climb(self) -> Growth:
        """Lengthen the input until there is a verdict."""
        most = self.family.repeats_in(MAX_SIZE)
        passed, repeats, too_far = 0, _FIRST_REPEATS, 0
        while True:
            try:
                seconds = self._seconds(repeats)
            except TooLong:
                if not passed:
                    raise Failed("it refuses any input of this length") from None
                most = repeats = passed
                passed = 0
                continue
            if seconds > 16 * self.enough and repeats > too_far and passed:  # Come up to it again, in small steps.
                too_far, repeats = repeats, _small_step(passed)
                continue
            if seconds == math.inf and (seconds := self._seconds(repeats)) == math.inf:
                return self._before_a_hang(passed, repeats)
            is_last = repeats >= most
            if (seconds >= self.enough or is_last) and (growth := self._judge(repeats, seconds, is_last)):
                return growth
            passed = repeats
            if repeats < too_far:
                repeats = min(_small_step(repeats), too_far)
            elif repeats < 64:  # An exponential goes from quick to endless here.
                repeats += repeats // 2
            else:
                repeats = min(repeats * (4 if seconds < self.enough / 4 else 2), most)

    def _judge(self, repeats: int, seconds: float, is_last: bool) -> Growth | None:
        """Return None if it takes a longer input to tell."""
        if seconds < self.enough / 2:
            return Growth("linear", repeats, seconds)
        patience = min(12 * self.enough, self.watch.target.timeout / 5)
        quarter = self._typical(repeats // 4)
        exponent = math.log(seconds / quarter, 4)
        if exponent > _LINEAR:  # Noise only adds time, so a second try may clear it.
            seconds = max(min(seconds, self._seconds(repeats)), self.watch.noise)
            exponent = math.log(seconds / quarter, 4)
        is_last = is_last or seconds >= patience
        if not is_last and seconds < self.enough / 2:  # Only a stall made it slow.
            return None
        # Work may be quadratic only up to a limit on a link's length, so a small input proves little.
        is_telling = seconds >= 4 * self.enough or repeats >= self.family.repeats_in(_PAST_LIMITS) or exponent > 3
        is_steep = exponent >= _SUPERLINEAR if is_last else exponent >= _QUADRATIC and is_telling
        if is_steep and (growth := self._if_steep(repeats, seconds)):
            return growth
        if is_last or (exponent <= _LINEAR and seconds >= 3 * self.enough):
            return Growth("linear", repeats, seconds, exponent if exponent < _SUPERLINEAR else None)
        return None

    def _if_steep(self, repeats: int, seconds: float) -> Growth | None:
        """Time the shorter inputs afresh, and return a verdict if both doublings are steep."""
        half, quarter = self._typical(repeats // 2), self._typical(repeats // 4)
        if not self.watch.counts_cpu:
            seconds = min(seconds, self._seconds(repeats))
        upper, lower = math.log2(seconds / half), math.log2(half / quarter)
        if upper > _EXPONENTIAL and self._rises_by_small_steps(repeats, seconds):
            return Growth("exponential", repeats, seconds)
        if min(upper, lower) < 1.3 or (upper + lower) / 2 < _SUPERLINEAR:
            return None
        is_quarter_noise = quarter <= 2 * self.watch.noise
        return Growth("superlinear", repeats, seconds, upper if is_quarter_noise else (upper + lower) / 2)

    def _rises_by_small_steps(self, repeats: int, seconds: float) -> bool:
        """Under a power of n, a tenth more input costs little. Under an exponential it multiplies the time."""
        more = _small_step(repeats)
        return self._seconds(more) > seconds * math.pow(more / repeats, _EXPONENTIAL)

    def _before_a_hang(self, passed: int, hung: int) -> Growth:
        """An exponential with a large base goes from quick to never in one step."""
        seconds = min(self._seconds(passed) for _ in range(2)) if passed else 0
        if self.enough / 4 < seconds < math.inf and math.log2(seconds / self._typical(passed // 2)) > _EXPONENTIAL:
            return Growth("exponential", passed, seconds)
        return Growth("hangs", hung, self.watch.target.timeout)

    def _typical(self, repeats: int) -> float:
        seconds = median(self._seconds(repeats) for _ in range(3))
        return min(max(seconds, self.watch.noise), self.watch.target.timeout)

    def _seconds(self, repeats: int) -> float:
        self.last_asked = repeats
        return self.watch.seconds(self.family.text(repeats))
