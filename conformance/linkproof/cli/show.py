"""The command `linkproof show`."""

import click

from linkproof.cli import options
from linkproof.judging.judge import Verdict
from linkproof.model.case import Case
from linkproof.model.errors import require_known
from linkproof.model.rules import Rule, rules
from linkproof.model.text import count, spell
from linkproof.reports import wording
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import load_settings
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
