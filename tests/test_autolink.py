"""The operation `autolink`, as a user meets it: which targets get it, what they are sent, and what the reports say."""

import json

import pytest

from linkproof.model.case import Case, Item
from target_kit import BARE_PYTHON, abilities, start

RAW = """
import html, re
def raw(text):
    return re.sub(r"https?://[\\w.]*\\w/\\w+", r'<a href="\\g<0>">\\g<0></a>', text)
def sound(text):
    return raw(html.escape(text))
def twice(text):
    return sound(text.replace("&", "&amp;"))
"""
LINKS = "import re\nfind_links = lambda text: re.finditer(r'http\\S+', text)\n"
OLD_ADAPTER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if "linkproof" in request:
        print(json.dumps({"name": "old", "returns": "html", **json.loads(sys.argv[1])}), flush=True)
    else:
        sent = [request[key] for key in ("op", "input", "options")]
        print(json.dumps({"id": request["id"], "result": repr(sent)}), flush=True)
"""
ONLY_HTML = ("--op", "autolink")


@pytest.fixture
def mine(project):
    project.write("mine.py", RAW)
    return project


def test_it_runs_by_itself_for_any_target_that_returns_html(mine):
    mine.write("declares.py", f"{RAW}find_links = sound\nLINKPROOF = {{'returns': 'html'}}")
    mine.write("adapter.py", OLD_ADAPTER)
    for spec in [
        {"target": "mine:sound", "returns": "html"},
        {"target": "mine:sound", "ops": ["autolink"]},
        {"target": "declares"},
        {"cmd": "cat", "returns": "html"},
        {"cmd": "cat", "ops": ["links", "autolink"]},
        {"adapter": f"{BARE_PYTHON} adapter.py {{}}"},
    ]:
        assert abilities(mine, **spec).ops == ("links", "autolink")
    assert abilities(mine, "mine:sound").ops == ("links",)


@pytest.mark.parametrize(
    ("greeting", "sent"),
    [
        ({}, ["links", "a < b", {}]),
        ({"takes": "html"}, ["links", "a &lt; b", {}]),
        ({"takes": "html", "options": ["html"]}, ["links", "a &lt; b", {"html": True}]),
        ({"takes": "html", "ops": ["autolink"]}, ["autolink", "a &lt; b", {"html": True}]),
        ({"takes": "markdown", "ops": ["links", "autolink"]}, ["autolink", "a < b", {}]),
    ],
)
def test_what_an_adapter_is_sent(project, greeting, sent):
    project.write("adapter.py", OLD_ADAPTER)
    with start(project, adapter=f"{BARE_PYTHON} adapter.py '{json.dumps(greeting)}'") as target:
        case = Case("c", "autolink", "a < b")
        assert target.ask(case, "prose") == target.ask(target.adapt_case(case), "prose") == repr(sent)


def test_the_links_of_a_target_that_takes_html_are_placed_in_the_plain_text(mine):
    with start(mine, "mine:raw", returns="html", takes="html") as target:
        reply = target.ask(Case("c", "links", "<&> https://a.com/b"), "prose")
    assert reply == (Item((4, 19), None, "https://a.com/b"),)


@pytest.mark.parametrize(
    "other",
    [
        "def autolink(tree, base): ...",
        "def autolink(text): return f'[{text}]({text})'",
        "def autolink(path): raise SystemExit(1)",
        "import os\ndef autolink(path): os._exit(1)",
        "autolink = True",
    ],
)
def test_an_unrelated_autolink_is_left_out(project, other):
    project.write("mine.py", LINKS + other)
    with start(project, "mine") as target:
        assert target.abilities.ops == ("links",)
        assert target.ask(Case("c", "links", "https://a.com"), "prose") == (Item((0, 13)),)


def test_a_modules_own_autolink_is_judged(project):
    project.write("mine.py", f"{LINKS}{RAW}autolink = raw")
    assert project.check("mine", "-k", "autolink/").report["unsafe"] == ["OUT-ESCAPE"]


def test_unsafe_is_null_unless_html_was_judged(mine):
    assert mine.check("mine:sound", "--returns", "html", "--op", "links", "-k", "END-SOFT").report["unsafe"] is None
    done = mine.check("mine:sound", *ONLY_HTML)
    assert (done.returncode, done.report["unsafe"]) == (0, [])
    done = mine.check("mine:twice", *ONLY_HTML)
    assert (done.returncode, done.report["unsafe"]) == (1, [])
    assert {case["rule"] for case in done.report["cases"] if case["outcome"] == "failed"} == {"OUT-TEXT"}
    assert mine.check("mine:twice", *ONLY_HTML, "--ignore-rule", "OUT-TEXT").returncode == 0


def test_a_target_that_never_escapes_is_told_of_takes(mine):
    assert "--takes html" in " ".join(
        note for note in mine.check("mine:raw", *ONLY_HTML).report["notes"] if "add" in note
    )
    report = mine.check("mine:raw", *ONLY_HTML, "--takes", "html").report
    assert report["unsafe"] == []
    # It links inside tags, which can leave an anchor's end tag over.
    assert {case["rule"] for case in report["cases"] if case["outcome"] == "failed"} == {"OUT-MARKUP", "OUT-ANCHOR"}


def test_markdown_is_judged_by_the_rules_that_can_hold(mine):
    report = mine.check("mine:raw", *ONLY_HTML, "--takes", "markdown").report
    assert {case["rule"] for case in report["cases"]} == {"OUT-ATTRIBUTE", "OUT-SCHEME", "OUT-LABEL", "OUT-ANCHOR"}


def test_a_green_run_still_names_what_is_unsafe(mine):
    mine.write("linkproof.toml", 'target = "mine:raw"\nop = "autolink"\nbaseline = "baseline.json"')
    assert "unsafe HTML" in mine.check("--update-baseline").stderr and not (mine.path / "baseline.json").exists()
    assert mine.check("--update-baseline", "--accept-regressions").returncode == 0
    done = mine.check("--markdown", "r.md", "--junit", "r.xml", "--html", "r.html")
    assert (done.returncode, done.report["unsafe"]) == (0, ["OUT-ESCAPE"])
    for report in (done.stdout, mine.read("r.md"), mine.read("r.xml"), mine.read("r.html")):
        assert "it lets text become a tag (OUT-ESCAPE" in report
    assert done.stdout.index("OUT-ESCAPE") < done.stdout.index("cases pass")
    assert "<b>two</b>" not in mine.read("r.html")

    mine.write("test_mine.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance()")
    done = mine.run("pytest", "-q")
    assert done.returncode == 0
    assert "lets text become a tag (OUT-ESCAPE)" in done.stdout


def test_fuzz_finds_a_flaw_and_saves_it_as_a_vector(mine):
    flags = (*ONLY_HTML, "--seed", "1", "--examples", "60")
    assert mine.linkproof("fuzz", "mine:sound", *flags).returncode == 0
    done = mine.linkproof("fuzz", "mine:raw", *flags, "--takes", "html", "--save", "found.yaml")
    assert "FAILED autolink: the markup is kept" in done.stdout
    assert "failed" in mine.check("mine:raw", *ONLY_HTML, "--takes", "html", "--suite", "found.yaml").outcomes


def test_an_exported_case_has_an_input_and_no_answer(project):
    cases = {case["id"]: case for case in json.loads(project.linkproof("export").stdout)["cases"]}
    assert cases["autolink/markup.comment"]["takes"] == "html"
    assert cases["autolink/text.signs"]["profiles"]["prose"] == {"level": "should", "accepted": []}


def test_diff_says_that_it_does_not_compare_html(mine):
    mine.write("text.txt", "see https://example.com/a and <b>x</b>")
    against = ("--against", "mine:sound", "--against-returns", "html")
    done = mine.linkproof("diff", "mine:raw", "text.txt", "--returns", "html", *against)
    assert done.returncode == 0
    assert "not the HTML, which may be unsafe" in " ".join(done.stdout.split())
