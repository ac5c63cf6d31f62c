"""No broken target passes a case by breaking, stalls the run, or leaves a process behind."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from linkproof.judging.judge import judge
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from target_kit import BARE_PYTHON, start

# No case holds a link, so a harness that took breakage for "no links" would pass all three.
CASES = ["before", "😀 break", "after"]
PRELUDE = "import json, os, signal, subprocess, sys, time\n"

ADAPTER = """
input()
print('{{"name": "broken", "offsets": "utf16"}}', flush=True)
for line in sys.stdin:
    request = json.loads(line)
    reply = {{"id": request["id"], "result": []}}
    if "break" in request["input"]:
        {}
    print(json.dumps(reply), flush=True)
"""
FUNCTION = "def find(text):\n    if 'break' in text:\n        {}\n"
COMMAND = "if 'break' in sys.stdin.read():\n    {}\n"
KINDS = {
    "adapter": (ADAPTER, {"adapter": f"{BARE_PYTHON} broken.py"}),
    "function": (FUNCTION, {"target": "broken:find"}),
    "command": (COMMAND, {"cmd": f"{BARE_PYTHON} broken.py"}),
}


def broken(project, kind, statement):
    template, spec = KINDS[kind]
    project.write("broken.py", PRELUDE + template.format(statement))
    return spec


def arguments_for(project, statement, cases=CASES):
    return [broken(project, "function", statement)["target"], "--suite", project.vectors(*cases)]


def verdicts(project, kind, statement, timeout=60):
    """Only the case that breaks gets the `timeout`, so it can be short on a busy machine too."""
    cases = [Case(text, "links", text, {"prose": ((),)}) for text in CASES]
    with start(project, **broken(project, kind, statement)) as target:
        replies = target.ask_many([(case, "prose") for case in cases])
        for case, target.timeout in zip(cases, [60, timeout, 60], strict=True):
            yield judge(case, next(replies), "prose")


@pytest.mark.parametrize(
    ("kind", "statement", "message"),
    [
        *((kind, "time.sleep(600)", "timed out") for kind in KINDS),
        *((kind, "os._exit(3)", "status 3") for kind in KINDS),
        *((kind, "os.kill(os.getpid(), signal.SIGKILL)", "signal 9") for kind in KINDS),
        *((kind, "while True: os.write(2, b'x' * 9999)", "timed out") for kind in KINDS),
        *((kind, "while True: os.write(1, b'x' * 9999)", "over the limit") for kind in ("adapter", "command")),
        ("adapter", "sys.exit(0)", "status 0"),
        ("adapter", "os.close(1); os.close(2); time.sleep(600)", "timed out"),
        ("adapter", "print('debug: hello')", "not a JSON object"),
        ("adapter", "print('[' * 100000)", "not a JSON object"),
        ("adapter", "os.write(1, b'\\xff\\n')", "not a JSON object"),
        ("adapter", "reply['id'] -= 1", "request's id"),
        ("adapter", "del reply['result']", "neither"),
        ("adapter", "reply['error'] = 'boom'", "boom"),
        ("adapter", "reply['result'] = ''", "a result is a list"),
        ("adapter", "reply['result'] = {}", "a result is a list"),
        ("adapter", "reply['result'] = [[False, True]]", "a result is a list"),
        ("adapter", "reply['result'] = [[3, 99]]", "out of range"),
        ("adapter", "reply['result'] = [[-1, 2]]", "out of range"),
        ("adapter", "reply['result'] = [[3, 3]]", "empty"),
        ("adapter", "reply['result'] = [[1, 3]]", "inside a surrogate pair"),
        ("function", "raise ValueError(object())", "ValueError: <object object>"),
        ("function", "sys.exit(0)", "SystemExit"),
        ("function", "return False", "returned a bool"),
        ("function", "return set()", "returned a set"),
        ("function", "return [('https', 'host')]", "not a string, a (start, end) pair"),
        ("function", "return iter(lambda: 'a', None)", "more than 1,000,000"),
        ("function", "return [input()]", "EOFError"),
        ("command", "raise ValueError", "status 1"),
        ("command", "os.write(1, b'\\xff')", "not UTF-8"),
    ],
)
def test_breaking_is_an_error_of_that_case_alone(project, kind, statement, message):
    judged = list(verdicts(project, kind, statement, 0.15 if message == "timed out" else 60))
    assert [verdict.outcome for verdict in judged] == ["passed", "error", "passed"]
    assert message in judged[1].actual


def is_running(pid):
    """Whether it still runs, once it has had time to die. A zombie does not."""
    for _ in range(100):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return False
        except OSError:
            return False
        time.sleep(0.05)
    os.kill(int(pid), signal.SIGKILL)
    return True


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
SPAWN = "open('pid', 'w').write(str(subprocess.Popen(['sleep', '600'], start_new_session={}).pid))"


@on_linux
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("detached", [False, True])
@pytest.mark.parametrize(("then", "outcome"), [("pass", "passed"), ("os._exit(3)", "error")])
def test_no_child_is_left_behind_or_waited_for(project, kind, detached, then, outcome):
    judged = list(verdicts(project, kind, f"{SPAWN.format(detached)}; {then}"))
    assert [verdict.outcome for verdict in judged] == ["passed", outcome, "passed"]
    assert "timed out" not in judged[1].actual
    assert not is_running(project.read("pid"))


@on_linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_keeps_its_results_and_ends_the_target(project, number):
    arguments = arguments_for(project, f"{SPAWN.format(False)}; open('ready', 'w'); time.sleep(600)")
    command = [sys.executable, "-m", "linkproof", "check", *arguments, "--timeout", "600", "--json", "r.json"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 - a background job inherits SIG_IGN
    with subprocess.Popen(command, cwd=project.path, stdout=subprocess.DEVNULL, preexec_fn=restore) as process:
        while not (project.path / "ready").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(number)
        status = process.wait(60)
    assert not is_running(project.read("pid"))
    if number != signal.SIGKILL:
        assert status == 1
        assert [case["outcome"] for case in json.loads(project.read("r.json"))["cases"]] == ["passed", "error", "error"]


def test_a_target_that_always_hangs_is_given_up_on_and_gets_no_baseline(project):
    project.write("mine.py", "import time\nfind = lambda text: time.sleep(600)")
    hanging = ["mine:find", "--timeout", "0.1", "--suite", project.vectors(*"abcdefgh")]
    done = project.check(*hanging)
    assert (done.returncode, done.report["summary"]["passed"]) == (1, 0)
    assert sum(case["actual"] == "it timed out" for case in done.report["cases"]) == 3
    assert project.check(*hanging, "--baseline", "b.json", "--update-baseline").returncode == 2
    assert not (project.path / "b.json").exists()


def test_a_target_that_breaks_on_many_cases_in_a_row_is_still_asked_the_rest(project):
    done = project.check(*arguments_for(project, "os._exit(3)", ["break"] * 7 + ["after"]))
    assert (done.returncode, done.outcomes) == (1, ["error"] * 7 + ["passed"])


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ({"target": "no_such_module:find"}, "--python"),
        ({"target": "missing.py"}, "there is no file"),
        ({"target": "urlextrakt"}, "built-in names"),
        ({"target": "json:nope"}, "no attribute 'nope'"),
        ({"target": "json"}, "json:FUNCTION"),
        ({"target": "imports"}, "__all__"),
        ({"target": "sys:path"}, "not a callable"),
        ({"target": "bad.py"}, "SyntaxError"),
        ({"target": "/bin/cat"}, "use --cmd"),
        ({"target": "reference", "python": "./no-python"}, "cannot run"),
        ({"cmd": "no-such-program"}, "PATH"),
        ({"cmd": "./bad.py"}, "not executable"),
        ({"cmd": "cat | sort"}, "sh -c"),
        ({"cmd": "grep 'a"}, "cannot read"),
        ({"adapter": "no-such-program"}, "cannot run"),
        ({"adapter": "cat"}, "greeting"),
        ({"adapter": "true"}, "Run it by hand"),
        ({"adapter": """echo '{"name": "a", "offsets": "bytes"}'"""}, "offsets"),
        ({"adapter": """echo '{"name": "a", "without": ["e-mail"]}'"""}, "unknown feature"),
        ({"adapter": """echo '{"name": "a", "options": ["email"]}'"""}, "unknown option"),
    ],
)
def test_a_target_that_cannot_start_gets_advice(project, spec, advice):
    project.write("bad.py", "def (")
    project.write("imports.py", "from html import escape")
    with pytest.raises(CannotRun) as refusal:
        start(project, **spec)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("arguments", [["missing.py"], ["--cmd", f"{BARE_PYTHON} missing.py"]])
def test_a_target_that_cannot_start_is_reported_once(project, arguments):
    done = project.check(*arguments, "--suite", project.vectors(*CASES))
    assert (done.returncode, done.stdout, done.stderr.count("linkproof: ")) == (2, "", 1)
    assert "missing.py" in done.stderr
