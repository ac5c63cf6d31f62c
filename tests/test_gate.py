"""The baseline and the settings, through the command and through the pytest plugin."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from conftest import ROOT, as_saved

CASES = [
    {"id": "good", "marked": "⸠a⸡ 1", "rule": "END-HARD"},
    {"id": "bad", "marked": "⸠a⸡ 2", "rule": "SCHEME", "level": "should"},
    {"id": "boom", "marked": "⸠a⸡ 3"},
    {"id": "mail", "marked": "⸠a⸡ 4", "needs": ["email"]},
]
RIGHT, WRONG = [(0, 1)], [(0, 3)]
SETTINGS = 'target = "mine"\nsuite = "v.yaml"\nbaseline = "b.json"\n'


def set_answers(project, extra="", **changes):
    answers = {"_1": RIGHT, "_2": WRONG, "_4": RIGHT, "_5": WRONG, **changes}
    project.write("mine.py", f"find_links = lambda text: {answers}['_' + text[-1]]\n{extra}")


@pytest.fixture
def gated(project):
    project.vectors(*CASES)
    set_answers(project)
    project.write("linkproof.toml", SETTINGS)
    project.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest_links = conformance()")
    assert project.check("--update-baseline").returncode == 0
    return project


def baseline(project):
    return json.loads(project.read("b.json"))


def test_the_file_records_each_failure_sorted_and_what_was_judged(gated):
    stored = baseline(gated)
    assert list(stored["known"].items()) == [
        ("links/bad", {"answer": "⸠a 2⸡", "defects": "link 1", "reason": ""}),
        ("links/boom", {"error": "KeyError: '_3'", "defects": "link 1; no answer", "reason": ""}),
    ]
    pins = [stored[key] for key in ("version", "profiles", "operations", "features")]
    assert pins == [3, {"links": "prose"}, {"links": "spans"}, ["email"]]
    done = gated.check()
    assert (done.returncode, done.outcomes) == (0, ["passed", "known", "known", "passed"])


CHANGES = {
    "new failure": lambda p: set_answers(p, _1=WRONG),
    "changed answer": lambda p: set_answers(p, _2=[]),
    "in another way": lambda p: set_answers(p, _3=WRONG),
    "--update-baseline": lambda p: set_answers(p, _2=RIGHT),
    "new case": lambda p: p.vectors(*CASES, "⸠a⸡ 5"),
    "has not seen this case": lambda p: p.vectors({**CASES[0], "marked": "⸠a 1⸡"}, *CASES[1:]),
    "no longer exist": lambda p: p.vectors(CASES[0], *CASES[2:]),
    "less coverage than the baseline pins (needs email)": lambda p: set_answers(p, "LINKPROOF={'without':['email']}"),
    "only strings": lambda p: set_answers(p, _1=["a"], _2=["a 2"], _4=["a"]),
    "is ignored": lambda p: p.write("linkproof.toml", SETTINGS + 'ignore-rule = ["SCHEME"]'),
    "not selected": lambda p: p.write("linkproof.toml", SETTINGS + 'level = "must"'),
    "pins the profile prose": lambda p: p.write("linkproof.toml", SETTINGS + 'profile = "uts58"'),
}


@pytest.mark.parametrize("message", CHANGES)
def test_each_change_turns_both_gates_red_until_it_is_recorded(gated, message):
    CHANGES[message](gated)
    for done in (gated.check("--junit", "j.xml"), gated.run("pytest")):
        assert done.returncode == 1 and message in done.stdout.lower()
    assert re.search("<failure|<error", gated.read("j.xml"))
    meant = ["--accept-regressions"] if message == "new failure" else []
    assert gated.check("--update-baseline", *meant).returncode == 0
    assert gated.check().returncode == 0


def test_a_new_case_that_passes_is_named_and_stays_green(gated):
    gated.vectors(*CASES, {"id": "fresh", "marked": "⸠a 5⸡"})
    done = gated.check()
    assert done.returncode == 0 and "New since the baseline, and passing: links/fresh" in done.stdout


def test_a_reason_survives_updates(gated):
    gated.write("b.json", gated.read("b.json").replace('"reason": ""', '"reason": "on purpose: é"', 1))
    set_answers(gated, _2=[])
    gated.check("--update-baseline", "--ignore-rule", "SCHEME")
    gated.check("--update-baseline")
    assert baseline(gated)["known"]["links/bad"] == {"answer": "a 2", "defects": "link 1", "reason": "on purpose: é"}


@pytest.mark.parametrize("narrowing", [["-k", "good"], ["--level", "must"]])
def test_a_filtered_run_neither_judges_nor_drops_the_rest(gated, narrowing):
    before = gated.read("b.json")
    set_answers(gated, _2=RIGHT)
    assert gated.check(*narrowing).returncode == 0
    assert gated.check(*narrowing, "--update-baseline").returncode == 0
    assert gated.check(*narrowing, "--update-baseline", "--profile", "uts58").returncode == 2
    assert gated.read("b.json") == before


def test_naming_one_of_the_pinned_suites_is_a_filter_but_losing_one_is_not(gated):
    gated.vectors({"id": "other", "marked": "⸠a⸡ 5"}, name="w.yaml")
    gated.check("--suite", "v.yaml", "--suite", "w.yaml", "--update-baseline")
    before = gated.read("b.json")
    assert gated.check("--suite", "w.yaml", "--update-baseline").returncode == 0
    assert gated.read("b.json") == before
    assert gated.check().returncode == 1


def test_an_update_with_another_suite_does_not_delete_reasons(gated):
    gated.write("b.json", explained := gated.read("b.json").replace('"reason": ""', '"reason": "mine"'))
    done = gated.check("--suite", gated.vectors("⸠a⸡ 5", name="w.yaml"), "--update-baseline")
    assert (done.returncode, gated.read("b.json")) == (2, explained) and "v.yaml" in done.stderr


def test_a_target_that_errs_on_everything_gets_no_baseline(project):
    project.write("mine.py", "find_links = lambda text: misspelled")
    done = project.check("mine", "--baseline", "b.json", "--update-baseline")
    assert done.returncode == 2 and "NameError" in done.stderr and not (project.path / "b.json").exists()


def test_an_update_refuses_regressions_unless_they_are_meant(gated):
    before = gated.read("b.json")
    set_answers(gated, _1=[], _4=[])
    done = gated.check("--update-baseline")
    assert (done.returncode, gated.read("b.json"), done.report["ok"]) == (2, before, False)
    assert "2 cases that used to pass" in done.stderr and "--accept-regressions" in done.stderr
    assert "Regressions: " in done.stdout
    assert gated.check("--update-baseline", "--accept-regressions").returncode == 0
    assert gated.check("--accept-regressions").returncode == 2


@pytest.mark.parametrize("every", [1, 4])
def test_an_update_refuses_a_run_with_many_errors(project, every):
    project.write("mine.py", f"find_links = lambda text: [] if int(text) % 5 >= {every} else 1 / 0")
    flags = [
        "mine",
        "--suite",
        project.vectors(*map(str, range(20)), "⸠4⸡"),
        "--baseline",
        "b.json",
        "--update-baseline",
    ]
    done = project.check(*flags)
    assert done.returncode == 2 and "full of errors" in done.stderr and not (project.path / "b.json").exists()
    done = project.check(*flags, "--accept-regressions")
    assert done.returncode == 0 and f"1 known, {4 * every} known errors" in done.stdout
    assert (done.report["summary"]["known"], done.report["summary"]["known_errors"]) == (4 * every + 1, 4 * every)
    assert project.check(*flags).returncode == 0


def test_known_wrong_answers_do_not_quietly_become_errors(project):
    flags = ["mine", "--suite", project.vectors("⸠a⸡", "⸠b⸡"), "--baseline", "b.json", "--update-baseline"]
    project.write("mine.py", "find_links = lambda text: []")
    assert project.check(*flags).returncode == 0
    project.write("mine.py", "find_links = lambda text: 1 / 0")
    assert "full of errors" in project.check(*flags).stderr


def during_the_run(project, statement, **answers):
    """Make the target do this while it is loaded, which is after the baseline was read."""
    set_answers(project, f"import os, pathlib, shutil\nb = pathlib.Path('b.json')\n{statement}", **answers)


def test_a_reason_written_during_a_run_is_kept(gated):
    during_the_run(gated, """b.write_text(b.read_text().replace('"reason": ""', '"reason": "late"'))""", _2=[])
    assert gated.check("--update-baseline").returncode == 0
    assert baseline(gated)["known"]["links/bad"] == {"answer": "a 2", "defects": "link 1", "reason": "late"}


@pytest.mark.parametrize(("flags", "status"), [(["-k", "boom"], 0), ([], 2)])
def test_an_update_that_finished_during_a_run_is_not_undone(gated, flags, status):
    before = gated.read("b.json")
    set_answers(gated, _2=[])
    gated.check("--update-baseline")
    gated.write("other.json", gated.read("b.json"))
    gated.write("b.json", before)
    during_the_run(gated, "shutil.copy('other.json', b)", _3=RIGHT)
    assert gated.check("--update-baseline", *flags).returncode == status
    known = baseline(gated)["known"]
    assert known["links/bad"]["answer"] == "a 2" and ("links/boom" in known) == bool(status)


def test_updates_at_once_are_all_recorded(project):
    project.write("mine.py", "find_links = lambda text: []")
    flags = ["check", "mine", "--suite", project.vectors(*["⸠a⸡"] * 4), "--baseline", "b.json", "--update-baseline"]
    project.linkproof(*flags, "-k", "links/c0")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda n: project.linkproof(*flags, "-k", f"links/c{n}"), (1, 2, 3)))
    assert [done.returncode for done in runs] == [0] * 3
    assert list(baseline(project)["known"]) == [f"links/c{n}" for n in range(4)]


def test_a_wrong_url_is_a_regression_and_a_lost_one_is_lost_coverage(project):
    flags = ["mine", "--suite", project.vectors("⸠example.com⸡"), "--baseline", "b.json"]
    source = "find_links = lambda text: [dict(start=0, end=11, {})]"
    project.write("mine.py", source.format("url='http://' + text"))
    assert project.check(*flags, "--update-baseline").outcomes == ["passed"]
    project.write("mine.py", source.format("url='http:/x' + text"))
    assert project.check(*flags).report["cases"][0]["change"] == "new failure"
    project.write("mine.py", source.format(""))
    assert "lost their url in links/c0" in project.check(*flags).report["problems"][0]


def test_answers_that_cannot_be_placed_are_no_way_to_green(project):
    suite = project.vectors("none", "⸠http://a.com⸡", "⸠http://b.com⸡")
    flags = ["mine", "--returns", "html", "--suite", suite, "--baseline", "b.json", "--update-baseline"]
    page = 'com <a href="http://x.y">x.y</a>'
    source = f"import linkref\nfind_links = lambda t: {page!r} if {{!r}} in t else linkref.autolink(t)"
    project.write("mine.py", source.format("never"))
    assert project.check(*flags).returncode == 0
    project.write("mine.py", source.format("b.com"))
    assert "1 case that used to pass" in project.check(*flags).stderr
    project.write("mine.py", source.format(".com"))
    assert project.check(*flags[:5]).outcomes == ["passed", "failed", "failed"]
    done = project.check(*flags[:5], "--takes", "markdown")
    assert done.returncode == 2 and "most of the run" in done.stderr


def test_a_target_that_finds_nothing_gets_no_first_baseline(project):
    project.write("mine.py", "find_links = lambda text: []")
    flags = [
        "mine",
        "--suite",
        project.vectors(*(f"⸠{n}⸡" for n in range(50))),
        "--baseline",
        "b.json",
        "--update-baseline",
    ]
    done = project.check(*flags)
    assert done.returncode == 2 and "found nothing" in done.stderr and not (project.path / "b.json").exists()
    assert project.check(*flags, "--accept-regressions").returncode == 0


def test_a_case_that_the_suite_lowers_is_no_lost_coverage(gated):
    gated.vectors(CASES[0], {**CASES[1], "level": "may"}, *CASES[2:])
    assert gated.check().returncode == 0
    assert gated.check("--level", "may", "--update-baseline").returncode == 0
    assert "links/bad" in gated.check().report["problems"][0]


def test_the_plugin_stops_where_it_would_drop_the_settings(gated):
    gated.write("test_it.py", gated.read("test_it.py").replace("()", "('mine:find_links')"))
    done = gated.run("pytest")
    assert done.returncode == 2 and "names another target" in done.stdout
    gated.write("test_it.py", gated.read("test_it.py").replace("')", "', baseline='b.json')"))
    assert "3 passed, 2 xfailed" in gated.run("pytest").stdout


def test_the_plugin_reads_a_sub_packages_pyproject(gated):
    for name in ("mine.py", "v.yaml", "b.json", "test_it.py"):
        gated.write(f"sub/{name}", gated.read(name))
    gated.write("sub/pyproject.toml", f"[tool.linkproof]\n{SETTINGS}")
    gated.write("linkproof.toml", 'target = "reference"\nsuite = "v.yaml"')
    assert "3 passed, 2 xfailed" in gated.run("pytest", "sub", "--rootdir", ".").stdout


def test_the_plugin_does_not_pass_a_run_of_skips(project):
    project.vectors({"input": "a", "words": ["a"]}, op="words")
    project.write("mine.py", "find_words = lambda page: [(0, 1)]")
    project.write(
        "test_it.py", "from linkproof.pytest_plugin import conformance\ntest = conformance('mine', suite='v.yaml')"
    )
    assert project.run("pytest").returncode == 1


def test_the_plugin_finds_the_settings_from_a_subfolder(gated):
    gated.write("tests/test_it.py", gated.read("test_it.py"))
    assert "3 passed, 2 xfailed" in gated.run("pytest", "tests", "--rootdir", "tests").stdout


def test_a_lost_operation_is_lost_coverage(gated):
    gated.vectors("⸠a⸡", name="w.yaml", op="shrink")
    suites = ["--suite", "v.yaml", "--suite", "w.yaml"]
    set_answers(gated, "shrink = lambda text: text")
    gated.check(*suites, "--update-baseline")
    set_answers(gated)
    assert "shrink/c0" in gated.check(*suites).report["problems"][0]
    assert gated.check(*suites, "--op", "links").returncode == 0


def test_another_target_does_not_touch_the_projects_baseline(gated):
    before = gated.read("b.json")
    assert gated.check("reference", "--update-baseline").returncode == 2
    assert gated.read("b.json") == before


def test_baselines_and_settings_read_the_same_however_they_were_saved(gated):
    (gated.path / "linkproof.toml").unlink()
    for stored, settings in zip(as_saved(gated.read("b.json")), as_saved(f"[tool.linkproof]\n{SETTINGS}"), strict=True):
        gated.write("b.json", stored)
        gated.write("pyproject.toml", settings)
        assert gated.check().outcomes == ["passed", "known", "known", "passed"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 3', '"version": 4', "upgrade linkproof"),
        ('"links/boom": {', '"links/bad": {', "duplicate key"),
        ('"reason"', '"raeson"', "raeson"),
        ('"prose"', '"strict"', "unknown profile"),
        ('  "known"', '<<<<<<< HEAD\n  "known"', "merge conflict"),
    ],
)
def test_a_bad_baseline_is_refused_and_not_overwritten(gated, old, new, cause):
    damaged = gated.read("b.json").replace(old, new)
    done = gated.check("--update-baseline", "--baseline", gated.write("b.json", damaged))
    assert (done.returncode, gated.read("b.json")) == (2, damaged) and cause in done.stderr


def test_a_missing_baseline_is_no_pass(gated):
    (gated.path / "b.json").unlink()
    assert gated.check().returncode == 2
    done = gated.run("pytest")
    assert done.returncode == 2 and "no baseline here yet" in done.stdout


def test_a_failed_write_leaves_the_old_file(tmp_path):
    from linkproof.files import write_text

    (tmp_path / "b.json").write_text("old")
    with pytest.raises(UnicodeError):
        write_text(tmp_path / "b.json", "new \ud800", atomically=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("b.json", "old")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('basline = "b"', "did you mean 'baseline'"),
        ('without = ["mail"]', "unknown feature"),
        ('ignore-rule = ["X"]', "unknown rule"),
        ('timeout = "long"', "timeout"),
        ("oops", "not valid TOML"),
    ],
)
def test_bad_settings_exit_2(project, line, cause):
    project.write("linkproof.toml", SETTINGS + line)
    done = project.check()
    assert done.returncode == 2 and "linkproof.toml" in done.stderr and cause in done.stderr


@pytest.mark.parametrize(
    ("flags", "summary"),
    [([], "3 passed, 2 xfailed"), (["-n", "2"], "3 passed, 2 xfailed"), (["-k", "bad"], "4 deselected, 1 xfailed")],
)
def test_the_plugin_gives_a_test_a_vector_and_one_for_the_baseline(gated, flags, summary):
    done = gated.run("pytest", *flags)
    assert done.returncode == 0 and summary in done.stdout


def test_the_plugin_and_the_command_agree(project):
    project.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest = conformance()")
    project.write(
        "linkproof.toml", f'target = "turbohtml"\nsuite = "{ROOT}/fixtures/links/reported.yaml"\nwithout = "email"'
    )
    lines = re.findall(r"::test\[(\S+)\] (PASSED|FAILED|SKIPPED)", project.run("pytest", "-v", "--tb=no").stdout)
    cases = project.check().report["cases"]
    assert {id: outcome.lower() for id, outcome in lines} == {case["id"]: case["outcome"] for case in cases}


def test_the_plugin_loads_nothing_in_a_project_that_does_not_use_it(project):
    project.write(
        "test_it.py",
        """
        import sys
        def test():
            ours = {name for name in sys.modules if name.startswith(("linkproof", "linkref", "msgspec", "turbohtml"))}
            assert ours == {"linkproof", "linkproof.pytest_plugin"}
        """,
    )
    assert project.run("pytest").returncode == 0
