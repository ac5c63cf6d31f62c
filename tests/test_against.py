"""`check --against` judges the suite's inputs by the answers of another implementation."""

import json

import pytest

LIBRARY = r"""
import re
LINKPROOF = {{"name": "{name}", "version": "{version}"}}
def find_links(text):
    {extra}
    return list(re.finditer(r"{pattern}", text))
"""
GREEDY, TRIMS_DOT, TRIMS_BOTH = r"https://\S+", r"https://\S*[^\s.]", r"https://\S*[^\s.,]"
DOT, COMMA, PLAIN = (
    {"marked": f"See ⸠https://example.com/a⸡{mark}", "rule": "END-SOFT"} for mark in (".", ",", " now")
)


def library(project, name, pattern, version="1", extra="pass"):
    project.write(f"{name}.py", LIBRARY.format(name=name, pattern=pattern, version=version, extra=extra))


@pytest.fixture
def pair(project):
    library(project, "port", GREEDY)
    library(project, "upstream", TRIMS_DOT)
    project.vectors(DOT, COMMA, PLAIN)
    project.write("linkproof.toml", 'target = "port"\nagainst = "upstream"\nsuite = "v.yaml"\n')
    return project


def test_a_shared_mistake_passes_and_a_difference_is_proved_and_ruled_on(pair):
    done = pair.check()
    assert (done.returncode, done.outcomes, done.report["against"]) == (1, ["failed", "passed", "passed"], "upstream 1")
    (cause,) = done.report["causes"]
    assert cause["proof"]["fails"].endswith(".") and "UTS #58 sides with the other target in 1" in cause["note"]
    assert not any(done.report["scores"].values()) and "standard " not in done.stdout
    assert "wrong" not in done.stdout
    assert pair.check("--against", "").outcomes == ["failed", "failed", "passed"]


def test_the_target_may_be_the_one_that_is_right(pair):
    done = pair.check("--against-regex", r"https://[^\s/]+", "--show", "0")
    assert done.outcomes == ["failed"] * 3
    assert [case["ruling"]["target"] for case in done.report["cases"]] == [False, False, True]
    assert "the target has the answer of UTS #58" in done.stdout and "neither has" in done.stdout


@pytest.mark.parametrize("extra", ["if ',' in text: raise ValueError", "if ',' in text: return ['https://else.org']"])
def test_a_case_with_no_usable_other_answer_is_no_pass_and_is_lost_coverage(pair, extra):
    assert pair.check("--baseline", "b.json", "--update-baseline").returncode == 0
    library(pair, "upstream", TRIMS_DOT, extra=extra)
    library(pair, "port", GREEDY, extra=extra)
    done = pair.check("--baseline", "b.json")
    assert (done.returncode, done.outcomes) == (1, ["known", "skipped", "passed"])
    assert "Less coverage" in done.stdout


def test_a_run_that_compares_nothing_cannot_be_made(pair):
    assert "nothing was compared" in pair.check("--against", "port:find_links").stderr
    library(pair, "upstream", GREEDY, extra="raise ValueError('broken')")
    done = pair.check()
    assert done.returncode == 2 and "broken" in done.stderr


def test_the_baseline_pins_the_other_target_and_still_catches_regressions(pair):
    gate = ["--baseline", "b.json"]
    assert pair.check(*gate, "--update-baseline").returncode == pair.check(*gate).returncode == 0
    stored = json.loads(pair.read("b.json"))
    assert (stored["against"], list(stored["known"])) == ("upstream 1", ["links/c0"])
    assert "pins the answers of upstream 1" in pair.check(*gate, "--against", "").stdout

    library(pair, "upstream", TRIMS_BOTH, version="2")
    done = pair.check(*gate)
    assert done.returncode == 1 and "those of upstream 2" in done.stdout
    assert [case.get("change") for case in done.report["cases"]] == [None, "new case", None]

    library(pair, "port", GREEDY, extra="if 'now' in text: return []")
    assert "used to pass" in pair.check(*gate, "--update-baseline").stderr
    library(pair, "port", GREEDY)
    assert pair.check(*gate, "--update-baseline").returncode == pair.check(*gate).returncode == 0


def test_a_switch_to_against_deletes_no_reason(pair):
    pair.check("--against", "", "--baseline", "b.json", "--update-baseline")
    pair.write("b.json", (before := pair.read("b.json").replace('"reason": ""', '"reason": "Later"')).encode())
    done = pair.check("--baseline", "b.json", "--update-baseline")
    assert done.returncode == 2 and "links/c1" in done.stderr and pair.read("b.json") == before


def test_a_family_is_compared_line_by_line_even_with_strings(pair):
    lines = "\n".join(one["marked"] for one in (PLAIN, COMMA, DOT))
    family = {"op": "links", "family": "f", "cases": [{"id": "f", "rule": "END-SOFT", "marked": lines}]}
    pair.write("v.yaml", json.dumps(family))
    library(pair, "upstream", GREEDY, extra=f"return re.findall(r'{TRIMS_DOT}', text)")
    done = pair.check("--baseline", "b.json", "--update-baseline")
    assert json.loads(pair.read("b.json"))["known"]["links/f"]["lines"] == "3"
    assert done.report["cases"][0]["ruling"] == {"is_standard": True, "target": False, "other": True}


def test_the_safety_rules_are_still_ours(project):
    source = "import re\nf = lambda text: re.sub(r'https://\\S+', r'<a href=\"\\g<0>\">\\g<0></a>', text)"
    project.write("one.py", source)
    project.write("two.py", source)
    done = project.check(
        "one:f", "--returns", "html", "--against", "two:f", "--against-returns", "html", "-k", "escape"
    )
    assert done.returncode == 1 and "OUT-ESCAPE" in done.report["unsafe"]


def test_a_feature_that_only_the_other_lacks_is_a_difference(project):
    project.write("plain.py", "LINKPROOF = {'without': ['email']}\nfind_links = lambda text: []")
    cases = {"marked": "⸠a@example.com⸡", "needs": ["email"]}, {"marked": "a", "options": {"html": True}}
    done = project.check("reference", "--against", "plain", "--suite", project.vectors(*cases))
    assert done.outcomes == ["failed", "skipped"]


def test_two_targets_that_return_text_get_proved_causes(project):
    project.write("t.py", "import re\nglue, part = (lambda s, gap=gap: re.sub('<.*?>', gap, s) for gap in ('', ' '))")
    suite = project.vectors({"input": "<p>red<br>kite", "words": ["red", "kite"]}, op="words")
    done = project.check(
        "t:glue", "--returns", "text", "--against", "t:part", "--against-returns", "text", "--suite", suite
    )
    assert "<br>" in done.report["causes"][0]["title"] and done.report["causes"][0]["proof"]


def test_pytest_and_diff_read_the_same_settings(pair):
    pair.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance()")
    assert "1 failed, 3 passed" in pair.run("pytest", "-q").stdout
    done = pair.linkproof("diff", pair.write("a.txt", "See https://example.com/a."))
    assert done.returncode == 1 and "Where port differs from upstream" in done.stdout


WITH_URLS = """
import re
def links(text, scheme):
    return [dict(start=one.start(), end=one.end(), url=scheme + one[0]) for one in re.finditer(r"www\\.\\S+", text)]
http = lambda text: links(text, "http://")
https = lambda text: links(text, "https://")
capitals = lambda text: links(text, "HTTPS://")
"""


def test_another_url_is_a_difference_though_both_are_right(project):
    project.write("mine.py", WITH_URLS)
    flags = ["mine:https", "--suite", project.vectors("See ⸠www.example.com⸡ now"), "--against"]
    assert project.check(*flags, "mine:http").outcomes == ["failed"]
    assert project.check(*flags, "mine:capitals").outcomes == ["passed"]


@pytest.mark.parametrize(("edition", "change"), [(2, "new case"), (None, "new failure")])
def test_a_url_that_one_version_lacks_is_a_difference_which_an_older_baseline_did_not_judge(project, edition, change):
    project.write("mine.py", WITH_URLS)
    project.write("old/mine.py", WITH_URLS)
    suite = project.vectors("See ⸠www.example.com⸡ now")
    flags = ["mine:https", "--suite", suite, "--against-dir", "old", "--baseline", "b.json"]
    assert project.check(*flags, "--update-baseline").returncode == 0
    stored = json.loads(project.read("b.json"))
    project.write("b.json", json.dumps({**stored, "edition": edition or stored["edition"]}))
    project.write("mine.py", WITH_URLS.replace("scheme + one[0]", "None"))
    done = project.check(*flags)
    assert done.report["cases"][0]["change"] == change and "gives no url" in done.report["causes"][0]["title"]


def test_pytest_does_not_pass_a_target_against_itself(pair):
    pair.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance(against='port')")
    done = pair.run("pytest", "-p", "no:cacheprovider")
    assert done.returncode == 1 and "nothing was compared" in done.stdout


def test_markdown_that_cannot_be_placed_is_a_gap_and_no_difference(project):
    anchor = '<a href="https://b.com">https://b.com</a>'
    project.write("one.py", f"f = lambda text: {anchor!r} if 'b.com' in text else text")
    project.write("two.py", "import linkref\nf = linkref.autolink")
    target = ["one:f", "--returns", "html", "--takes", "markdown", "--op", "links"]
    other = ["--against", "two:f", "--against-returns", "html", "--against-takes", "markdown"]
    suite = project.vectors("⸠https://a.com⸡", "⸠https://b.com⸡ or ⸠https://b.com⸡")
    done = project.check(*target, *other, "--suite", suite)
    assert done.outcomes == ["failed", "skipped"]
