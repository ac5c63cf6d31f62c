"""`linkproof growth`."""

import sys
from typing import Any

import click

from linkproof.cli import options
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import spell
from linkproof.probes.growth import FAMILIES, Growth, Timer
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import load_settings
from linkproof.targets import start_target


@click.command(short_help="Find inputs on which time grows faster than length.")
@options.target
@click.option("-k", "pattern", default="", metavar="TEXT", help="Only the families whose name holds this.")
def growth(pattern: str, **flags: Any) -> None:
    """Time TARGET on families of hostile inputs at growing sizes, and name those that are worse than linear."""
    settings = load_settings(flags)
    with start_target(settings.target_spec()) as target:
        ops = target.abilities.pick(settings.op)
        families = [(op, family) for op in ops for family in FAMILIES[op] if pattern in family.name]
        if not families:
            raise CannotRun(f"no family's name holds {pattern!r}; run without -k to see them")
        say_facts([("target", spell(target.abilities.name))])
        say()
        flagged = []
        for op, family in families:
            found = Timer(target, op, settings.profiles.get(OPERATIONS[op].family)).measure(family)
            if found.verdict != "linear":
                flagged.append(found)
            style = "green" if found.verdict == "linear" else "bold red"
            say((f"{found.verdict:<12}", style), f"{op}: {family.name}  ", (_evidence(found), "dim"))
    if flagged:
        say((f"\nFAILED: {len(flagged)} of {len(families)} families grow faster than linearly, or break", "bold red"))
        sys.exit(1)
    say((f"\nOK: all {len(families)} families grow linearly", "bold green"))


def _evidence(found: Growth) -> str:
    size = f"{found.length:,} characters"
    if found.verdict == "error":
        return f"at {size}: {spell(found.error)}"
    if found.verdict == "hangs":
        return f"no answer within {found.seconds:g} s at {size}"
    return f"{found.seconds:.2f} s at {size}" + ("" if found.exponent is None else f", time ~ n^{found.exponent:.1f}")
