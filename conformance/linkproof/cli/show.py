"""`linkproof show` and `linkproof export`, which read the suite and need no target."""

from pathlib import Path
from typing import Any

import click

from linkproof.cli import options
from linkproof.cli.outputs import protect_outputs
from linkproof.files import write_text
from linkproof.judging.judge import Verdict
from linkproof.model.case import Case
from linkproof.model.errors import require_known
from linkproof.model.rules import Rule, rules
from linkproof.model.text import count, spell
from linkproof.reports import wording
from linkproof.reports.export import narrowed, to_export
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import checked_settings, given_flags, load_settings
from linkproof.suite import load_suite


@click.command(short_help="Explain a case or a rule.")
@click.argument("name", metavar="[ID_OR_RULE]", required=False)
@options.suite
def show(name: str | None, suite: tuple[str, ...]) -> None:
    """Explain a case, such as links/reported.brackets, or a rule, such as END-SOFT. With neither, list the rules."""
    if name is None:
        for rule in rules().values():
            _say_rule(rule)
        return
    cases = load_suite(load_settings({"suite": suite}).suite).cases
    if name.upper() in rules():
        rule = rules()[name.upper()]
        of_rule = [case for case in cases.values() if case.rule == rule.id]
        _say_rule(rule)
        say_facts(("example", example.replace("`", "")) for example in rule.examples)
        say(f"\n{count(len(of_rule), 'case')}:")
        for case in of_rule:
            say(f"  {spell(case.id)}  ", (spell(case.why), "dim"))
        return
    found = [case for id, case in cases.items() if name in (id, id.partition("/")[2])]
    if not found:
        require_known("case or rule", name, [*cases, *rules()], otherwise="`linkproof show` lists the rules")
    for case in found:
        _say_case(case)


def _say_rule(rule: Rule) -> None:
    say((rule.id, "bold"), f" ({rule.level})  {rule.text}")


def _say_case(case: Case) -> None:
    say((spell(case.id), "bold"), (f"  in {spell(case.source)}", "dim"))
    facts = list(wording.question(case))
    if case.needs:
        facts.append(("needs", ", ".join(sorted(case.needs))))
    say_facts(facts)
    for profile in case.answers:
        verdict = Verdict(case, profile, "skipped")
        say_facts((profile, f"{spell(answer)}  ({verdict.level})") for answer in verdict.expected)
    if case.rule:
        _say_rule(rules()[case.rule])


@click.command(short_help="Write the suite as JSON, for ports that run it with no Python.")
@options.cases
@click.option("--op", multiple=True, metavar="OP", help="Only the cases of this operation. Repeatable.")
@click.option("--profile", multiple=True, metavar="NAME", help="Only this profile: one for links and one for words.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Instead of standard output.")
def export(suite: tuple[str, ...], patterns: tuple[str, ...], output: Path | None, **flags: Any) -> None:
    """Write the suite as versioned JSON, with spans in code points, UTF-16 units and UTF-8 bytes.

    It writes every case, unless a flag narrows it.
    """
    selection = checked_settings({"level": "may", **given_flags(flags)})
    loaded = load_suite(load_settings({"suite": suite}).suite)
    protect_outputs(loaded.files, [output])
    document = to_export(loaded, narrowed(loaded, selection, patterns))
    if output:
        write_text(output, document)
    else:
        click.echo(document.encode(), nl=False)
