"""Targets and commands that run in the test's own process. The probes ask thousands of questions."""

from contextlib import nullcontext
from importlib import import_module
from itertools import count
from unittest.mock import patch

from click.testing import CliRunner

import linkref
from linkproof.cli import cli
from linkproof.model.case import Fault, Item
from linkproof.model.operations import OPERATIONS
from linkproof.targets.base import Abilities, Target
from linkproof.targets.spec import TargetSpec

_NUMBERS = count()


class InProcess(Target):
    """Functions by operation, which return what linkref's do."""

    takes_profile = False

    def __init__(self, **functions):
        super().__init__(TargetSpec(cmd=f"mine {next(_NUMBERS)}"))
        self.functions = functions
        self.abilities = Abilities("mine", tuple(functions), frozenset())

    @classmethod
    def reference(cls):
        target = cls(**{op.name: getattr(linkref, op.function) for op in OPERATIONS.values()})
        target.takes_profile = True
        return target

    def _ask(self, case, profile):
        query = [] if case.query is None else [case.query]
        options = {"profile": profile} if self.takes_profile and case.op != "escape" else {}
        try:
            found = self.functions[case.op](case.input, *query, **options)
        except ArithmeticError as error:
            return Fault("raised", repr(error))
        if isinstance(found, str):
            return found
        return tuple(Item((one.start, one.end), getattr(one, "text", None)) for one in found)

    def close(self, grace=0):
        pass


def command(name, targets, *flags):
    """`linkproof NAME FLAGS` on this target, or on these in the order that it starts them, or else on the flags'."""
    module, waiting = import_module(f"linkproof.cli.{name}"), targets if isinstance(targets, list) else [targets]
    with patch.object(module, "start_target", side_effect=waiting) if targets else nullcontext():
        return CliRunner().invoke(cli, [name, *flags], catch_exceptions=False)
