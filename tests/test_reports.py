import json
import os
import pty
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import turbohtml
from markdown_it import MarkdownIt

NASTY = "<script>x</script>]]>\x1b[2J\0\ud800\u202e[bold]````\n::error::![i](u)|\ufffe"
SPELLED = "<script>x</script>]]>⟨U+001B⟩[2J⟨U+0000⟩⟨U+D800⟩⟨U+202E⟩[bold]````⟨LF⟩::error::![i](u)|⟨U+FFFE⟩"


def test_a_targets_output_stays_text_in_every_report(project):
    project.write(
        "mine.py",
        f"""
        LINKPROOF = {{"name": "<img src=x>\\x1b"}}
        def find_links(text):
            if text == "raise":
                print({NASTY!a})
                raise ValueError({NASTY!a})
            return [{NASTY!a}]
        """,
    )
    suite = project.vectors({"marked": "<b>⸠a⸡\u200b", "why": "<i>[red]"}, "raise")
    done = project.check(
        "mine", "--suite", suite, "--junit", "j.xml", "--markdown", "m.md", "--html", "h.html", "--show", "0"
    )
    assert done.outcomes == ["failed", "error"]
    assert json.loads(done.report["cases"][0]["actual"]) == [NASTY]

    junit = ElementTree.parse(project.path / "j.xml").getroot()
    assert [junit.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "1"]
    shown = {
        "terminal": done.stdout,
        "junit": "".join(junit.itertext()) + "".join(one.get("value") for one in junit.iter("property")),
    }
    for name, html in {"html": project.read("h.html"), "markdown": MarkdownIt().render(project.read("m.md"))}.items():
        page = turbohtml.parse(html)
        assert not page.select("body script, img, b, i, link, a:not([href^='#'])"), name
        shown[name] = page.select_one("body").text
    for name, text in shown.items():
        for part in (SPELLED, "<b>a⟨U+200B⟩", "<i>[red]", "<img src=x>⟨U+001B⟩", "prose", done.report["suite"]):
            assert part in text, (name, part)
        assert not re.search("(?m)[\x1b\0\u202e]|^\\s*::", text), name

    assert project.check("mine", "--suite", suite, "--baseline", "b.json", "--update-baseline").returncode == 0
    assert project.check("mine", "--suite", suite, "--baseline", "b.json").outcomes == ["known", "known"]


SPACES = "import re\nfind_links = lambda text: list(re.finditer(r'https?://\\S+', text))"


def test_the_terminal_fits_a_screen_and_its_commands_show_the_rest(project):
    project.write("mine.py", SPACES)
    done = project.check("mine", "--without", "email")
    assert len(done.stdout.splitlines()) <= 32
    labels = [line[:9].strip() for line in done.stdout.splitlines()[2:6]]
    assert labels == ["documents", "chat", "UTS #58", "real use"]
    first = done.report["causes"][0]
    harm = f"{round(first['everyday'] * 1000)} per 1,000 in documents"
    assert f" 1. {first['title']} ({harm}; {len(first['cases'])} cases)" in done.stdout

    rest = project.check("mine", "--without", "email", "--cause", "1")
    assert re.findall(r"  FAILED (\S+)", rest.stdout) == first["cases"]
    rerun = shlex.split(re.search("Rerun one case: linkproof check (.*)", rest.stdout)[1])
    assert [case["id"] for case in project.check(*rerun).report["cases"]] == [first["example"]]


def test_show_prints_so_many_failures(project):
    project.write("mine.py", SPACES)
    flags = ["mine", "--suite", project.vectors(*(f"⸠http://a.b/{n}⸡." for n in range(5)))]
    assert project.check(*flags, "--show", "0").stdout.count("  FAILED links/") == 5
    done = project.check(*flags, "--show", "2")
    assert done.stdout.count("  FAILED links/") == 2 and "3 more not shown" in done.stdout


def test_regressions_come_first_and_known_failures_can_be_seen(project):
    project.write("mine.py", SPACES)
    suite = project.vectors("⸠http://a.b⸡.", "⸠http://a.b/c⸡.", "⸠https://a.b⸡", "⸠http://a.b⸡")
    flags = ["mine", "--suite", suite, "--baseline", "b.json"]
    project.check(*flags, "--update-baseline")
    assert "KNOWN links/c0" in project.check(*flags, "-k", "links/c0").stdout
    assert project.check(*flags, "--show", "0").stdout.count("KNOWN links/") == 2
    project.write("mine.py", SPACES.replace("https?", "http"))
    done = project.check(*flags, "--markdown", "m.md")
    for report in (done.stdout, project.read("m.md")):
        assert (
            report.index("Regressions")
            < report.index("1. misses links that start with `https://`")
            < report.index("Known f")
        )
    assert sorted(id for cause in done.report["causes"] for id in cause["cases"]) == [
        "links/c0",
        "links/c1",
        "links/c2",
    ]


def test_known_failures_get_one_line(project):
    project.write("mine.py", SPACES)
    flags = ["mine", "--suite", project.vectors("⸠http://a.b⸡.", "⸠http://a.b⸡"), "--baseline", "b.json"]
    done = project.check(*flags, "--update-baseline", "--markdown", "m.md")
    for report in (done.stdout, project.read("m.md")):
        assert "Known failures: 1 case. To see them" in report and " 1. " not in report


def test_a_run_under_uts58_that_passes_says_that_there_is_nothing_to_fix(project):
    flags = ["--profile", "uts58", "-k", "END-SOFT", "--op", "links"]
    done = project.check("reference", *flags, "--markdown", "m.md", "--html", "h.html")
    assert all("Nothing to fix" in report for report in (done.stdout, project.read("m.md"), project.read("h.html")))
    project.write("mine.py", SPACES)
    assert "Nothing to fix" not in project.check("mine", *flags, "--baseline", "b.json", "--update-baseline").stdout


def test_answers_that_look_alike_are_told_apart(project):
    project.write("mine.py", "escape = lambda url: 'http://a.b/e\\u0301'")
    suite = project.vectors({"input": "http://a.b/%C3%A9", "output": "http://a.b/é"}, op="escape")
    assert "U+00E9 is expected, and U+0065 U+0301 came" in project.check("mine", "--suite", suite).stdout


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(project):
    project.write("mine.py", "import time\nfind = lambda text: time.sleep(0.2)")
    arguments = ["mine:find", "--suite", project.vectors("a", "b", "c")]
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "linkproof", "check", *arguments]
    subprocess.run(command, cwd=project.path, stderr=theirs, env={**os.environ, "TERM": "xterm"}, check=True)
    assert re.search(r"\d/3", os.read(ours, 65536).decode())
    os.close(ours)
    os.close(theirs)
    assert project.check(*arguments).stderr == ""


def test_a_terminal_that_is_not_utf8_breaks_nothing(project):
    project.env["PYTHONIOENCODING"] = "ascii"
    assert project.check("turbohtml", "-k", "END-SOFT").stdout.splitlines()[-1].startswith("FAILED")


def test_show(project):
    rule = project.linkproof("show", "end-soft").stdout
    assert "END-SOFT (must)" in rule and "links/soft." in rule
    case = project.linkproof("show", "links/reported.brackets").stdout
    assert "(⸠https://example.org/guide/⸡)" in case and "END-CLOSE" in case
    assert "did you mean 'END-SOFT'" in project.linkproof("show", "END-SOF").stderr
    assert "CRUDE-FIND" in project.linkproof("show").stdout


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "c0 c1 c2"),
        (["--level", "must"], "c0 c1"),
        (["--without", "email"], "c0 c2"),
        (["--ignore-rule", "END-SOFT"], "c1 c2"),
        (["-k", "c2", "-k", "soft", "--op", "links"], "c0 c2"),
        (["--profile", "uts58"], "c0 c1 c2"),
        (["--op", "words"], None),
        (["-k", "c0", "-k", "nothing"], None),
    ],
)
def test_export_is_narrowed_by_flags_and_not_by_settings(project, flags, expected):
    cases = [{"rule": "END-SOFT"}, {"level": "must", "needs": ["email"]}, {"level": "may"}]
    project.vectors(*({"marked": "a", **keys} for keys in cases))
    project.write("linkproof.toml", "suite = 'v.yaml'\nwithout = 'email'")
    done = project.linkproof("export", *flags)
    assert done.returncode == (0 if expected else 2)
    if expected:
        exported = json.loads(done.stdout)["cases"]
        assert " ".join(case["id"].removeprefix("links/") for case in exported) == expected
        assert set(exported[0]["profiles"]) == ({"uts58"} if "uts58" in flags else {"prose", "uts58"})


def test_export_gives_spans_that_hold_the_same_text_in_all_three_units(project):
    exported = json.loads(project.linkproof("export").stdout)
    assert exported["version"] == 1
    astral = 0
    for case in (case for case in exported["cases"] if case["op"] in ("links", "words", "search")):
        for item in (
            item for profile in case["profiles"].values() for answer in profile["accepted"] for item in answer
        ):
            text = case["input"][slice(*item["codepoint"])]
            assert case["op"] == "words" or item["text"] == text
            assert case["input"].encode()[slice(*item["utf8"])].decode() == text
            assert case["input"].encode("utf-16-le")[2 * item["utf16"][0] : 2 * item["utf16"][1]] == text.encode(
                "utf-16-le"
            )
            astral += item["utf16"] != item["codepoint"]
    assert astral > 10
