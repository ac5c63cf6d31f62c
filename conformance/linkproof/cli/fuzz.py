"""The command `linkproof fuzz`."""

import secrets
import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options
from linkproof.model.errors import CannotRun
from linkproof.model.text import count, spell
from linkproof.probes import as_subject
from linkproof.probes.fuzz import PropertySearch, explain, save, use_scratch_folder
from linkproof.probes.output_properties import output_properties
from linkproof.probes.properties import differences, properties
from linkproof.reports import wording
from linkproof.reports.terminal import finish, print_causes, say, say_facts
from linkproof.running.against import OtherTarget
from linkproof.settings import load_settings
from linkproof.status import Account, Gap
from linkproof.suite.adding import stored_cases
from linkproof.targets import start_target
from linkproof.targets.pairs import why_vacuous


@click.command(short_help="Look for inputs that break a property, and find their causes.")
@options.target
@options.without
@options.against
@click.option("--seed", type=int, help="Repeat an earlier run.")
@click.option("--examples", type=click.IntRange(1), default=200, show_default=True, help="For each property.")
@click.option(
    "--save", "save_to", type=click.Path(path_type=Path), metavar="FILE", help="Add the failures to this vector file."
)
def fuzz(seed: int | None, examples: int, save_to: Path | None, **flags: Any) -> None:
    """Try properties that hold for any extractor on generated inputs, within TARGET's features and profile.

    With an --against… flag, look instead for inputs on which two targets differ.
    """
    settings = load_settings(flags)
    is_comparison = any(value for key, value in flags.items() if key.startswith("against"))  # Settings are `check`'s.
    if save_to:
        stored_cases(save_to)  # A file that cannot take the cases is refused before the run.
    seed = secrets.randbelow(10**6) if seed is None else seed
    with use_scratch_folder(), ExitStack() as running:
        subject = as_subject(running.enter_context(start_target(settings.target_spec())), settings)
        other, compared = subject, None
        if is_comparison and (spec := settings.other_spec()):
            settings = replace(settings, profile=list(settings.other_profiles(subject.pool.profiles).values()))
            other = as_subject(running.enter_context(start_target(spec)), settings)
            compared = OtherTarget(subject.pool, other.pool)
            chosen = list(differences(subject, other, compared))
        else:
            chosen = [*properties(subject), *output_properties(subject)]
        if not chosen:
            raise CannotRun(f"{subject.pool.name} and {other.pool.name} have no operation in common")
        profiles = dict.fromkeys(subject.pool.profile(one.op) for one in chosen)
        say_facts(
            [
                ("target", spell(subject.pool.target.abilities.described)),
                ("profiles", ", ".join(profiles)),
                ("seed", str(seed)),
            ]
        )
        say()

        held, broken, shrunk, wrong_answers, stopped = 0, 0, [], [], ""
        for one in chosen:
            search = PropertySearch(one, seed, examples)
            violations = search.violations()
            stopped = subject.pool.gave_up or other.pool.gave_up
            if violations:
                broken += 1
                say(("FAILED", "bold red"), f" {one.op}: {spell(one.name)} ({count(len(violations), 'example')})")
            elif not stopped:
                held += 1
                say(("ok", "green"), f"     {one.op}: {spell(one.name)}")
            wrong_answers += [violation for violation in violations if violation.is_one_wrong_answer]
            by_kind = {violation.what: violation for violation in violations if not violation.is_one_wrong_answer}
            for violation in map(search.shrunk, by_kind.values()):
                shrunk.append((one, violation))
                say(f"       {spell(violation.what)}")
                for verdict in violation.verdicts:
                    say_facts(wording.facts(verdict))
            if stopped:
                say((stopped, "bold red"))
                break
        ops = [one.op for one in chosen]
        vacuous = why_vacuous(subject.pool, other.pool, ops) if compared and not (broken or stopped) else ""
        causes = explain(subject, wrong_answers, compared)
    print_causes(causes, "example")
    say()

    if broken and save_to:
        added = count(save(save_to, shrunk, causes, other.pool.name if compared else "linkref"), "case")
        flags_to_run = shlex.join(["--suite", "builtin", "--suite", str(save_to)])
        say(spell(f"Added {added} to {save_to}. To run them too, give check: {flags_to_run}"))
    gaps = [Gap(len(chosen) - held - broken, "property test", "the run was stopped")]
    account = Account("property", held, broken, gaps=gaps, vacuous=vacuous)
    if broken:
        finish(account, f"{broken} of {len(chosen)} properties broke. Repeat this run with --seed {seed}")
    finish(account, f"{held} of {len(chosen)} properties held, on up to {examples:,} examples each")
