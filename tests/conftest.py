import json
import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

import forked

# Hypothesis also draws the literals of each loaded module outside site-packages, and has no setting against it. A
# test's examples would then change with any edit, and with the tests that ran before it.
_NO_CONSTANTS = providers.Constants()
providers._get_local_constants = lambda: _NO_CONSTANTS
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and so would the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that skips.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _failed_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failed_if_skipped((yield), collector.config)


def _failed_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr}"
    return report


@pytest.fixture
def shared():
    """Other people's files, which are kept beside the checkout."""

    def find(name):
        path = ROOT.parent / "shared" / name
        if not path.exists():
            pytest.skip(f"../shared/{name} is absent; docs/architecture.md says where to get it")
        return path

    return find


class Project:
    """An empty folder in which a user runs our commands."""

    def __init__(self, path):
        self.path = path
        self.env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "PYTEST_ADDOPTS": ""}

    def write(self, name, content):
        data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        (self.path / name).parent.mkdir(exist_ok=True, parents=True)
        (self.path / name).write_bytes(data)
        return name

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def vectors(self, *marked, name="v.yaml", op="links"):
        """Write a vector file with the IDs c0, c1…; each case is a marked text, or a dict of keys."""
        cases = [{"id": f"c{n}", **(one if isinstance(one, dict) else {"marked": one})} for n, one in enumerate(marked)]
        return self.write(name, json.dumps({"op": op, "cases": cases}, ensure_ascii=False))

    def run(self, module, *arguments, stdin=b""):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        if module == "linkproof" and not stdin and forked.can_run_with(self.env):
            done = forked.linkproof(command[3:], self.path, self.env)
        else:
            done = subprocess.run(command, cwd=self.path, env=self.env, input=stdin, capture_output=True, timeout=300)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        done.output = done.stdout + done.stderr
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    def linkproof(self, *arguments):
        return self.run("linkproof", *arguments)

    def linkref(self, *arguments, stdin=b""):
        return self.run("linkref", *arguments, stdin=stdin)

    def check(self, *arguments):
        """`linkproof check`, with its JSON report as .report and the outcomes in order as .outcomes."""
        report = self.path / "report.json"
        report.unlink(missing_ok=True)
        done = self.linkproof("check", *arguments, "--json", report)
        done.report = json.loads(report.read_text(encoding="utf-8")) if report.exists() else None
        done.outcomes = done.report and [case["outcome"] for case in done.report["cases"]]
        return done


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def as_saved(text):
    """Return the ways in which editors save one text."""
    return [
        text.encode(),
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        ("\n\n" + text.replace("\n", "\n\n")).encode(),
        text.rstrip().encode(),
    ]
