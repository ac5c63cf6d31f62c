"""No output loses what a file held, and no stale report says that all is well."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from conftest import ROOT, as_saved
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.reports.recognising import kind_of
from linkproof.suite import load_suite
from linkproof.suite.adding import add_cases


@pytest.fixture
def gated(project):
    project.write("mine.py", "find_links = lambda text: []")
    project.vectors("a", "⸠b⸡")
    project.write("linkproof.toml", 'target = "mine"\nsuite = "v.yaml"\nbaseline = "b.json"')
    assert project.linkproof("check", "--update-baseline").returncode == 0
    return project


@pytest.mark.parametrize(
    "command",
    [
        "check --markdown",
        "check reference --json",
        "check --baseline other.json --update-baseline --junit",
        "export -o",
        "compare reference --suite v.yaml --html",
        "fuzz --examples 1 --save",
    ],
)
def test_no_output_replaces_a_baseline(gated, command):
    before = gated.read("b.json")
    (gated.path / "link.out").symlink_to("b.json")
    gated.write("elsewhere.json", ("\ufeff<<<<<<< HEAD\n" + before).encode())
    for name in ("b.json", "link.out", "elsewhere.json"):
        done = gated.linkproof(*command.split(), name)
        assert done.returncode == 2 and "baseline" in done.stderr and gated.read(name).endswith(before)


def test_the_baseline_of_the_settings_is_kept_free_before_it_exists(gated):
    (gated.path / "b.json").unlink()
    assert gated.linkproof("check", "reference", "--json", "b.json").returncode == 2


REPORTS = ["--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"]


@pytest.mark.parametrize(
    "mistake",
    [["--without", "nothing"], ["--no-such-flag"], ["--level", "high"], ["-k", "none"], ["--jobs=1", "--jobs=2"]],
)
def test_no_green_report_outlives_a_run_that_cannot_be_made(gated, mistake):
    assert gated.linkproof("check", *REPORTS).returncode == 0
    assert gated.linkproof("check", *mistake, *REPORTS).returncode == 2
    assert json.loads(gated.read("r.json"))["ok"] is False
    assert ElementTree.fromstring(gated.read("r.xml")).get("errors") == "1"
    assert "OK" not in gated.read("r.md") and "No result" in gated.read("r.html")


@pytest.mark.parametrize(("line", "cause"), [("typo = 1", "typo"), ("typo =", "not valid TOML")])
def test_nor_one_that_the_settings_name_when_they_are_wrong(gated, line, cause):
    settings = gated.read("linkproof.toml") + '\njson = "r.json"\n'
    gated.write("linkproof.toml", settings)
    gated.linkproof("check")
    gated.write("linkproof.toml", settings + line)
    assert gated.linkproof("check").returncode == 2 and cause in json.loads(gated.read("r.json"))["error"]


def test_nor_a_run_that_is_killed(gated):
    gated.linkproof("check", *REPORTS)
    gated.write("mine.py", "import os\nfind_links = lambda text: os.kill(os.getppid(), 9)")
    assert gated.linkproof("check", *REPORTS).returncode == -9
    assert json.loads(gated.read("r.json"))["ok"] is False


def test_a_failed_run_leaves_other_files_alone(gated):
    assert gated.linkproof("check", "-k", "none", "--json", gated.write("mine.json", '{"ok": true}')).returncode == 2
    assert gated.read("mine.json") == '{"ok": true}'


@pytest.mark.parametrize("saved", range(4))
def test_markdown_replaces_an_earlier_report_however_it_was_saved(gated, saved):
    gated.linkproof("check", "--markdown", "m.md")
    gated.write("m.md", [*as_saved(gated.read("m.md"))[:3], gated.read("m.md").rstrip().encode()][saved])
    assert gated.linkproof("check", "reference", "--markdown", "m.md").returncode == 1
    assert re.findall("## linkproof (.*)", gated.read("m.md")) == ["FAILED: 1 of 2 passed, 1 failed"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda report: f"# Mine\n{report}".encode(),
        lambda report: f"{report}\nMine\n".encode(),
        lambda report: report.replace("### Totals", "### Mine\n\n### Totals").encode(),
        lambda report: f"## linkproof notes\n\n{report}".encode(),
        lambda report: report.encode("utf-16"),
        lambda report: b"Mine",
    ],
)
def test_markdown_never_edits_a_file_that_holds_anything_else(gated, edit):
    gated.linkproof("check", "--markdown", "m.md")
    gated.write("m.md", content := edit(gated.read("m.md")))
    done = gated.linkproof("check", "--markdown", "m.md")
    assert (done.returncode, (gated.path / "m.md").read_bytes()) == (2, content) and "m.md" in done.stderr


def test_a_job_summary_is_only_added_to(gated):
    gated.env["GITHUB_STEP_SUMMARY"] = str(gated.path / gated.write("summary", "Built.\n"))
    for _ in range(2):
        gated.linkproof("check", "--markdown", "summary")
    assert gated.read("summary").startswith("Built.\n") and gated.read("summary").count("## linkproof") == 2


@pytest.mark.parametrize("mode", ["ab", "r+b"])
def test_a_redirected_stdout_keeps_its_text_and_both_reports(gated, mode):
    with (gated.path / gated.write("log", "earlier\n")).open(mode) as log:
        log.seek(0, os.SEEK_END)
        command = [sys.executable, "-m", "linkproof", "check", "--markdown", "/dev/stdout", "--json", "/dev/stdout"]
        subprocess.run(command, cwd=gated.path, stdout=log, check=True)
    text = gated.read("log")
    assert text.startswith('earlier\n{\n "version"') and "\n## linkproof OK" in text and text.endswith("1 known\n")


NEW = [Case("links/new", "links", "x", {"prose": ((),)})]


@pytest.mark.parametrize("name", ["v.yaml", "v.txt"])
@pytest.mark.parametrize(
    "content",
    [
        "\ufeffop: links\r\ncases:\r\n  - id: a\r\n    marked: |-\r\n      ⸠a⸡  ",
        "op: links\ncases:\n  - id: a\n    marked: |+\n      ⸠a⸡\u3000\n\n\n",
        "op: links\ncases:\n  - id: a\n    marked: ⸠a⸡\u00a0",
    ],
)
def test_saved_cases_change_nothing_that_the_file_held(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode())
    before = load_suite([str(path)]).cases
    assert (add_cases(path, NEW), add_cases(path, NEW)) == (1, 0)
    after = load_suite([str(path)]).cases
    assert path.read_bytes().startswith(content.encode())
    assert list(after) == ["links/a", "links/new"] and after["links/a"] == before["links/a"]


@pytest.mark.parametrize(
    ("name", "content"), [("v.txt", "See ⸠a.com⸡\n"), ("v.yaml", "op: links\ncases:\n- id: a\n  marked: |\n    a")]
)
def test_a_file_that_saving_would_change_is_refused(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(CannotRun):
        add_cases(tmp_path / name, NEW)
    assert (tmp_path / name).read_text(encoding="utf-8") == content


WRITERS = [
    "check --json",
    "check --junit",
    "check --html",
    "check --markdown",
    "export -o",
    "compare mine --suite v.yaml --html",
]
USERS_FILES = {
    "package.json": '{"version": 1, "ok": true, "name": "mine"}',
    "status.json": '{"version": 1, "ok": true, "target": "prod-db"}',
    "more.json": '{"version": 1, "ok": true, "target": "db", "summary": {}, "findings": [], "owner": "me"}',
    "index.html": '<!doctype html>\n<meta charset="utf-8">\n<title>linkproof: our notes</title>',
    "pom.xml": '<?xml version="1.0"?><testsuites><testsuite name="linkproof" tests="1"/></testsuites>',
    "summary.md": "# Mine\n\n## linkproof OK\n\n<!-- end of linkproof report 00000000 -->\n",
}


@pytest.mark.parametrize("command", [*WRITERS, "diff mine v.yaml --against reference --html"])
def test_no_output_replaces_a_file_that_we_did_not_write(gated, command):
    for name, content in USERS_FILES.items():
        done = gated.linkproof(*command.split(), gated.write(name, content))
        assert (done.returncode, done.stdout, gated.read(name)) == (2, "", content) and name in done.stderr


@pytest.mark.parametrize("command", WRITERS)
def test_an_output_replaces_an_empty_file_and_itself(gated, command):
    gated.write("out", b"\xef\xbb\xbf\r\n")
    for _ in range(2):
        assert gated.linkproof(*command.split(), "out").returncode != 2 and "v" in gated.read("out")


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/stored/outputs/*/*")), ids=lambda path: path.name)
def test_the_outputs_of_earlier_releases_are_known_as_ours(path, tmp_path):
    kind = "export" if path.stem == "export" else {".xml": "junit", ".md": "markdown"}.get(path.suffix, path.suffix[1:])
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert kind_of(path) == kind_of(tmp_path / "saved") == kind


def test_markdown_replaces_no_document_of_diff_and_no_other_kind_of_file(gated):
    names = [gated.write(f"docs/{name}.md", "See example.com\n") for name in "ab"]
    assert gated.linkproof("diff", "mine", "--against", "reference", "--markdown", *names).returncode == 2
    assert gated.linkproof("check", "--markdown", gated.write("package.json", "{}")).returncode == 2
    assert (gated.read(names[0]), gated.read("package.json")) == ("See example.com\n", "{}")
    gated.linkproof("check", "--markdown", "m.md")
    assert gated.linkproof("diff", "mine", *names, "--against", "reference", "--markdown", "m.md").returncode == 1
    assert re.findall("## linkproof (.*)", gated.read("m.md")) == ["diff"]


def test_a_full_disk_leaves_no_half_case(project):
    before = project.read(project.write("v.yaml", "op: links\ncases:\n- {id: a, marked: a}\n"))
    project.write(
        "save.py",
        f"""
        import pathlib, resource
        from linkproof.model.case import Case
        from linkproof.suite.adding import add_cases
        resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before) + 30},) * 2)
        try:
            add_cases(pathlib.Path("v.yaml"), [Case("links/new", "links", "x", dict(prose=((),)))])
        except Exception as error:
            print(error)
        """,
    )
    assert "cannot write v.yaml" in project.run("save").stdout and project.read("v.yaml") == before


def test_the_next_write_removes_the_draft_that_a_killed_run_left(gated):
    gated.write("killed.py", "import os, linkproof.cli\nos.fsync = lambda _: os._exit(9)\nlinkproof.cli.main()")
    assert gated.run("killed", "check", "--update-baseline").returncode == 9 and list(gated.path.glob(".*.tmp"))
    others = {gated.write(f".b.json.{os.getpid()}.tmp", "still being written"), gated.write(".mine.tmp", "")}
    gated.linkproof("check", "--update-baseline")
    assert {path.name for path in gated.path.glob(".*.tmp")} == others
