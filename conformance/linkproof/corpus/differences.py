"""Find where two answers to one text disagree.

Both answers get spans, and what they share is taken away. What is left is gathered into groups that overlap, and each
group is one `Disagreement`, or one "place" in a report:

    ours     ⸠a.com/x.⸡ and ⸠b.org⸡ or c.net
    theirs   ⸠a.com/x⸡. and ⸠b.org⸡ or ⸠c.net⸡      one shared link, and two disagreements

Links that stand in the same place may still disagree on their order, their spelling or their url. The `aspect` says
which. Text on which either target failed is left out here, and is counted as an error by the tally.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from operator import itemgetter
from typing import Literal, NamedTuple

import ada_url

from linkproof.corpus.asking import Answers
from linkproof.corpus.placing import moved_to_match
from linkproof.diagnosis.shrinking import merged
from linkproof.model.case import Item, Items, Span
from linkproof.model.destination import leads_to
from linkproof.model.link_parts import LinkParts
from linkproof.model.placing import shifted, span_of
from linkproof.model.word_placing import place_words

Aspect = Literal[
    "extent",  # They found different stretches of the text, or different words.
    "order",
    "spelling",  # One returned a link in another form than the text has.
    "not in the text",
    "other url",
    "other scheme",  # Both urls are right, as http and https are for a bare host.
    "our url is wrong",  # The other side gives none.
    "their url is wrong",
    "we give no url",
    "they give no url",
]


class Disagreement(NamedTuple):
    """A disagreement holds links or words that overlap, of which the targets share none; or two that are swapped."""

    start: int
    end: int
    ours: Items
    theirs: Items
    aspect: Aspect = "extent"

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def is_of_urls(self) -> bool:
        return self.aspect not in ("extent", "order", "spelling", "not in the text")

    def moved(self, by: int) -> "Disagreement":
        ours, theirs = tuple(shifted(self.ours, by)), tuple(shifted(self.theirs, by))
        return Disagreement(self.start + by, self.end + by, ours, theirs, self.aspect)


class Compared(NamedTuple):
    shared: list[Item]  # Both found these links or words.
    disagreements: Iterator[Disagreement]
    lost: list[Span]  # On these stretches a target gave no answer, so they are left out.


def compare(op: str, text: str, ours: Answers, theirs: Answers, *, both_owe_urls: bool = False) -> Compared:
    """With `both_owe_urls`, a url that only one side gives is a disagreement even if it is right."""
    lost = merged((failure.start, failure.end) for failure in ours.failures + theirs.failures if failure.is_lost)
    if ours.items == theirs.items and not lost:
        return Compared(ours.items, iter(()), lost)
    own, other = (_outside(items, lost) for items in placed(op, text, ours, theirs))
    if op == "links":
        own, other = _without_agreed_urls(text, own, other, both_owe_urls)
    elif own and other and (own[0].text is None) != (other[0].text is None):  # Only one gives index forms.
        own, other = [Item(word.span) for word in own], [Item(word.span) for word in other]
    own_counts, other_counts = Counter(own), Counter(other)
    disagreements = _overlapping(own_counts - other_counts, other_counts - own_counts)
    if op == "links":
        disagreements = (one._replace(aspect=_aspect(text, one)) for one in disagreements)
    if op == "links" or not (ours.are_guessed or theirs.are_guessed):
        disagreements = chain(disagreements, _swapped(text, ours.items, theirs.items))
    return Compared(list((own_counts & other_counts).elements()), disagreements, lost)


def placed(op: str, text: str, ours: Answers, theirs: Answers) -> tuple[list[Item], list[Item]]:
    """Return both answers with spans, in the text's order. Each is the guide for the other's guesses."""
    if op == "words":
        if theirs.are_guessed and not ours.are_guessed:
            own = place_words(text, ours.items)
            return own, place_words(text, theirs.items, own)
        other = place_words(text, theirs.items)
        return place_words(text, ours.items, other), other
    own, other = sorted(ours.items, key=span_of), sorted(theirs.items, key=span_of)
    own = moved_to_match(text, own, other) if ours.are_guessed else own
    return own, moved_to_match(text, other, own) if theirs.are_guessed else other


def _outside(items: list[Item], stretches: list[Span]) -> list[Item]:
    def is_outside(item: Item) -> bool:
        start, end = span_of(item)
        index = bisect_left(stretches, (end,))
        return not index or stretches[index - 1][1] <= start

    return list(filter(is_outside, items)) if stretches else items


def _without_agreed_urls(
    text: str, own: list[Item], other: list[Item], both_owe_urls: bool
) -> tuple[list[Item], list[Item]]:
    """A link keeps its url only if the other side has a link in the same place, and disagrees on where it leads."""
    other_urls = {link.span: link.url for link in other}
    disputed = set()
    for link in own:
        url, other_url = link.url, other_urls.get(link.span, link.url)
        if url and other_url:
            is_agreed = _same_url(url, other_url)
        elif only_url := url or other_url:
            is_agreed = not both_owe_urls and _is_right(text, link, only_url)
        else:
            is_agreed = True
        if not is_agreed:
            disputed.add(link.span)

    def stripped(links: list[Item]) -> list[Item]:
        return [Item(link.span, link.text) if link.url and link.span not in disputed else link for link in links]

    return stripped(own), stripped(other)


def _is_right(text: str, link: Item, url: str) -> bool:
    return leads_to(text[slice(*span_of(link))], url)


def _same_url(one: str, other: str) -> bool:
    """This is stricter than `is_same_url`: it decodes no escape, so `%41` and `A` differ."""
    try:
        return one == other or ada_url.normalize_url(one) == ada_url.normalize_url(other)
    except ValueError:
        return False


def _overlapping(only_ours: Counter[Item], only_theirs: Counter[Item]) -> Iterator[Disagreement]:
    apart = [
        (span_of(item), side, item) for side, items in enumerate([only_ours, only_theirs]) for item in items.elements()
    ]
    apart.sort(key=itemgetter(0, 1))
    index = 0
    while index < len(apart):
        first, last = apart[index][0]
        sides: tuple[list[Item], list[Item]] = [], []
        while index < len(apart) and apart[index][0][0] < max(last, first + 1):
            (_, end), side, item = apart[index]
            sides[side].append(item)
            last, index = max(last, end), index + 1
        yield Disagreement(first, last, tuple(sides[0]), tuple(sides[1]))


def _aspect(text: str, links: Disagreement) -> Aspect:
    ours, theirs = links.ours, links.theirs
    are_in_one_place = [link.span for link in ours] == [link.span for link in theirs]
    if are_in_one_place and [link.text for link in ours] != [link.text for link in theirs]:
        return "spelling"
    if are_in_one_place:
        return _aspect_of_urls(text, ours[0], ours[0].url or "", theirs[0].url or "")
    return "not in the text" if links.start == links.end else "extent"


def _aspect_of_urls(text: str, link: Item, ours: str, theirs: str) -> Aspect:
    if not theirs:
        return "they give no url" if _is_right(text, link, ours) else "our url is wrong"
    if not ours:
        return "we give no url" if _is_right(text, link, theirs) else "their url is wrong"
    have_one_scheme = LinkParts(ours).scheme.lower() == LinkParts(theirs).scheme.lower()
    if not have_one_scheme and _is_right(text, link, ours) and _is_right(text, link, theirs):
        return "other scheme"
    return "other url"


def _swapped(text: str, ours: list[Item], theirs: list[Item]) -> Iterator[Disagreement]:
    """Yield each two items that follow one another in our answer, and stand the other way in theirs."""
    ranks = {span_of(item): rank for rank, item in enumerate(theirs)}
    common = [span for span in dict.fromkeys(map(span_of, ours)) if span in ranks and span[0] < span[1]]
    swaps = [(first, second) for first, second in pairwise(common) if ranks[first] > ranks[second]]
    if not swaps:
        return
    their_order = sorted(common, key=ranks.__getitem__)
    if [text[start:end] for start, end in common] == [text[start:end] for start, end in their_order]:
        return  # Which of two equal strings comes first is only our guess.
    for first, second in swaps:
        start, end = min(first[0], second[0]), max(first[1], second[1])
        yield Disagreement(start, end, (Item(first), Item(second)), (Item(second), Item(first)), "order")
