"""What users stored with earlier releases opens whole, and an unchanged target is not blamed for what we changed."""

import json
import shlex
import shutil
import sys

import pytest

from conftest import ROOT
from linkproof.gate.baseline_file import read_baseline
from linkproof.model.operations import FEATURES
from linkproof.model.rules import rules
from linkproof.suite import load_suite

STORED = ROOT / "tests/stored"
RUNS = {
    "prose.json": [],
    "adapter.json": ["--adapter", f"{shlex.quote(sys.executable)} adapter.py", "--baseline", "adapter.json"],
    "must.json": ["mylib", "--baseline", "must.json"],
    "crude.json": ["mylib", "--baseline", "crude.json"],
    "spans.json": ["mylib", "--baseline", "spans.json"],
    "html.json": ["linkifier:linkify", "--returns", "html", "--baseline", "html.json"],
    "lines.json": ["mylib:find_links", "--baseline", "lines.json"],
    "against.json": ["mylib:find_links", "--against-regex", r"https?://\S+[^\s.,)]", "--baseline", "against.json"],
    "narrow.json": ["narrow:find_links", "--without", "email", "--baseline", "narrow.json"],
}
SETTINGS = {
    "narrow.json": 'suite = ["narrow.yaml"]',
    "adapter.json": "",
    "must.json": 'level = "must"',
    "lines.json": 'level = "must"',
    "against.json": 'level = "must"',
    "crude.json": 'op = ["words", "search"]',
    "spans.json": 'suite = ["builtin", "own.yaml", "recorded.yaml"]',
    "html.json": 'suite = ["builtin", "recorded-html.yaml"]',
}
RECORDINGS = {
    "recorded-masked.yaml": ["mylib:find_links"],
    "recorded.yaml": ["mylib:find_links"],
    "recorded-html.yaml": ["linkifier:linkify", "--returns", "html"],
}


@pytest.fixture
def project(project):
    for folder in (STORED, STORED / "0.2.0", STORED / "0.3.0"):
        shutil.copytree(folder, project.path, dirs_exist_ok=True)
    return project


def reasons(project, name):
    return {id: entry["reason"] for id, entry in json.loads(project.read(name))["known"].items() if entry["reason"]}


@pytest.mark.parametrize("name", RUNS)
def test_a_baseline_shows_no_regression_and_one_update_makes_it_green(project, name):
    if name in SETTINGS:
        project.write("linkproof.toml", SETTINGS[name])
    written = reasons(project, name)
    report = project.check(*RUNS[name]).report
    assert report["problems"] == []
    assert [case["id"] for case in report["cases"] if case.get("change") == "new failure"] == []

    updated = project.check(*RUNS[name], "--update-baseline")
    assert updated.returncode == 0
    passing = {case["id"] for case in report["cases"] if case["outcome"] == "passed"}
    assert reasons(project, name) == {id: reason for id, reason in written.items() if id not in passing} != {}
    assert project.check(*RUNS[name]).returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("(?:https?://", "(?:http://", "Regressions"), ("\ndef search", "\ndef _search", "Less coverage")],
)
def test_a_baseline_still_catches_a_change(project, old, new, message):
    project.write("mylib.py", project.read("mylib.py").replace(old, new))
    done = project.check()
    assert done.returncode == 1 and message in done.stdout


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recording_still_gates(project, name):
    project.write("linkproof.toml", "")
    assert project.check(*RECORDINGS[name], "--suite", name).outcomes == ["passed"] * project.read(name).count("# sum")
    project.write("mylib.py", project.read("mylib.py").replace("(?:https?://", "(?:http://"))
    assert project.check(*RECORDINGS[name], "--suite", name).returncode == 1


def test_vector_files_keep_their_meaning():
    cases = load_suite(["own.yaml", "found.yaml"], STORED).cases
    judged = json.loads((STORED / "prose.json").read_text(encoding="utf-8"))["judged"]
    digests = {id: case.digest() for id, case in cases.items() if id in judged}
    assert digests == {id: judged[id] for id in digests} and len(digests) > 8


@pytest.mark.parametrize(("name", "recording"), [("spans.json", "recorded.yaml"), ("html.json", "recorded-html.yaml")])
def test_no_case_that_was_judged_is_dropped(name, recording):
    cases = load_suite(["builtin", "../own.yaml", recording], STORED / "0.2.0").cases
    assert [id for id in read_baseline(STORED / "0.2.0" / name).judged if id not in cases] == []


def test_every_name_is_still_valid():
    names = json.loads((STORED / "names.json").read_text(encoding="utf-8"))
    cases = load_suite().cases
    assert set(names["rules"]) <= set(rules()) and set(names["features"]) <= FEATURES
    for profiles, ids in names["cases"].items():
        assert [id for id in ids.split() if id not in cases or set(profiles.split()) - set(cases[id].answers)] == []


def test_a_users_own_case_is_judged_though_its_rule_became_a_may(project):
    project.write("mylib.py", project.read("mylib.py").replace("[a-z]{2,}", "[a-z]{3,}"))
    baseline = json.loads(project.read("prose.json"))
    del baseline["known"]["links/name"]
    project.write("prose.json", json.dumps(baseline))
    assert project.check("-k", "links/name").outcomes == ["passed"]
    shutil.copy(STORED / "mylib.py", project.path)
    done = project.check("-k", "links/name")
    assert done.returncode == 1 and done.report["cases"][0]["change"] == "new failure"


def test_a_baseline_of_0_2_0_that_left_such_a_case_out_takes_it_as_new(project):
    project.write("linkproof.toml", SETTINGS["spans.json"])
    assert project.check(*RUNS["spans.json"], "-k", "links/name").report["cases"][0]["change"] == "new case"


def test_a_users_case_can_still_ask_to_be_left_out(project):
    name = project.vectors({"marked": "a", "rule": "BARE-NAME", "level": "may"}, {"marked": "b", "rule": "BARE-NAME"})
    assert [case["id"] for case in project.check("reference", "--suite", name).report["cases"]] == ["links/c1"]
