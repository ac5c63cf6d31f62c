"""The table of traits: one row for each kind, with all that the diagnosis knows of it.

Of several suspects that cure a failure, one at the edge is the culprit, and otherwise the one whose row comes first.

To teach the diagnosis a new kind of flaw, write a function that yields its suspects, and add a row.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from linkproof.diagnosis import context_suspects as context
from linkproof.diagnosis import link_suspects as link
from linkproof.diagnosis import page_suspects as page
from linkproof.diagnosis.failure import Failure, Slip
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import Change, Suspect


class Row(NamedTuple):
    """One kind of trait. In its words, {links} is "links" or a narrower noun, and {values} lists the culprits."""

    find: Callable[[Failure], Iterable[Suspect]] | None
    phrase: str  # It follows the symptom's verb, as in "misses …".
    at_edge: Mapping[Slip, str] = {}  # The whole title, if the trait stands just where the answers part.
    is_general: bool = False  # Nearly every input has such a trait, so it is the culprit only if no other is.
    can_narrow: bool = False  # As a condition, its phrase can follow "some links".


_AROUND_A_LINK = {
    "pair": Row(context.enclosing_pair, "{links} inside {values}"),
    "after": Row(
        context.after,
        "{links} {place} before {values}",
        {
            "keeps marks": "keeps a final {values}",
            "too long": "runs on past {values}",
            "splits a name": "finds false {links} at the start of a longer name, before {values}",
        },
        can_narrow=True,
    ),
    "before": Row(
        context.before,
        "{links} {place} after {values}",
        {"takes marks": "takes in a leading {values}", "starts early": "takes in the text before {values}"},
        can_narrow=True,
    ),
    "other links": Row(context.other_links, "{links} {values}"),
    "distance": Row(context.distances, "{links} with {values}"),
    "further off": Row(context.further_off, "{links} in text that holds {values}"),
    "text around": Row(context.text_around, "{links} that are not at the {values} of the text"),
}
_IN_A_LINK = {
    "split label": Row(
        link.split_label,
        "",
        {"splits a label": "takes the start of a word for a TLD, such as {examples}"},
    ),
    "segments": Row(link.segments, "{links} with {values}"),
    "last mark": Row(link.last_mark, "{links} that end in {values}", {"too short": "drops a final {values}"}),
    "first mark": Row(link.first_mark, "{links} that start with {values}", {"starts late": "drops a leading {values}"}),
    "unclosed": Row(link.unclosed, "{links} with an unclosed {values}", {"too short": "stops at an unclosed {values}"}),
    "two marks": Row(
        link.pairs_of_marks, "{links} that hold {values} {place}", {"too short": "stops at {values} {place}"}
    ),
    "character": Row(
        link.characters,
        "{links} that hold {values} {place}",
        {"too short": "stops at {values} {place}", "starts late": "starts after {values} {place}"},
        can_narrow=True,
    ),
    "tld": Row(link.tld, "{links} under {values}"),
    "unlisted tld": Row(link.unlisted_tld, "{links} under an unlisted TLD, such as {examples}"),
    "capitals": Row(link.capitals, "{links} with capitals in {values}", can_narrow=True),
    "scheme": Row(link.scheme, "{links} that start with {values}", {"starts late": "leaves out {values}"}),
    "port number": Row(link.odd_port, "{links} with the port {values}"),
    "port": Row(link.port, "{links} with a port", {"too short": "drops the port"}, can_narrow=True),
    "ip": Row(link.odd_ip, "{links} with the address {values}"),
    "shape": Row(link.shapes, "{links} with {values}", can_narrow=True),
    "word": Row(link.words, "{links} with the word {values} {place}"),
    "length": Row(link.lengths, "{links} with {values}"),
    "part": Row(link.parts, "{links} with a {values}", {"too short": "drops the {values}"}, is_general=True),
    "lack": Row(link.lacks, "{links} without {values}", is_general=True),
    "link kind": Row(link.link_kind, "{some}{values}", is_general=True),
}
_OF_LINKS = {
    **_AROUND_A_LINK,
    **_IN_A_LINK,
    "end of text": Row(context.ends_of_the_text, "{links} at the {values} of the text", is_general=True),
}

_BETWEEN_WORDS: dict[Slip, str] = {
    "too long": "joins {links} across {values}",
    "too short": "breaks {links} at {values}",
}
_OF_PAGES = {
    "other words": Row(page.other_words, "{links} {values}"),
    "query": Row(page.spelling_of_query, "{links} when the query is {values}"),
    "attribute": Row(page.tag_attributes, "{links} {place} the attribute {values}"),
    "markup": Row(page.references_and_comments, "{links} {place} {values}", _BETWEEN_WORDS),
    "page character": Row(page.characters, "{links} {place} {values}", _BETWEEN_WORDS),
    "element": Row(page.elements, "{links} {place} {values}", _BETWEEN_WORDS),
    "phrase": Row(page.phrase, "{links} when the query is {values}"),
    "word capitals": Row(page.capitals, "{links} with {values}"),
    "letters": Row(page.letters, "the word {values}"),
    "word size": Row(page.sizes, "{links} with {values}"),
    "end of page": Row(page.ends_of_the_page, "{links} at the {values} of a page"),
}

# These are no traits of one place in the input, so other modules test for them.
_OF_THE_RUN = {
    "option": Row(None, "{links} under the option {values}"),
    "anywhere": Row(None, "text that holds {values}"),
    "escape": Row(None, "{values}"),
    "offsets": Row(None, ""),
}

KINDS = {**_OF_LINKS, **_OF_PAGES, **_OF_THE_RUN}


def suspects_of(failure: Failure, among: Container[str] = KINDS) -> list[Suspect]:
    """List the suspects of these kinds, the likeliest culprit first."""
    kinds = _OF_PAGES if failure.is_of_a_page else _OF_LINKS if failure.link.text else _AROUND_A_LINK
    suspects = [
        suspect._replace(trait=suspect.trait._replace(kind=name))
        for name, kind in kinds.items()
        if kind.find and name in among
        for suspect in kind.find(failure)
    ]
    if not failure.is_of_a_page and context.twins_of(failure):
        suspects = [
            one._replace(undo=_in_twins_too(one.undo, failure)) if one.trait.kind in _IN_A_LINK else one
            for one in suspects
        ]
    return sorted(suspects, key=lambda suspect: not is_at_edge(suspect, failure))


def is_at_edge(suspect: Suspect, failure: Failure) -> bool:
    """Return whether a suspect stands just where the wrong answer parts from the right one."""
    return suspect.at in failure.edge and failure.slip in KINDS[suspect.trait.kind].at_edge


def shortcuts_of(failure: Failure) -> list[Change]:
    if failure.is_of_a_page:
        return list(page.shortcuts(failure))
    if not failure.link.text:
        return []
    return [*context.shortcuts(failure), *_in_twins_too(link.shortcuts(failure.link), failure)]


def _in_twins_too(changes: Iterable[Change], failure: Failure) -> list[Change]:
    """Make each change in the link's twins too, or any change would cure a target that drops repeats."""
    shifts = [0, *(start - failure.focus[0] for start, _ in context.twins_of(failure))]
    return [Change([Edit(a + by, b + by, text) for by in shifts for a, b, text in change.edits]) for change in changes]
