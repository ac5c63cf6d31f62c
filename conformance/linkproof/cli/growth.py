"""`linkproof growth`."""

import sys
from collections import Counter
from typing import Any

import click

from linkproof.cli import options
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import spell
from linkproof.probes import as_subject
from linkproof.probes.families import Family, families_of
from linkproof.probes.growth import Growth, measure
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import load_settings
from linkproof.targets import start_target

_MAX_UNIT = 1000


def _families(context: click.Context, parameter: click.Parameter, given: list[tuple[str, str, str]]) -> list[Family]:
    if not all(0 < len(unit) <= _MAX_UNIT for _, unit, _ in given):
        raise click.BadParameter(f"UNIT is what is repeated, so it has 1 to {_MAX_UNIT:,} characters")
    return [Family(*parts) for parts in given]


@click.command(short_help="Find inputs on which time grows faster than length.")
@options.target
@click.option(
    "--family",
    "own",
    nargs=3,
    multiple=True,
    callback=_families,
    metavar="HEAD UNIT TAIL",
    help="Time HEAD, then UNIT repeated, then TAIL, in place of the built-in families. Write '' for none. Repeatable.",
)
@click.option("-k", "pattern", default="", metavar="TEXT", help="Only the families whose name holds this.")
def growth(own: list[Family], pattern: str, **flags: Any) -> None:
    """Time TARGET on families of hostile inputs at growing sizes, and name those that are worse than linear."""
    settings = load_settings(flags)
    verdicts: Counter[str] = Counter()
    with start_target(settings.target_spec()) as target:
        subject = as_subject(target, settings)
        families = [(op, family) for op in subject.ops for family in own or families_of(op) if pattern in family.name]
        if not families:
            raise CannotRun(f"no family's name holds {pattern!r}; run without -k to see them")
        say_facts([("target", spell(subject.name))])
        say()
        for op, family in families:
            found = measure(target, op, subject.profiles[OPERATIONS[op].family], family)
            verdicts[found.verdict] += 1
            style = "green" if found.verdict == "linear" else "bold red"
            say((f"{found.verdict:<12}", style), f"{op}: {family.name}  ", (_evidence(found), "dim"))
    del verdicts["linear"]
    if verdicts:
        kinds = ", ".join(f"{verdict}: {number}" for verdict, number in sorted(verdicts.items()))
        summary = f"{verdicts.total()} of {len(families)} families grow faster than linearly, or break ({kinds})"
        say((f"\nFAILED: {summary}", "bold red"))
        sys.exit(1)
    which = "the family grows" if len(families) == 1 else f"all {len(families)} families grow"
    say((f"\nOK: {which} linearly", "bold green"))


def _evidence(found: Growth) -> str:
    size = f"{found.length:,} characters"
    if found.verdict == "error":
        return f"at {size}: {spell(found.error)}"
    if found.verdict == "hangs":
        return f"no answer within {found.seconds:g} s at {size}"
    evidence = f"{found.seconds:.2f} s at {size}"
    if found.verdict == "exponential":
        return f"{evidence}, time ~ c^n"
    if found.exponent is None:
        return evidence
    name = " (quadratic)" if round(found.exponent) == 2 else ""
    return f"{evidence}, time ~ n^{found.exponent:.1f}{name}"
