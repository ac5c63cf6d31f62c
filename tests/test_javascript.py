"""JavaScript functions, patterns and packages as targets."""

import json
import shutil

import pytest

from linkproof.model.case import Item
from linkproof.model.errors import CannotRun
from target_kit import abilities, question, replies, start

pytestmark = pytest.mark.peers

TEXT = "😀 http://a.b\u2028http://c.d"
SPANS = (Item((2, 12)), Item((13, 23)))
STRINGS = (Item(None, "http://a.b"), Item(None, "http://c.d"))
PATTERN = r"/(http):\S+/g"
MATCHES = f"[...text.matchAll({PATTERN})]"
SPANS_AS = f"{MATCHES}.map((m) => [m.index, m.index + m[0].length]).map(([start, end]) => "


def exporting(project, function):
    return "./" + project.write("mine.mjs", f"export const f = {function};") + ":f"


def package(project, name, source, file="index.js", **manifest):
    project.write(f"node_modules/{name}/package.json", json.dumps({"name": name, "version": "1.2.3", **manifest}))
    project.write(f"node_modules/{name}/{file}", source)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (f"(text) => text.match({PATTERN})", STRINGS),
        (f"(text) => new Set(text.match({PATTERN}))", STRINGS),
        (f"(text) => text.matchAll({PATTERN})", SPANS),
        (f"(text) => {PATTERN}.exec(text)", SPANS[:1]),
        (f"(text) => {SPANS_AS}[start, end])", SPANS),
        (f"(text) => {SPANS_AS}({{ start, end, owner: globalThis }}))", SPANS),
        (f"(text) => {SPANS_AS}({{ index: start, lastIndex: end, text: 'a label' }}))", SPANS),
        (f"(text) => {SPANS_AS}({{ indices: [start, end], url: 'a.b' }}))", SPANS),
        ("() => [{ start: 3, end: 13, href: 'http://a.b/' }]", (Item((2, 12), None, "http://a.b/"),)),
        (f"(text) => new Promise((done) => setTimeout(done, 1, {MATCHES}))", SPANS),
        (f"async function* (text) {{ yield* {MATCHES}; }}", SPANS),
        ("() => null", ()),
        ("() => {}", ()),
        (r"/(http):\S+/", SPANS),
        (r"/(http:\S+)?/y", SPANS),
        (f"Object.assign({PATTERN}, {{ lastIndex: 5 }})", SPANS),
    ],
)
def test_each_shape_of_result_is_read_in_code_points(project, function, expected):
    assert replies(project, [TEXT, TEXT], exporting(project, function)) == [expected, expected]


@pytest.mark.parametrize(
    ("function", "said"),
    [
        ("() => true", "it returned true"),
        ("() => ({ start: 0, end: 1 })", "not its results in order"),
        ("() => [{ from: 0 }]", "it gave { from: 0 }"),
        ("() => [[0, NaN]]", "a result is a list"),
        ("() => [[0, 1]]", "inside a surrogate pair"),
        ("async () => { throw new RangeError('no') }", "RangeError: no"),
        ("() => { throw null }", "it threw null"),
        ("function* () { for (;;) yield 'a' }", "more than 1,000,000"),
    ],
)
def test_any_other_result_is_an_error(project, function, said):
    assert said in replies(project, [TEXT], exporting(project, function), timeout=60)[0].message


def test_a_fault_goes_to_its_own_case_although_cases_are_sent_ahead(project):
    target = exporting(project, "(text) => { console.log(text); return eval(text) }")
    texts = ["['a']", "for (;;);", "new Promise(() => {})", "process.exit(3)", "null.x", "['b']"]
    first, *faults, last = replies(project, texts, target, timeout=1)
    assert (first, last) == ((Item(None, "a"),), (Item(None, "b"),))
    assert [fault.kind for fault in faults] == ["timed out", "timed out", "crashed", "raised"]
    assert faults[3].detail.startswith("null.x") and "mine.mjs:1" in faults[3].detail


def test_what_it_prints_or_reads_does_no_harm(project):
    source = """
        import { readFileSync, writeSync } from "node:fs";
        console.log("loading", readFileSync(0, "utf8"));
        writeSync(1, "{}\\n");
        setInterval(() => console.log("tick"), 1);
        export default (text) => { console.log(text); process.stdout.write("x".repeat(100_000)); return [text]; };
    """
    target = f"{project.write('mine.mjs', source)}:default"
    assert replies(project, ["a"] * 20, target) == [(Item(None, "a"),)] * 20


@pytest.mark.parametrize(
    ("file", "source", "name"),
    [
        ("a.cjs", "module.exports = (text) => [text]", "default"),
        ("a.js", "Object.assign(module.exports, { $f: (text) => [text] })", "$f"),
        ("a.js", "exports.__esModule = true; exports.default = (text) => [text]", "default"),
        ("a.js", "module.exports = new (class { find(text) { return [text] } })()", "find"),
        ("a b#.mjs", "\ufeffawait 0;\r\nexport const o = { all: (t) => [t], f(t) { return this.all(t) } }", "o.f"),
    ],
)
def test_an_export_is_found_in_each_kind_of_module(project, file, source, name):
    assert replies(project, ["a"], f"{project.write(file, source)}:{name}") == [(Item(None, "a"),)]


def test_a_module_offers_its_operations_and_describes_itself(project):
    project.write("package.json", '{"version": "2.0.0"}')
    source = "export const findLinks = (...values) => [JSON.stringify(values)], escape = (url) => url;"
    found = abilities(project, project.write("lib/a.mjs", source))
    assert (found.name, found.ops, found.file) == ("lib/a.mjs 2.0.0", ("links", "escape"), "lib/a.mjs")
    assert replies(project, ["a"], "lib/a.mjs") == [(Item(None, '["a"]'),)]
    project.write("lib/a.mjs", source + "export const LINKPROOF = { name: 'a', without: ['ip'], options: ['ips'] }")
    with start(project, "lib/a.mjs") as target:
        assert target.abilities.name == "a 2.0.0" and {"ip", "ips"} & target.abilities.without == {"ip"}
        assert json.loads(target.ask(*question("a", ips=True))[0].text) == ["a", {"ips": True, "profile": "prose"}]


def test_html_is_read_with_returns(project):
    target = exporting(project, f"""(text) => text.replace({PATTERN}, '<a href="$&">$&</a>')""")
    assert abilities(project, target, returns="html").ops == ("links", "autolink")
    assert [link.span for link in replies(project, [TEXT], target, returns="html")[0]] == [(2, 12), (13, 23)]


@pytest.mark.parametrize(
    ("target", "name", "file", "manifest"),
    [
        ("npm:a.js:f", "a.js", "index.js", {}),
        ("npm:@s/a/lib/b:f", "@s/a", "lib/b.js", {}),
        ("npm:@s/a/b:f", "@s/a", "c.mjs", {"exports": {"./b": "./c.mjs"}}),
        ("npm:a:f", "a", "c.mjs", {"exports": {"import": "./c.mjs"}}),
    ],
)
def test_a_package_is_named_with_its_version(project, target, name, file, manifest):
    package(project, name, "export const f = /a/" if file.endswith("mjs") else "exports.f = /a/", file, **manifest)
    with start(project, target) as started:
        assert (started.abilities.name, started.abilities.file) == (f"{target} 1.2.3", f"node_modules/{name}/{file}")
        assert started.ask(*question("a")) == (Item((0, 1)),)


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("./lost.mjs:f", "there is no file ./lost.mjs"),
        ("mine.mjs:g", "no function or RegExp named g. It has: f"),
        ("mine.mjs", "as mine.mjs:NAME"),
        ("broken.mjs:f", "broken.mjs:2"),
        ("typed.ts:f", "--node 'npx tsx'"),
        ("npm:@s/lost/b:f", "npm install @s/lost"),
        ("npm:a@2:f", "Give no version"),
        ("npm:a/hidden:f", "not defined by"),
        ("./links.rb:f", "--adapter"),
        ("links.rb", "--adapter"),
    ],
)
def test_a_target_that_cannot_start_gets_advice(project, target, said):
    exporting(project, "/a/")
    package(project, "a", "", exports="./index.js")
    for name in ("broken.mjs", "typed.ts", "links.rb"):
        project.write(name, "// A comment.\nexport const = 1")
    with pytest.raises(CannotRun) as refusal:
        start(project, target)
    assert said in str(refusal.value)


def test_node_is_a_flag_and_a_setting_for_both_sides(project):
    target, suite = exporting(project, PATTERN), project.vectors("⸠http://a.com⸡", "⸠http://a.com⸡.")
    node = f"{shutil.which('node')} --no-warnings"
    project.env["PATH"] = str(project.path)
    assert "add --node COMMAND" in project.check(target).stderr
    project.write("linkproof.toml", f"target = '{target}'\nnode = '{node}'\nsuite = '{suite}'")
    assert project.check().outcomes == ["passed", "failed"]
    assert project.check("--against-regex", "/HTTP.*/i").outcomes == ["passed", "passed"]
    assert "--against-python is for" in project.check("--against-python", "python3").stderr
    project.write("test_it.py", "from linkproof.pytest_plugin import conformance\ntest_it = conformance()")
    assert "1 failed, 1 passed" in project.run("pytest", "-q").stdout
    ranked = project.linkproof("compare", target, "reference", "--node", node, "--suite", suite)
    assert "1 of 2 targets passed" in ranked.stdout


def test_a_module_is_not_compared_with_its_own_function(project):
    project.write("a.mjs", f"export const findLinks = {PATTERN}")
    done = project.check("a.mjs", "--against", "./a.mjs:findLinks", "--suite", project.vectors("⸠http://a.com⸡"))
    assert done.returncode == 2 and "nothing was compared" in done.stderr


@pytest.mark.parametrize(
    ("pattern", "text", "span"),
    [
        (r"/HTTP:\/\/\w+/gi", "😀 http://aé", (2, 10)),
        (r"/(?<name>\p{L}+)/u;", "😀 aé", (2, 4)),
        (r"/\S+/", "\ufeffb", (1, 2)),
        (r"/[[a-z]--b]+/v", "bac", (1, 3)),
    ],
)
def test_a_pattern_between_slashes_means_what_it_means_in_javascript(project, pattern, text, span):
    assert replies(project, [text], regex=pattern) == [(Item(span),)]


def test_a_pattern_that_node_refuses_exits_2(project):
    done = project.check("--regex", "/a++/x")
    assert done.returncode == 2 and "read as JavaScript" in done.stderr


@pytest.mark.parametrize("command", [["diff", "--against", "reference"], ["record", "-o", "r.yaml"]])
def test_a_module_is_not_taken_for_the_text_to_read(project, command):
    project.write("mine.mjs", f"export const findLinks = (text) => {MATCHES};")
    done = project.linkproof(*command, "./mine.mjs", project.write("a.txt", "See http://example.com/a today"))
    assert done.returncode == 0, done.output
