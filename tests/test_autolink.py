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


def test_markdown_may_pass_markup(mine):
    report = mine.check("mine:raw", *ONLY_HTML, "--takes", "markdown").report
    assert (report["ok"], report["html"]) == (True, "passes markup")


ONE_CASE = ("-k", "autolink/escape.no-link")
MORE = """
def erring(text):
    return sound(text) if "<script" not in text else 1 / 0
def leaky(text):
    return raw(text) if text.startswith("<https:") else sound(text)
def cutting(text):
    return re.sub(r"https?://[\\w./?=&-]*\\w", r'<a href="\\g<0>">\\g<0></a>', html.escape(text))
def silent(text):
    return ""
def spaced(text):
    return sound(text) + " "
def data(text):
    return re.sub(r"data:[\\w,/]+", r'<a href="\\g<0>">\\g<0></a>', html.escape(text))
"""


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [
        (["more:sound"], "escapes"),
        (["more:twice"], "escapes"),
        (["more:data"], "escapes"),
        (["more:sound", "--takes", "html"], "escapes"),
        (["more:sound", "--takes", "markdown"], "escapes"),
        (["more:raw", "--takes", "html"], "passes markup"),
        (["more:raw", "--takes", "markdown"], "passes markup"),
        (["more:raw"], "unsafe"),
        (["more:raw", *ONE_CASE], "unsafe"),
        (["more:leaky", "--takes", "markdown"], "unsafe"),
        (["more:leaky", "--takes", "html"], "unsafe"),
        (["more:sound", *ONE_CASE], None),
        (["more:erring"], None),
        (["more:silent"], None),
        (["more:raw", "--ignore-rule", "OUT-ESCAPE"], None),
    ],
)
def test_the_verdict_on_html(project, flags, verdict):
    project.write("more.py", RAW + MORE)
    assert project.check(*flags, *ONLY_HTML).report["html"] == verdict


def test_passing_markup_does_not_rule_out_a_flaw_that_was_not_looked_for(project):
    project.write("more.py", RAW + MORE)
    flags = ["more:raw", "--takes", "html", *ONLY_HTML]
    assert "may be unsafe too" in project.check(*flags, *ONE_CASE).stdout
    assert "may be unsafe too" not in project.check(*flags).stdout


@pytest.mark.parametrize(
    ("function", "takes", "line"),
    [
        ("sound", "text", "escapes: text from strangers may go straight into mine:sound"),
        ("raw", "markdown", "passes markup: mine:raw"),
    ],
)
def test_every_report_gives_the_verdict_and_names_the_call(mine, function, takes, line):
    mine.write("linkproof.toml", f'target = "mine:{function}"\nop = "autolink"\ntakes = "{takes}"')
    done = mine.check("--markdown", "r.md", "--junit", "r.xml", "--html", "r.html")
    mine.write("test_mine.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance()")
    for report in (done.stdout, *map(mine.read, ("r.md", "r.xml", "r.html")), mine.run("pytest", "-q").stdout):
        assert line in report and ":find_links" not in report


@pytest.mark.parametrize("against", [[], ["--against", "more:sound", "--against-returns", "html"]])
def test_an_unsafe_answer_to_a_case_of_links_fails(project, against):
    project.write("more.py", RAW + MORE)
    suite = project.vectors("<⸠https://a.com/b⸡> <b>y", "⸠https://a.com/b⸡ <b>y")
    report = project.check("more:leaky", "--returns", "html", "--suite", suite, *against, "--html", "r.html").report
    assert "it lets text become a tag: " in project.read("r.html")
    assert [case["outcome"] for case in report["cases"]] == ["failed", "passed"]
    assert (report["html"], report["causes"][0]["title"]) == ("unsafe", "lets text become a tag")


def test_a_mild_habit_fails_no_case_of_links(project):
    project.write("more.py", RAW + MORE)
    done = project.check("more:spaced", "--returns", "html", "--suite", project.vectors("⸠https://a.com/b⸡ c"))
    assert (done.outcomes, done.report["html"]) == (["passed"], None)


def test_a_reference_that_is_cut_in_two_is_named(project):
    project.write("more.py", RAW + MORE)
    report = project.check(
        "more:cutting",
        "--returns",
        "html",
        "--suite",
        project.vectors("⸠https://a.com/b⸡& c", "<⸠https://a.com/b⸡>. c"),
    ).report
    assert [cause["title"] for cause in report["causes"]] == ["cuts a character reference such as `&amp;` in two"]


def test_a_command_gets_the_lines_of_a_case_together_and_is_judged_on_each(project):
    project.write("family.yaml", 'op: autolink\nfamily: f\ncases:\n- {id: c, input: "a\\n<b>y\\nb\\n<i>y\\nc"}')
    done = project.check("--cmd", "tee -a asked", *ONLY_HTML, "--suite", "family.yaml")
    assert done.report["cases"][0]["wrong_lines"] == [2, 4]
    assert project.read("asked").startswith("a\n\n")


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
