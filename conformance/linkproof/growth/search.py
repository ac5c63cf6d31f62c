"""Search for the slow inputs of one operation.

Each family is screened (screen.py) up to its size, and further while its time rises. If it ends steep it is timed well
(measuring.py). One slow pattern makes hundreds of families slow, so they are grouped by what they repeat:

    '.' × n + 'a.'                  steep, and timed well: quadratic
    'http://' + '.' × n + 'a.'      steep, repeats the same and costs no more: it is only listed as alike
    'a@' + '.' × n                  steep, repeats the same and costs much more: it is timed well, and heads the group
    '.)' × n + 'a'                  alike too, if `)` is slow by itself as well as `.`

The families and their sizes are fixed, so a busy machine makes a search longer and does not change what it finds.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Literal, NamedTuple

from linkproof.growth.families import LARGE_SIZE, MESSAGE_SIZE, Family, families_of
from linkproof.growth.measuring import Cost, Growth, cost_of_a_message, measure
from linkproof.growth.screen import Screen, Step
from linkproof.growth.stopwatch import Failed, Stopped, Stopwatch, TooLong
from linkproof.targets.pool import TargetPool

CLEARLY_WORSE = 3  # Two machines, or two runs, differ by less than this factor once the yardstick is allowed for.
_NO_WORSE = 1.5  # It is well below that, so what a baseline's run took for alike is not clearly worse in a later run.
_SLOW_SECONDS = 0.1

Change = Literal["new", "worse", "known", "fixed"]


@dataclass
class TimedFamily:
    """A family that was timed well, with those that are alike."""

    op: str
    family: Family
    growth: Growth
    cost: Cost | None
    change: Change | None = None  # It is None if there is no baseline, or if the family is linear as it was.
    alike: list[Family] = field(default_factory=list)

    @property
    def is_slow(self) -> bool:
        return self.growth.kind != "linear"

    @property
    def fails(self) -> bool:
        return self.is_slow and self.change != "known"

    @property
    def severity(self) -> tuple[bool, bool, float]:
        return self.fails, self.is_slow, self.cost.seconds if self.cost else 0


def _parts_of(family: Family, slow: Mapping[Family, Growth]) -> list[Family]:
    """List the slow families that, between them, repeat just what this one does. It is empty if they do not."""
    whole = family.repeated
    parts = [one for one, growth in slow.items() if growth.kind != "error" and one.repeated <= whole]
    return parts if whole == frozenset().union(*(one.repeated for one in parts)) else []


class Search:
    """The search of one operation. `accepted` holds a baseline's slow families, with times scaled to this machine.

    A search whose result becomes a baseline is thorough, so that a later one finds nothing that it only just missed.
    """

    def __init__(
        self, watch: Stopwatch, accepted: Mapping[Family, Growth] | None = None, *, is_thorough: bool = False
    ) -> None:
        self.watch, self.accepted, self.is_thorough = watch, accepted, is_thorough
        self.screen = Screen(watch, is_thorough=is_thorough)
        self.tried: set[Family] = set()
        self.timed: dict[Family, TimedFamily] = {}

    @property
    def has_failed(self) -> bool:
        return any(one.fails for one in self.timed.values())

    def run(self, families: Mapping[Family, int], goes_on: Callable[[], bool]) -> None:
        """Try each family in turn, for as long as `goes_on` says so."""
        for family, size in families.items():
            if not goes_on():
                return
            if family not in self._slow():
                self._try(family, size)
                self.tried.add(family)

    def time_each(self, families: Iterable[Family]) -> None:
        """Time each family well, with no screen."""
        for family in families:
            self._time_well(family)

    def _time_well(self, family: Family, at_least: int = 0) -> None:
        before = (self.accepted or {}).get(family)
        at_least = max(at_least, before.repeats if before else 0)
        self._note(family, measure(self.watch, family, at_least, is_thorough=self.is_thorough or bool(before)))

    def groups(self) -> list[TimedFamily]:
        """List what was timed well. Of the slow families that repeat the same, the worst stands for the others."""
        heads: dict[object, TimedFamily] = {}
        for one in sorted(self.timed.values(), key=lambda one: one.severity, reverse=True):
            is_grouped = one.is_slow and one.growth.kind != "error"
            key = (one.family.repeated, one.fails) if is_grouped else one.family
            if key in heads:
                heads[key].alike += [one.family, *one.alike]
            else:
                heads[key] = replace(one, alike=list(one.alike))
        return list(heads.values())

    def _slow(self) -> dict[Family, Growth]:
        return {family: one.growth for family, one in self.timed.items() if one.is_slow}

    def _try(self, family: Family, size: int) -> None:
        slow = self._slow()
        parts = _parts_of(family, slow)
        # Each hang costs much time. So once a unit hangs, it is tried only where a hang would be clearly worse.
        hangs_at = [slow[part].repeats * part.width for part in parts if slow[part].is_endless]
        largest = min([LARGE_SIZE, *(at // CLEARLY_WORSE for at in hangs_at)])
        step = Step(0, 0)
        try:
            for step in self.screen.steps(family, largest, starts_small=bool(parts)):
                if step.is_steep and (part := self._as_slow_as(step, parts)):
                    self.timed[part].alike.append(family)
                    return
                if self._is_last(step, size):
                    break
        except Failed as failed:
            self._note_error(family, Growth("error", self.screen.times[family].last_asked, error=str(failed)))
            return
        # Where a runtime outgrows its heap, hundreds of families jump alike. One that proved linear clears the others.
        cleared = [one for one in self.timed if one not in slow and step.size == LARGE_SIZE]
        if step.is_steep and not self._as_slow_as(step, cleared, at_most=_NO_WORSE):
            self._time_well(family, family.repeats_in(step.size))

    def _is_last(self, step: Step, size: int) -> bool:
        """Return whether the screen of a family, which is meant to go to that size, ends at this step."""
        enough = max(_SLOW_SECONDS, 16 * self.watch.noise)  # Even half of it stands out from the noise.
        if step.is_steep:
            return step.seconds > enough
        if step.size <= MESSAGE_SIZE and step.is_rising:
            return False
        is_worth_more = step.size < MESSAGE_SIZE or step.is_rising
        return step.size >= size or step.seconds > (enough if is_worth_more else enough / 2)

    def _as_slow_as(self, step: Step, others: Iterable[Family], at_most: float = math.inf) -> Family | None:
        """Return one of the other families whose time also rises at the step's size, and is not much shorter.

        Its time is `at_most` so many times that of the step.
        """
        for other in others:
            with suppress(Failed, TooLong):
                theirs = self.screen.step(other, step.size)
                if theirs.is_rising and step.seconds / _NO_WORSE < theirs.seconds <= at_most * step.seconds:
                    return other
        return None

    def _note_error(self, family: Family, growth: Growth) -> None:
        for one in self.timed.values():
            # A message often quotes the input, so only its start is compared.
            if one.growth.kind == "error" and one.growth.error[:20] == growth.error[:20]:
                one.alike.append(family)
                return
        self._note(family, growth)

    def _note(self, family: Family, growth: Growth) -> None:
        cost = None if growth.kind == "error" else cost_of_a_message(self.watch, family, growth)
        self.timed[family] = TimedFamily(self.watch.operation.name, family, growth, cost, self._change(family, growth))
        self.tried.add(family)

    def _change(self, family: Family, now: Growth) -> Change | None:
        if self.accepted is None:
            return None
        before = self.accepted.get(family)
        if now.kind == "linear":
            return "fixed" if before else None
        if now.kind == "error":
            return "new" if not before else "known" if before.kind == "error" else "worse"
        parts = _parts_of(family, self.accepted)
        if any(_is_no_worse(family, now, part, self.accepted[part]) for part in parts):
            return "known"
        return "worse" if parts or before else "new"


def _is_no_worse(family: Family, now: Growth, accepted: Family, before: Growth) -> bool:
    """Compare a slow family with one that the baseline accepts, at the size that the baseline gives."""
    times_as_long = before.repeats * accepted.width / (now.repeats * family.width)
    if before.is_endless:
        return times_as_long <= CLEARLY_WORSE
    return now.exponent is not None and now.seconds * times_as_long**now.exponent <= CLEARLY_WORSE * before.seconds


class Worst(NamedTuple):
    """The slowest message of 10 KB that a quick search found. `str(cost)` reads as "2.1 s"."""

    cost: Cost
    family: Family


def worst_message(pool: TargetPool, op: str, seconds: float = 10.0) -> Worst | None:
    """Look, for about that many seconds, for the message of 10 KB on which the target is slowest.

    A longer search may find a worse one. Return None if the target answers none. No other target may run meanwhile.
    """
    found: list[Worst] = []
    with suppress(Failed, Stopped):
        watch, end = Stopwatch(pool, op), perf_counter() + seconds
        screen = Screen(watch)
        forecasts: dict[Family, float] = {}
        for family in families_of(op):
            with suppress(Failed):
                for step in screen.steps(family, MESSAGE_SIZE):
                    forecasts[family] = step.seconds * (MESSAGE_SIZE / step.size) ** (2 if step.is_rising else 1)
                    if step.is_steep or step.seconds > _SLOW_SECONDS / 10:
                        break
            if perf_counter() > end - 0.2 * seconds or forecasts.get(family) == math.inf:
                break
        for family in sorted(forecasts, key=forecasts.__getitem__, reverse=True)[:3]:
            if cost := cost_of_a_message(watch, family, measure(watch, family)):
                found.append(Worst(cost, family))
            if found and perf_counter() > end:
                break
    return max(found, default=None)
