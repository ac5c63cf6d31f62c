"""Judge the HTML that a linkifier writes, by the rules of docs/spec-output.md.

No answer is expected: a linkifier may link whatever it likes, in any style. The output is compared with the input
alone, and is read in two ways.

- `tags` reads it as it is written, to tell the tool's own tags and attributes from those that the input made.
- `page` builds the tree that a browser builds. `hrefs`, `kept_markup` and `kept_text` judge that.

One fault often breaks several rules. An unescaped `<b>` also vanishes from the text, and an open anchor takes the rest
of the text for its label. Only the first fault is reported, so that each title names something to mend. But a
milder fault never hides an unsafe one.
"""

import html

from linkproof.html_rules import hrefs, kept_markup, kept_text, tags
from linkproof.html_rules.page import read_page
from linkproof.model.case import Takes
from linkproof.model.flaws import Flaw, FlawKind


def find_flaws(given: str, output: str, takes: Takes) -> list[Flaw]:
    """Return one flaw of each kind that the output has, the unsafe ones first.

    `given` is the input just as the target got it, and `takes` says whether that is plain text, HTML or Markdown.
    """
    source = html.escape(given, quote=False) if takes == "text" else given
    before, after = read_page(source), read_page(output)
    lost, added = kept_markup.compare(before, after)
    links = [element for element in added if element.is_link]

    flaws = list(tags.injections(source, output, is_markdown=takes == "markdown"))
    if not flaws:
        flaws += tags.anchor_flaws(source, output)
        if takes == "html":
            flaws += kept_markup.flaws(before, after, lost, links, output)
        is_well_formed = not flaws
        flaws += tags.code_flaws(before, after)
        # The author chooses the label of Markdown's `[label](url)`, and of an anchor that the tool only changed.
        if takes != "markdown" or not ("](" in given or "]:" in given):
            authors = {element.href for element in lost}
            labelled = [link for link in links if link.href not in authors]
            flaws += hrefs.label_flaws(labelled, after, given if takes == "markdown" else before.text)
        if is_well_formed and takes != "markdown":
            flaws += kept_text.flaws(before, after, added)
    flaws += hrefs.scheme_flaws(before, after)

    first_of_kind: dict[FlawKind, Flaw] = {}
    for flaw in flaws:
        first_of_kind.setdefault(flaw.kind, flaw)
    return sorted(first_of_kind.values(), key=lambda flaw: not flaw.is_unsafe)
