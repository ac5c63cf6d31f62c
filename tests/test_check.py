"""`linkproof check` on whole suites: profiles, levels and the selection of cases."""

import pytest


@pytest.mark.parametrize("profiles", [[], ["uts58", "crude"]])
def test_the_reference_passes(project, profiles):
    done = project.check("reference", "--level", "may", *(f"--profile={profile}" for profile in profiles))
    assert done.returncode == 0 and set(done.outcomes) == {"passed"}
    assert list(done.report["profiles"].values()) == (profiles or ["prose", "html"])
    assert {case["id"].split("/")[0] for case in done.report["cases"]} == {
        "links",
        "shrink",
        "escape",
        "autolink",
        "words",
        "search",
    }


def test_urlextract_on_unicodes_file(project, shared):
    done = project.check("urlextract+all", "--suite", shared("unicode-18/LinkDetectionTest.txt"))
    assert (done.returncode, done.report["summary"]["passed"]) == (1, 271)


PROFILED = [{"marked": {"prose": f"⸠{c}⸡?", "uts58": f"⸠{c}?⸡"}} for c in "abc"]


def test_the_profile_is_never_guessed(project):
    project.write("mine.py", "find = lambda text: [text]")
    done = project.check("mine:find", "--suite", project.vectors(*PROFILED))
    assert (done.report["profiles"], done.outcomes) == ({"links": "prose"}, ["failed"] * 3)
    assert "--profile uts58" in done.stdout
    assert "--profile uts58" not in "".join(
        project.check("mine:find", "--suite", "v.yaml", "--profile", "prose").report["notes"]
    )
    assert "prose" in project.linkproof(
        "compare", "mine:find", "--suite", "v.yaml", "--html", "c.html"
    ).stdout + project.read("c.html")
    assert "profiles  prose" in project.linkproof("fuzz", "mine:find", "--examples", "1").stdout


def test_the_target_is_sent_the_profile_that_judges_it(project):
    project.write("mine.py", "find = lambda text, profile=None: {'prose': [text[0]], 'uts58': [text]}[profile]")
    project.vectors(*PROFILED)
    project.write("linkproof.toml", 'target = "mine:find"\nsuite = "v.yaml"\nbaseline = "b.json"')
    assert project.check("--baseline", "").outcomes == ["passed"] * 3
    project.check("--profile", "uts58", "--update-baseline")
    done = project.check()
    assert (done.returncode, done.report["profiles"], done.outcomes) == (0, {"links": "uts58"}, ["passed"] * 3)
    assert "profiles  uts58" in project.linkproof("fuzz", "--examples", "1").stdout


def test_cases_of_another_profile_or_level_are_counted(project):
    suite = project.vectors({"marked": {"prose": "⸠a⸡"}}, {"marked": {"uts58": "b"}}, {"marked": "⸠c⸡", "level": "may"})
    done = project.check("reference", "--suite", suite)
    assert done.outcomes == ["failed"]
    assert "1 case only for --profile uts58; 1 case at --level may" in done.stdout


def test_a_named_suite_is_not_left_out_whole(project):
    other = project.vectors({"id": "u", "marked": {"uts58": "⸠a⸡"}}, name="u.yaml")
    done = project.check("reference", "--suite", project.vectors("a"), "--suite", other)
    assert done.returncode == 2 and "No case of u.yaml" in done.stderr


def test_a_parameter_that_is_mistaken_for_an_option_gets_a_hint(project):
    project.write("mine.py", "find_links = lambda text, stop=None: text[:stop] and []")
    done = project.check("mine", "--suite", project.vectors("a", {"marked": "a", "options": {"stop": ","}}))
    assert done.outcomes == ["passed", "error"] and "--without stop" in done.stdout


@pytest.mark.parametrize(("text", "outcome"), [("http://EXAMPLE.com/a", "passed"), ("example.com/", "failed")])
def test_a_text_beside_a_url_is_judged_too(project, text, outcome):
    project.write(
        "mine.py", f"find_links = lambda _: [dict(start=0, end=13, url='http://example.com/a', text={text!r})]"
    )
    assert project.check("mine", "--suite", project.vectors("⸠example.com/a⸡")).outcomes == [outcome]


def test_a_may_case_is_judged_when_asked_for_and_counts_in_no_score(project):
    suite = project.vectors("a", {"marked": "⸠c⸡", "level": "may"})
    done = project.check("reference", "--suite", suite, "--level", "may")
    assert (done.returncode, done.report["scores"]) == (
        1,
        {"must": 1, "should": None, "everyday": None, "errors": None},
    )


SELECTABLE = [
    {"id": "a", "marked": "x", "rule": "END-SOFT"},
    {"id": "ab", "marked": "x", "rule": "SCHEME", "level": "should", "needs": ["email"]},
    {"id": "c", "marked": {"uts58": "x"}},
]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--profile", "prose"], {"a": "passed", "ab": "passed"}),
        (["--level", "must", "--profile", "uts58"], {"a": "passed", "c": "passed"}),
        (["-k", "links/a"], {"a": "passed"}),
        (["-k", "scheme"], {"ab": "passed"}),
        (["-k", "/A", "--without", "email"], {"a": "passed", "ab": "skipped"}),
        (["-k", "l*/a", "--ignore-rule", "end-soft"], {"a": "skipped", "ab": "passed"}),
    ],
)
def test_selection(project, flags, expected):
    done = project.check("reference", "--suite", project.vectors(*SELECTABLE), *flags)
    assert {case["id"][6:]: case["outcome"] for case in done.report["cases"]} == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-k", "no such case"], "no case is selected"),
        (["--op", "words"], "no case is selected"),
        (["-k", "ab", "--without", "email"], "every selected case is skipped"),
        (["--without", "e-mail"], "did you mean 'email'"),
        (["--ignore-rule", "NOPE"], "unknown rule"),
        (["--profile", "prose", "--profile", "uts58"], "one link profile"),
        (["--timeout", "0"], "timeout"),
        (["--cmd", "cat"], "name one target"),
        (["--html", "v.yaml"], "give the report its own file"),
        (["--junit", "mylib.py"], "give the report its own file"),
    ],
)
def test_a_run_that_cannot_be_made_exits_2(project, flags, cause):
    done = project.check("reference", "--suite", project.vectors(*SELECTABLE), *flags)
    assert done.returncode == 2 and cause in done.stderr


def test_jobs_change_no_verdict(project):
    flags = ["turbohtml", "-k", "END-CLOSE"]
    assert project.check(*flags, "--jobs", "3").report == project.check(*flags).report


def test_a_naive_tag_stripper_is_told_why_it_fails(project):
    project.write("mine.py", "import re\nwords = lambda page: re.findall(r'\\w+', re.sub('<[^>]*>', '', page))")
    done = project.check("mine:words", "--op", "words", "-k", "words/reported.br", "--show", "0")
    assert done.returncode == 1
    assert all(part in done.stdout for part in ("WORD-BREAK", "joins words across `<br>`", '["northsouth"]'))
