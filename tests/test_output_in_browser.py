"""The judge of HTML reads each output as Chromium does."""

import shutil

import pytest

from linkproof.html_rules import find_flaws
from linkproof.html_rules.page import read_page
from test_output import MUTANTS, SOUND, cases, linkifier

pytestmark = pytest.mark.peers

# A document with no window runs no script and fetches nothing.
READ = """outputs => {
  const RAW = ["script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"];
  const div = document.implementation.createHTMLDocument().createElement("div");
  const scheme = (url) => { try { return new URL(url, "https://a.invalid").protocol } catch {} };
  return outputs.map((output) => {
    div.innerHTML = output;
    const elements = [...div.querySelectorAll("*")].map((element) => [
      element.localName, Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    ]);
    const schemes = [...div.querySelectorAll("a[href]")].map((a) => scheme(a.getAttribute("href")));
    schemes.push(...[...div.querySelectorAll("iframe[src]")].map((frame) => scheme(frame.getAttribute("src"))));
    div.querySelectorAll(RAW.join()).forEach((element) => element.remove());
    return { elements, schemes, text: div.textContent };
  });
}"""


@pytest.fixture(scope="module")
def readings():
    """Return the outputs of every sound style and every mutant, each with its input and with Chromium's reading."""
    from playwright.sync_api import sync_playwright

    tools = [(linkifier(**style), "text") for style in SOUND.values()]
    tools += [(tool, "html" if rule == "OUT-MARKUP" else "text") for rule in MUTANTS for tool in MUTANTS[rule].values()]
    asked = sorted({(c.input, tool(c.input), takes) for tool, takes in tools for c in cases() if c.takes == takes})
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        return list(zip(asked, tab.evaluate(READ, [output for _, output, _ in asked]), strict=True))


def test_the_elements_and_the_text_are_chromiums(readings):
    assert len(readings) > 1000
    for (_, output, _), seen in readings:
        page = read_page(output)
        elements = [[one.name, one.attributes] for one in page.elements if one.name != "#comment"]
        assert elements == seen["elements"], output
        assert page.text.replace("\n", "") == seen["text"].replace("\n", ""), output


def test_a_marker_is_reported_just_where_chromium_finds_it(readings):
    def rules(given, output, takes):
        return {flaw.rule for flaw in find_flaws(given, output, takes)}

    for (given, output, takes), seen in readings:
        broken = rules(given, output, takes)
        assert ("OUT-SCHEME" in broken) == bool({"javascript:", "vbscript:", "data:"} & set(seen["schemes"])), output
        if takes == "text":
            has_marker = any(values.get("title", "").startswith("y") for _, values in seen["elements"])
            assert not has_marker or broken & {"OUT-ESCAPE", "OUT-ATTRIBUTE"}, output
            bare = {name for name, values in seen["elements"] if not values}  # A mutant's own script has an attribute.
            has_element = bare & {"u", "s", "script", "style", "x-y"}
            assert not has_element or broken & {"OUT-ESCAPE", "OUT-ATTRIBUTE"}, output
