"""The one interface behind which every kind of target stands."""

import copy
import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from linkproof.model.case import Case, Fault, Reply
from linkproof.model.errors import CannotRun
from linkproof.targets.process import Broken, Process, end_strays


class Abilities(NamedTuple):
    name: str
    ops: tuple[str, ...]
    without: frozenset[str]

    def pick(self, ops: Sequence[str]) -> tuple[str, ...]:
        """The operations that the user asked for, or else all."""
        if missing := [op for op in ops if op not in self.ops]:
            raise CannotRun(f"{self.name} does not do {missing[0]}; it does {', '.join(self.ops)}")
        return tuple(op for op in self.ops if op in ops or not ops)


def did_not_start(label: str, fault: Fault, advice: str) -> CannotRun:
    log = "".join(f"\n  | {line}" for line in fault.detail.splitlines())
    return CannotRun(f"{label} did not start: {fault.message}{log}\n{advice}")


class Target(ABC):
    abilities: Abilities
    starts_a_process_a_case = False

    def __init__(self, cwd: Path, timeout: float) -> None:
        self.cwd = cwd
        self.timeout = timeout
        self._process: Process | None = None
        self._tag = secrets.token_hex(8)

    def ask(self, case: Case, profile: str | None) -> Reply:
        """The target's reply, whatever it does. `profile` is None unless the user chose one."""
        try:
            return self._ask(case, profile)
        except Broken as broken:
            self.close(grace=0)
            return broken.fault

    @abstractmethod
    def _ask(self, case: Case, profile: str | None) -> Reply: ...

    def _spawn(self, argv: Sequence[str]) -> Process:
        try:
            self._process = Process(argv, self.cwd, self._tag)
        except (OSError, ValueError) as error:
            raise Broken(Fault(f"cannot run {argv[0]}: {getattr(error, 'strerror', error)}", broke=True)) from None
        return self._process

    def twin(self) -> Self:
        """The same target with a process of its own, for another thread."""
        twin = copy.copy(self)
        Target.__init__(twin, self.cwd, self.timeout)
        return twin

    def interrupt(self) -> None:
        """Make an `ask` that runs in another thread return now."""
        if process := self._process:
            process.kill()

    def close(self, grace: float = 0.5) -> None:
        """End its processes. A later `ask` starts a new one."""
        if self._process:
            self._process.close(grace)
            self._process = None
        end_strays(self._tag)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
