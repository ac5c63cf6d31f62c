"""Time a target's work on one input, in a way that a busy machine does not disturb.

Other programs stretch the time on the wall many times over, but they hardly change the CPU time that the target's own
processes use. So that is what counts. Two kinds of target are timed by the wall after all: one whose processes cannot
be seen (that takes Linux), and one that turns out to wait while the work is done elsewhere, as `docker run` does.
"""

import math
import os
import resource
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter

from linkproof.growth.families import Family
from linkproof.model.case import Fault
from linkproof.model.operations import OPERATIONS
from linkproof.targets.pool import TargetPool

_NOTICEABLE_WAIT = 0.03


class Failed(Exception):
    """The target raised an error or crashed on an input."""


class TooLong(Exception):
    """The target refuses any input of this length, or its reply is more than the harness reads."""


class Stopped(Exception):
    """The pool has given up on the target, for the reason that this holds."""


class Stopwatch:
    """A timer for one operation of a target. Its times leave out what any request costs."""

    def __init__(self, pool: TargetPool, op: str) -> None:
        self.pool, self.operation, self.timeout = pool, OPERATIONS[op], pool.target.timeout
        self.longest = math.inf  # The target refuses any input that is this long.
        self._processes: list[int] = []
        self._warm_up()
        self.counts_cpu = bool(self._processes) or pool.starts_a_process_a_case
        self._calibrate()

    def seconds(self, text: str, patience: float = math.inf) -> float:
        """Return the time that the text takes. It is infinite if no answer comes within `patience` or the timeout."""
        if len(text) >= self.longest:
            raise TooLong
        seconds, fault = self._time(text, min(self.timeout, patience + 3 * self.latency))
        if fault and fault.broke:
            self._warm_up()  # Starting it again must not be charged to the next input.
        if fault is None or fault.is_an_answer:  # Such an answer can still be timed.
            return max(seconds - self.overhead, self.noise)
        if fault.kind == "timed out":
            return math.inf
        if fault.kind == "too large" or self._refuses_length(len(text)):
            raise TooLong
        raise Failed(fault.message)

    def yardstick(self) -> float:
        """Return the time of a fixed piece of work. It tells how fast this machine is, compared with another."""
        clock = time.thread_time if self.counts_cpu else perf_counter
        times = []
        for _ in range(5):
            started = clock()
            sum(len(str(number)) for number in range(50_000))
            times.append(clock() - started)
        return median(times)

    def _warm_up(self) -> None:
        _, _, fault = self._ask(self.operation.sample)
        if fault and fault.kind != "not placed":
            raise Failed(fault.message)
        self._processes = _descendants()

    def _calibrate(self) -> None:
        samples = [self._ask(self.operation.sample) for _ in range(5)]
        self.latency = median(wall for wall, _, _ in samples)  # A request takes this long on the wall.
        self.overhead = median(cpu for _, cpu, _ in samples) if self.counts_cpu else self.latency
        self.noise = max(self.overhead / 4, 0.0001)  # A shorter time means nothing.

    def _refuses_length(self, length: int) -> bool:
        _, _, fault = self._ask("plain words".ljust(length))
        if fault is None or fault.kind not in ("raised", "crashed"):
            return False
        self._warm_up()
        self.longest = length
        return True

    def _time(self, text: str, timeout: float) -> tuple[float, Fault | None]:
        for _ in range(3):
            own_cpu = time.thread_time()
            wall, cpu, fault = self._ask(text, timeout)
            if not self.counts_cpu:
                return wall, fault
            if (fault and fault.broke) or not _was_idle(wall, cpu + time.thread_time() - own_cpu):
                return cpu, fault
        self.counts_cpu = False
        self._calibrate()
        return wall, fault

    def _ask(self, text: str, timeout: float | None = None) -> tuple[float, float, Fault | None]:
        """Return the time on the wall, the CPU time, and the fault if there was one."""
        wall, cpu = perf_counter(), _cpu_seconds(self._processes)
        reply = self.pool.ask_text(self.operation.name, text, timeout)
        wall, cpu = perf_counter() - wall, _cpu_seconds(self._processes) - cpu
        if self.pool.stopped:
            raise Stopped(self.pool.stopped)
        return wall, cpu, reply if isinstance(reply, Fault) else None


class Times:
    """The times of one family, each taken when it is first needed."""

    def __init__(self, watch: Stopwatch, family: Family, patience: float = math.inf) -> None:
        self.watch, self.family, self.patience = watch, family, patience
        self.last_asked = 0  # If the target fails, it was on so many repeats.
        self._taken: dict[int, list[float]] = {}

    def best(self, repeats: int, tries: int) -> float:
        """Return the shortest of at least so many times, since noise only adds time."""
        taken = self._taken.setdefault(repeats, [])
        while len(taken) < tries:
            self.last_asked = repeats
            taken.append(self.watch.seconds(self.family.text(repeats), self.patience))
        return min(taken)


def _was_idle(wall: float, cpu: float) -> bool:
    """Return whether the target spent its time waiting for something other than a free core."""
    if wall < _NOTICEABLE_WAIT or wall < 10 * cpu:
        return False
    # If a busy machine was the reason, it now holds us up as well.
    started, work = perf_counter(), max(cpu, 0.005)
    done = time.thread_time() + work
    while time.thread_time() < done:
        pass
    slowdown = (perf_counter() - started) / work
    return wall > 10 * cpu * slowdown


def _cpu_seconds(processes: list[int]) -> float:
    """Add up the CPU time of these running processes, and of our children that have ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    total = ended.ru_utime + ended.ru_stime
    for pid in processes:
        with suppress(OSError):
            total += time.clock_gettime(~pid << 3 | 2)  # C's clock_getcpuclockid(pid), which Python lacks.
    return total


def _descendants() -> list[int]:
    """List the processes that we started, with theirs. They are found in /proc, so only on Linux."""
    children: dict[int, list[int]] = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(folder.name))
    found = [os.getpid()]
    for pid in found:
        found += children.get(pid, [])
    return found[1:]
