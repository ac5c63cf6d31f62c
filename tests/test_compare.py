"""`linkproof compare`: the ranking, folders as targets, and its one output."""

import json
import re

import pytest
import turbohtml

import scoreboard_docs
from conftest import ROOT

GREEDY = "import re\ndef find_links(text): return re.findall(r'\\S+[.:]\\S+', text)\n"
CAREFUL = "import re\ndef find_links(text): return re.findall(r'\\S+[.:]\\S*\\w', text)\n"
CASES = [
    {"marked": "⸠https://a.com⸡", "rule": "END-INCLUDE", "weight": 0.7},
    {"marked": "⸠https://a.com⸡.", "rule": "END-SOFT", "weight": 0.2},
    {"marked": "(⸠a@b.com⸡)", "rule": "END-CLOSE", "needs": ["email"], "weight": 0.1},
    {"marked": "⸠ftp://a.com/⸡", "rule": "SCHEME"},
    {"marked": "⸠https://a.com/x⸡;y", "rule": "STOP-CHAR", "options": {"stop": ";"}},
]


@pytest.fixture
def compare(project):
    project.write("greedy.py", GREEDY)
    project.write("careful.py", CAREFUL)
    project.write("modest.py", CAREFUL + "LINKPROOF = {'without': ['email']}")
    suite = project.vectors(*CASES)
    return lambda *arguments: project.linkproof("compare", *arguments, "--suite", suite)


def table(done, title="Finding links"):
    """Return a ranked table's header and rows, with single spaces, and without `language` and `looks for`."""
    lines = done.stdout[done.stdout.index(title) :].splitlines()[1:]
    rows = [line for line in lines[: lines.index("")] if re.match(r" *(rank|\d+) ", line)]
    others = r"(?<=reference) \S+| (language|Python|looks for|any TLD|many TLDs|schemes only) "
    return [" ".join(re.sub(others, " ", row).split()) for row in rows]


def test_it_opens_with_the_ranking_and_a_declared_lack_gains_nothing(compare):
    done = compare("greedy", "modest", "reference", "careful")
    assert done.returncode == 1 and done.stdout.startswith("Finding links, by the profile prose. Best first")
    assert table(done) == [
        "rank target UTS #58 wrong should skipped",
        "1 reference 100% 0 100% 0",
        "2 careful 66.7% 100 0.0% 0",
        "2 modest 66.7% 100 0.0% 1",
        "4 greedy 33.3% 300 100% 0",
    ]
    assert "END-CLOSE" not in done.stdout


def test_what_a_flag_skips_raises_no_score(compare):
    assert table(compare("careful", "--without", "email"))[1].startswith("1 careful 66.7% ")
    assert table(compare("greedy", "--ignore-rule", "END-SOFT"))[1].startswith("1 greedy 33.3% ")


def test_a_difference_too_small_to_show_is_a_tie(project, compare):
    weights = {"⸠https://a.com⸡": 0.9977, "⸠https://a.com/⸡": 0.0012, "⸠https://a.com⸡.": 0.0011, "⸠a.com⸡!": 0}
    project.vectors(*({"marked": marked, "weight": weight} for marked, weight in weights.items()))
    assert table(compare("greedy", "careful")) == [
        "rank target wrong your own skipped",  # These cases have no rule, so they do not speak for UTS #58.
        "1 careful 1 75.0% 0",
        "2 greedy 1 50.0% 0",
    ]


def test_an_answer_that_cannot_be_judged_gains_nothing_either(project, compare):
    project.vectors({"marked": "⸠https://a.com⸡", "weight": 0.995}, {"marked": "see ⸠b.com⸡", "weight": 0.005})
    project.write("html_giver.py", "find_links = lambda text: '<a href=\"https://a.com\">https://a.com</a>'")
    assert table(compare("html_giver", "--returns", "html"))[1] == "1 html_giver 5 50.0% 0"


def test_a_lack_that_costs_most_is_what_to_fix_first(project, compare):
    compare("modest", "greedy", "--html", "c.html")
    cells = turbohtml.parse(project.read("c.html")).select("td.first-cause")
    assert [cell.text for cell in cells] == ["lacks email", "keeps a final ."]


def test_it_exits_0_if_no_target_fails(compare):
    assert compare("careful", "modest", "-k", "END-SOFT").returncode == 0


def test_unicodes_own_file_is_the_column_for_the_standard(project, compare):
    project.write("LinkDetectionTest.txt", "⸠https://a.com/⸡\n⸠https://b.com/⸡\n⸠https://c.com⸡\n⸠https://d.com⸡!\n")
    done = compare("greedy", "--suite", "LinkDetectionTest.txt")
    assert table(done) == ["rank target UTS #58 wrong should must skipped", "1 greedy 75.0% 300 100% 33.3% 0"]
    assert "Unicode's own test file" in done.stdout


def test_it_gives_the_figures_that_check_does(project):
    flags = ["-k", "END-CLOSE", "--op", "links"]
    report = project.check("turbohtml", *flags).report
    done = project.linkproof("compare", "reference", "turbohtml", *flags, "--html", "c.html")
    failed = report["summary"]["failed"]
    assert table(done)[2].split()[3] == f"{report['scores']['must']:.1%}"
    assert len(turbohtml.parse(project.read("c.html")).select("article")) == failed > 0


def test_each_operation_and_profile_has_its_own_table(project, compare):
    project.write("split/linkproof.toml", "cmd = 'tr -s \" \" \"\\n\"'\nop = 'words'")
    project.write("crude/linkproof.toml", "target = 'reference'\nop = 'words'\nprofile = 'crude'")
    both = {"input": "aa bb", "words": {"html": ["aa", "bb"], "crude": ["aa", "bb"]}}
    words = project.vectors(both, op="words", name="w.yaml")
    done = compare("careful", "split", "crude", "--suite", words, "--profile", "prose")
    assert [row.split()[1] for row in table(done)[1:]] == ["careful"]
    assert table(done, "Finding words, by the profile html")[1:] == ["1 split 100% 0"]
    assert table(done, "Finding words, by the profile crude")[1:] == ["1 reference 100% 0"]


def test_a_table_with_no_rival_is_left_out_unless_it_holds_a_failure(project, compare):
    for marked, is_shown in [("⸠aa⸡", False), ("aa", True)]:
        done = compare("reference", "careful", "--suite", project.vectors(marked, op="words", name="w.yaml"))
        assert ("Finding words" in done.stdout) == is_shown != ("No table for words" in done.stdout)


def test_a_folder_describes_its_target_and_cannot_choose_its_cases(project, compare):
    project.write("theirs/lib.py", CAREFUL)
    project.write(
        "theirs/linkproof.toml",
        """
        target = "lib"
        without = "email"
        suite = "easy.yaml"
        level = "must"
        ignore-rule = "SCHEME"
        baseline = "b.json"
        json = "out.json"
        """,
    )
    assert table(compare("theirs"))[1] == "1 theirs 66.7% 100 0.0% 1"
    assert sorted(path.name for path in (project.path / "theirs").iterdir()) == ["lib.py", "linkproof.toml"]
    assert "give the report its own file" in compare("theirs", "--html", "theirs/b.json").stderr
    project.write("theirs/linkproof.toml", "tagret = 'lib'")
    assert "theirs/linkproof.toml: unknown key" in compare("theirs").stderr
    project.write("theirs/linkproof.toml", "")
    assert "the settings in theirs/ name no target" in compare("theirs").stderr


def test_a_package_with_no_settings_is_still_a_module(project, compare):
    project.write("package/__init__.py", CAREFUL)
    assert table(compare("package"))[1].startswith("1 package 66.7%")


def test_targets_of_one_name_are_told_apart(project, compare):
    for name, source in {"old": GREEDY, "new": CAREFUL}.items():
        project.write(f"{name}.py", source + "LINKPROOF = {'name': 'lib', 'version': '1.0'}")
    rows = table(compare("old", "new", "--html", "c.html"))
    assert rows[1].startswith("1 lib 1.0 (new)") and rows[2].startswith("2 lib 1.0 (old)")
    targets = turbohtml.parse(project.read("c.html")).select("details.target")
    assert [target.attrs["data-target"] for target in targets] == ["lib-2", "lib"]


def test_the_page_replaces_no_baseline_and_no_input(project, compare):
    project.linkproof("check", "careful", "--suite", "v.yaml", "--baseline", "b.json", "--update-baseline")
    project.write("linkproof.toml", "baseline = 'later.json'")
    project.write("LinkDetectionTest.txt", "⸠https://a.com⸡")
    before = project.read("b.json")
    for name in ("b.json", "later.json", "LinkDetectionTest.txt"):
        done = compare("careful", "--suite", "LinkDetectionTest.txt", "--html", name)
        assert done.returncode == 2 and "give the report its own file" in done.stderr
    assert project.read("b.json") == before and not (project.path / "later.json").exists()


@pytest.mark.parametrize("mistake", [["missing"], ["--no-such-flag"], ["--profile", "none"]])
def test_no_stale_page_outlives_exit_2_and_checks_reports_stay(project, compare, mistake):
    project.write("linkproof.toml", "target = 'careful'\nsuite = 'v.yaml'\njson = 'r.json'")
    project.linkproof("check")
    compare("careful", "--html", "c.html")
    assert compare("careful", *mistake, "--html", "c.html").returncode == 2
    assert "No result" in project.read("c.html") and "<table" not in project.read("c.html")
    assert json.loads(project.read("r.json"))["cases"]


def test_the_docs_are_written_from_the_page_and_checked_against_it(project, compare):
    def docs(*targets):
        compare(*targets, "--html", "c.html")
        blank = "<!-- generated: ranks -->\nold\n<!-- end -->\nKept.\n<!-- generated: libraries -->\n<!-- end -->\n"
        return scoreboard_docs.rewritten(blank, project.read("c.html"))

    first = docs("modest", "greedy")
    assert "| 1 | modest | Python | any TLD | 66.7% | 100 | 0.0% | 1 |\n| 2 | greedy | Python |" in first
    assert "| modest | declared to lack `email` |" in first and "Kept." in first and "old" not in first
    assert scoreboard_docs.claims(first) == scoreboard_docs.claims(first.replace("| 1 | modest", "| 2 | modest"))
    assert scoreboard_docs.claims(first) != scoreboard_docs.claims(first.replace("66.7%", "66.8%"))


def test_the_json_lists_the_targets_in_ranked_order_and_replaces_only_its_own(project, compare):
    compare("careful", "--json", "c.json")
    compare("greedy", "modest", "--json", "c.json")
    first, second = json.loads(project.read("c.json"))["targets"]
    assert [(one["target"], one["rank"], one["html"]) for one in (first, second)] == [
        ("modest", 1, None),
        ("greedy", 2, None),
    ]
    assert (first["per_1000"], first["skipped"]) == ({"documents": {"wrong": 100}}, 1)
    assert first["cases"]["standard"] == {"passed": 2, "of": 3}
    assert compare("missing", "--json", "c.json").returncode == 2 and "error" in json.loads(project.read("c.json"))


def test_what_a_target_looks_for_comes_from_its_answers(project, compare):
    patterns = {
        r"https://\S+": "schemes only",
        r"(?:https://|www\.)\S+": "www.",
        r"\S+\.(?:com|org)\b": "a few TLDs",
        r"\S+\.(?:com|org|\w\w)\b": "many TLDs",
        r"\S+\.\S+": "any TLD",
        r"\S+@\S+": None,
    }
    compare("one-line-regex", *(f"--regex={pattern}" for pattern in patterns), "--json", "c.json")
    found = {one["given"]: one["looks_for"] for one in json.loads(project.read("c.json"))["targets"]}
    assert found == {**patterns, "one-line-regex": "a few TLDs"}


def test_an_unsafe_target_comes_last_and_the_page_leads_to_its_flaw(project):
    project.write("raw.py", "from linkref import find_links\nautolink = lambda text: f'<a href=\"{text}\">{text}</a>'")
    project.write("idle.py", "find_links = lambda text: []")
    links = project.vectors("⸠https://a.com⸡")
    flags = ["--suite", links, "--suite", ROOT / "fixtures/autolink/attribute.yaml", "--html", "c.html"]
    project.linkproof("compare", "raw", "idle", *flags, "--json", "c.json")
    targets = json.loads(project.read("c.json"))["targets"]
    assert [(one["target"], one["html"]) for one in targets] == [("idle", None), ("raw", "unsafe")]
    page = turbohtml.parse(project.read("c.html"))
    assert page.select("td.first-cause")[1].text.startswith("unsafe HTML: it ")
    addresses = {link.attr("href") for link in page.select(".alert a, .lead a")}
    assert len(addresses) == 1 and addresses <= {f"#{one.attr('id')}" for one in page.select("article")}
    project.linkproof("check", "raw", *flags)
    page = turbohtml.parse(project.read("c.html"))
    assert page.select(".alert a")[0].attr("href") in {f"#{one.attr('id')}" for one in page.select("article")}


@pytest.mark.parametrize("flags", [[], ["--without", "email"], ["--ignore-rule", "END-SOFT"]])
@pytest.mark.parametrize("target", ["modest", "greedy"])
def test_a_target_has_the_same_figures_on_its_own_report(project, compare, target, flags):
    own = project.linkproof("check", target, "--suite", "v.yaml", *flags).stdout
    assert re.findall(r"[\d.]+%", own) == re.findall(r"[\d.]+%", table(compare(target, *flags))[1]) != []


def test_so_has_a_folder_whose_settings_declare_a_lack(project, compare):
    project.write("linkproof.toml", "target = 'careful'\nwithout = 'email'\nsuite = 'v.yaml'")
    own = project.linkproof("check").stdout
    assert "2 of 3 `must` cases pass (66.7%), 1 skipped" in own
    assert re.findall(r"[\d.]+%", own) == re.findall(r"[\d.]+%", table(compare("."))[1])


def test_a_report_gives_each_operation_the_figure_of_its_table(project, compare):
    project.write("both.py", GREEDY + "shrink = lambda text: text")
    shrink = project.vectors({"marked": "⸠a⸡", "rule": "END-SOFT"}, op="shrink", name="s.yaml")
    assert (
        "2 of 4 `must` cases pass (50.0%): links 1 of 3 (33.3%), shrink 1 of 1 (100%)"
        in project.check("both", "--suite", "v.yaml", "--suite", shrink).stdout
    )


def test_unsafe_html_leads_the_scoreboard(project):
    project.write("raw.py", "linkify = lambda text: text")
    done = project.linkproof("compare", "raw:linkify", "--returns", "html", "--op", "autolink", "--html", "c.html")
    assert done.stdout.startswith("unsafe  raw:linkify: ") and "raw:linkify (unsafe)" in done.stdout
    assert "OUT-ESCAPE" in "".join(one.text for one in turbohtml.parse(project.read("c.html")).select(".alert"))
