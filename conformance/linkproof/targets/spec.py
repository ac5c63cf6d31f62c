"""What the user said of a target."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from linkproof.model.case import Takes
from linkproof.model.errors import CannotRun

DEFAULT_TIMEOUT = 5.0
_SHELL_SYNTAX = frozenset({"|", "||", "&&", ">", "<", "2>&1", "2>/dev/null"})

# A target returns the results themselves, its input with an anchor around each link, or the plain text of a page.
Returns = Literal["links", "html", "text"]
RETURNS: tuple[Returns, ...] = get_args(Returns)


class TargetSpec(NamedTuple):
    """One of `target`, `cmd`, `adapter` and `regex` is given."""

    target: str | None = None
    cmd: str | None = None
    adapter: str | None = None
    python: str | None = None
    ops: Sequence[str] = ()
    timeout: float = DEFAULT_TIMEOUT
    cwd: Path = Path()
    returns: Returns | None = None
    installed_first: bool = False  # An installed library goes before a copy of it in `cwd`.
    takes: Takes | None = None
    regex: str | None = None
    node: str | None = None

    @property
    def given(self) -> list[str]:
        """The words that name the target. A valid spec has one."""
        return [value for value in (self.target, self.cmd, self.adapter, self.regex) if value is not None]

    def single_op(self) -> str:
        """Return what a function or a command does. One that returns HTML does `autolink` as well as `links`."""
        ops = {"links" if op == "autolink" else op for op in self.ops}
        if len(ops) > 1:
            raise CannotRun("a function or a command does one operation: give --op once, or name a module")
        if self.returns == "text":
            if ops - {"words"}:
                raise CannotRun(f"--returns text is for a target that does words, not {ops.pop()}")
            return "words"
        return ops.pop() if ops else "links"

    def for_single_op(self) -> "TargetSpec":
        """Return the spec of a function or a command, for which `--op autolink` says that it returns HTML."""
        return self._replace(returns="html") if "autolink" in self.ops else self


def split_command(command: str) -> list[str]:
    try:
        argv = shlex.split(command)
    except ValueError as error:
        raise CannotRun(f"cannot read the command {command!r}: {error}") from None
    if not argv:
        raise CannotRun("the command is empty")
    unquoted = re.sub(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", "_", command)
    if syntax := _SHELL_SYNTAX.intersection(unquoted.split()):
        wrapped = shlex.join(["sh", "-c", command])
        raise CannotRun(f"a command runs with no shell, so {min(syntax)} would be an argument. Use: {wrapped}")
    return argv
