"""Make the pytest plugin's tests. Each goes through the same Run and Gate as `linkproof check`."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import pytest

from linkproof.gate.baseline_file import read_baseline
from linkproof.gate.checking import Gate
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.text import spell
from linkproof.reports import wording
from linkproof.reports.summary import html_in_words
from linkproof.running.rechecking import why_random
from linkproof.running.run import NO_PINS, Run
from linkproof.settings import load_settings, settings_folder
from linkproof.suite import load_suite
from linkproof.targets import start_target


class KnownFailure(Exception):
    """A baseline entry's xfail accepts only this exception, so that another wrong answer is a real failure."""


def parameters(flags: Mapping[str, Any], metafunc: pytest.Metafunc) -> list[Any]:
    try:
        return _parameters(flags, metafunc)
    except CannotRun as error:
        message = error.for_user()
    pytest.fail(message, pytrace=False)


def _parameters(flags: Mapping[str, Any], metafunc: pytest.Metafunc) -> list[Any]:
    root = settings_folder(metafunc.definition.path.parent) or metafunc.config.rootpath
    settings = load_settings(flags, root)
    if settings.stored_for and flags.get("baseline") is None:
        raise CannotRun(
            f"the settings in {root} are for {settings.stored_for!r}, and conformance() names another target, so "
            "their baseline and profile would not apply. To test theirs, call conformance() with no target. To test "
            'another, give it a baseline of its own, or baseline="" for none.'
        )
    suite = load_suite(settings.suite, root)
    gate = Gate(read_baseline(root / settings.baseline), suite) if settings.baseline else None
    target = start_target(settings.target_spec(root))
    metafunc.config.add_cleanup(target.close)
    other = None
    if other_spec := settings.other_spec(root):
        other = start_target(other_spec)
        metafunc.config.add_cleanup(other.close)
    run = Run(suite, target, settings, pins=gate.baseline.pins if gate else NO_PINS, other=other)

    tests = []
    for case in run.selected:
        marks = []
        if gate and (known := gate.baseline.known.get(case.id)) and known.skipped is None:
            reason = spell(f"{known.reason or 'known failure'} (once it passes, run linkproof check --update-baseline)")
            marks.append(pytest.mark.xfail(reason=reason, raises=KnownFailure, strict=True))
        tests.append(pytest.param(partial(_test_case, run, gate, case), id=case.id, marks=marks))
    if any(case.op == "autolink" for case in run.selected):
        tests.append(pytest.param(partial(_test_html, run), id="html"))
    if gate:
        tests.append(pytest.param(partial(_test_coverage, run, gate), id="baseline"))
    elif other:
        tests.append(pytest.param(partial(_test_coverage, run, None), id="comparison"))
    return tests


def _test_case(run: Run, gate: Gate | None, case: Case, alert: Callable[[str], None]) -> None:
    __tracebackhide__ = True
    verdict = run.verdict(case)
    verdict = gate.check_verdict(verdict) if gate else verdict
    for flaw in dict.fromkeys(f"{flaw.title} ({flaw.rule})" for flaw in verdict.unsafe_flaws):
        alert(spell(f"unsafe: {run.abilities.call or run.abilities.name} {flaw}"))
    if verdict.outcome == "skipped" and not verdict.change:
        if not case.lacking and not run.skipped(case) and (why := _why_no_result(run)):
            pytest.fail(why, pytrace=False)
        if verdict.is_gap:
            pytest.fail(spell(f"not judged: {verdict.note}"), pytrace=False)
        pytest.skip(spell(verdict.note))
    if verdict.outcome == "known":
        raise KnownFailure
    if verdict.is_wrong:
        title = spell(why_random([verdict], run.ask)) or wording.status_with_advice(verdict)
        group = verdict.case.group
        rule = spell(f"{group} ({verdict.level}, {verdict.profile}) {wording.rule_text(group)}")
        pytest.fail(f"{title}\n{rule}\n{wording.as_block(wording.facts(verdict))}", pytrace=False)


@cache
def _why_no_result(run: Run) -> str:
    """Return why the whole run shows too little, as the command would say it, or ""."""
    try:
        run.result()
    except CannotRun as error:
        return error.for_user()
    return ""


def _test_html(run: Run, alert: Callable[[str], None]) -> None:
    """Put the verdict on the HTML into the summary. The cases that it rests on pass or fail by themselves."""
    if why := _why_no_result(run):
        pytest.fail(why, pytrace=False)
    if verdict := run.result().html:
        alert(html_in_words(verdict))


def _test_coverage(run: Run, gate: Gate | None, alert: Callable[[str], None]) -> None:
    """Check what only the whole run shows: that it compared something, and lost no ID or coverage."""
    if why := _why_no_result(run):
        pytest.fail(why, pytrace=False)
    if gate and (problems := gate.check(run.result()).problems):
        pytest.fail("\n".join(map(spell, problems)), pytrace=False)
