"""Make one pytest test of each vector:

    from linkproof.pytest_plugin import conformance

    test_conformance = conformance("mylib:find_links", baseline="linkproof-baseline.json")

pytest finds a test by its name, so a result of `conformance()` that is dropped, overwritten or misnamed would check
nothing, and the run would be green. Each call is therefore noted, and crossed off when pytest collects its test. A call
that is left over stops the run.

pytest loads this module in every project that has linkproof installed, so it imports the harness only when used.
"""

import sys
import traceback
from collections import Counter
from collections.abc import Callable, Generator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

_HTML = "linkproof_html"


class _Call:
    def __init__(self, flags: dict[str, Any], caller: FrameType) -> None:
        self.flags = flags
        self.place = f"{caller.f_code.co_filename}:{caller.f_lineno}"
        codes = (frame.f_code for frame, _ in traceback.walk_stack(caller))
        # The modules whose imports led to the call, the innermost first.
        self.importers = [Path(code.co_filename).resolve() for code in codes if code.co_name == "<module>"]


_uncollected: list[_Call] = []
# The test files so far. None is for one that was skipped or has an error.
_modules: dict[Path, pytest.Module | None] = {}
# The classes that pytest has found and not yet looked into, as it never does when told to run another test.
_unopened: set[pytest.Collector] = set()


def conformance(target: str | None = None, **settings: Any) -> Callable[..., None]:
    """Return a test. The keywords are settings; those not given come from the project's settings."""

    # The first argument is unused. In a class it is the instance; elsewhere it must name a fixture, and any will do.
    def test_conformance(
        pytestconfig: object, request: pytest.FixtureRequest, linkproof_test: Callable[..., None]
    ) -> None:
        __tracebackhide__ = True
        # A test's properties reach the summary even from another process, as under pytest-xdist.
        linkproof_test(alert=lambda text: request.node.user_properties.append((_HTML, text)))

    call = _Call({"target": target, **settings}, sys._getframe(1))
    _uncollected.append(call)
    test_conformance.__dict__["linkproof_call"] = call
    return test_conformance


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if isinstance(call := getattr(metafunc.function, "linkproof_call", None), _Call):
        from linkproof.pytest_cases import parameters

        if call in _uncollected:
            _uncollected.remove(call)
        metafunc.parametrize("linkproof_test", parameters(call.flags, metafunc))


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    report = (yield).get_result()
    _unopened.discard(collector)
    _unopened.update(node for node in report.result if isinstance(node, pytest.Class))
    if isinstance(collector, pytest.Module):
        _modules[collector.path.resolve()] = collector if report.passed else None


def pytest_collection_modifyitems(session: pytest.Session) -> None:
    partly_collected = {node.getparent(pytest.Module) for node in _unopened}
    patterns = session.config.getini("python_files")
    for call in _uncollected:
        test_files = [path for path in call.importers if path in _modules or any(map(path.match, patterns))]
        module = _modules.get(test_files[0]) if test_files else None
        # The call belongs to the nearest test file. If this run is not about all of that file, nothing is lost.
        if not test_files or (module and module not in partly_collected):
            report = pytest.CollectReport(module.nodeid if module else "", "failed", _advice(call), [])
            session.ihook.pytest_collectreport(report=report)
    _modules.clear()
    _uncollected.clear()
    _unopened.clear()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call() -> None:
    """Fail a test that made a call itself or in a fixture, which is too late for it to be collected."""
    if _uncollected:
        advice = _advice(_uncollected[0])
        _uncollected.clear()
        pytest.fail(advice, pytrace=False)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Give the verdict on HTML even in a green run, where the baseline has turned its failures into xfails."""
    reports = (report for reports in terminalreporter.stats.values() for report in reports)
    calls = (report for report in reports if getattr(report, "when", "") == "call")
    alerts = Counter(text for report in calls for key, text in getattr(report, "user_properties", ()) if key == _HTML)
    if alerts:
        terminalreporter.section("linkproof: HTML", red=any(text.startswith("unsafe") for text in alerts))
        for text, cases in alerts.most_common():
            terminalreporter.line(f"{text}, in {cases} of the cases" if cases > 1 else text)


def _advice(call: _Call) -> str:
    return (
        f"{call.place}: pytest does not collect this conformance(), so it would check nothing. At the top level of a "
        "test file, give each call a test's name of its own: test_links = conformance(...)"
    )
