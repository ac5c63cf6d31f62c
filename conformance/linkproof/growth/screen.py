"""Screen thousands of families cheaply, to find the few that are worth timing well.

The screen runs in rounds. Each round times a family once, at four times the size of the round before. It takes the
families in order of suspicion, and stops when its share of the time is spent. So every family is tried at a small size,
and the slowest or steepest go on to large ones, where even a slight quadratic cost shows. A family leaves the rounds
as a suspect once four times the input took far more than four times as long, or once it is too slow to lengthen.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

from linkproof.growth.families import Family
from linkproof.growth.stopwatch import Failed, Stopwatch, TooLong

SIZES = (160, 640, 2_560, 10_240, 40_960, 163_840)
_STEEP = 9  # Four times the input takes linear work 4 times as long, and quadratic work 16 times.
_SLOW_SECONDS = 0.1
_PATIENCE_SECONDS = 1.0
_ROUNDS_SHARE = 0.45  # A round may take this much of the time that is left.
_MAX_PACKED = 24
_ENOUGH_ALIKE = 6

Times = dict[int, float]  # A family's seconds, by the size of its input.


class Timing(NamedTuple):
    """A timing is the largest size at which a screen timed a family, and the seconds that it took."""

    size: int
    seconds: float


def are_alike(one: Family, other: Family) -> bool:
    """Two families are alike if one repeats all the characters that the other does."""
    return set(one.unit) <= set(other.unit) or set(other.unit) <= set(one.unit)


class Screen:
    """A screen holds what the rounds have measured. `earlier` holds the times of another run, to compare with."""

    def __init__(self, watch: Stopwatch, families: Sequence[Family], earlier: Mapping[Family, Timing]) -> None:
        self.watch, self.families, self.earlier = watch, families, earlier
        self.times: dict[Family, Times] = {}
        self.errors: dict[Family, str] = {}
        self.suspects: set[Family] = set()
        self._suspects_by_unit: Counter[frozenset[str]] = Counter()

    def run(self, seconds: float, sizes: Sequence[int], tick: Callable[[], None]) -> None:
        """Run the rounds within about that many seconds. It calls `tick` after each request."""
        end = perf_counter() + seconds
        pack = 1
        if self.watch.overhead > 0.002:
            # Such a target starts a process for each request. Small inputs would be lost in that cost, and there is
            # no time for a request a family. So the first round sends several families at once, a line each.
            sizes = sizes[2:]
            pack = min(math.ceil(len(self.families) * self.watch.latency / (seconds / 4)), _MAX_PACKED)
        waiting = list(self.families)
        for done, size in enumerate(sizes):
            left = end - perf_counter()
            round_end = end if size == sizes[-1] else perf_counter() + left * _ROUNDS_SHARE
            for families in self._in_turn(waiting, pack if done == 0 else 1):
                if perf_counter() > round_end:
                    break
                self._time(families, size)
                tick()
            # A family skips no round, since a leap in size could take very long.
            waiting = [one for one in self.ranked() if size in self.times[one] and one not in self.suspects]
            if done >= 3:
                waiting = waiting[: max(len(waiting) // 4, 50)]

    def ranked(self) -> list[Family]:
        """List the families that were timed, the most suspicious first.

        Hundreds of families often cost just the same, since they run the same code. They must not crowd out the others,
        so among those that look linear each level of cost gets the same time, which goes to its likeliest families.
        """
        spent: dict[int, float] = defaultdict(float)
        order = {}
        for family in (family for family in self.families if family in self.times):
            forecast, turn = max(self.forecast(family), 1e-9), 0.0
            if not self._excess(family):
                level = round(math.log(forecast, 1.5))
                turn = spent[level] = spent[level] + forecast
            order[family] = not self.has_risen(family), turn, -forecast
        return sorted(order, key=order.__getitem__)

    def _excess(self, family: Family) -> float:
        """Linear work would take four times the time before, give or take a tenth. This is how much more it took."""
        size, seconds = self.last(family)
        if seconds == math.inf:
            return seconds
        return max(seconds - 4.4 * self.times[family].get(size // 4, math.inf) - self.watch.noise / 2, 0)

    def forecast(self, family: Family, size: int = 500_000) -> float:
        """Return the family's likely time at that size, from a linear and a quadratic part that fit its last times.

        At so large a size a slight quadratic part outweighs a large linear one, which is the order to search in.
        """
        last, seconds = self.last(family)
        if seconds == math.inf:
            return seconds
        quadratic = min(self._excess(family) * 4 / 3, seconds)
        return (seconds - quadratic) * size / last + quadratic * (size / last) ** 2

    def has_risen(self, family: Family) -> bool:
        """Return whether the family is clearly slower than in the earlier run."""
        earlier = self.earlier.get(family, Timing(0, 0))
        size = max((size for size in self.times[family] if size <= earlier.size), default=0)
        # A shorter input took at most its share of the earlier time.
        return (
            size > 0 and self.times[family][size] > 2.5 * earlier.seconds * size / earlier.size + 4 * self.watch.noise
        )

    def drift(self) -> float:
        """Return how much slower the usual family is than in the earlier run. It is at least 1."""
        ratios = [
            self.times[family][size] / seconds
            for family, (size, seconds) in self.earlier.items()
            if size in self.times.get(family, {})
        ]
        return max(median(ratios or [1]), 1)

    def last(self, family: Family) -> Timing:
        return Timing(*max(self.times[family].items()))

    def _in_turn(self, families: Sequence[Family], pack: int) -> Iterator[Sequence[Family]]:
        """A family that repeats the characters of several suspects would most likely tell nothing new, so it waits."""
        if pack > 1:
            yield from (families[start : start + pack] for start in range(0, len(families), pack))
            return
        postponed = []
        for family in families:
            characters = set(family.unit)
            like_it = sum(number for unit, number in self._suspects_by_unit.items() if unit <= characters)
            if like_it >= _ENOUGH_ALIKE and not (family in self.times and self.has_risen(family)):
                postponed.append([family])
            else:
                yield [family]
        yield from postponed

    def _time(self, families: Sequence[Family], size: int) -> None:
        """Families that are sent together are each given the whole time. If that is long, the culprit is sought."""
        text = "\n".join(family.text(family.repeats_in(size)) for family in families)
        try:
            seconds = self.watch.seconds(text, _PATIENCE_SECONDS)
        except (Failed, TooLong) as error:
            if len(families) > 1:
                self._time_halves(families, size)
            elif isinstance(error, Failed):
                self.errors[families[0]] = str(error)
            return
        if len(families) > 1 and seconds > 4 * _SLOW_SECONDS:
            self._time_halves(families, size)
            return
        for family in families:
            self.times.setdefault(family, {})[size] = seconds
        if len(families) == 1 and (seconds > _SLOW_SECONDS or self.is_steep(families[0])):
            self.suspects.add(families[0])
            # One that hangs is so slow that it is enough by itself.
            self._suspects_by_unit[frozenset(families[0].unit)] += _ENOUGH_ALIKE if seconds > 0.5 else 1

    def _time_halves(self, families: Sequence[Family], size: int) -> None:
        suspects, middle = len(self.suspects) + len(self.errors), len(families) // 2
        self._time(families[:middle], size)
        if len(self.suspects) + len(self.errors) == suspects:  # One culprit is enough: each costs much to find.
            self._time(families[middle:], size)

    def is_steep(self, family: Family) -> bool:
        """Return whether the family's last step looked worse than linear."""
        size, seconds = self.last(family)
        shorter = self.times[family].get(size // 4, math.inf)
        return seconds == math.inf or (seconds > max(0.003, 8 * self.watch.noise) and seconds > _STEEP * shorter)
