"""What the user said of a target."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from linkproof.model.errors import CannotRun

DEFAULT_TIMEOUT = 5.0

Returns = Literal["links", "html"]  # The links themselves, or the input with an anchor around each.
RETURNS: tuple[Returns, ...] = get_args(Returns)


class TargetSpec(NamedTuple):
    """One of `target`, `cmd` and `adapter` is given."""

    target: str | None = None
    cmd: str | None = None
    adapter: str | None = None
    python: str | None = None
    ops: Sequence[str] = ()
    timeout: float = DEFAULT_TIMEOUT
    cwd: Path = Path()
    returns: Returns | None = None
    installed_first: bool = False  # An installed library goes before a copy of it in `cwd`.

    def single_op(self) -> str:
        if len(set(self.ops)) > 1:
            raise CannotRun("a function or a command does one operation: give --op once, or name a module")
        return self.ops[0] if self.ops else "links"
