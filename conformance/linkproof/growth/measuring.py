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
from typing import Literal, NamedTuple

from linkproof.growth.families import MESSAGE_SIZE, Family
from linkproof.growth.stopwatch import Failed, Stopwatch, Times, TooLong

MAX_SIZE = 2**19
_FIRST_REPEATS = 8
_LINEAR, _STEEP, _SUPERLINEAR, _QUADRATIC = 1.15, 1.3, 1.5, 1.8
# Exponential work that takes long enough to time grows about as the 12th power does there. No pattern nests that deep.
_EXPONENTIAL = 4.5

GrowthKind = Literal["linear", "superlinear", "exponential", "hangs", "error"]


class Growth(NamedTuple):
    """How the time grows on a family, with the input that shows it."""

    kind: GrowthKind
    repeats: int
    seconds: float = 0.0
    exponent: float | None = None  # Time goes as length to this power.
    error: str = ""

    @property
    def is_endless(self) -> bool:
        """Whether a somewhat longer input gets no answer at all."""
        return self.kind in ("exponential", "hangs")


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


def measure(watch: Stopwatch, family: Family, at_least: int = 0, *, is_thorough: bool = False) -> Growth:
    """Lengthen the input until its growth is plain. It is not called linear before `at_least` repeats.

    A thorough measurement goes twice as far, so it finds whatever an ordinary one finds only just.
    """
    times, reach = Times(watch, family), 2 if is_thorough else 1
    # The wall clock is noisy, so it needs longer times.
    enough = min(max(0.15 if watch.counts_cpu else 0.4, 32 * watch.noise), watch.timeout / 16)
    most = family.repeats_in(reach * MAX_SIZE)
    answered, repeats = 0, _FIRST_REPEATS
    while True:
        try:
            seconds = times.best(repeats, 1 if times.best(repeats, 1) < enough else 2)
            if seconds == math.inf:
                # A steep rise may pass the timeout in one step, above all on a busy machine.
                before = _growth_at(times, answered, _SUPERLINEAR) if answered else Growth("linear", 0)
                is_explained = before.is_endless or (before.kind != "linear" and before.seconds >= enough)
                return before if is_explained else Growth("hangs", repeats, watch.timeout)
            is_last = repeats >= most or seconds >= 3 * reach * enough
            if seconds >= enough or is_last:
                growth = _growth_at(times, repeats, _SUPERLINEAR if is_last and seconds > 2 * enough else _QUADRATIC)
                is_plainly_linear = is_last or (growth.exponent or 1) <= _LINEAR
                if growth.kind != "linear" or (is_plainly_linear and repeats >= min(at_least, most)):
                    return growth
        except Failed as failed:
            return Growth("error", times.last_asked, error=str(failed))
        except TooLong:
            if not answered:
                return Growth("error", repeats, error="it refuses any input of this length")
            answered, repeats, most = 0, answered, answered
        else:
            # An exponential goes from quick to endless within a few repeats.
            factor = 1.17 if repeats < 256 else 2 if seconds < enough else 1.5
            answered, repeats = repeats, min(int(repeats * factor), most)


def _growth_at(times: Times, repeats: int, superlinear: float) -> Growth:
    """Compare an input with its half and its quarter. `superlinear` is the exponent from which it is called so."""
    seconds = times.best(repeats, 2)
    if seconds < max(0.02 if times.watch.counts_cpu else 0.1, 8 * times.watch.noise):
        return Growth("linear", repeats, seconds)
    half, quarter = (min(times.best(repeats // part, 3), seconds) for part in (2, 4))
    upper, lower = math.log2(seconds / half), math.log2(half / quarter)
    # A jump is steep too, but only an exponential is also steep on the way up to it.
    if upper > _EXPONENTIAL and times.best(repeats * 11 // 12, 2) > 2 * times.best(repeats * 2 // 3, 2):
        return Growth("exponential", repeats, seconds)
    exponent = (upper + lower) / 2
    is_slow = lower >= _STEEP and upper >= _SUPERLINEAR and exponent >= superlinear
    return Growth("superlinear" if is_slow else "linear", repeats, seconds, exponent)


def cost_of_a_message(watch: Stopwatch, family: Family, growth: Growth) -> Cost | None:
    """Time 10 KB of the family, or estimate it if that would take long. Return None if the target refuses it."""
    repeats = family.repeats_in(MESSAGE_SIZE)
    if growth.is_endless and growth.repeats <= repeats:
        return Cost(math.inf)
    estimate = growth.seconds * (repeats / growth.repeats) ** (growth.exponent or 1)
    if growth.repeats < repeats and estimate > 1:
        return Cost(estimate, is_estimate=True)
    try:
        seconds = watch.seconds(family.text(repeats))
    except (Failed, TooLong):
        return None
    return Cost(estimate, is_estimate=True) if seconds == math.inf else Cost(seconds)
