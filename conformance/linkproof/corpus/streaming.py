"""Working on a stream on several threads, in flat memory, with results in the stream's own order."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from typing import Generic, NamedTuple, TypeVar

from linkproof.corpus.asking import GaveUp, Side
from linkproof.judging.asking import INTERRUPTED

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


class Crew(NamedTuple):
    sides: Sequence[Side]
    jobs: int

    def run(
        self,
        tasks: Iterable[Task],
        works: Sequence[Callable[[Task], Outcome]],
        take: Callable[[Task, list[Outcome]], None],
    ) -> str:
        """Do each work on each task, and `take` the outcomes on this thread. Returns why it stopped early, if it did.

        After Ctrl-C, the tasks that were begun are taken too, with the answers that they had got.
        """
        waiting: deque[_Begun[Task, Outcome]] = deque()

        # The batches of a target that starts processes are large.
        ahead = self.jobs * (1 if any(side.starts_processes for side in self.sides) else 3)

        def take_first() -> None:
            outcomes = [future.result() for future in waiting[0].futures]
            take(waiting.popleft().task, outcomes)

        with ExitStack() as stack:
            pools = [stack.enter_context(ThreadPoolExecutor(self.jobs)) for _ in works]
            try:
                for task in tasks:
                    futures = [pool.submit(work, task) for pool, work in zip(pools, works, strict=True)]
                    waiting.append(_Begun(task, futures))
                    while waiting and (len(waiting) > ahead or waiting[0].is_done()):
                        take_first()
                while waiting:
                    take_first()
                return ""
            except BaseException as error:
                self._stop([future for begun in waiting for future in begun.futures])
                if not isinstance(error, KeyboardInterrupt | GaveUp):
                    raise
                reason = str(error) or INTERRUPTED
        for side in self.sides:
            side.resume()
        with suppress(GaveUp, KeyboardInterrupt):
            while waiting:
                take_first()
        return reason

    def _stop(self, futures: list[Future[Outcome]]) -> None:
        while True:
            with suppress(KeyboardInterrupt):
                for side in self.sides:
                    side.stop()
                if not wait(futures, timeout=0.05).not_done:
                    return


class _Begun(NamedTuple, Generic[Task, Outcome]):
    task: Task
    futures: list[Future[Outcome]]

    def is_done(self) -> bool:
        return all(future.done() for future in self.futures)
