"""Start the target that the user named, and put cases to it in another process."""

from linkproof.model.errors import CannotRun
from linkproof.targets.adapter import Adapter
from linkproof.targets.base import Target
from linkproof.targets.command import Command
from linkproof.targets.names import start_named, start_regex
from linkproof.targets.spec import DEFAULT_TIMEOUT, RETURNS, Returns, TargetSpec, split_command

__all__ = ["DEFAULT_TIMEOUT", "RETURNS", "Returns", "TargetSpec", "start_target"]


def start_target(spec: TargetSpec) -> Target:
    given = spec.given
    if len(given) != 1:
        message = (
            "name one target: a built-in name such as `reference`, pkg.mod:func, ./file.mjs:name, npm:PACKAGE:name, "
            "--cmd, --adapter or --regex"
        )
        if not given:
            message += (
                "\nOr set `target` in linkproof.toml, or under [tool.linkproof] in pyproject.toml, in this folder."
            )
        raise CannotRun(message)
    if spec.cmd is not None:
        return Command(split_command(spec.cmd), spec.cmd, spec)
    if spec.adapter is not None:
        advice = 'Run it by hand: to the line {"linkproof": 1} it must reply with a line such as {"name": "mylib"}.'
        return Adapter(split_command(spec.adapter), spec.adapter, advice, spec)
    if spec.regex is not None:
        return start_regex(spec.regex, spec)
    return start_named(given[0], spec)
