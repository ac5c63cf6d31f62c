"""Find the suspects in the text around a link. Undoing all of them leaves the link alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import (
    A_WORD,
    PAIRS,
    Change,
    Size,
    Suspect,
    Trait,
    character,
    mark_in,
    oversized,
    quoted,
    replacing,
    script_of,
    single,
)
from linkproof.model.case import Span
from linkproof.model.markup import PLAIN_REFERENCE
from linkproof.model.placing import overlap

_OTHER_LINK = "https://example.org"
# A colour code or a character reference is one suspect. Any other character that is not plain is one by itself.
_TOKEN = re.compile(rf"\x1b\[[0-9;]*m|{PLAIN_REFERENCE.pattern}|[A-Za-z0-9]+|[^ ]")
_A_FEW_MARKS = re.compile(r"[^\w\s]{2,3}")
_MOST_TOUCHING = 40  # No more than this counts as touching a link.
_PLAIN_DISTANCE = 40

_Tokens = Sequence[re.Match[str]]


def touching(text: str, link: Span) -> Span:
    """Widen a span by all that touches it: up to a space, or up to and including another blank."""
    before = re.search(r"[^\S ]?\S*\Z", text[max(link[0] - _MOST_TOUCHING, 0) : link[0]])
    after = re.match(r"\S+|[^\S ]?", text[link[1] : link[1] + _MOST_TOUCHING])
    assert before and after
    return link[0] - len(before[0]), link[1] + len(after[0])


def shortcuts(failure: Failure) -> Iterator[Change]:
    """Yield changes that undo many suspects at once. They only save questions."""
    start, _ = touching(failure.text, failure.focus)
    if start > _PLAIN_DISTANCE:
        yield Change([Edit(0, start, ("a " * (start // 2)).ljust(start))])
    yield Change([Edit(*other, _OTHER_LINK) for other in failure.others])
    tokens = [*_tokens(failure, 0, failure.focus[0]), *_tokens(failure, failure.focus[1], len(failure.text))]
    yield Change([Edit(*token.span(), "word") for token in tokens if _trait(token[0]) == A_WORD])


def after(failure: Failure) -> Iterator[Suspect]:
    _, end = touching(failure.text, failure.focus)
    tokens = _tokens(failure, failure.focus[1], end)
    yield from _of_tokens(failure, tokens)
    for mark in dict.fromkeys(token[0] for token in tokens if mark_in(quoted(token[0]))):
        if again := [Edit(*token.span()) for token in tokens if token[0] == mark][1:]:  # One alone may be harmless.
            yield Suspect(Trait(f"a second {quoted(mark)}", "marks"), [Change(again)], simplifies=False)


def before(failure: Failure) -> Iterator[Suspect]:
    start, _ = touching(failure.text, failure.focus)
    return _of_tokens(failure, _tokens(failure, start, failure.focus[0])[::-1])


def enclosing_pair(failure: Failure) -> Iterator[Suspect]:
    """Yield the brackets or quotes around the link, near or far. A target may pass over strings, or over code."""
    text, (start, end) = failure.text, failure.focus
    for opener, closer in PAIRS if failure.mismatch.symptom == "missed" else ():
        first, last = text.rfind(opener, 0, start), text.find(closer, end)
        if first >= 0 and last >= 0:
            removal = Change([_removal(failure, (at, at + 1)) for at in (first, last)])
            yield Suspect(Trait(quoted(f"{opener}…{closer}"), "pairs"), [removal])


def further_off(failure: Failure) -> Iterator[Suspect]:
    start, end = touching(failure.text, failure.focus)
    tokens = [*_tokens(failure, 0, start)[::-1], *_tokens(failure, end, len(failure.text))]
    return _of_tokens(failure, [token for token in tokens if _trait(token[0]) != A_WORD])


def other_links(failure: Failure) -> Iterator[Suspect]:
    if twins := twins_of(failure):
        yield Suspect(single("that the text holds twice"), [Change([Edit(*twin, _OTHER_LINK) for twin in twins])])
    # Simplifying makes another link plain if it can, so one that is not plain is part of the fault.
    elif odd := [other for other in failure.others if failure.text[slice(*other)] != _OTHER_LINK]:
        yield Suspect(single("near certain other links"), [Change([Edit(*other, _OTHER_LINK) for other in odd])])
    earlier = [other for other in failure.others if other < failure.focus]
    later = [other for other in failure.others if other > failure.focus]
    for side, spans in (("after", earlier), ("before", later)):
        if spans:
            yield Suspect(single(f"{side} another link"), [Change([Edit(*span, "a") for span in spans])])


def twins_of(failure: Failure) -> list[Span]:
    """Return the other links that have the same text."""
    return [other for other in failure.others if failure.text[slice(*other)] == failure.link.text]


def distances(failure: Failure) -> list[Suspect]:
    (start, end), length = failure.focus, len(failure.text)
    return oversized(
        Size("over {} characters before them", start, _PLAIN_DISTANCE, lambda n: Change([Edit(0, start - n)])),
        Size("over {} characters after them", length - end, _PLAIN_DISTANCE, lambda n: Change([Edit(end + n, length)])),
    )


def ends_of_the_text(failure: Failure) -> Iterator[Suspect]:
    (start, end), length = failure.focus, len(failure.text)
    if failure.case.op in ("shrink", "escape"):  # The input starts with its link, or is one.
        return
    if start == 0:
        yield Suspect(single("start"), replacing(0, 0, "a "), simplifies=False)
    if " " not in failure.text[end:]:
        yield Suspect(single("end"), replacing(length, length, " a"), simplifies=False)


def text_around(failure: Failure) -> Iterator[Suspect]:
    """Yield the text before the link, and the text after it. A pattern with `^` or `$` fails on those."""
    start, end = touching(failure.text, failure.focus)
    if failure.text.endswith(" ", 0, start):
        yield Suspect(single("start"), replacing(0, start))
    if failure.text.startswith(" ", end):
        yield Suspect(single("end"), replacing(end, len(failure.text)))


def _tokens(failure: Failure, start: int, end: int) -> _Tokens:
    """List the tokens of a stretch, but for those of other links."""
    found = _TOKEN.finditer(failure.text, start, end)
    return [token for token in found if not any(overlap(token.span(), other) for other in failure.others)]


def _of_tokens(failure: Failure, nearest_first: _Tokens) -> Iterator[Suspect]:
    alike = defaultdict(list)
    for token in nearest_first:
        alike[script_of(token[0]) if len(token[0]) == 1 and not token[0].isascii() else _trait(token[0])].append(token)
    for first, *more in alike.values():
        nearest = first.end() - 1 if first.start() < failure.focus[0] else first.start()
        at = next((token.start() for token in more if token.start() in failure.edge), nearest)
        removal = Change([_removal(failure, token.span()) for token in (first, *more)])
        trait = _trait(first[0])
        # What a link takes in needs a fix for each group. What may stand beside a link is one list.
        if not failure.overrun:
            trait = _placed_beside_link(trait._replace(group="characters"), failure, first)
        yield Suspect(trait, [removal], at)


def _placed_beside_link(trait: Trait, failure: Failure, token: re.Match[str]) -> Trait:
    """Say how near a token is to the link. Any marks between the two are named with it, as in `](`."""
    start, end = failure.focus
    stretch = failure.text[token.start() : start] if token.start() < start else failure.text[end : token.end()]
    if stretch == token[0]:
        return trait._replace(place="directly")
    return trait._replace(value=quoted(stretch), place="directly") if _A_FEW_MARKS.fullmatch(stretch) else trait


def _trait(token: str) -> Trait:
    if token[0] == "\x1b" and len(token) > 1:
        return single("a colour code")
    if token[0] == "&" and len(token) > 1:
        return Trait(quoted(token), "character references")
    return character(token[0])


def _removal(failure: Failure, span: Span) -> Edit:
    """Remove a token. A space stays for a blank, and where a letter would otherwise meet another or end the link."""
    text, (start, end) = failure.text, span
    left, right = text[start - 1 : start], text[end : end + 1]
    would_join = right.isalnum() and (left.isalnum() or start == failure.focus[1])
    return Edit(start, end, " " if would_join or (left.strip() and right.strip() and text[start:end].isspace()) else "")
