"""From what the user wrote to a started target."""

import json
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.peers import NODE_ADAPTER, NODE_PEERS, PYTHON_PEERS, peer_path
from linkproof.targets.adapter import Adapter
from linkproof.targets.base import Target
from linkproof.targets.command import Command

DEFAULT_TIMEOUT = 5.0

_PYTHON_TARGET = re.compile(r"(?P<location>.+\.py|[\w.]+)(?::(?P<function>[\w.]+))?")
_SHELL_SYNTAX = frozenset({"|", "||", "&&", ">", "<", "2>&1", "2>/dev/null"})


class TargetSpec(NamedTuple):
    """One of `target`, `cmd` and `adapter` is given."""

    target: str | None = None
    cmd: str | None = None
    adapter: str | None = None
    python: str | None = None
    ops: Sequence[str] = ()
    timeout: float = DEFAULT_TIMEOUT
    cwd: Path = Path()


def start_target(spec: TargetSpec) -> Target:
    given = [value for value in (spec.target, spec.cmd, spec.adapter) if value is not None]
    if len(given) != 1:
        raise CannotRun(
            "name one target: a built-in name such as `reference`, pkg.mod:func, --cmd or --adapter"
            + (
                ""
                if given
                else "\nOr set `target` in linkproof.toml, or under [tool.linkproof] in pyproject.toml, in this folder."
            )
        )
    if spec.cmd is not None:
        return Command(_split(spec.cmd), spec.cmd, _single_op(spec.ops)[0], spec.cwd, spec.timeout)
    if spec.adapter is not None:
        advice = 'Run it by hand: to the line {"linkproof": 1} it must reply with a line such as {"name": "mylib"}.'
        return Adapter(_split(spec.adapter), spec.adapter, advice, spec.cwd, spec.timeout)
    return _start_named(given[0], spec)


def _start_named(name: str, spec: TargetSpec) -> Target:
    if name in NODE_PEERS:
        advice = f"It needs Node.js. Install it in this folder with: npm install {NODE_PEERS[name]}"
        return Adapter(["node", str(NODE_ADAPTER), name], name, advice, spec.cwd, spec.timeout)

    python = spec.python or sys.executable
    function, path, ops = None, [], list(OPERATIONS)
    if name in PYTHON_PEERS:
        location = str(peer_path(name))
        packages = PYTHON_PEERS[name]
        advice = f"Install it with: {shlex.join([python, '-m', 'pip', 'install', *packages])}" if packages else ""
    elif found := _PYTHON_TARGET.fullmatch(name):
        location, function, path = found["location"], found["function"], [str(spec.cwd.absolute())]
        ops = _single_op(spec.ops) if function else ops
        advice = "Check the name, and run from the folder that holds it. --python EXE picks another environment."
        if not function and "." not in name:
            advice += f"\n{_built_in_names()}"
    else:
        raise CannotRun(
            f"{name!r} is no pkg.mod[:func] or file.py[:func]; for a program use --cmd.\n{_built_in_names()}"
        )
    operations = {op: {"function": OPERATIONS[op].function, "options": list(OPERATIONS[op].options)} for op in ops}
    config = json.dumps({"location": location, "function": function, "path": path, "operations": operations})
    return Adapter([python, str(Path(__file__).with_name("worker.py")), config], name, advice, spec.cwd, spec.timeout)


def _built_in_names() -> str:
    return f"The built-in names are {', '.join([*PYTHON_PEERS, *NODE_PEERS])}."


def _single_op(ops: Sequence[str]) -> list[str]:
    if len(set(ops)) > 1:
        raise CannotRun("a function or a command does one operation: give --op once, or name a module")
    return list(ops or ["links"])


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
