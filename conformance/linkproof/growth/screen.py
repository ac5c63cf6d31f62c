"""Time thousands of families cheaply, to find the few that are worth timing well.

A family is timed at sizes that are four times apart. A step is *steep* if it takes clearly more than four times as
long as the step before:

    bytes       625      2,500    10,000
    linear      0.1 ms   0.4 ms   1.6 ms
    quadratic   0.1 ms   0.8 ms   8 ms      the last step is steep; the one before is too quick to tell
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from linkproof.growth.families import MESSAGE_SIZE, Family
from linkproof.growth.stopwatch import Stopwatch, Times, TooLong

_SMALLEST = 100
_PATIENCE_SECONDS = 0.5
_STEEP, _STEEP_IF_THOROUGH = 5.5, 4.8


class Step(NamedTuple):
    size: int
    seconds: float  # It is infinite if no answer came soon.
    is_steep: bool


class Screen:
    """The quick times of one operation's families. A thorough screen takes a slighter rise for steep."""

    def __init__(self, watch: Stopwatch, *, is_thorough: bool = False) -> None:
        self.watch = watch
        self.times: dict[Family, Times] = {}
        self._steep = _STEEP_IF_THOROUGH if is_thorough else _STEEP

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
        """Time one size. A step that looks steep is timed again."""
        times = self.times.setdefault(family, Times(self.watch, family, _PATIENCE_SECONDS))
        repeats, least = family.repeats_in(size), max(0.001, self._steep * self.watch.noise)
        for tries in (1, 2):
            seconds = times.best(repeats, tries)
            if seconds == math.inf:
                break
            if seconds < least or seconds < self._steep * times.best(repeats // 4, tries):
                return Step(size, seconds, is_steep=False)
        return Step(size, seconds, is_steep=True)
