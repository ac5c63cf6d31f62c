"""Fit an expected answer to the choices that are the target's own.

A case says what a text's links are. Not every target has to report them all:

- A linkifier may refuse a link with credentials. In a page it may refuse one that it cannot wrap, or that is in code.
- A Markdown renderer looks for no link in Markdown's own syntax, and links a destination as it is written.

Such a link is *optional*: it drops out of the expected answer unless the target links some of it.

    the case    [⸠https://a.com⸡](⸠https://b.com⸡) <⸠https://c.com⸡.>
    Markdown    [https://a.com](⸠https://b.com⸡) <⸠https://c.com.⸡>

A target that lacks a feature has ruled out the cases that need it, and any answer will do but a piece of such a link.

    the case         ⸠ann.de-vries@example.org⸡
    without email    ann.de-vries@example.org, but not ⸠ann.de⸡-vries@example.org
"""

import re
from itertools import product

from linkproof.judging.matching import text_of
from linkproof.model import markdown
from linkproof.model.case import Anchors, Answer, Case, Item, Items, Span
from linkproof.model.link_parts import LinkParts
from linkproof.model.markup import PLAIN_REFERENCE, PLAIN_TAG, TEXT_ONLY_ELEMENTS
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
    given = place(case.op, case.input, actual, wanted)
    ruled_out = [span_of(link) for link in wanted if case.lacking & needs_of_link(text_of(link, case.input))]
    by_markdown = _decided_by_markdown(case, wanted, given)
    answer: list[Item] = []
    for item, span in zip(actual, map(span_of, given), strict=True):
        cut = [Item(link) for link in ruled_out if overlap(link, span) and (link[0] < span[0] or span[1] < link[1])]
        if cut and span not in by_markdown and not _is_carried(case.input, span, span_of(cut[0])):
            answer += [link for link in cut if link not in answer]
        else:
            answer.append(item)
    return tuple(answer)


def _is_carried(text: str, span: Span, outer: Span) -> bool:
    """Return whether the span is a URL or an address inside the outer link's path, query or fragment."""
    part = LinkParts(text, outer).part_at(span[0]) if outer[0] < span[0] else None
    return part in ("path", "query", "fragment") and LinkParts(text, span).kind != "bare host"


def _as_a_linkifier_may(case: Case, expected: Items, actual: Items) -> Items:
    given = {item.span for item in actual}
    if given == {item.span for item in expected} or not all(item.span for item in expected):
        return expected
    by_markdown = _decided_by_markdown(case, expected, actual) - {item.span for item in expected}
    unlinked = _unlinked_spans(case)

    def is_optional(span: Span) -> bool:
        is_replaced = any(overlap(span, other) for other in by_markdown)
        if is_replaced or any(overlap(span, other) for other in given if other):
            return is_replaced  # A link that the target took up must end where it should.
        return _may_be_refused(case, span) or any(start <= span[0] < end for start, end in unlinked)

    kept = [item for item in expected if item.span in given or not is_optional(span_of(item))]
    return tuple(sorted([*kept, *(item for item in actual if item.span in by_markdown)], key=span_of))


def _decided_by_markdown(case: Case, expected: Items, actual: Items) -> set[Span]:
    """Return the spans of those given links whose ends are Markdown's choice, and not the linkifier's.

    Markdown reads U+0000 as U+FFFD, which ends no link, and `&amp;` as one character, in which no link can end.
    """
    if case.takes != "markdown":
        return set()
    text = case.input
    spans = markdown.destinations(text)
    for reference in PLAIN_REFERENCE.finditer(text):
        starts = [start for start, end in map(span_of, expected) if reference.start() < end < reference.end()]
        spans.update(product(starts, reference.span()))
    return {span for span in map(span_of, actual) if span in spans or "\0" in text[slice(*span)]}


def _may_be_refused(case: Case, span: Span) -> bool:
    link = LinkParts(case.input, span)
    has_credentials = link.kind == "url" and "user" in link.spans
    return (has_credentials and _is_ours(case)) or (_is_our_page(case) and bool(PLAIN_TAG.search(link.text)))


def _unlinked_spans(case: Case) -> list[Span]:
    elements = [found.span() for found in _UNLINKED.finditer(case.input)]
    if case.takes == "markdown":
        return [*elements, *markdown.unlinked_spans(case.input)]
    return elements if _is_our_page(case) else []


def _is_ours(case: Case) -> bool:
    """Return whether a rule decides it. Any other case is a user's, and says what their linkifier is to do."""
    return case.rule is not None


def _is_our_page(case: Case) -> bool:
    return _is_ours(case) and bool(case.options.get("html"))
