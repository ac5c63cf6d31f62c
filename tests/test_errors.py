"""Wrong and false links, in documents and in chat: their weights, their figures, and the ranking that they give."""

import json
import re
import shlex
from collections import Counter
from math import fsum

import pytest
import turbohtml

from conftest import ROOT
from everyday.cases import FOLDER, near_misses
from everyday.errors import Rates, rates
from everyday.labelled import by_patterns
from everyday.near_misses import DOTTED, shape
from everyday.traits import chat_traits
from everyday.weights import CHAT_COUNTS, CHAT_MIXTURE, real_near_misses, real_shares
from linkproof.model.case import TEXT_KINDS
from linkproof.peers import BUILT_IN_NAMES
from linkproof.peers.about import ABOUT
from linkproof.reports.portable import portable
from linkproof.suite import load_suite

SUITE = load_suite([str(FOLDER)])
CASES = [
    {"id": "url", "marked": "⸠https://a.com⸡", "weight": 0.9, "chat_weight": 0.6},
    {"id": "bare", "marked": "⸠b.com⸡", "weight": 0.1, "chat_weight": 0.4},
    {"id": "number", "marked": "3.5", "false_links": {"documents": 2, "chat": 0.05}},
    {"id": "file", "marked": {"prose": "a.py"}, "false_links": {"documents": 0.5}},
    {"id": "glued", "marked": {"prose": "icy.be"}, "false_links": {"chat": 0.02}, "judged": False},
]
FINDERS = {"dotted": r"\S+\.\S+", "strict": r"https://\S+", "hosts": r"\S+\.(?:com|be)"}


@pytest.fixture
def suite(project):
    for name, pattern in FINDERS.items():
        project.write(f"{name}.py", f"import re\nfind_links = re.compile({pattern!r}).findall")
    return ["--suite", project.vectors(*CASES)]


def ranked(done):
    return re.findall(r"(?m)^ +\d+  (\w+)", done.stdout)


# The weights


def test_the_cases_with_a_trait_weigh_what_it_does_in_chat():
    shares, held = real_shares(CHAT_MIXTURE, CHAT_COUNTS), Counter()
    for case in SUITE.cases.values():
        if case.chat_weight:
            held.update(dict.fromkeys(chat_traits(case.input, *case.answers["prose"][0][0].span), case.chat_weight))
    assert fsum(case.chat_weight for case in SUITE.cases.values()) == pytest.approx(1)
    assert {trait: held[trait] for trait in shares} == pytest.approx(shares, abs=0.015)


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_the_cases_stand_for_nearly_every_real_near_miss(kind):
    real = real_near_misses(kind)
    weighed = fsum(case.false_links.get(kind, 0) for case in SUITE.near_misses)
    assert weighed == pytest.approx(fsum(real.values()), rel=0.01)
    # Those that end in a TLD are few, and are the ones that good libraries link.
    with_tld = fsum(share for name, share in real.items() if " tld " in name)
    ours = [case for case in SUITE.near_misses if re.search(r"\.(tld|any)", case.id)]
    assert fsum(case.false_links.get(kind, 0) for case in ours) == pytest.approx(with_tld, rel=0.02)


@pytest.mark.parametrize("declared", near_misses())
def test_a_case_has_the_shape_that_it_stands_for(declared):
    text, _ = near_misses()[declared]
    (word,) = DOTTED.finditer(text)
    common = {"work", "late", "night", "today"}
    assert f"{shape(text, *word.span(), declared.split()[0], common)} ".startswith(f"{declared} ")


def test_real_text_is_labelled_and_errors_in_it_are_counted():
    one = by_patterns("See www.a.de, b.com/x. or 10.0.0.1 v1.2 late.It", "missing-space")
    assert [one.text[start:end] for start, end in one.links] == ["www.a.de", "b.com/x"]
    assert one.near_misses == ["version named", "missing-space tld capital it"]
    assert rates([one], [[(4, 12), (14, 22), (26, 34), (35, 39)]]) == Rates(wrong=0.5, false=0.5)


# The figures


def test_every_report_gives_both_figures_for_both_kinds_of_text(project, suite):
    done = project.check("dotted", *suite, "--markdown", "m.md", "--html", "h.html")
    assert done.report["scores"]["errors"] == {
        "documents": {"wrong": 0, "false": 2.5},
        "chat": {"wrong": 0, "false": 0.07},
    }
    for report in (done.stdout, project.read("m.md"), project.read("h.html")):
        assert "and 2,500 false" in report and "and 70 false (20 fail no case)" in report
    strict = project.check("strict", *suite).report["scores"]
    assert (strict["everyday"], strict["errors"]["chat"]) == (0.9, {"wrong": 0.4, "false": 0})


def test_a_case_that_no_rule_decides_counts_and_fails_nobody(project, suite):
    done = project.check("hosts", *suite, "--baseline", "b.json", "--update-baseline")
    assert done.returncode == 0 and done.report["causes"] == []
    assert done.report["scores"]["errors"]["chat"]["false"] == 0.02 and "20 false (20 fail no case)" in done.stdout
    assert "glued" not in project.read("b.json") + json.dumps(done.report["cases"])


def test_the_reference_is_not_perfect_by_construction(project):
    done = project.check("reference", "--op", "links", "-k", "everyday")
    assert done.returncode == 0 and all(one["false"] > 0.001 for one in done.report["scores"]["errors"].values())


@pytest.mark.parametrize("flags", [["--profile", "uts58"], ["--without", "email"], ["--ignore-rule", "HOST-TLD"]])
def test_no_flag_hides_a_false_link(project, suite, flags):
    project.vectors(*CASES[:2], {**CASES[2], "rule": "HOST-TLD", "needs": ["email"]}, *CASES[3:])
    assert project.check("dotted", *suite, *flags).report["scores"]["errors"]["documents"]["false"] == 2.5


def test_a_target_that_errs_on_the_near_misses_gets_no_figure_and_ranks_last(project, suite):
    project.write("fussy.py", "find_links = lambda text: [text] if 'com' in text else 1 / 0")
    done = project.check("fussy", *suite)
    assert done.report["scores"]["errors"]["chat"] == {"wrong": 0, "false": None} and " false" not in done.stdout
    assert ranked(project.linkproof("compare", "fussy", "strict", *suite)) == ["strict", "fussy"]


def test_causes_are_ranked_by_both_kinds_of_harm_and_name_theirs(project, suite):
    project.write("both.py", "import re\nfind_links = re.compile(r'https://\\S+|3.5').findall")
    first, second = re.findall(r"(?m)^ [12]\. .*", project.check("both", *suite, "--markdown", "m.md").stdout)
    assert first.endswith("(2,000 per 1,000 in documents; 1 case)") and second.endswith(
        "(400 per 1,000 in chat; 1 case)"
    )
    assert ": 2,000 false links per 1,000 in documents, 50 in chat; 1 case" in project.read("m.md")
    assert ": 100 wrong links per 1,000 in documents, 400 in chat; 1 case" in project.read("m.md")


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"marked": "⸠a.com⸡", "false_links": {"chat": 1}}, "holds no link"),
        ({"marked": "a.b", "false_links": {"mail": 1}}, "unknown kind of text"),
        ({"marked": "a.b", "judged": False}, "counts only by its `false_links`"),
    ],
)
def test_a_weight_that_means_nothing_is_refused(project, case, message):
    done = project.check("reference", "--suite", project.vectors(case))
    assert done.returncode == 2 and message in done.stderr


# The scoreboard


def test_the_kind_of_text_decides_the_ranks(project, suite):
    assert ranked(project.linkproof("compare", *FINDERS, *suite)) == ["hosts", "dotted", "strict"]
    done = project.linkproof("compare", *FINDERS, *suite, "--rank-for", "documents")
    assert (
        ranked(done) == ["hosts", "strict", "dotted"] and "wrong and false links together, in documents" in done.stdout
    )


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_to_link_every_dotted_word_comes_last(project, suite, kind):
    project.write(
        "dotted.py", """import re\nfind_links = re.compile(r'[^\\s<>()"]*\\w\\.\\w[^\\s<>()"]*(?<![.,:?])').findall"""
    )
    done = project.linkproof("compare", "dotted", "turbohtml", "strict", "-k", "everyday", "--rank-for", kind)
    assert ranked(done) == ["turbohtml", "strict", "dotted"]


def test_a_target_that_stalls_comes_last_and_its_page_gives_the_message(project, suite):
    project.write(
        "slow.py",
        "import time, hosts\ndef find_links(text):\n    time.sleep(len(text) ** 2 / 2e8)\n"
        "    return hosts.find_links(text[:100])",
    )
    project.write("idle.py", "find_links = lambda text: []")
    done = project.linkproof("compare", "slow", "idle", *suite, "--time", "--html", "c.html")
    assert ranked(done) == ["idle", "slow"] and "slow (stalls)" in done.stdout
    line = turbohtml.parse(project.read("c.html")).select("[data-target=slow] .slowest")[0]
    assert "with n = " in line.text and 9_900 < len(json.loads(line.attr("data-message")).encode()) < 10_100


def test_a_folder_says_how_its_library_was_set_up(project, suite):
    project.write("lib/linkproof.toml", "target = '../hosts.py'")
    project.write("lib/about.toml", "language = 'Zig'\nsetup = 'With `hosts`.'\nas-installed.target = '../strict.py'")
    project.linkproof("compare", "lib", *suite, "--html", "c.html")
    page = turbohtml.parse(project.read("c.html"))
    assert [cell.text for cell in page.select("td.language, td[data-text=chat], .setups dd")] == [
        *("Zig", "0", "20", "With hosts."),
    ]
    project.write("lib/about.toml", "langauge = 'Zig'")
    done = project.linkproof("compare", "lib", *suite)
    assert done.returncode == 2 and "lib/about.toml" in done.stderr and "langauge" in done.stderr


def test_every_built_in_name_says_how_it_was_set_up():
    assert {name.removesuffix("+all") for name in ABOUT} == set(BUILT_IN_NAMES)


def test_a_command_holds_no_path_of_this_machine(project):
    here = project.path.resolve() / "my work"
    for name in ("my work/lib.py", "my work/tool", "data/v.yaml", "data/LinkDetectionTest.txt"):
        project.write(name, "")
    words = {
        (f"{here}/lib.py:find",): ["./lib.py:find"],
        ("--suite", f"{here.parent}/data/v.yaml"): ["--suite", "../data/v.yaml"],
        ("--suite", "../data/LinkDetectionTest.txt"): ["--suite", "unicode"],
        ("--cmd", f"/bin/sh '{here}/tool' -x"): ["--cmd", "sh './tool' -x"],
        ("--regex", "/bin"): ["--regex", "/bin"],
    }
    assert {given: shlex.split(portable(shlex.join(given), here)) for given in words} == words


@pytest.mark.parametrize("command", ["check", "compare"])
def test_no_page_offers_such_a_path(project, suite, command):
    project.linkproof(command, "dotted", "--suite", str(project.path / "v.yaml"), "--html", "p.html")
    commands = turbohtml.parse(project.read("p.html")).select(".command, .rerun")
    assert commands and all("--suite ./v.yaml" in one.text for one in commands)


@pytest.mark.parametrize("command", ["check", "compare", "diff"])
def test_no_page_names_a_folder_of_this_machine_unless_a_case_does(project, command):
    lib = project.write(
        "my work/lib.py", "def find(text):\n    assert 'b.com' not in text, __file__\n    return [text]"
    )
    suite = project.path / project.vectors("⸠https://b.com⸡", "/usr/bin/env ⸠https://a.com⸡")
    text = project.path / project.write("notes.txt", "https://b.com\n\nsee https://a.com\n")
    rest = [text, "--against", "reference", "--verbatim"] if command == "diff" else ["--suite", suite]
    project.linkproof(command, f"{project.path / lib}:find", *rest, "--html", "p.html")
    page = project.read("p.html")
    assert "./my work/lib.py" in page and project.path.name not in page and str(ROOT) not in page
    assert ("/usr/bin/env " in page) == (command != "diff")
