"""Time thousands of families cheaply, to find the few that are worth timing well.

A family is timed at sizes that are four times apart, so linear work takes four times as long at each step:

    bytes            2,500    10,000    40,000
    linear           1 ms     4 ms      16 ms
    partly squared   1.1 ms   6.5 ms    56 ms     the time *rises* at the second step, and is *steep* at the third
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from linkproof.growth.families import MESSAGE_SIZE, Family
from linkproof.growth.stopwatch import Stopwatch, Times, TooLong

_SMALLEST = 100
_PATIENCE_SECONDS = 0.5
# A runtime that collects garbage often takes six times as long for four times the work.
_RISING, _STEEP = 5.5, 8
_IF_THOROUGH = 0.87


class Step(NamedTuple):
    size: int
    seconds: float  # It is infinite if no answer came soon.
    is_rising: bool = False
    is_steep: bool = False


class Screen:
    """The quick times of one operation's families. A thorough screen takes a slighter rise for steep."""

    def __init__(self, watch: Stopwatch, *, is_thorough: bool = False) -> None:
        self.watch = watch
        self.times: dict[Family, Times] = {}
        self._margin = _IF_THOROUGH if is_thorough else 1

    def steps(self, family: Family, largest: int, *, starts_small: bool = False) -> Iterator[Step]:
        """Yield the steps up to the `largest` size, or as far as the target takes them."""
        # If each request starts a process, small inputs would be lost in that cost.
        skips_small = self.watch.pool.starts_a_process_a_case and not starts_small
        sizes = [largest]
        while sizes[0] // 4 >= (MESSAGE_SIZE if skips_small else _SMALLEST):
            sizes.insert(0, sizes[0] // 4)
        for size in sizes:
            try:
                step = self.step(family, size)
            except TooLong:
                if size == sizes[0] and size > family.width:
                    yield from self.steps(family, size // 2)
                return
            if skips_small and step.seconds == math.inf and size == sizes[0]:
                yield from self.steps(family, largest, starts_small=True)
                return
            yield step

    def step(self, family: Family, size: int) -> Step:
        """Time one size. A step that seems to rise is timed again."""
        times = self.times.setdefault(family, Times(self.watch, family, _PATIENCE_SECONDS))
        repeats, rising = family.repeats_in(size), self._margin * _RISING
        for tries in (1, 2):
            seconds = times.best(repeats, tries)
            if seconds == math.inf:
                return Step(size, seconds, is_rising=True, is_steep=True)
            is_too_quick = seconds < max(self._margin * 0.002, rising * self.watch.noise)
            if is_too_quick or (factor := seconds / times.best(repeats // 4, tries)) < rising:
                return Step(size, seconds)
        return Step(size, seconds, is_rising=True, is_steep=factor >= self._margin * _STEEP)
