"""The command `linkproof sweep`."""

from typing import Any

import click

from linkproof.cli import options
from linkproof.model.rules import in_spec_order
from linkproof.model.text import count, spell
from linkproof.probes import as_subject, causes_on
from linkproof.probes.sweep import Sweep
from linkproof.reports import wording
from linkproof.reports.terminal import finish, print_causes, progress_bar, say, say_facts
from linkproof.settings import load_settings
from linkproof.status import Account, Gap
from linkproof.targets import start_target


@click.command(short_help="Try the class of every code point, and every bracket pair.")
@options.target
@options.jobs
@click.option("--unicode", metavar="VERSION", help="Leave out the code points that later versions assigned.")
@click.option("--show", type=click.IntRange(0), default=6, metavar="N", help="Print N ranges a rule; 0 prints all.")
def sweep(unicode: str | None, show: int, **flags: Any) -> None:
    """Put each code point into a link's path, and report where TARGET ends the link wrongly."""
    settings = load_settings(flags)
    with start_target(settings.target_spec()) as target, progress_bar("sweep") as progress:
        subject = as_subject(target, settings)
        result = Sweep(subject.pool, subject.ops, settings.jobs, progress).run(unicode)
        causes = causes_on(subject.pool, [found.example for found in result.wrong])

    described = spell(subject.pool.target.abilities.described)
    say_facts([("target", described), ("op", result.op), ("profile", subject.pool.profile("links"))])
    for rule in sorted({found.rule for found in result.wrong}, key=in_spec_order):
        ranges = [found for found in result.wrong if found.rule == rule]
        points = count(sum(len(found.points) for found in ranges), "code point")
        say("\n", (rule, "bold"), f"  {points} in {count(len(ranges), 'range')}  ", (wording.rule_text(rule), "dim"))
        say_facts(wording.facts(ranges[0].example))
        for found in ranges[: show or None]:
            say(f"  {found.name}")
        if show and len(ranges) > show:
            say((f"  {len(ranges) - show:,} more; --show 0 prints all", "dim"))
    print_causes(causes, "range")
    say()
    if result.is_sample:
        say("This is a sample: for a plain command, and for shrink, only the edges of each range are tried.")
    if result.hint:
        say((result.hint, "yellow"))
    gaps = [Gap(1, "run", "it was stopped early")] if subject.pool.gave_up else []
    account = Account("code point", passed=result.tried - result.failed, failed=result.failed, gaps=gaps)
    if result.failed:
        finish(account, f"{result.failed:,} of {result.tried:,} code points are wrong")
    finish(account, f"all {result.tried:,} code points that were tried are right")
