"""The processes of a run on the user's own text, which are of two kinds."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from linkproof.corpus.masking import Mask, masked, verbatim
from linkproof.targets.pool import Produced, TargetPool, Task, run_jobs


class Pools(NamedTuple):
    """The pools of each target, of which `record` has one and `diff` two.

    A process may repeat earlier input in an answer, an error or its log. So all that is shown or stored comes from
    processes of their own, which get only masked text. With `--verbatim`, the two kinds are the same pools.
    """

    for_text: Sequence[TargetPool]
    for_masked_text: Sequence[TargetPool]
    jobs: int
    is_verbatim: bool

    @property
    def mask(self) -> Mask:
        return verbatim if self.is_verbatim else masked

    @property
    def has_command(self) -> bool:
        """Whether a question costs a new process."""
        return any(pool.starts_a_process_a_case for pool in self.for_text)

    def run(self, tasks: Iterable[Task], work: Callable[[Task], Produced]) -> tuple[list[Produced], str]:
        """Return the outcomes in the order of the tasks, and why it stopped before the last, if it did."""
        outcomes: list[Produced] = []
        pools = list(dict.fromkeys([*self.for_text, *self.for_masked_text]))
        stopped = run_jobs(pools, self.jobs, tasks, [work], lambda _, made: outcomes.extend(made))
        return outcomes, stopped
