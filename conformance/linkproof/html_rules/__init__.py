"""Judge the HTML that a linkifier writes, by the rules of docs/spec-output.md.

No answer is expected: a linkifier may link whatever it likes, in any style. The output is compared with the input
alone. `page` reads both. `tags` tells the tool's own tags and attributes from those that the input made, and `hrefs`,
`kept_markup` and `kept_text` judge what a reader gets.

One fault often breaks several rules. An unescaped `<b>` also vanishes from the text, and an open anchor takes the rest
of the text for its label. Only the first fault is reported, so that each title names something to mend. But a
milder fault never hides an unsafe one.
"""

import html
from collections.abc import Iterator

from linkproof.html_rules import hrefs, kept_markup, kept_text, tags
from linkproof.html_rules.page import Page, read_page
from linkproof.model.case import Case
from linkproof.model.flaws import Flaw, Kind


def find_flaws(case: Case, output: str, *, only_unsafe: bool = False) -> list[Flaw]:
    """Return one flaw of each kind that the output has, the unsafe ones first. The case's input is what was sent."""
    source = html.escape(case.input, quote=False) if case.takes == "text" else case.input
    before, after = read_page(source), read_page(output)
    flaws = _flaws(case, before, after, only_unsafe)
    for where, old, new in _other_readings(before, after):
        flaws += [flaw._replace(where=where) for flaw in _flaws(case, old, new, only_unsafe=True)]

    first_of_kind: dict[Kind, Flaw] = {}
    for flaw in flaws:
        first_of_kind.setdefault(flaw.kind, flaw)
    return sorted(first_of_kind.values(), key=lambda flaw: not flaw.is_unsafe)


def _flaws(case: Case, before: Page, after: Page, only_unsafe: bool) -> list[Flaw]:
    text = tags.input_text(case, before)
    lost, added = kept_markup.compare(before, after)
    flaws = list(tags.injections(case, text, before, after))
    if not flaws:
        if not only_unsafe:
            flaws += tags.anchor_flaws(before, after)
            if case.takes == "html":
                flaws += kept_markup.flaws(before, after, lost, added)
            if not flaws:
                flaws += kept_text.flaws(case, before, after, added)
        flaws += tags.code_flaws(text, added)
        # The author chooses the label of Markdown's `[label](url)`, and of an anchor that the tool only changed.
        if case.takes != "markdown" or not ("](" in case.input or "]:" in case.input):
            authors = {element.href for element in lost if element.is_link}
            flaws += hrefs.label_flaws(text, after, [element for element in added if element.href not in authors])
    flaws += hrefs.scheme_flaws(text, before, after)
    return [flaw for flaw in flaws if flaw.is_unsafe or not only_unsafe]


def _other_readings(before: Page, after: Page) -> Iterator[tuple[str, Page, Page]]:
    """Yield the two pages again for each way in which a browser finds more markup in the output."""
    if any(element.name == "noscript" for element in after.elements):
        old, new = (read_page(page.source, with_scripts=True) for page in (before, after))
        yield "after a `<noscript>`, where scripts are on", old, new
    if any("srcdoc" in element.attributes for element in after.elements):
        yield "in a `srcdoc`", _with_frames(before), _with_frames(after)


def _with_frames(page: Page) -> Page:
    return read_page(" ".join([page.source, *(element.attributes.get("srcdoc", "") for element in page.elements)]))
