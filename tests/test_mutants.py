"""The built-in vectors catch every wrong extractor, and the tool that says so can tell when they do not."""

import pytest

import mutants
from linkproof.model.rules import rules
from mutant_table import LINKS, MUTANTS, PROSE, Mutant


def test_every_wrong_extractor_is_caught(capsys):
    status = mutants.main()
    report = capsys.readouterr().out.splitlines()
    assert [line for line in report if line.startswith("SURVIVED")] == []
    assert status == 0, report[-1]


def test_the_reference_is_not_caught():
    control = mutants.trial(mutants.CONTROL)
    assert (control.vectors, control.crashes) == (set(), 0)


def test_every_rule_operation_and_profile_has_a_mutant():
    assert {mutant.name.partition("/")[0] for mutant in MUTANTS} == set(rules())
    assert {place for mutant in MUTANTS for place in mutant.wrong_in} == set(mutants.EVERYWHERE)


def test_names_are_unique():
    assert len({mutant.name for mutant in MUTANTS}) == len(MUTANTS)


def test_a_crash_is_no_catch(capsys):
    assert mutants.main([Mutant("crasher", PROSE, "", ("links.scan", "yield link", "yield 1 / 0"))]) == 1
    assert "SURVIVED: crasher in links/prose" in capsys.readouterr().out


def test_a_catch_under_one_profile_does_not_count_for_another():
    prose_only = ("links.profiles", "opener_is_safe=False", "opener_is_safe=True")
    assert mutants.trial(Mutant("prose-only", LINKS, "", prose_only)).missed_in == ["links/uts58"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("links.scan", "no such text", ""), "stands 0 times"),
        (("links.scan", "return None", ""), "not once"),
        (("links.missing", "a", ""), "there is no linkref.links.missing"),
        (("links.scan", "yield link", "yield ("), "cannot be imported"),
    ],
)
def test_a_stale_edit_is_an_error(edit, message):
    with pytest.raises(mutants.BadMutant, match=message):
        mutants.trial(Mutant("stale", PROSE, "", edit))
