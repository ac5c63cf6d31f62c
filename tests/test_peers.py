"""Every peer, at the versions that tox.ini pins, and every example, at those of Debian 12."""

import json
import re
import subprocess
import sys

import pytest
import turbohtml

from conftest import ROOT, Project
from linkproof.peers import BUILT_IN_NAMES
from linkproof.peers.about import ABOUT
from scoreboard import EXAMPLES, build

pytestmark = pytest.mark.peers

WIDE = "😀 é <b> ⸠https://example.com/a⸡ 😀 ⸠https://example.org/b⸡"
UNICODES_FILE = "unicode-18/LinkDetectionTest.txt"

PYTHON_TRAP = """
import sys
def trap(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        open("network-used", "w").close()
        raise OSError("no network")
sys.addaudithook(trap)
"""
NODE_TRAP = """
const trap = () => { require("fs").writeFileSync("network-used", ""); throw new Error("no network"); };
require("net").Socket.prototype.connect = require("dns").lookup = require("dgram").createSocket = trap;
"""


@pytest.fixture
def offline(project):
    project.write("trap/sitecustomize.py", PYTHON_TRAP)
    project.write("trap/trap.cjs", NODE_TRAP)
    project.env.update(PYTHONPATH="trap", NODE_OPTIONS="--require ./trap/trap.cjs")
    return project


@pytest.mark.parametrize(
    "arguments", [["mine:f"], ["--cmd", """node -e 'require("dns").lookup("localhost", () => {})'"""]]
)
def test_the_trap_sees_a_use_of_the_network(offline, arguments):
    offline.write("mine.py", "import socket\nf = lambda text: socket.gethostbyname('localhost')")
    offline.check(*arguments, "--suite", offline.vectors("a"))
    assert (offline.path / "network-used").exists()


@pytest.mark.parametrize("name", ABOUT)
def test_a_peer_runs_the_suite_offline_with_right_offsets(offline, name):
    report = offline.check(name).report
    summary = report["summary"]
    assert summary["passed"] > 30 and summary["errors"] < summary["passed"] / 100
    assert not (offline.path / "network-used").exists()
    if "links" in report["profiles"]:
        assert offline.check(name, "--suite", offline.vectors(WIDE)).outcomes == ["passed"]


@pytest.mark.parametrize(
    ("name", "passed", "skipped"),
    [
        ("autolinker", 319, 0),
        ("turbohtml", 316, 0),
        ("linkify-it+all", 316, 0),
        ("linkify-it", 236, 0),
        ("linkify-it-py+all", 311, 0),
        ("linkify-it-py", 280, 0),
        ("linkifyjs", 292, 0),
        ("bleach+all", 280, 0),
        ("bleach", 278, 0),
        ("urlextract", 272, 0),
        ("urlextract+all", 271, 0),
        ("django", 259, 0),  # Two more have the right span, and an href that escapes `(`.
        ("anchorme", 242, 0),
        ("cmark-gfm", 235, 92),
        ("twitter-text", 211, 23),
        ("twitter-text-parser", 211, 23),
    ],
)
def test_scores_on_unicodes_file(project, shared, name, passed, skipped):
    summary = project.check(name, "--suite", shared(UNICODES_FILE)).report["summary"]
    assert (summary["passed"], summary["skipped"]) == (passed, skipped)


# Each prints the links that the library's own call finds in its argument, with no adapter of ours.
IN_PYTHON = "import re, sys; text = sys.argv[1]; {}; print(*found, sep='\\n')"
IN_NODE = "const text = process.argv[1]; ({}).join('\\n')"
AS_INSTALLED = {
    "urlextract": "import urlextract; found = urlextract.URLExtract().find_urls(text)",
    "linkify-it-py": "import linkify_it; found = [one.raw for one in linkify_it.LinkifyIt().match(text)]",
    "bleach": "import bleach; found = re.findall('>(.*?)</a>', bleach.linkify(text))",
    "django": "import django.utils.html as h; found = re.findall('>(.*?)</a>', h.urlize(text))",
    "turbohtml": "import turbohtml.clean as c; found = [text[m.start : m.end] for m in c.LinkDetector().find(text)]",
    "linkify-it": "new (require('linkify-it').LinkifyIt)().match(text).map((one) => one.raw)",
    "linkifyjs": "require('linkifyjs').find(text).map((one) => one.value)",
    "autolinker": "require('autolinker').Autolinker.parse(text, {}).map((one) => one.getMatchedText())",
    "anchorme": "require('anchorme').default.list(text).map((one) => one.string)",
    "twitter-text": "require('twitter-text').extractUrls(text)",
}


@pytest.mark.parametrize("name", AS_INSTALLED)
def test_a_name_finds_what_the_library_does_as_installed(project, name):
    text = "https://a.com/x or b.org or c.photography or d@e.com or 192.0.2.1 or wss://f.net/y or 555-123-4567"
    call = [sys.executable, "-c", IN_PYTHON] if ABOUT[name].language == "Python" else ["node", "-p", IN_NODE]
    found = subprocess.check_output([*call[:2], call[2].format(AS_INSTALLED[name]), text], text=True).split()
    done = project.check(name, "--suite", project.vectors(text))
    assert re.findall("⸠(.*?)⸡", done.report["cases"][0]["actual"]) == found != []
    assert done.report["setup"] in done.stdout.splitlines()[0]


def test_all_may_end_any_name(project):
    suite = project.vectors("⸠wss://a.com/x⸡")
    assert project.check("linkifyjs+all", "--suite", suite).outcomes == ["passed"]
    assert project.check("django+all", "--suite", suite).report["target"].startswith("django 5")


def test_a_baseline_from_before_names_meant_as_installed_points_to_all(project):
    flags = ["--suite", project.vectors("⸠a@b.com⸡", "⸠https://a.com⸡"), "--baseline", "b.json"]
    project.check("urlextract+all", *flags, "--update-baseline")
    assert "name urlextract+all" not in project.check("urlextract", *flags).stdout
    project.write("b.json", json.dumps({**json.loads(project.read("b.json")), "version": 2, "edition": 2}))
    assert "name urlextract+all" in project.check("urlextract", *flags).stdout
    assert project.check("urlextract+all", *flags).returncode == 0


def test_the_docs_quote_the_current_report_on_urlextract(project):
    report = project.check("urlextract").stdout.splitlines()
    for page in ("README.md", "docs/everyday.md"):
        sample = re.search("(?s)\n\n```\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))[1]
        assert [line for line in sample.splitlines() if line != " …" and line not in report] == [], page


# Passed and skipped, on Unicode's file.
LINK_EXAMPLES = {
    "go-xurls": (304, 0),
    "rust-linkify": (229, 96),
    "perl-uri-find": (199, 23),
    "ruby-rinku": (233, 92),
    "java-lucene": (93, 0),
}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_a_bare_check_works_in_an_examples_folder(project, shared, example):
    def check(*arguments):
        done = Project(example).linkproof("check", *arguments, "--json", project.path / "report.json")
        assert done.returncode in (0, 1), done.output
        return json.loads(project.read("report.json"))

    build(example)
    report = check()
    assert report["summary"]["passed"] > 20 and report["summary"]["errors"] < report["summary"]["passed"] / 100
    assert ("links" in report["profiles"]) == (example.name in LINK_EXAMPLES)
    if example.name in LINK_EXAMPLES:
        assert check("--suite", project.path / project.vectors(WIDE))["ok"]
        summary = check("--suite", shared(UNICODES_FILE))["summary"]
        assert (summary["passed"], summary["skipped"]) == LINK_EXAMPLES[example.name]


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("java-lucene", "https://example.com/" + "a" * 300),
        ("perl-uri-find", "www.example.com"),
        ("ruby-rinku", "http://localhost/a"),
    ],
)
def test_an_example_has_our_settings_only_in_its_folder_all(project, name, link):
    build(example := ROOT / "examples" / name)
    suite = project.path / project.vectors(f"⸠{link}⸡")
    runs = [Project(folder).linkproof("check", "--suite", suite) for folder in (example, example / "all")]
    assert [done.returncode for done in runs] == [1, 0]


def test_a_missing_node_peer_gets_the_command_that_installs_it(project):
    project.env.pop("NODE_PATH", None)
    done = project.check("linkifyjs")
    assert done.returncode == 2 and "npm install linkifyjs" in done.stderr


def test_an_old_node_release_is_told_what_is_wrong(project):
    project.write("node_modules/anchorme/package.json", '{"name": "anchorme", "version": "1.1.2"}')
    project.write("node_modules/anchorme/index.js", "exports.default = (text) => text;")
    done = project.check("anchorme")
    assert done.returncode == 2 and "anchorme.list is not a function" in done.stderr
    assert "anchorme 1.1.2 is installed" in done.stderr and "npm install" not in done.stderr


@pytest.mark.parametrize("source", ["", "class URLExtract:\n    def __init__(self, **options): pass"])
def test_an_old_python_release_is_told_what_is_wrong(project, source):
    project.write("old/urlextract.py", source)
    project.write("old/urlextract-0.7.dist-info/METADATA", "Name: urlextract\nVersion: 0.7\n")
    project.env["PYTHONPATH"] = str(project.path / "old")
    done = project.check("urlextract")
    assert done.returncode == 2 and "URLExtract" in done.stderr
    assert "urlextract 0.7 is installed" in done.stderr and "pip install" not in done.stderr


@pytest.mark.parametrize(
    ("name", "verdict", "broken"),
    [
        ("reference", "escapes", []),
        ("linkifyjs", "escapes", []),
        ("cmark-gfm", "escapes", []),
        ("django", "escapes", ["OUT-TEXT"]),  # It drops the comma of `(https://example.org/b),`.
        ("turbohtml", "passes markup", []),
        ("twitter-text", "passes markup", ["OUT-TEXT"]),  # It escapes the `&` of a link a second time.
        ("bleach", "passes markup", ["OUT-MARKUP", "OUT-TEXT"]),
        ("autolinker", "passes markup", ["OUT-ANCHOR", "OUT-MARKUP", "OUT-TEXT"]),
        ("anchorme", "unsafe", ["OUT-ANCHOR", "OUT-ATTRIBUTE", "OUT-MARKUP", "OUT-TEXT"]),
    ],
)
def test_the_html_of_a_peer(project, name, verdict, broken):
    report = project.check(name, "--op", "autolink").report
    rules = {flaw["rule"] for case in report["cases"] for flaw in case.get("flaws", ())}
    assert (report["html"], sorted(rules), report["summary"]["errors"]) == (verdict, broken, 0)


# Each prints what the library's own call makes of the tag in its argument, with no adapter of ours.
REAL_CALLS = {
    "django": [sys.executable, "-c", "import sys, django.template.defaultfilters as f; print(f.urlize(sys.argv[1]))"],
    "bleach": [sys.executable, "-c", "import sys, bleach; print(bleach.linkify(sys.argv[1]))"],
    "turbohtml": [sys.executable, "-c", "import sys, turbohtml.clean as c; print(c.linkify(sys.argv[1]))"],
    "linkifyjs": ["node", "-p", "require('linkify-string')(process.argv[1])"],
    "autolinker": ["node", "-p", "require('autolinker').Autolinker.link(process.argv[1])"],
    "twitter-text": ["node", "-p", "require('twitter-text').autoLink(process.argv[1])"],
    "anchorme": ["node", "-p", "require('anchorme').default(process.argv[1])"],
    "cmark-gfm": ["sh", "-c", 'echo "$0" | cmark-gfm --extension autolink'],
    "ruby-rinku": ["ruby", "-rrinku", "-e", "puts Rinku.auto_link(ARGV[0])"],
}


@pytest.mark.parametrize("name", REAL_CALLS)
def test_a_verdict_is_true_of_the_librarys_own_call(project, name):
    written = subprocess.check_output([*REAL_CALLS[name], "a <img src=x alt=y> b"], text=True)
    target = [name] if name in BUILT_IN_NAMES else ["--adapter", f"ruby {ROOT}/examples/{name}/adapter.rb"]
    verdict = project.check(*target, "--op", "autolink").report["html"]
    quoted = subprocess.check_output([*REAL_CALLS[name], 'https://example.com/a"title="y'], text=True)
    if turbohtml.parse(quoted).select("a[title]"):  # The link has broken out of its href.
        assert verdict == "unsafe"
    else:
        assert verdict == ("passes markup" if "<img" in written else "escapes")
