"""Start the target that the user named, and put cases to it in another process."""

import re
import shlex

from linkproof.model.errors import CannotRun
from linkproof.targets.adapter import Adapter
from linkproof.targets.base import Target
from linkproof.targets.command import Command
from linkproof.targets.names import start_named, start_regex
from linkproof.targets.spec import DEFAULT_TIMEOUT, RETURNS, Returns, TargetSpec

__all__ = ["DEFAULT_TIMEOUT", "RETURNS", "Returns", "TargetSpec", "start_target"]

_SHELL_SYNTAX = frozenset({"|", "||", "&&", ">", "<", "2>&1", "2>/dev/null"})


def start_target(spec: TargetSpec) -> Target:
    given = spec.given
    if len(given) != 1:
        message = "name one target: a built-in name such as `reference`, pkg.mod:func, --cmd, --adapter or --regex"
        if not given:
            message += (
                "\nOr set `target` in linkproof.toml, or under [tool.linkproof] in pyproject.toml, in this folder."
            )
        raise CannotRun(message)
    if spec.cmd is not None:
        return Command(_split(spec.cmd), spec.cmd, spec)
    if spec.adapter is not None:
        advice = 'Run it by hand: to the line {"linkproof": 1} it must reply with a line such as {"name": "mylib"}.'
        return Adapter(_split(spec.adapter), spec.adapter, advice, spec)
    if spec.regex is not None:
        return start_regex(spec.regex, spec)
    return start_named(given[0], spec)


def _split(command: str) -> list[str]:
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
