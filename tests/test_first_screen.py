"""The first screen: figures that a reader can check, and bugs before scope."""

import json
import re

import pytest

ADDRESSES = [{"marked": f"⸠ann{n}@example.com⸡", "needs": ["email"], "rule": "MAIL-LOCAL"} for n in range(10)]
STOPS = [{"marked": f"See ⸠https://example.com/{n}⸡.", "rule": "END-SOFT"} for n in range(2)]
OTHERS = [
    {"marked": "⸠https://example.com/a⸡", "rule": "END-HARD"},
    {"marked": "⸠http://example.com⸡", "rule": "SCHEME"},
]


@pytest.fixture
def project(project):
    project.vectors(*ADDRESSES, *STOPS, *OTHERS)
    project.write("mine.py", "import re\nfind_links = re.compile(r'https://\\S+').findall")
    project.write("linkproof.toml", 'target = "mine"\nsuite = "v.yaml"')
    return project


def titles(done):
    return re.findall(r"(?m)^ \d\. (.*) \(", done.stdout)


def test_a_feature_that_is_never_shown_gets_one_line_and_no_rank(project):
    done = project.check()
    assert "It finds no e-mail addresses (10 cases). If that is on purpose, add --without email" in done.stdout
    assert titles(done) == [cause["title"] for cause in done.report["causes"][:2]] and len(done.report["causes"]) == 3
    assert done.report["never_shown"] == ["email"] and done.report["summary"]["failed"] == 13
    assert "in scope  1 of 4 cases pass" in done.stdout
    assert "on purpose" not in project.check("--without", "email").stdout


@pytest.mark.parametrize("pattern", [r"https://\S+|ann1@\S+", r"https://\S+|ann1@example\.co"])
def test_one_address_even_a_wrong_one_shows_that_it_looks_for_them(project, pattern):
    done = project.check("--regex", pattern)
    assert done.report["never_shown"] == [] and "on purpose" not in done.stdout


def test_a_feature_that_is_seldom_shown_gets_that_line_too_and_is_not_called_absent(project):
    angled = [{"marked": f"<⸠bob{n}@example.com⸡>", "needs": ["email"]} for n in range(2)]
    more = [{"marked": f"⸠cy{n}@example.com⸡", "needs": ["email"]} for n in range(10)]
    project.vectors(*ADDRESSES, *more, *angled, *OTHERS)
    done = project.check("--regex", r"https?://\S+|(?<=<)\S+@[\w.]+")
    assert "It finds few e-mail addresses (20 cases)" in done.stdout and not titles(done)
    assert done.report["never_shown"] == []


def test_the_first_cause_lists_every_mark_that_its_fix_needs(project):
    project.vectors(*(f"See ⸠https://example.com/a⸡{mark} now" for mark in ".,;:!?')]}"))
    screen = project.check().stdout
    named = re.findall("`(.)`", re.search(r" 1\. .*", screen)[0])
    assert sorted([*named, *re.search("others  (.+)", screen)[1].split()]) == sorted(".,;:!?')]}")
    assert "only the closing brackets that it opened" in screen


def test_losing_a_feature_is_a_regression_and_no_matter_of_scope(project):
    project.write("mine.py", "import re\nfind_links = re.compile(r'https://\\S+|\\S+@\\S+').findall")
    project.check("--baseline", "b.json", "--update-baseline")
    project.write("mine.py", "import re\nfind_links = re.compile(r'https://\\S+').findall")
    done = project.check("--baseline", "b.json")
    assert "Regressions: 1 cause of 10 cases" in done.stdout and "on purpose" not in done.stdout


@pytest.mark.parametrize("has_baseline", [False, True])
def test_a_reason_goes_to_every_case_of_the_cause_which_leaves_fix_first(project, has_baseline):
    gate = ["--baseline", "b.json"]
    if has_baseline:
        project.check(*gate, "--update-baseline")
    first, second = project.check(*(gate if has_baseline else []), "--show", "1").report["causes"][:2]
    done = project.check(*gate, "--update-baseline", "--cause", "1", "--reason", "On purpose")
    known = json.loads(project.read("b.json"))["known"]
    assert {id for id, entry in known.items() if entry["reason"] == "On purpose"} == set(first["cases"])
    assert done.returncode == 0 and titles(done) == [second["title"]]
    assert project.check(*gate, "--show", "1").report["causes"][0]["title"] == second["title"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--update-baseline", "--reason", "Why"],
        ["--cause", "1", "--reason", "Why"],
        ["--update-baseline", "--cause", "9", "--reason", "Why"],
        ["--update-baseline", "--cause", "1", "--reason", " "],
    ],
)
def test_a_reason_that_has_no_cause_writes_nothing(project, flags):
    assert project.check("--baseline", "b.json", *flags).returncode == 2 and not (project.path / "b.json").exists()


@pytest.mark.parametrize("flags", [[], ["--without", "email"], ["--level", "must"], ["-k", "pairs"]])
def test_each_percentage_is_the_fraction_beside_it(project, flags):
    done = project.check("--suite", "builtin", *flags, "--markdown", "r.md", "--html", "r.html")
    for report in (done.stdout, project.read("r.md"), project.read("r.html")):
        found = re.findall(r"([\d,]+) of ([\d,]+) \S+ cases pass \(([\d.]+)%\)", report.replace("</code>", ""))
        shares = [int(passed.replace(",", "")) / int(cases.replace(",", "")) for passed, cases, _ in found]
        assert [float(percent) for *_, percent in found] == pytest.approx([100 * one for one in shares], abs=0.051)
        assert shares[0] == pytest.approx(done.report["scores"]["must"], abs=1e-6)
    assert "Left out" not in done.stdout and "Left out" in project.read("r.html") + str(done.report["notes"])


def test_one_of_several_right_answers_is_not_shown_as_the_only_one(project):
    project.vectors({"marked": ["⸠https://example.com/a⸡(.", "⸠https://example.com/a(⸡."]})
    assert "(one of 2 right answers)" in project.check().stdout
