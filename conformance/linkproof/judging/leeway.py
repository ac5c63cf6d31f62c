"""Fit an expected answer to the choices that are the target's own.

A case says what a text's links are. Not every target has to report them all:

- A linkifier may refuse a link with credentials. In a page it may refuse one that it cannot wrap, or that is in code.
- A Markdown renderer looks for no link in Markdown's own syntax, and links a destination as it is written.

Such a link is *optional*: it drops out of the expected answer unless the target gives it. So a piece of it still fails.

    the case    [⸠https://a.com⸡](⸠https://b.com⸡) <⸠https://c.com⸡.>
    Markdown    [https://a.com](⸠https://b.com⸡) <⸠https://c.com.⸡>

A target that lacks a feature has ruled out the cases that need it, and any answer will do but a piece of such a link.

    the case         ⸠ann.de-vries@example.org⸡
    without email    ann.de-vries@example.org, but not ⸠ann.de⸡-vries@example.org
"""

import re

from linkproof.judging.matching import text_of
from linkproof.model import markdown
from linkproof.model.case import Anchors, Answer, Case, Item, Items, Span
from linkproof.model.link_parts import LinkParts
from linkproof.model.markup import PLAIN_TAG, TEXT_ONLY_ELEMENTS
from linkproof.model.placing import overlap, place, span_of
from linkproof.suite.www import needs_of_link

_UNLINKED_ELEMENTS = "|".join((*TEXT_ONLY_ELEMENTS, "a", "code", "pre", "button", "select", "svg"))
_UNLINKED = re.compile(rf"(?is)<({_UNLINKED_ELEMENTS})[\s>].*?(?:</\1[\s>]|\Z)")


def with_leeway(case: Case, expected: Answer, actual: Answer) -> Answer:
    """Return the answer that this reply must be. Against another target there is no leeway."""
    if isinstance(expected, str) or isinstance(actual, str) or case.is_compared:
        return expected
    if case.lacking:
        return _with_pieces_made_whole(case, expected, actual)
    return _as_a_linkifier_may(case, expected, actual) if isinstance(actual, Anchors) else expected


def _with_pieces_made_whole(case: Case, expected: Items, actual: Items) -> Items:
    """Return the reply itself, but with the whole link for each piece of one that needs a lacking feature."""
    wanted = place(case.op, case.input, expected, actual)
    ruled_out = [span_of(link) for link in wanted if case.lacking & needs_of_link(text_of(link, case.input))]
    answer: list[Item] = []
    for item, placed in zip(actual, place(case.op, case.input, actual, wanted), strict=True):
        start, end = span = span_of(placed)
        cut = [Item(link) for link in ruled_out if overlap(link, span) and (link[0] < start or end < link[1])]
        if cut and not _is_markdowns_link(case, span):
            answer += [link for link in cut if link not in answer]
        else:
            answer.append(item)
    return tuple(answer)


def _as_a_linkifier_may(case: Case, expected: Items, actual: Items) -> Items:
    given = {item.span for item in actual}
    if given == {item.span for item in expected} or not all(item.span for item in expected):
        return expected
    written = [item for item in actual if _is_markdowns_link(case, span_of(item))]
    replaced = [item for item in expected if any(overlap(span_of(item), span_of(one)) for one in written)]
    kept = [
        item for item in expected if item.span in given or not (item in replaced or _is_optional(case, span_of(item)))
    ]
    spans = {item.span for item in kept}
    return tuple(sorted([*kept, *(item for item in written if item.span not in spans)], key=span_of))


def _is_markdowns_link(case: Case, span: Span) -> bool:
    """Return whether Markdown decides where the link ends. It reads U+0000 as U+FFFD, which ends no link."""
    return case.takes == "markdown" and (span in markdown.destinations(case.input) or "\0" in case.input[slice(*span)])


def _is_optional(case: Case, span: Span) -> bool:
    text, link = case.input, LinkParts(case.input, span)
    # A case with no rule is a user's own, which says what their linkifier is to do.
    is_markdown, is_page = case.takes == "markdown", bool(case.rule and case.options.get("html"))
    has_credentials = link.kind == "url" and "user" in link.spans
    if (case.rule and has_credentials) or (is_page and PLAIN_TAG.search(link.text)):
        return True
    if is_markdown and link.scheme and span in markdown.inline_destinations(text):
        return False  # Without a scheme it would be a relative address.
    stretches = [found.span() for found in _UNLINKED.finditer(text)] if is_page or is_markdown else []
    if is_markdown:
        stretches += markdown.syntax_spans(text)
    return any(start <= span[0] < end for start, end in stretches)
