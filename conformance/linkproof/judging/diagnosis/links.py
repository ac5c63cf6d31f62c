"""The difference between the links of a text and those that a target found."""

from collections.abc import Iterator, Sequence

from linkproof.judging.diagnosis.difference import (
    Difference,
    Mismatch,
    Span,
    Trait,
    character_traits,
    punctuation_from,
)
from linkproof.judging.diagnosis.link_traits import Link
from linkproof.model.case import Case
from linkproof.model.text import shared_start

_ONE_OFF = Trait("one off")  # As with an inclusive end, or offsets that count from 1.
_CAPS = sorted({*range(20, 201, 10), 32, 63, 64, 127, 128, 250, 255, 256, 500, 512, 1000, 1024, 2000, 2048, 2083})


def traits_of_passed(case: Case, spans: Sequence[Span]) -> Iterator[set[Trait]]:
    """For each link that was found whole, the traits that did it no harm."""
    for index, span in enumerate(spans[:3]):
        link = Link(case.input, span)
        parts = (Trait("part", part, part) for part in link.parts)
        caps = (Trait("cap", str(cap)) for cap in _CAPS if cap < len(link.text))
        yield {*_all_traits(link, case, index), *parts, *caps, _ONE_OFF}


def link_difference(case: Case, mismatch: Mismatch, expected: Sequence[Span]) -> Difference:
    symptom, text = mismatch.symptom, case.input
    if symptom == "spurious":
        return _spurious(case, Link(text, mismatch.actual[0]), is_inside_a_link=bool(mismatch.expected))
    link = Link(text, mismatch.expected[0])
    if symptom == "missed":
        return Difference(symptom, link.start, _all_traits(link, case, expected.index(mismatch.expected[0])), link.kind)
    start, end = mismatch.actual[0]
    if symptom == "starts wrong":
        suspects = _wrong_start(link, start, end) + [_ONE_OFF] * (abs(start - link.start) == 1)
        return Difference(symptom, min(start, link.start), suspects, link.kind)
    if end > link.end:
        marks = punctuation_from(text, link.end, end)
        # A run of marks is kept for the sake of its last one, and the text after it for any of them.
        is_final = link.end + len(marks) == end and not marks.isalnum()
        order = marks[::-1] if is_final else marks
        suspects = [trait for char in order for trait in character_traits("after", char)]
        suspects += [_ONE_OFF] * (end == link.end + 1)
        return Difference(symptom, link.end, suspects, link.kind, "end" if is_final else "")
    return _cut(link, mismatch, end)


def wrong_url(case: Case, span: Span) -> Difference:
    link = Link(case.input, span)
    return Difference("wrong url", link.start, link.shape() + link.characters(), link.kind)


def _all_traits(link: Link, case: Case, index: int) -> list[Trait]:
    before, after, shape = link.neighbours("before"), link.neighbours("after"), link.shape()
    # With no passes to tell by, a link that is glued to something was most likely missed for that.
    glued = [trait for trait in before if trait.group not in ("", "blanks", "brackets", "quotes")]
    later = [Trait("later")] * bool(index) + [Trait("repeat")] * (link.text in case.input[: link.start])
    later += [Trait("later line")] * ("\n" in case.input[: link.start])
    options = [Trait("option", f"`{name}`") for name in case.options]
    rule = [Trait("rule", case.rule, case.rule)] if case.rule else []
    return [*options, *glued, *shape, *link.characters(), *before, *after, *later, *rule]


def _cut(link: Link, mismatch: Mismatch, end: int) -> Difference:
    marks = punctuation_from(link.source, end, link.end)
    is_final = end + len(marks) == link.end and not marks.isalnum()
    # A cut falls before the marks that lead up to what the target cannot take.
    following = link.source[end + len(marks) : link.end][:1]
    marks += "" if following.isascii() else following
    parts = link.parts_starting(end, end + len(marks))
    suspects = [] if is_final else [Trait("part", part, part) for part in parts]
    for index, char in enumerate(marks):
        if not (char.isascii() and char.isalnum()):
            places = ["", link.part_at(end + index), *(["end"] if end + index + 1 == link.end else [])]
            suspects += [trait for place in places for trait in character_traits("holds", char, place)]
    place = link.part_at(end)
    # A cut at a mark is that mark's doing, unless it falls in the host, where a limit may be at work.
    if not suspects or place == "host":
        suspects += link.shape()
    suspects += [_ONE_OFF] * (end == link.end - 1) + [
        Trait("cap", str(cap)) for cap in _CAPS if cap == end - link.start
    ]
    return Difference(mismatch.symptom, end, suspects, link.kind, "end" if is_final else place)


def _wrong_start(link: Link, start: int, end: int) -> list[Trait]:
    if end - start == link.end - link.start:
        return [Trait("shifted")]
    if start < link.start:
        return list(character_traits("before", link.source[link.start - 1]))
    if "host" in link.parts_starting(start, start + 1) and link.kind == "addresses":
        return [Trait("only", "the host of an address")]
    if "scheme" in link.parts and start - link.start <= len(link.parts["scheme"]):
        return [Trait("scheme", f"`{link.parts['scheme'].lower()}`")]
    return list(character_traits("holds", link.source[start - 1]))


def _spurious(case: Case, link: Link, is_inside_a_link: bool) -> Difference:
    """Nothing that passed is like a false link, so its shape names the cause, or else the rule that refuses it."""
    before, after = link.source[: link.start][-1:], link.source[link.end :][:1]
    if is_inside_a_link:
        trait = Trait("twice")
    elif case.options:
        trait = Trait("option", f"`{next(iter(case.options))}`")
    elif before and before in "@/\\$%#:":
        trait = character_traits("before", before)[0]._replace(group="")
    elif after == "@":
        trait = character_traits("after", after)[0]
    elif link.kind != "URLs" and link.has_unknown_tld:
        trait = Trait("unknown tld")
    elif case.rule:
        trait = Trait("rule", case.rule, case.rule)
    elif link.is_ip:
        trait = Trait("numbers")
    elif link.kind == "bare hosts":
        trait = Trait("tld", f"`.{link.labels[-1].lower()[:63]}`")
    else:
        trait = Trait("kind", link.kind, link.kind)
    return Difference("spurious", link.start, [trait], link.kind)


def escape_difference(expected: str, actual: str) -> Difference:
    at = shared_start(expected, actual)
    if at < min(len(expected), len(actual)) and "%" in (expected[at], actual[at]):
        family, char = ("left plain", actual[at]) if expected[at] == "%" else ("left escaped", expected[at])
        return Difference("wrong text", at, character_traits(family, char))
    return Difference("wrong text", at, [Trait("respelled")])
