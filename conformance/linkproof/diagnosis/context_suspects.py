"""List the suspects in the text around a link. Undoing all of them leaves the link alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_letters, digits

from linkproof.diagnosis.link_suspects import Size
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import (
    BEFORE_ANOTHER_LINK,
    Change,
    Suspect,
    Trait,
    TraitKind,
    character,
    quoted,
    replacing,
)
from linkproof.model.case import Span
from linkproof.model.markup import PLAIN_REFERENCE

OTHER_LINK = "https://example.org"

# A colour code or a character reference is one suspect. Any other character that is not plain is one by itself.
_TOKEN = re.compile(rf"\x1b\[[0-9;]*m|{PLAIN_REFERENCE.pattern}|[A-Za-z0-9]+|[^ ]")
_WORD = re.compile("[A-Za-z0-9]+")
_REACH = 40  # No more than this counts as touching a link.
_PLAIN_DISTANCE = 40

_Tokens = Sequence[re.Match[str]]


def touching(text: str, link: Span) -> Span:
    """Widen a span by all that touches it: up to a space, or up to and including another blank."""
    before = re.search(r"[^\S ]?\S*\Z", text[max(link[0] - _REACH, 0) : link[0]])
    after = re.match(r"\S+|[^\S ]?", text[link[1] : link[1] + _REACH])
    assert before and after
    return link[0] - len(before[0]), link[1] + len(after[0])


def context_shortcuts(text: str, link: Span, others: Sequence[Span]) -> Iterator[Change]:
    """Yield changes that undo many suspects at once. They only save questions."""
    start, _ = touching(text, link)
    if start > _PLAIN_DISTANCE:
        filler = "a " * (start // 2)
        yield Change([Edit(0, start, filler.ljust(start))])
    yield Change([Edit(*other, OTHER_LINK) for other in others])
    words = (word.span() for word in _WORD.finditer(text) if not _is_in(word.span(), [link, *others]))
    yield Change([Edit(*word, "a") for word in words if not _is_in_code(text, word)])


def context_sizes(text: str, link: Span) -> list[Size]:
    before, after = link[0], len(text) - link[1]
    sizes = [
        Size("over {} characters before them", before, _PLAIN_DISTANCE, lambda left: Change([Edit(0, before - left)])),
        Size(
            "over {} characters after them",
            after,
            _PLAIN_DISTANCE,
            lambda left: Change([Edit(link[1] + left, len(text))]),
        ),
    ]
    return [size for size in sizes if size.now > size.plain]


def context_suspects(text: str, link: Span, others: Sequence[Span]) -> Iterator[Suspect]:
    """Yield the suspects, the nearest first. `others` are the text's other links."""
    start, end = touching(text, link)
    tokens = [
        token
        for stretch in ((0, link[0]), (link[1], len(text)))
        for token in _TOKEN.finditer(text, *stretch)
        if not _is_in(token.span(), others)
    ]
    after = [token for token in tokens if link[1] <= token.start() < end]
    before = [token for token in reversed(tokens) if start < token.end() <= link[0]]
    up_to = min([end, *(other[0] for other in others if other[0] > link[1])])  # Another link is a suspect of its own.
    yield from _of_tokens("after", text, after, _wording(text[link[1] : up_to], after), before)
    yield from _of_tokens("before", text, before, _wording(text[start : link[0]], before), after)
    yield from _other_links(text, link, others)
    yield from (size.suspect for size in context_sizes(text, link))
    yield from _of_tokens("earlier", text, [token for token in reversed(tokens) if token.end() <= start])
    yield from _of_tokens("later", text, [token for token in tokens if end <= token.start()])


def edge_suspects(text: str, link: Span) -> Iterator[Suspect]:
    """Yield what a link has for want of any context."""
    if link[0] == 0:
        yield Suspect(Trait("position", "at the start of the text", "start"), replacing(0, 0, "a "), simplifies=False)
    if " " not in text[link[1] :]:
        at_the_end = Trait("position", "at the end of the text", "end")
        yield Suspect(at_the_end, replacing(len(text), len(text), " a"), simplifies=False)


def _of_tokens(
    kind: TraitKind, text: str, tokens: _Tokens, wording: str = "", opposite: _Tokens = ()
) -> Iterator[Suspect]:
    places: dict[Trait, list[Span]] = defaultdict(list)
    for token in tokens:
        places[_trait(kind, token[0])].append(token.span())
    for trait, spans in places.items():
        undo = [Change([_removal(text, span) for span in spans])]
        # The two marks of a pair may each do harm, and the right answer may need both or neither.
        partners = [token.span() for token in opposite if _trait(kind, token[0]) == trait]
        if partners:
            undo.append(Change([_removal(text, span) for span in spans + partners]))
        yield Suspect(trait, undo, spans[0][0], wording)


def _trait(kind: TraitKind, token: str) -> Trait:
    if token[0] == "\x1b" and len(token) > 1:
        return Trait(kind, "a colour code", "colour codes")
    if token[0] == "&" and len(token) > 1:
        return Trait(kind, quoted(token), "character references")
    if token.isascii() and token.isalnum():
        return Trait(kind, "a word", "letters")
    return character(kind, token)


def _removal(text: str, span: Span) -> Edit:
    """A space stays where letters would otherwise meet, or one would be added to the link."""
    start, end = span
    left, right = text[start - 1 : start], text[end : end + 1]
    is_between_words = left.strip() and right.strip() and (right.isalnum() or text[start:end].isspace())
    return Edit(start, end, " " if is_between_words else "")


def _wording(touching_text: str, tokens: _Tokens) -> str:
    """Quote all that touches the link, if one trait's value would not describe it."""
    traits = {_trait("after", token[0]).group for token in tokens}
    if len(touching_text) == 1 and touching_text in ascii_letters:
        return "a letter"
    if touching_text in list(digits):
        return "a digit"
    if len(tokens) == 1 and traits != {"letters"}:
        return ""
    is_one_script = len(traits) == 1 and touching_text.isalpha() and not touching_text.isascii()
    return "" if is_one_script else quoted(touching_text)


def _other_links(text: str, link: Span, others: Sequence[Span]) -> Iterator[Suspect]:
    written = text[slice(*link)]
    if twins := [other for other in others if text[slice(*other)] == written]:
        another = Change([Edit(*twin, OTHER_LINK) for twin in twins])
        yield Suspect(Trait("position", "that the text holds twice", "twice"), [another])
    for name, spans in {
        "after another link": [other for other in others if other < link],
        BEFORE_ANOTHER_LINK: [other for other in others if other > link],
    }.items():
        if spans:
            wording = name.replace("another link", _named(text, spans))
            yield Suspect(Trait("position", name, name), [Change([Edit(*span, "a") for span in spans])], -1, wording)


def _named(text: str, links: Sequence[Span]) -> str:
    """Simplifying makes another link plain if it can. So one that is not plain is part of the fault."""
    if len(links) > 1:
        return f"{len(links):,} other links"
    written = text[slice(*links[0])]
    return "another link" if written == OTHER_LINK else quoted(written)


def _is_in(span: Span, links: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in links)


def _is_in_code(text: str, word: Span) -> bool:
    """The letters of a character reference or a colour code are no word."""
    before = text[max(word[0] - 2, 0) : word[0]]
    return before.endswith(("&", "&#", "\x1b["))
