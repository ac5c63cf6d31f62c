"""Search for the slow inputs of one operation, within a limit of time.

It screens all families (growth_screen.py), and then times the suspects well (growth.py), the worst first. One slow
pattern makes hundreds of families slow, so a suspect joins any earlier finding with the same cause, its *parent*.

Two families are taken to share a cause if one repeats the characters of the other, if they are twins, or if a mixture
shows it. If one loop rereads both `(((…` and `[[[…`, then half of each, `(((…[[[…`, is as slow as either. If two loops
do, each gets half the input, and together they take half as long.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal, NamedTuple

from linkproof.growth.families import Family, families_of
from linkproof.growth.measuring import MESSAGE_SIZE, Cost, Growth, cost_of_a_message, measure
from linkproof.growth.screen import SIZES, Screen, Timing, are_alike
from linkproof.growth.stopwatch import Failed, Stopwatch, TooLong
from linkproof.targets.base import Target

CLEARLY_WORSE = 3  # Two machines, or two runs, differ by less than this factor once the yardstick is allowed for.
_MEASURABLY = 1.25
_SCREENS_SHARE = 0.7
_MOST_CLEARED = 25  # The search ends once this many suspects in a row were linear.

# "unseen" is a family that the baseline's run did not show to be any faster than it is now.
GrowthChange = Literal["new", "worse", "known", "unseen", "fixed"]


@dataclass
class GrowthFinding:
    """A finding is a family that was timed well, with the suspects that seem to share its cause."""

    op: str
    family: Family
    growth: Growth
    cost: Cost | None
    change: GrowthChange | None = None  # It is None if there is no baseline, or if the family is linear as it was.
    alike: list[Family] = field(default_factory=list)

    @property
    def is_slow(self) -> bool:
        return self.growth.verdict != "linear"

    @property
    def is_red(self) -> bool:
        return self.is_slow and self.change in (None, "new", "worse")


class Earlier(NamedTuple):
    """What a baseline knows of one operation. Its seconds are scaled to this machine."""

    slow: dict[Family, Growth]
    times: dict[Family, Timing]


class Search:
    """A search holds its findings, linear ones included. With `earlier`, each says how it has changed."""

    def __init__(self, watch: Stopwatch, families: Sequence[Family], earlier: Earlier | None = None) -> None:
        self.watch, self.earlier = watch, earlier
        self.screen = Screen(watch, families, earlier.times if earlier else {})
        self.findings: dict[Family, GrowthFinding] = {}
        self.suspects_left = 0  # The time ran out before these were timed well.

    def time_each(self, families: Sequence[Family], tick: Callable[[], None]) -> None:
        """Time each of the families well, however long that takes."""
        for family in families:
            if family not in self.findings:
                self._time_well(family)
                tick()

    def run(self, seconds: float, tick: Callable[[], None]) -> None:
        """Screen the families, and goes through them from the worst. Each joins a finding, or is timed well."""
        end = perf_counter() + seconds
        self.screen.run(_SCREENS_SHARE * seconds, SIZES, tick)
        self._group_errors()
        risen = {family for family in self.screen.times if self.screen.has_risen(family)}
        cleared = 0  # This many families in a row proved linear.
        for family in self._in_turn(self._worst_first(risen), risen):
            if family in self.findings:
                continue
            is_steep = self.screen.is_steep(family)
            has_time = perf_counter() < end or (is_steep and not cleared and self._could_turn_red(family in risen))
            if has_time and family in risen and not self._is_slower(family):
                risen.remove(family)
            # A family that became slower must not hide behind one that is known.
            parents = [one for one in self._slow() if one.is_red or family not in risen]
            parent = self._parent_of(family, parents, may_mix=has_time and is_steep)
            if parent and (is_steep or self._are_twins(family, parent.family)):
                parent.alike.append(family)
            elif has_time and (is_steep or cleared < _MOST_CLEARED):
                if self._time_well(family).is_slow:
                    cleared = 0
                    self._join(family, parent or self._parent_of(family, parents, may_mix=not is_steep))
                else:
                    cleared += 1
            elif is_steep and not self._has_linear_twin(family):
                self.suspects_left += 1
            tick()

    def _could_turn_red(self, has_risen: bool) -> bool:
        """However late it is, a run does not pass without a look at the suspect that could make it fail."""
        slow = self._slow()
        return not slow or (has_risen and not any(finding.is_red for finding in slow))

    def _join(self, family: Family, parent: GrowthFinding | None) -> None:
        """Move a slow family's finding under its parent, unless that would hide a red one."""
        if parent and (parent.is_red or not self.findings[family].is_red):
            parent.alike.append(self.findings.pop(family).family)

    def _slow(self) -> list[GrowthFinding]:
        return [finding for finding in self.findings.values() if finding.is_slow]

    def _worst_first(self, risen: set[Family]) -> list[Family]:
        """Among families that cost about the same, the simplest comes first, since it will stand for the others."""

        def order(family: Family) -> tuple[bool, bool, float, int]:
            forecast = min(max(self.screen.forecast(family), 1e-9), 1e9)
            if not self.screen.is_steep(family):  # These keep the screen's order.
                return family not in risen, True, 0, 0
            return family not in risen, False, -round(math.log(forecast, 4)), len(family.text(4))

        return sorted(self.screen.ranked(), key=order)

    def _in_turn(self, families: list[Family], risen: set[Family]) -> Iterator[Family]:
        """The twin of a family that proved linear is most likely linear too, so it waits until last."""
        postponed = []
        for family in families:
            if family not in risen and self.screen.is_steep(family) and self._has_linear_twin(family):
                postponed.append(family)
            else:
                yield family
        yield from postponed

    def _has_linear_twin(self, family: Family) -> bool:
        return any(not one.is_slow and self._are_twins(family, one.family) for one in self.findings.values())

    def _group_errors(self) -> None:
        parents: list[GrowthFinding] = []
        for family, message in self.screen.errors.items():
            if family in self.findings:
                parents.append(self.findings[family])
                continue
            is_new = family in self.screen.earlier and self._was_answered(family)
            candidates = (one for one in parents if one.growth.verdict == "error" and (one.is_red or not is_new))
            # A message often quotes the input, so only its start is compared.
            parent = next((one for one in candidates if one.growth.error[:20] == message[:20]), None)
            if parent:
                parent.alike.append(family)
            elif len(parents) < 10:
                parents.append(self._time_well(family))

    def _was_answered(self, family: Family) -> bool:
        """Return whether the earlier run got an answer at the size at which this one got an error."""
        return self.screen.earlier[family].size > max(self.screen.times.get(family, [0]))

    def _parent_of(self, family: Family, parents: list[GrowthFinding], may_mix: bool) -> GrowthFinding | None:
        """Return the finding whose cause the family seems to share."""
        parents = [one for one in parents if one.growth.verdict != "error" and self._cost_against(family, one) <= 8]
        for parent in parents:
            if any(set(family.unit) == set(other.unit) for other in [parent.family, *parent.alike]):
                # If the same unit costs much more or less in another place, other code is at work there.
                if 0.4 < self._cost_against(family, parent) < 2.5 or family.closer:
                    return parent
            elif are_alike(family, parent.family) or self._are_twins(family, parent.family):
                return parent
        if may_mix:
            with suppress(Failed, TooLong):
                return next((parent for parent in parents if self._mixes_with(family, parent)), None)
        return None

    def _are_twins(self, one: Family, other: Family) -> bool:
        """Twins, such as `.;` and `,;`, stand in one place, cost the same, and share a character or are brackets."""
        are_brackets = bool(one.closer and other.closer)
        if (one.head[-1:], one.tail[:1]) != (other.head[-1:], other.tail[:1]):
            return False
        if set(one.unit).isdisjoint(other.unit) and not are_brackets:
            return False
        times, others = self.screen.times[one], self.screen.times.get(other, {})
        size = max(times.keys() & others.keys(), default=0)
        return size > 0 and others[size] / 1.3 < times[size] < others[size] * 1.3

    def _cost_against(self, family: Family, parent: GrowthFinding) -> float:
        """Return the family's time as a multiple of the parent's at the same size."""
        size, seconds = self.screen.last(family)
        if parent.growth.exponent is None:
            return 1
        scale = parent.family.repeats_in(size) / parent.growth.repeats
        likely = parent.growth.seconds * math.pow(scale, min(parent.growth.exponent, 2))
        parent_seconds = max(self.screen.times.get(parent.family, {}).get(size, likely), 1e-9)
        return 1 if seconds == parent_seconds else seconds / parent_seconds

    def _mixes_with(self, family: Family, parent: GrowthFinding) -> bool:
        size, seconds = self.screen.last(family)
        if parent.growth.exponent is None:  # Then the mixture would hang, whatever the cause.
            return seconds == math.inf and (family.head, family.tail) == (parent.family.head, parent.family.tail)
        if seconds == math.inf or family.closer or parent.family.closer:
            return False
        # Each half is sized to take the same time alone. One quadratic loop then takes four times that, and two twice.
        alone = max(0.01, 8 * self.watch.noise)
        own = family.unit * round(family.repeats_in(size) * math.sqrt(alone / seconds))
        share = (alone / parent.growth.seconds) ** (1 / parent.growth.exponent)
        theirs = parent.family.unit * round(parent.growth.repeats * share)

        def time(middle: str) -> float:
            return self.watch.seconds(parent.family.head + middle + parent.family.tail, patience=1)

        own_time = time(own)
        if own_time < max(alone / 3, 2.6 * time(own[: len(own) // 2])):  # It is slow only with its own head or tail.
            return False
        return time(theirs + own) > 1.5 * (own_time + time(theirs))

    def _time_well(self, family: Family) -> GrowthFinding:
        growth = measure(self.watch, family)
        cost = None if growth.verdict == "error" else cost_of_a_message(self.watch, family, growth)
        finding = GrowthFinding(self.watch.operation.name, family, growth, cost, self._change(family, growth))
        self.findings[family] = finding
        return finding

    def _change(self, family: Family, now: Growth) -> GrowthChange | None:
        if self.earlier is None:
            return None
        before = self.earlier.slow.get(family)
        if now.verdict == "linear":
            return "fixed" if before else None
        if before:
            return "worse" if self._is_worse(family, before, now) else "known"
        if family not in self.screen.families:  # The user named it.
            return "new"
        if self._is_slower(family):
            return "new"
        # The baseline may have timed only a small input, at which the new cost is a small part. So a cause that is
        # like no known one needs only to be measurably slower.
        is_like_known = any(are_alike(family, known) for known in self.earlier.slow)
        return "new" if not is_like_known and self._is_slower(family, _MEASURABLY * self.screen.drift()) else "unseen"

    def _is_worse(self, family: Family, before: Growth, now: Growth) -> bool:
        if before.verdict == "error":
            return now.verdict != "error"
        if before.verdict == "hangs":
            return now.verdict == "error" or CLEARLY_WORSE * now.repeats < before.repeats
        # The baseline's own input is timed again, as a verdict or an exponent may tip either way between runs.
        return now.verdict == "error" or self._takes_longer(family.text(before.repeats), CLEARLY_WORSE * before.seconds)

    def _is_slower(self, family: Family, factor: float = CLEARLY_WORSE) -> bool:
        """Return whether the largest input that the earlier screen timed now takes longer by that factor."""
        if family not in self.screen.earlier:
            return False
        size, seconds = self.screen.earlier[family]
        return self._takes_longer(family.text(family.repeats_in(size)), factor * seconds)

    def _takes_longer(self, text: str, limit: float) -> bool:
        limit += 4 * self.watch.noise
        try:
            for _ in range(3):
                seconds = self.watch.seconds(text)
                if seconds <= limit or seconds == math.inf:
                    break
        except TooLong:
            return False
        except Failed:
            return True
        return seconds > limit


class Worst(NamedTuple):
    """The slowest message of 10 KB that a quick search found. `str(cost)` reads as "2.1 s"."""

    cost: Cost
    family: Family


def worst_message(target: Target, op: str, profile: str, seconds: float = 10.0) -> Worst | None:
    """Look, for about that many seconds, for the message of 10 KB on which the target is slowest.

    A longer search may find a worse one. It returns None if the target answers none. No other target may run meanwhile.
    """
    try:
        watch = Stopwatch(target, op, profile)
        screen = Screen(watch, families_of(op), {})
        screen.run(0.7 * seconds, SIZES[:4], tick=lambda: None)
    except Failed:
        return None
    end = perf_counter() + 0.3 * seconds
    found: list[Worst] = []
    for family in sorted(screen.times, key=lambda one: -screen.forecast(one, MESSAGE_SIZE))[:5]:
        if found and perf_counter() > end:
            break
        if cost := cost_of_a_message(watch, family, measure(watch, family)):
            found.append(Worst(cost, family))
    return max(found, default=None)
