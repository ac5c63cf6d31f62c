"""`linkproof conform` never says "conforms" of less than the whole."""

import hashlib
import json
import shutil

import pytest
from click.testing import CliRunner

import linkref
from conftest import as_saved
from linkproof import __version__
from linkproof.cli import cli
from linkproof.model.errors import CannotRun
from linkproof.probes import sweep
from linkproof.reports.recognising import kind_of
from linkproof.suite import load_suite
from linkproof.suite.unicode_release import FILES, release_files

DETECTION, FORMATTING = (file.name for file in FILES)
YES, NO, ABSENT = "conforms", "does not conform", "not offered"
SOUND = """
import re, linkref
def links(text, **options):
    return [(link.start, link.end) for link in linkref.find_links(text, profile="uts58", **options)]
def find_links(text):
    return links(text)
def escape(url):
    return linkref.escape(url)
"""
NO_ADDRESSES = "find_links = lambda text: links(text, emails=False)"
_suites = {}


@pytest.fixture
def files(project, shared):
    folder = project.path / "files"
    shutil.copytree(shared("unicode-18"), folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    return folder


def _few_cases(sources):
    """Return the suite without its cases of many lines, which take most of the time."""
    if not _suites:
        suite = load_suite(sources)
        _suites["few"] = suite._replace(cases={id: case for id, case in suite.cases.items() if not case.is_by_line})
    return _suites["few"]


@pytest.fixture
def conform(project, files, monkeypatch):
    """Run the command on a sound module with one change, with a short sweep."""
    monkeypatch.chdir(project.path)
    monkeypatch.setattr(sweep, "CODE_POINTS", 0x500)
    monkeypatch.setattr("linkproof.cli.conform.load_suite", _few_cases)

    def run(change="", *flags, target="mine"):
        project.write("mine.py", SOUND + change)
        arguments = ["conform", *filter(None, [target]), "--files", "files", "--json", "s.json", *flags]
        done = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        done.statement = json.loads(project.read("s.json")) if (project.path / "s.json").exists() else {}
        done.results = [part["result"] for part in done.statement.get("parts", {}).values()]
        return done

    return run


def test_linkref_conforms_and_the_statement_says_what_was_run(project, files):
    done = project.linkproof("conform", "reference", "--files", "files", "--json", "s.json", "--markdown", "s.md")
    assert done.returncode == 0 and done.stdout.endswith("OK: it conforms to UTS #58\n")
    statement, page = json.loads(project.read("s.json")), project.read("s.md")
    hashes = {name: hashlib.sha256((files / name).read_bytes()).hexdigest() for name in (DETECTION, FORMATTING)}
    assert statement["unicode"] == {"version": "18.0.0", "sha256": hashes}
    assert statement["target"] == {"name": "reference", "version": __version__}
    assert statement["command"] == "linkproof conform reference --files files"
    assert [part["unicode"]["passed"] for part in statement["parts"].values()] == [321, 23, 55]
    assert statement["parts"]["urls"]["sweep"]["passed"] == 0x110000 - 0x800 and not statement["sweep_is_sample"]
    for text in [*hashes.values(), statement["command"], "18.0.0", "no certificate", "Quoting the local part"]:
        assert text in page and text in done.stdout


@pytest.mark.parametrize(
    ("change", "flags", "results"),
    [
        ("", [], [YES, YES, YES]),
        ("del escape", [], [YES, YES, ABSENT]),
        ("del find_links", [], [ABSENT, ABSENT, YES]),
        ("escape = lambda url: url", ["--op", "links"], [YES, YES, NO]),
        ("shrink = lambda text: text", [], [NO, YES, YES]),
        ("del find_links; shrink = lambda text: linkref.shrink(text, profile='uts58')", [], [NO, ABSENT, YES]),
        ("find_links = lambda text: links(text.replace('\\u0463', ' '))", [], [NO, YES, YES]),
        ("LINKPROOF = {'without': ['idn']}", [], [NO, YES, YES]),
        ("LINKPROOF = {'without': ['more-schemes']}", [], [YES, YES, YES]),
        (f"{NO_ADDRESSES}\nLINKPROOF = {{'without': ['email']}}", [], [YES, ABSENT, YES]),
        (NO_ADDRESSES, [], [YES, NO, YES]),
        (NO_ADDRESSES, ["--without", "email"], [YES, ABSENT, YES]),
        ("find_links = lambda text: links(text, emails='+' not in text)", ["--without", "email"], [YES, NO, YES]),
        (
            "find_links = lambda text: links(text, emails=False) if 'mailto:ann' not in text else 1 / 0",
            ["--without", "email"],
            [YES, NO, YES],
        ),
    ],
)
def test_each_part_gets_a_true_result(conform, change, flags, results):
    done = conform(change, *flags)
    assert (done.results, done.exit_code, done.statement["ok"]) == (results, int(NO in results), NO not in results)
    for part in done.statement["parts"].values():
        assert bool(part["why"] or part["causes"]) == (part["result"] != YES)


def test_no_setting_narrows_the_run_or_has_its_files_touched(project, conform):
    settings = """
        target = "mine"
        suite = "none.yaml"
        op = "escape"
        profile = "prose"
        without = ["ip", "idn", "bare-host"]
        ignore-rule = "HOST-BARE"
        against = "reference"
        baseline = "none.json"
        markdown = "check.md"
    """
    project.write("linkproof.toml", settings)
    done = conform("find_links = lambda text: links(text, require_scheme=True)", target=None)
    assert done.results[0] == NO and done.statement["command"].startswith("linkproof conform mine")
    assert not (project.path / "check.md").exists()


@pytest.mark.parametrize(
    "flag", ["-k a", "--level must", "--profile prose", "--suite builtin", "--without idn", "--unicode 15"]
)
def test_a_flag_that_would_narrow_it_is_refused_and_withdraws_the_statement(conform, flag):
    assert conform("del find_links").statement["ok"]
    done = conform("del find_links", *flag.split())
    assert (done.exit_code, done.statement["ok"], done.results) == (2, False, [])


def test_the_command_that_lists_the_failures_works(project, files):
    shutil.copytree(files, project.path / "unicode")
    project.write("mine.py", "escape = lambda url: url")
    advice = project.linkproof("conform", "mine", "--files", "unicode").stdout.split("Every failing case: ")[1]
    assert "escape/unicode." in project.linkproof(*advice.split("\n")[0].split()[1:]).stdout


def test_a_target_that_declares_no_addresses_may_link_no_piece_of_one(conform):
    declared = "LINKPROOF = {'without': ['email']}\nfind_links = lambda text: linkref.find_links"
    assert conform(f"{declared}(text, profile='uts58', emails=False)").results[1] == "not offered"
    assert conform(f"{declared}(text.replace('@', ' '), profile='uts58')").results[1] == NO


def test_a_markdown_target_gets_no_leeway(conform):
    change = """ELSE = '<a href="https://else.org">Else</a>!'\n"""
    change += "find_links = lambda text: ELSE if '(b' in text else linkref.autolink(text, profile='uts58')"
    done = conform(change, "--returns", "html", "--takes", "markdown")
    assert done.results[0] == NO and done.statement["parts"]["urls"]["causes"]


def test_a_sampled_sweep_says_so(conform):
    done = conform("del find_links; shrink = lambda text: text")
    assert done.statement["sweep_is_sample"] and "the sweep was a sample" in done.output


@pytest.mark.parametrize(
    "change", ["import os; find_links = lambda text: os._exit(3)", "del find_links, escape; find_words = lambda a: []"]
)
def test_a_run_that_shows_nothing_gives_no_statement(conform, change):
    done = conform(change)
    assert (done.exit_code, done.statement) == (2, {})


def test_only_an_untouched_statement_is_replaced(project, conform):
    conform("del find_links; LINKPROOF = {'name': '```\\n# <b>'}", "--markdown", "s.md")
    page = project.read("s.md")
    assert "\n# <b>" not in page and "````text" in page
    for saved in as_saved(page)[:3]:
        assert kind_of(project.path / project.write("s.md", saved)) == "markdown"
    for edited in (f"{page}Mine.\n", page.replace("\n- ", "\n- Mine.\n- ", 1), f"# Mine\n\n{page}"):
        project.write("s.md", edited.encode())
        assert conform("del find_links", "--markdown", "s.md").exit_code == 2 and project.read("s.md") == edited


def _without_a_line(text):
    line = next(line for line in text.split("\n") if "⸠" in line and not line.startswith("#"))
    return text.replace(f"{line}\n", "", 1)


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        (FORMATTING, None, "No such file"),
        (FORMATTING, lambda text: text.rstrip()[:-1] + "\n", "cases differ"),
        (DETECTION, lambda text: text[: text.index("\n", len(text) // 2) + 1], "cut off"),
        (DETECTION, lambda text: "", "does not name"),
        (DETECTION, lambda text: text.replace("Date: 2026", "Date: 2025"), "another version"),
        (DETECTION, _without_a_line, "cases differ"),
    ],
)
def test_files_that_are_not_the_whole_release_are_refused(files, name, change, said):
    text = (files / name).read_text(encoding="utf-8")
    (files / name).unlink()
    if change:
        (files / name).write_text(change(text), encoding="utf-8")
    with pytest.raises(CannotRun, match=f"(?s){said}.*linkproof download unicode"):
        release_files(files)


def test_files_that_an_editor_saved_again_are_taken_with_a_note(files):
    for saved in as_saved((files / DETECTION).read_text(encoding="utf-8"))[1:]:
        (files / DETECTION).write_bytes(saved)
        release = release_files(files)
        assert release.hashes[DETECTION] == hashlib.sha256(saved).hexdigest() and "differs" in release.notes[0]


def test_without_files_it_gives_the_command_that_downloads_them(project):
    project.env["XDG_CACHE_HOME"] = project.env["HOME"] = str(project.path)
    done = project.linkproof("conform", "reference")
    assert done.returncode == 2 and "linkproof download unicode" in done.stderr


def test_the_downloaded_files_are_the_default(project, files, monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(project.path))
    for file in FILES:
        file.save((files / file.name).read_bytes())
    assert release_files(None) == ([file.path for file in FILES], release_files(files).hashes, [])


def test_unicodes_own_folder_is_a_suite_of_its_two_test_files(files):
    assert len(load_suite([str(files)]).cases) == 344 + 55
    with pytest.raises(CannotRun, match="no line marks a link"):
        load_suite([str(files / "LinkTerm.txt")])


def test_five_source_lines_of_the_formatting_file_contradict_their_results(files):
    lines = (files / FORMATTING).read_text(encoding="utf-8").split("\n")
    urls = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    assert sum(linkref.escape(source) != result for source, result in zip(urls[::2], urls[1::2], strict=True)) == 5
