"""Every command is put through the same ways of judging too little. None may exit 0, or print OK."""

import os
import re
import subprocess
import sys

import pytest

LIBRARY = """
import os, re
def sound(text):
    return [found.span() for found in re.finditer(r"https://[\\w./]*\\w", text)]
def twin(text):
    return sound(text)
def blind(text):
    return []
def blind_twin(text):
    return []
def dead(text):
    os._exit(3)
def in_part(text):
    return 1 / 0 if "/2" in text else sound(text)
def rewrites(text):
    if "/2" in text:
        return '<a href="https://else.org">Else</a>!'
    return re.sub(r"\\S+", r'<a href="\\g<0>">\\g<0></a>', text)
"""
MISSING = ["--cmd", "sh -c 'no-such-program 2>/dev/null | cat'"]
OTHER_MISSING = ["--against-cmd", "sh -c 'nor-this-one 2>/dev/null | cat'"]
SUITE = ["--suite", "v.yaml"]

# A command's arguments around those that name its target. Those with two targets get a sound second one.
COMMANDS = {
    "check": ["check", *SUITE],
    "check --baseline": ["check", *SUITE, "--baseline", "sound.json"],
    "check --against": ["check", *SUITE],
    "compare": ["compare", *SUITE],
    "pytest": [],
    "pytest --against": [],
    "diff --against": ["diff"],
    "record": ["record", "-o", "r.yaml"],
    "fuzz": ["fuzz", "--examples", "5", "--seed", "1"],
    "fuzz --against": ["fuzz", "--examples", "5", "--seed", "1"],
    "sweep": ["sweep", "--unicode", "1.1"],
}
# Each way gives the flags of the target, and those of the other target.
WAYS = {
    "nothing is found": (["t:blind"], ["--against", "t:blind_twin"]),
    "the programs are missing": (MISSING, OTHER_MISSING),
    "the target is dead": (["t:dead"], ["--against", "t:twin"]),
    "a part gets no answer": (["t:in_part"], ["--against", "t:twin"]),
    "a part gets no answer from the other": (["t:sound"], ["--against", "t:in_part"]),
    "the other is the same": (["t:sound"], ["--against", "t:sound"]),
    "the text is changed": (["t:rewrites", "--returns", "html"], ["--against", "t:twin"]),
    "a part cannot be placed": (["t:rewrites", "--returns", "html", "--takes", "markdown"], ["--against", "t:twin"]),
    "all is ruled out": (["t:sound", "--without", "email"], ["--against", "t:twin"]),
    "a file holds a NUL": (["t:sound", "log.txt"], ["--against", "t:twin"]),
    "a link in a folder is broken": (["t:sound", "links"], ["--against", "t:twin"]),
}


def applies(command, way):
    name = command.split()[0]
    if way.startswith(("a file", "a link")):
        return name in ("diff", "record")
    if way == "all is ruled out":
        return name in ("check", "compare", "pytest")
    if way == "the other is the same":
        return "--against" in command
    if way in ("the text is changed", "a part cannot be placed", "a part gets no answer"):
        return name not in ("sweep", "fuzz")  # They make their own inputs, on which these targets fail outright.
    return "other" not in way or ("--against" in command and name != "fuzz")


@pytest.fixture
def project(project):
    project.write("t.py", LIBRARY)
    links = ["https://a.com/1", "https://a.com/11", "https://a.com/2"]
    project.vectors(*({"marked": f"⸠{link}⸡", "needs": ["email"]} for link in links))
    project.write("a.txt", "\n".join(links))
    project.write("log.txt", b"https://a.com/3 \0\n")
    project.write("links/a.txt", links[0])
    (project.path / "links/b.txt").symlink_to("nowhere")
    return project


def run(project, command, target, other):
    flags = [*target, *(other if "--against" in command else [])]
    if command == "check --baseline":
        assert project.linkproof(*COMMANDS[command], "t:sound", "--update-baseline").returncode == 0
    if not command.startswith("pytest"):
        return project.linkproof(
            *COMMANDS[command], *flags, *(["a.txt"] if command.startswith(("diff", "record")) else [])
        )
    pairs = [*SUITE, *(flags if flags[0].startswith("--") else ["--target", *flags])]
    keywords = {key[2:].replace("-", "_"): value for key, value in zip(pairs[::2], pairs[1::2], strict=True)}
    project.write("test_it.py", f"from linkproof.pytest_plugin import conformance\ntest = conformance(**{keywords})")
    return project.run("pytest", "-q")


@pytest.mark.parametrize(("command", "way"), [(one, way) for one in COMMANDS for way in WAYS if applies(one, way)])
def test_what_was_not_judged_never_passes(project, command, way):
    done = run(project, command, *WAYS[way])
    assert done.returncode in (1, 2) and not re.search("^OK", done.stdout, re.MULTILINE)
    assert "Usage:" not in done.stderr


@pytest.mark.parametrize("way", ["nothing is found", "the target is dead"])
def test_nor_does_it_conform(project, shared, way):
    """`conform` makes its own inputs and needs Unicode's files. test_conform.py has the ways that narrow it."""
    done = project.linkproof("conform", *WAYS[way][0], "--files", shared("unicode-18"))
    assert done.returncode in (1, 2) and not re.search("^OK| conforms", done.stdout, re.MULTILINE)
    assert "Usage:" not in done.stderr


@pytest.mark.parametrize("way", ["nothing is found", "the programs are missing", "the target is dead"])
def test_nor_is_it_called_linear(project, way):
    done = project.linkproof("growth", *WAYS[way][0], "--family", "", "https://a.com/ ", "")
    assert done.returncode in (1, 2) and not re.search("^OK", done.stdout, re.MULTILINE)
    assert "Usage:" not in done.stderr


def test_one_operation_that_works_does_not_vouch_for_another(project):
    project.write("half.py", "find_links = lambda text: []\nfind_words = lambda page: ['word']")
    done = project.linkproof("growth", "half", "--family", "", "https://a.com/ ", "")
    assert done.returncode == 2 and "found nothing" in done.stderr


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("fuzz", "sweep")])
def test_the_same_runs_pass_when_all_is_judged(project, command):
    assert run(project, command, ["t:sound"], ["--against", "t:twin"]).returncode == 0


@pytest.mark.parametrize("command", [name for name in COMMANDS if "--baseline" not in name and "pytest" not in name])
def test_output_that_cannot_be_written_is_no_result(project, command):
    arguments = [*COMMANDS[command], "t:sound", *(["--against", "t:twin"] if "--against" in command else [])]
    arguments += ["a.txt"] if command.startswith(("diff", "record")) else []
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(
            [sys.executable, "-m", "linkproof", *arguments], cwd=project.path, stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.decode()) == (2, f"linkproof: the output: {os.strerror(28)}\n")


def test_a_closed_pipe_is_no_result_either_but_needs_no_message(project):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "linkproof", "check", "t:sound", *SUITE]
    done = subprocess.run(command, cwd=project.path, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (2, b"")


def test_a_gap_passes_once_a_baseline_accepts_it(project):
    flags = ["t:sound", "--against", "t:in_part", *SUITE]
    done = project.check(*flags, "--junit", "j.xml")
    assert done.stdout.endswith(
        "INCOMPLETE: 2 of 3 passed; not judged: 1 case (the other target's answer is an error)\n"
    )
    assert not done.report["ok"] and "<error" in project.read("j.xml")
    assert project.check(*flags, "--baseline", "b.json", "--update-baseline").returncode == 0
    assert project.check(*flags, "--baseline", "b.json").stdout.endswith("OK: 2 of 3 passed, 1 skipped\n")


@pytest.mark.parametrize("flags", [["--without", "email"], ["--ignore-rule", "END-SOFT"]])
def test_nothing_that_is_skipped_raises_a_score(project, flags):
    hard = {"marked": "⸠a@b.com⸡", "needs": ["email"], "rule": "END-SOFT", "weight": 0.5}
    project.vectors({"marked": "⸠https://a.com⸡", "rule": "END-HARD", "weight": 0.5}, hard)
    whole, narrowed = (project.check("t:sound", *SUITE, *more) for more in ([], flags))
    scores = [{**done.report["scores"], "of_which": None} for done in (whole, narrowed)]  # That key only explains them.
    assert scores[0] == scores[1] and scores[0]["must"] == 0.5
    assert "50.0%" in narrowed.stdout and "OK: 1 of 2 passed, 1 skipped" in narrowed.stdout
