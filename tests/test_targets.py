"""Sound targets of every kind: what they may return, what they are given, and which code is tested."""

import ast
import json
import re
import venv

import pytest

from conftest import ROOT
from linkproof.model.case import Case, Fault, Item
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS, OPTIONS
from linkproof.targets.replies import abridged, read_result
from linkproof.targets.worker_calling import brief
from target_kit import PYTHON, abilities, question, replies, scripted, start

CASES = ["😀é ⸠https://example.com/a⸡ x", "nothing", "⸠https://example.com/b⸡."]
NAIVE = ["passed", "passed", "failed"]
TEXT, LINK, SPAN = "😀é https://example.com/a x", "https://example.com/a", (3, 24)
LINK_OPTIONS = set(OPERATIONS["links"].options)


@pytest.mark.parametrize(
    ("result", "item"),
    [
        ("[m[0] for m in found] or None", Item(None, LINK)),
        ("[m.span() for m in found]", Item(SPAN)),
        ("iter(found)", Item(SPAN)),
        ("({'start': m.start(), 'end': m.end(), 'text': m[0]} for m in found)", Item(SPAN, LINK)),
        ("[namedtuple('L', 'text end start')(m[0], m.end(), m.start()) for m in found]", Item(SPAN, LINK)),
        ("[namedtuple('L', 'url start end')(m[0], *m.span()) for m in found]", Item(SPAN, LINK)),
        ("[(m[0], *m.span()) for m in found]", Item(SPAN, LINK)),
        ("[(*m.span(), m[0].upper()) for m in found]", Item(SPAN, None, LINK.upper())),
        ("[{'start': m.start(), 'end': m.end(), 'href': 'x'} for m in found]", Item(SPAN, None, "x")),
        (
            "[Thing(start=m.start(), end=m.end(), text=m[0].upper()[:12] + m[0][12:], url='x') for m in found]",
            Item(SPAN, None, "x"),
        ),
        ("[Thing(start=m.start(), end=m.end(), url=print) for m in found]", Item(SPAN)),
        ("[Thing(index=m.start(), last_index=m.end(), text='t', url='x') for m in found]", Item(SPAN, None, "x")),
        ("later(found)", Item(SPAN)),
        ("one_by_one(found)", Item(SPAN)),
    ],
)
def test_each_shape_of_a_functions_result(project, result, item):
    project.write(
        "pkg/mod.py",
        f"""
        import re
        from collections import namedtuple
        from types import SimpleNamespace as Thing
        print("loading")
        async def later(found):
            await __import__("asyncio").sleep(0)
            return found
        async def one_by_one(found):
            for match in await later(found):
                yield match
        def find(text):
            print("debug")
            found = list(re.finditer(r"https?://\\S+", text))
            return {result}
        """,
    )
    assert replies(project, [TEXT, "nothing"], "pkg.mod:find") == [(item,), ()]


@pytest.mark.parametrize(
    ("text", "options", "found", "item"),
    [
        ("Example.COM", {}, {"text": "http://example.com/"}, Item((0, 11), None, "http://example.com/")),
        ("Example.COM", {}, {"text": "example.com"}, Item((0, 11), None, "http://example.com")),
        ("A@B.com", {}, {"text": "A@b.com"}, Item((0, 7), None, "mailto:A@b.com")),
        ("http://a.com", {}, {"text": "a.com"}, Item((0, 12), None, "a.com")),
        ("a.com", {}, {"text": "a.com", "url": "a.com"}, Item((0, 5), "a.com", "a.com")),
        ("a.com/&amp;", {"html": True}, {"text": "a.com/&"}, Item((0, 11), "a.com/&")),
        ("a.com", {}, {"text": "", "url": "", "href": None}, Item((0, 5))),
    ],
)
def test_a_normalised_text_says_where_the_link_leads(text, options, found, item):
    case = Case("c", "links", text, options=options)
    assert read_result([{"start": 0, "end": len(text), **found}], case, "codepoint") == (item,)


def test_a_words_text_is_its_index_form():
    assert read_result([["a", 0, 1]], Case("c", "words", "A"), "codepoint") == (Item((0, 1), "a"),)


@pytest.mark.parametrize(("unit", "codec", "width"), [("utf8", "utf-8", 1), ("utf16", "utf-16-le", 2)])
def test_every_span_is_converted_or_refused(unit, codec, width):
    text = "a😀é\ufeff日😀"
    offsets = {len(text[:n].encode(codec)) // width: n for n in range(len(text) + 1)}
    for end in range(1, max(offsets) + 1):
        for begin in range(end):
            reply = read_result([[begin, end], [0, 1]], Case("c", "links", text), unit)
            if {begin, end} <= offsets.keys():
                assert reply == (Item((offsets[begin], offsets[end])), Item((0, 1)))
            else:
                assert "starts or ends inside" in reply.message


@pytest.mark.parametrize(("unit", "begin"), [("codepoint", 3), ("utf16", 4), ("utf8", 7)])
def test_an_adapters_offsets_are_converted(project, unit, begin):
    lines = map(json.dumps, [{"name": "a", "offsets": unit}, {"id": 1, "result": [[begin, begin + 21]]}])
    assert replies(project, [TEXT], adapter=scripted(project, *lines)) == [(Item(SPAN),)]


def test_the_empty_fields_that_typed_languages_write_mean_nothing(project):
    adapter = scripted(
        project,
        '{"id": 0, "result": null, "error": "", "name": "a", "version": null, "ops": null, "offsets": "", '
        '"without": null, "options": null, "returns": "", "linkproof": 0}',
        '{"id": 1, "result": null, "error": ""}',
        '{"id": 2.0, "result": [{"start": 0, "end": 1, "text": "", "url": null}], "error": null}',
        '{"id": 3, "result": null, "error": {}}',
        '{"id": 4, "error": ""}',
    )
    none, one, error, silence = replies(project, "abcd", adapter=adapter)
    assert (none, one, error.message) == ((), (Item((0, 1)),), "{}")
    assert "neither" in silence.message and "leave out empty fields" in silence.detail


@pytest.mark.parametrize(
    ("greeting", "declared", "undeclared"),
    [
        ({}, set(), LINK_OPTIONS),
        ({"without": ["html", "email"]}, set(), LINK_OPTIONS - {"html"}),
        ({"options": []}, set(), set()),
        ({"options": ["html", "stop"], "without": ["stop"]}, {"html"}, set()),
    ],
)
def test_an_adapter_has_the_options_that_it_declares(project, greeting, declared, undeclared):
    found = abilities(project, adapter=scripted(project, json.dumps({"name": "a", **greeting})))
    assert (OPTIONS - found.without, found.undeclared) == (declared, undeclared)


@pytest.mark.parametrize(
    ("source", "declared", "undeclared"),
    [
        ("def f(html, stop=''): ...", {"stop"}, set()),
        ("def f(text, *, stop='', **ignored): ...", {"stop"}, LINK_OPTIONS - {"stop"}),
        ("LINKPROOF = {'options': ['html']}\ndef f(text, ips=1, **rest): ...", {"html", "ips"}, set()),
    ],
)
def test_a_function_has_the_options_that_it_names_or_declares(project, source, declared, undeclared):
    found = abilities(project, project.write("mine.py", source) + ":f")
    assert (OPTIONS - found.without, found.undeclared) == (declared, undeclared)


WRAPPERS = """
import functools
def reads(text, profile="default"):
    assert text != "bug"
    return [profile]
def lacks(text):
    assert text != "bug"
    return ["none"]
def picky(text, **options):
    if options:
        raise ValueError(f"unknown options: {list(options)}")
    return lacks(text)
around_reads = lambda *args, **kwargs: reads(*args, **kwargs)
around_lacks = lambda *args, **kwargs: lacks(*args, **kwargs)
drops_keywords = functools.wraps(reads)(lambda text: reads(text))
"""


@pytest.mark.parametrize(
    ("function", "answer"),
    [
        ("reads", "prose"),
        ("around_reads", "prose"),
        ("lacks", "none"),
        ("around_lacks", "none"),
        ("picky", "none"),
        ("drops_keywords", "default"),
    ],
)
def test_the_profile_reaches_whatever_reads_it_and_breaks_nothing_else(project, function, answer):
    bug, sound = replies(project, ["bug", "a"], project.write("mine.py", WRAPPERS) + f":{function}")
    assert (bug.message, sound) == ("AssertionError: ", (Item(None, answer),))


@pytest.mark.parametrize(
    ("source", "ops"),
    [
        ("from markupsafe import escape\nfrom re import search\ndef find_links(text): ...", ["links"]),
        ("from core import escape\ndef find_links(text): escape(text)", ["links"]),
        ("import re\nsearch = re.compile('a').search\nfrom core import find_links", ["links"]),
        ("from core import escape, find_links", ["links", "escape"]),
        ("from core import escape", ["escape"]),
        ("from linkref import escape, shrink", ["shrink", "escape"]),
        ("from markupsafe import escape\n__all__ = ['escape']", ["escape"]),
        ("import urllib.parse\nescape = urllib.parse.quote", ["escape"]),
        ("import functools\n@functools.partial\ndef search(page, query): ...", ["search"]),
    ],
)
def test_a_module_offers_only_its_own_functions(project, source, ops):
    project.write("core.py", "def escape(url): ...\ndef find_links(text): ...")
    project.write("mine.py", source)
    assert list(abilities(project, "mine").ops) == ops


def test_a_module_describes_itself_and_gets_the_options_that_it_takes(project):
    project.write(
        "mine.py",
        """
        from html import escape
        import linkref
        LINKPROOF = {"name": "mine", "version": "3", "without": ["email"]}
        def find_links(text, stop="", profile="uts58"):
            return linkref.find_links(text, stop=stop, profile=profile)
        shrink = lambda text: linkref.shrink(text, profile="uts58")
        """,
    )
    done = project.check("mine", "--op", "links", "--profile", "prose")
    assert (done.returncode, done.report["target"], set(done.outcomes)) == (0, "mine 3", {"passed", "skipped"})
    assert {case["note"] for case in done.report["cases"] if "note" in case} >= {"needs email", "needs html"}
    with pytest.raises(CannotRun, match="does not do escape"):
        abilities(project, "mine").pick(["escape"])


@pytest.mark.parametrize("value", ["<p>" + "long " * 99, [{"a": "x" * 99}] * 99, b"\xff" * 99, [object()]])
def test_a_long_value_is_shortened_and_not_cut(value):
    written = brief(value)
    assert len(written) < 300 and written[-1] in "']>" and written.count("'") % 2 == 0 and "0x" not in written


def test_a_long_message_keeps_its_quotes_and_its_end():
    assert abridged(f"it can't read {'x' * 999!r} as a URL") == f"it can't read '{'x' * 49}…' as a URL"
    assert re.fullmatch(r"(word )+… (word )+end", abridged("word " * 999 + "end"))


def says(word):
    return f"def find_links(text): return [{word!r}]"


def said(project, name, **spec):
    """Which copy answers, and the file that is named for it."""
    with start(project, name, **spec) as target:
        return target.ask(*question("a"))[0].text, target.abilities.file


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("reference", "reference.py"),
        ("reference", "src/reference/__init__.py"),
        ("urlextract", "urlextract.py"),
        ("autolinker", "autolinker/__init__.py"),
    ],
)
def test_a_built_in_name_that_is_also_the_users_is_refused_with_a_way_to_say_each(project, name, file):
    (project.path / "src").mkdir()
    project.write(file, says("mine"))
    with pytest.raises(CannotRun, match=f"installed:{name}") as refusal:
        start(project, name)
    assert said(project, re.search(r"Write (\S+)", str(refusal.value))[1]) == ("mine", file)


def test_installed_names_the_built_in_one(project):
    project.write("reference.py", says("mine"))
    found = abilities(project, "installed:reference")
    assert found.name.startswith("reference ") and found.file.endswith("linkref/__init__.py")


@pytest.mark.parametrize("folder", ["urlextract", "src/urlextract"])
def test_a_peers_name_in_its_source_folder_means_the_working_copy(project, folder):
    (project.path / "src").mkdir()
    source = "class URLExtract:\n def __init__(*a, **k): ...\n def find_urls(*a, **k): return [('a', (0, 1))]"
    project.write(f"{folder}/__init__.py", source)
    with start(project, "urlextract") as target:
        assert target.ask(*question("a")) == (Item((0, 1)),)
        assert (target.abilities.name, target.abilities.file) == ("urlextract (working copy)", f"{folder}/__init__.py")


@pytest.mark.peers
def test_a_node_peers_name_in_its_source_folder_means_the_working_copy(project):
    for folder, end in [(".", 1), ("node_modules/linkifyjs", 2)]:
        (project.path / folder).mkdir(parents=True, exist_ok=True)
        project.write(f"{folder}/package.json", '{"name": "linkifyjs", "version": "1", "main": "main.js"}')
        project.write(
            f"{folder}/main.js", f"exports.registerCustomProtocol = exports.find = () => [{{start: 0, end: {end}}}]"
        )
    with start(project, "linkifyjs") as target:
        assert (target.ask(*question("ab")), target.abilities.file) == ((Item((0, 1)),), "main.js")
    assert replies(project, ["ab"], "installed:linkifyjs") == [(Item((0, 2)),)]


@pytest.fixture
def other_python(project):
    """Return an environment with nothing of ours, and its folder of packages."""
    venv.create(project.path / "bare", symlinks=True)
    (packages,) = (project.path / "bare").glob("lib/*/site-packages")
    return "bare/bin/python", packages.relative_to(project.path)


def test_another_python_needs_nothing_of_ours(project, other_python):
    project.write("mine.py", "import sys\nfind_links = lambda text: [sys.prefix[-4:]]")
    assert said(project, "mine", python=other_python[0]) == ("bare", "mine.py")
    with pytest.raises(CannotRun, match="bare/bin/python -m pip install urlextract"):
        start(project, "urlextract", python=other_python[0])


def test_the_code_in_src_is_tested_unless_the_same_is_installed(project, other_python):
    python, packages = other_python
    (project.path / "src").mkdir()
    for folder in ("src", packages):
        project.write(f"{folder}/mylib/__init__.py", "from mylib.core import find_links")
        project.write(f"{folder}/mylib/api.py", "from mylib.core import find_links")
        project.write(f"{folder}/mylib/core.py", says("released"))
    project.write("src/script.py", "")
    assert said(project, "mylib", python=python) == ("released", f"{packages}/mylib/__init__.py")
    project.write("src/mylib/core.py", says("changed"))
    project.write("shim.py", "from mylib import find_links")
    assert said(project, "mylib", python=python) == ("changed", "src/mylib/__init__.py")
    for name in ("shim", "src/mylib/api.py"):
        assert said(project, name, python=python)[0] == "changed"
    for name in ("installed:mylib:find_links", "installed:shim.py"):
        assert said(project, name, python=python)[0] == "released"


@pytest.mark.parametrize("name", ["tokenize", "json", "time"])
def test_a_users_module_goes_before_one_that_is_already_imported(project, name):
    assert said(project, project.write(f"{name}.py", says("mine"))[:-3]) == ("mine", f"{name}.py")


def test_a_users_folder_that_an_installed_package_hides_is_refused(project):
    project.write("click/core.py", says("mine"))
    with pytest.raises(CannotRun, match=r"Write \./click/core\.py for yours, or installed:click\.core"):
        start(project, "click.core:find_links")
    assert said(project, "./click/core.py") == ("mine", "click/core.py")


@pytest.mark.parametrize("command", ["grep -oE 'https?://[^ ]+'", "grep -oE 'https?://[^ ]+' {file}"])
def test_a_plain_command(project, command):
    assert replies(project, [TEXT, "nothing"], cmd=command) == [(Item(None, LINK),), ()]


def test_a_query_reaches_a_command_as_one_argument_and_through_no_shell(project):
    query = "$(touch x); {file} 'a"
    with start(project, cmd="echo {profile}:{query}", ops=["search"]) as target:
        assert target.ask(Case("c", "search", "a", query=query), "html") == (Item(None, f"html:{query}"),)
    assert not (project.path / "x").exists()


def test_our_own_command_passes(project):
    done = project.check("--cmd", f"{PYTHON} -m linkref links", "--suite", project.vectors(*CASES))
    assert (done.outcomes, done.report["judged_on"]) == (["passed"] * 3, {"links": "strings"})


def test_a_function_in_a_file_is_judged_on_its_spans(project):
    project.write("pkg/mod.py", "import re\nfind = re.compile(r'https?://\\S+').finditer")
    done = project.check("pkg/mod.py:find", "--suite", project.vectors(*CASES))
    assert (done.returncode, done.outcomes, done.report["judged_on"]) == (1, NAIVE, {"links": "spans"})


@pytest.mark.peers
def test_the_node_adapter_in_the_docs(project):
    project.write("adapter.mjs", re.search("(?s)```js\n(.*?)```", (ROOT / "docs/protocol.md").read_text("utf-8"))[1])
    texts = [TEXT, "nothing", "\u2028\0https://example.com/b."]
    assert replies(project, texts, adapter="node adapter.mjs") == [(Item(SPAN),), (), (Item((2, 23)),)]


def test_the_worker_keeps_to_the_syntax_of_old_python():
    files = list((ROOT / "conformance/linkproof/targets").glob("worker*.py"))
    assert files and all(ast.parse(file.read_bytes(), feature_version=(3, 8)) for file in files)


ECHO = """
import os, sys, time
def find(text):
    if text != "quiet":
        print("log of", text[:9], file=sys.stderr)
    if text == "crash": os._exit(3)
    if text == "hang": time.sleep(600)
    if text == "slow": time.sleep(0.15)
    if text == "raise": raise ValueError
    return [text]
"""


def test_long_inputs_reach_a_function_whole(project):
    project.write("mine.py", "find_links = lambda text: [text[-3:] + str(len(text))]")
    texts = ["é\n" * 5000 + "😀\r\n", "ab", "\n" * 2000]
    assert replies(project, texts, "mine") == [(Item(None, text[-3:] + str(len(text))),) for text in texts]


def test_cases_sent_ahead_are_each_blamed_for_their_own_fault(project):
    texts = [*map(str, range(700)), "raise", "crash", "crash", *["slow"] * 5, "hang", "x" * 2**20, "\ud800", "raise"]
    got = replies(project, texts, project.write("echo.py", ECHO) + ":find", timeout=0.6)
    faults = {"raise": "ValueError: ", "crash": "it exited with status 3", "hang": "it timed out"}
    for text, reply in zip(texts, got, strict=True):
        if text in faults:
            assert (reply.message, re.findall(r"log of (\w+)", reply.detail)) == (faults[text], [text])
        else:
            assert reply == (Item(None, text),)


def test_a_caller_may_ask_close_or_walk_away_between_replies(project):
    with start(project, project.write("echo.py", ECHO) + ":find") as target:
        many = target.ask_many([question(text) for text in ["a", "b", "c", "hang"]])
        got = [next(many), target.ask(*question("x")), next(many)]
        target.close()
        got += [next(many), *target.ask_many([question("y")])]
    assert not any(isinstance(reply, Fault) for reply in got)
    assert [reply[0].text for reply in got] == list("axbcy")
