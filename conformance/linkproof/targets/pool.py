"""A pool holds the processes of one target. Every command asks its questions through a pool.

Any thread may ask. It borrows an idle process, and the pool starts another only when all are busy. So one thread that
asks many short questions uses one process, and pays for no thread or queue.

    pool = TargetPool(target, {"links": "prose"})
    reply = pool.ask(case)                  # One question, on this thread.
    replies = pool.ask_all(cases, jobs=4)   # Many, on four processes.

A run can end early in two ways, and both keep the answers so far. The pool *gives up* on a target that does nothing
but crash or hang, and answers each later case with the fault "not run". And Ctrl-C interrupts `run_jobs`, which is the
one place where work is spread over threads.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from typing import Self, TypeVar

from linkproof.model.case import Case, Fault, Reply, not_run
from linkproof.model.operations import OPERATIONS
from linkproof.targets.base import Target

BREAKDOWNS_BEFORE_A_CHECK = 3
MAX_SECONDS_LOST = 120
TIMEOUT_COVERS = 2**18  # A text of more characters than this gets more time.
INTERRUPTED = "The run was interrupted."
_CASES_WORTH_TWO_JOBS = 1000

Task = TypeVar("Task")
Produced = TypeVar("Produced")
Progress = Callable[[int, int], None]  # It gets the number done, and the number in all.


class TargetPool:
    """A pool asks `target` and its twins, under `profiles`, which are by area."""

    def __init__(self, target: Target, profiles: Mapping[str, str], max_seconds_lost: float = MAX_SECONDS_LOST) -> None:
        self.target = target
        self.name = target.abilities.name
        self.profiles = profiles
        self.starts_a_process_a_case = target.starts_a_process_a_case
        self.gave_up = ""  # Why, once it has.
        self.has_found: set[str] = set()  # The operations in which it has given an answer that is not empty.
        self._samples: dict[str, Reply] = {}
        self._timeout = target.timeout
        self._max_seconds_lost = max(max_seconds_lost, 5 * target.timeout)
        self._seconds_lost = 0.0
        self._breakdowns_in_a_row = 0
        self._is_interrupted = False
        self._twins: list[Target] = []
        self._idle = [target]

    @property
    def stopped(self) -> str:
        """Why the pool asks nothing now, or "" while it works."""
        return INTERRUPTED if self._is_interrupted else self.gave_up

    def profile(self, op: str) -> str:
        return self.profiles[OPERATIONS[op].area]

    def profile_of(self, case: Case) -> str:
        return self.profile(case.op)

    def ask(self, case: Case, timeout: float | None = None) -> Reply:
        """Return the reply to one case. A `timeout` takes the place of the target's own."""
        (reply,) = self.ask_each([case], timeout)
        return reply

    def ask_text(self, op: str, text: str, timeout: float | None = None) -> Reply:
        return self.ask(OPERATIONS[op].case(text), timeout)

    def sample(self, op: str) -> Reply:
        """Return the reply to the simplest input, which shows what the target's answers hold. It is asked once."""
        if op not in self._samples:
            self._samples[op] = self.ask_text(op, OPERATIONS[op].sample)
        return self._samples[op]

    def finds_nothing(self, op: str) -> bool:
        """Return whether no input got an answer, not even the simplest. So does a pipeline that lacks a program."""
        return op not in self.has_found and not self.sample(op)

    def ask_each(self, cases: Sequence[Case], timeout: float | None = None) -> Generator[Reply, None, None]:
        """Yield the reply to each case. All go to one process, which may work ahead.

        Once a line has made the target hang or crash, the later lines of its case get the same fault unasked. Each
        would cost a time-out or a new process, and the case has failed already.
        """
        target = self._borrow()
        try:
            longest = max((len(case.input) for case in cases), default=0)
            target.timeout = timeout or self._timeout * max(1, longest // TIMEOUT_COVERS)
            questions = [(case, self.profile_of(case)) for case in cases]
            replies: Iterator[Reply] | None = None
            broken: dict[str, Reply] = {}
            for index, case in enumerate(cases):
                if self.stopped:
                    yield not_run(self.stopped)
                elif case.id in broken:
                    replies = None
                    yield broken[case.id]
                else:
                    replies, started = replies or target.ask_many(questions[index:]), time.monotonic()
                    reply = self._watched(next(replies), case, target, started)
                    if case.is_by_line and _broke(reply):
                        broken[case.id] = reply
                    yield reply
        finally:
            target.timeout = self._timeout
            self._idle.append(target)

    def ask_all(self, cases: Sequence[Case], jobs: int | None = None, progress: Progress | None = None) -> list[Reply]:
        """Return the reply to each case. After Ctrl-C the pool gives up, and the cases left are not run."""
        return self.read_all([[case] for case in cases], lambda _, replies: replies[0], jobs, progress)

    def read_all(
        self,
        cases: Sequence[Sequence[Case]],
        read: Callable[[Sequence[Case], list[Reply]], Produced],
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> list[Produced]:
        """Ask the lines of each case, and call `read` on them and their replies while the target works on the next."""
        if self.starts_a_process_a_case:
            jobs, size = jobs or os.cpu_count() or 1, 1
        else:
            is_worth_two = self.target.can_run_twice and len(cases) > _CASES_WORTH_TWO_JOBS
            jobs = jobs or (min(2, os.cpu_count() or 1) if is_worth_two else 1)
            size = len(cases) // (16 * jobs - 15) + 1  # Small chunks keep several processes equally busy.
        outcomes: dict[int, Produced] = {}

        def work(start: int) -> None:
            chunk = cases[start : start + size]
            with closing(self.ask_each(list(chain.from_iterable(chunk)))) as replies:
                for index, lines in enumerate(chunk, start):
                    outcomes[index] = read(lines, list(islice(replies, len(lines))))

        def show_progress() -> None:
            if progress:
                progress(len(outcomes), len(cases))

        try:
            starts = range(0, len(cases), size)
            self.gave_up = run_jobs([self], jobs, starts, [work], ahead=len(starts), while_waiting=show_progress)
        finally:
            self.close_twins()
        unasked: list[Reply] = [not_run(self.gave_up)]
        return [outcomes[n] if n in outcomes else read(lines, unasked * len(lines)) for n, lines in enumerate(cases)]

    def _borrow(self) -> Target:
        try:
            return self._idle.pop()
        except IndexError:
            twin = self.target.twin()
            self._twins.append(twin)
            return twin

    def _watched(self, reply: Reply, case: Case, target: Target, started: float) -> Reply:
        """Pass a reply on, and give up if the target does nothing but break."""
        if reply and (not isinstance(reply, Fault) or reply.is_an_answer):
            self.has_found.add(case.op)
        if not _broke(reply):
            self._breakdowns_in_a_row = 0
            return reply
        if self.stopped:  # It was we who ended its process.
            return not_run(self.stopped)

        self._breakdowns_in_a_row += 1
        if self._breakdowns_in_a_row >= BREAKDOWNS_BEFORE_A_CHECK:
            self._breakdowns_in_a_row = 0
            sample = OPERATIONS[case.op].case(OPERATIONS[case.op].sample)
            if _broke(target.ask(sample, self.profile_of(case))) and not self.stopped:
                self.gave_up = f"The run was stopped: the target breaks even on the input {sample.input!r}."
        if target.timeout >= self._timeout:  # A caller that sets a shorter limit expects to reach it.
            self._seconds_lost += time.monotonic() - started
        if self._seconds_lost > self._max_seconds_lost:
            self.gave_up = f"The run was stopped: hangs and crashes cost {self._seconds_lost:.0f} s. Lower --timeout."
        return reply

    def interrupt(self) -> None:
        """Make every `ask` return now, and later ones too, until `resume`."""
        self._is_interrupted = True
        for target in (self.target, *self._twins):
            target.interrupt()

    def resume(self) -> None:
        self.target.close()  # Its process was killed, and the next question starts another.
        self.close_twins()
        self._is_interrupted = False

    def close_twins(self) -> None:
        """End the processes that the pool added. The target itself is closed by whoever started it."""
        twins, self._twins, self._idle = self._twins, [], [self.target]
        for twin in twins:
            twin.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close_twins()


def _broke(reply: Reply) -> bool:
    return isinstance(reply, Fault) and reply.broke


class _GaveUp(Exception):
    """A pool has given up, for the reason that this holds."""


def run_jobs(
    pools: Sequence[TargetPool],
    jobs: int,
    tasks: Iterable[Task],
    works: Sequence[Callable[[Task], Produced]],
    take: Callable[[Task, list[Produced]], None] = lambda task, outcomes: None,
    *,
    ahead: int | None = None,
    while_waiting: Callable[[], None] = lambda: None,
) -> str:
    """Do each work on each task, and return why it stopped early, or "" if it did not.

    Each work runs on `jobs` threads of its own, and may ask the `pools`. `take` gets the outcomes on the calling
    thread and in the order of the tasks, so a result never depends on `jobs`. Only `ahead` tasks are begun before
    they are needed, so a stream of any length runs in flat memory. After Ctrl-C the tasks that were begun are taken
    too, with the answers that they had got, and the pools can be asked again.
    """
    most_begun = 3 * jobs if ahead is None else ahead
    begun: deque[tuple[Task, list[Future[Produced]]]] = deque()

    def take_first() -> None:
        task, futures = begun[0]
        outcomes = [future.result() for future in futures]
        begun.popleft()
        take(task, outcomes)

    def wait_for_first() -> None:
        while wait(begun[0][1], timeout=0.1).not_done:
            while_waiting()
        while_waiting()
        take_first()
        for pool in pools:
            if pool.gave_up:
                raise _GaveUp(pool.gave_up)

    with ExitStack() as stack:
        executors = [stack.enter_context(ThreadPoolExecutor(jobs)) for _ in works]
        try:
            for task in tasks:
                begun.append((task, [one.submit(work, task) for one, work in zip(executors, works, strict=True)]))
                while begun and (len(begun) > most_begun or all(future.done() for future in begun[0][1])):
                    wait_for_first()
            while begun:
                wait_for_first()
            return next((pool.gave_up for pool in pools if pool.gave_up), "")
        except BaseException as error:
            _interrupt(pools, [future for _, futures in begun for future in futures])
            if not isinstance(error, KeyboardInterrupt | _GaveUp):
                raise
            reason = str(error) or INTERRUPTED
    for pool in pools:
        pool.resume()
    with suppress(KeyboardInterrupt):
        while begun:
            take_first()
    return reason


def _interrupt(pools: Sequence[TargetPool], futures: list[Future[Produced]]) -> None:
    """End all work. It tries again and again, since a thread may just be starting a process."""
    while True:
        with suppress(KeyboardInterrupt):
            for pool in pools:
                pool.interrupt()
            if not wait(futures, timeout=0.05).not_done:
                return
