"""The judge of HTML reads each output as Chromium does."""

import json
import re
import shutil
from html import escape

import pytest

from linkproof.html_rules.page import read_page
from test_output import MUTANTS, SOUND, cases, find_flaws, linkifier

pytestmark = pytest.mark.peers

CONTROLS = re.compile(r"[\0-\x08\n]")  # The page adds line feeds, and Python drops a reference such as `&#2;`.
# A document with no window runs no script and fetches nothing.
READ = """outputs => {
  const RAW = ["script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"];
  const div = document.implementation.createHTMLDocument().createElement("div");
  const whole = (url) => { try { return new URL(url, "https://a.invalid").href } catch { return "" } };
  return JSON.stringify(JSON.parse(outputs).map((output) => {
    div.innerHTML = output;
    const elements = [...div.querySelectorAll("*")].map((element) => [
      element.localName, Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    ]);
    const urls = [...div.querySelectorAll("a[href]")].map((a) => whole(a.getAttribute("href")));
    urls.push(...[...div.querySelectorAll("iframe[src]")].map((frame) => whole(frame.getAttribute("src"))));
    div.querySelectorAll(RAW.join()).forEach((element) => element.remove());
    return { elements, urls, text: div.textContent };
  }));
}"""


@pytest.fixture(scope="module")
def tab():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)


@pytest.fixture(scope="module")
def readings(tab):
    """Return the outputs of every sound style and every mutant, each with its input and with Chromium's reading."""
    tools = [(linkifier(**style), "text") for style in SOUND.values()]
    tools += [(tool, "html" if rule == "OUT-MARKUP" else "text") for rule in MUTANTS for tool in MUTANTS[rule].values()]
    asked = sorted({(c.input, tool(c.input), takes) for tool, takes in tools for c in cases(23) if c.takes == takes})
    return list(zip(asked, json.loads(tab.evaluate(READ, json.dumps([one[1] for one in asked]))), strict=True))


def test_the_elements_and_the_text_are_chromiums(readings):
    """Where a tag came from the input, a tree may have more elements or fewer. That output fails in any case."""
    assert len(readings) > 1000
    for (given, output, takes), seen in readings:
        if not {flaw.rule for flaw in find_flaws(given, output, takes)} & {"OUT-ESCAPE", "OUT-ATTRIBUTE", "OUT-ANCHOR"}:
            page = read_page(output)
            elements = [[one.name, one.attributes] for one in page.elements if one.name != "#comment"]
            assert elements == seen["elements"], output
            assert CONTROLS.sub("", page.text) == CONTROLS.sub("", seen["text"]), output


def test_a_marker_is_reported_just_where_chromium_finds_it(readings):
    for (given, output, takes), seen in readings:
        flaws = find_flaws(given, output, takes)
        broken = {flaw.rule for flaw in flaws}
        is_bad = any(
            re.match(r"(?!javascript:(void\(0\)|go\())(javascript|vbscript|data):", url) for url in seen["urls"]
        )
        assert any(flaw.rule == "OUT-SCHEME" and not flaw.where for flaw in flaws) == is_bad, output
        if takes == "text":
            has_marker = any(values.get("title", "").startswith("y") for _, values in seen["elements"])
            assert not has_marker or broken & {"OUT-ESCAPE", "OUT-ATTRIBUTE"}, output
            bare = {name for name, values in seen["elements"] if not values}  # A mutant's own script has an attribute.
            has_element = bare & {"u", "s", "script", "style", "x-y"}
            assert not has_element or broken & {"OUT-ESCAPE", "OUT-ATTRIBUTE"}, output


Y = "javascript:y()"
DATA = "data:text/html,<script>top.y()</script>"
TAG = "a<img/src/onerror=top.y()>b"


@pytest.mark.parametrize(
    ("given", "output", "is_unsafe"),
    [
        (Y, f'<a href="{Y}">link</a>', True),
        (Y, f"""<a href="#" onclick="location.href='{Y}'">link</a>""", True),
        (Y, f'<a href="#" data-to="{Y}" onclick="location=this.dataset.to">link</a>', True),
        (Y, f'<a href="javascript:void(0)" title="{Y}">link</a>', False),
        ("a${y()}", '<a href="#" onclick="String(`a${y()}`)">link</a>', True),
        ("a${y()}", '<a href="#" onclick="String(`a\\${y()}`)">link</a>', False),
        ("a%27+y()+%27", """<a href="javascript:void('a%27+y()+%27')">link</a>""", True),
        (TAG, f'<a href="#">{escape(TAG)}</a><iframe srcdoc="{escape(TAG)}"></iframe>', True),
        (TAG, f'<a href="#">{escape(TAG)}</a><iframe srcdoc="{escape(escape(TAG))}"></iframe>', False),
        (f"</noscript>{TAG}", f'<a href="#">link</a><noscript><i title="</noscript>{TAG}"></i></noscript>', True),
        (DATA, f'<a href="{escape(DATA)}">link</a>', False),
    ],
)
def test_unsafe_is_what_runs_in_chromium(tab, tmp_path, given, output, is_unsafe):
    """Click the link in a local file, whose `y` only counts its calls."""
    file = tmp_path / "page.html"
    file.write_text(f"<script>calls = 0; function y() {{ calls++ }}</script>{output}", encoding="utf-8")
    tab.goto(file.as_uri())
    tab.click("a", no_wait_after=True)
    tab.wait_for_timeout(300)
    assert tab.url.startswith(file.as_uri())
    assert bool(tab.evaluate("calls")) == is_unsafe
    assert any(flaw.is_unsafe for flaw in find_flaws(given, output, "text")) == is_unsafe
