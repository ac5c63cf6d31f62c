"""Find where the anchors in a linkifier's HTML stand in its input.

    input    See example.com, please
    output   See <a href="http://example.com">example.com</a>, please

The output is cut into anchors and the *gaps* around them, here `See ` and `, please`. The anchors are then placed from
left to right, each in the first of three ways that works:

1. `as_repeated`: the gaps repeat the input, so the link is what lies between them, here (4, 15).
2. `as_markdown`: the input has `[label](href)` or `[label][name]`, and the link is that href.
3. `as_rewritten`: the tool changed the text, so the link is searched for by its href and its label.

An anchor that the input already held is no link that the tool found. If an anchor has no place, the answer is the fault
"not placed", and no guess.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from linkproof.model import markdown
from linkproof.model.case import Anchors, Case, Fault, Item, Reply, Span
from linkproof.model.link_parts import SCHEME, loosely, without_scheme
from linkproof.model.markup import PLAIN_TAG, unescape
from linkproof.model.text import spell
from linkproof.targets.linkified import Anchor, follow, skip_blank, split_anchors, start_tag_at

NOT_PLACED = "its output changes the text, so its links cannot be placed"
NOT_CLOSED = "an anchor is not closed, or holds another"
HTML_HINT = "The target's answers look like HTML. To judge the anchors in them, add: --returns html"

_ANY_OPENING = re.compile(r"(?i)(?:<|&(?:amp;)*+lt;)a\s")
_ESCAPED_OPENING = re.compile(r"(?i)&(?:amp;)*+lt;a\s")
_WITH_HREF = re.compile(r"(?i)<a\s[^<>]*?href")
_LIST_NUMBER = re.compile(r"\d+[.)]")
_WORD = re.compile(r"\S*")
_BLANK_TO_THE_END = re.compile(rf"(?:\s|{PLAIN_TAG.pattern})*+\Z")
_MAX_TRIES = 64  # So many starts or ends are tried for one link, which keeps the work linear.


def looks_like_html(output: str, source: str) -> bool:
    """Return whether the output holds an anchor that the input does not."""
    return any(f"{anchor.inner}</a" not in source for anchor in split_anchors(output)[1][:_MAX_TRIES])


def read_anchors(output: str, case: Case) -> Reply:
    source = case.input
    gaps, anchors = split_anchors(output)
    if _leaves_an_anchor_open(source, gaps):
        return Fault("bad answer", NOT_CLOSED, f"The output was: {spell(output, 300)}", html=output)
    try:
        links = sorted(_placed(source, gaps, anchors).items())
    except _NotPlaced as error:
        return Fault("not placed", NOT_PLACED, str(error), html=output)
    found = Anchors(Item(span, None, _url(anchor, source[span[0] : span[1]], case)) for span, anchor in links)
    found.html = output
    return found


def _leaves_an_anchor_open(source: str, gaps: list[str]) -> bool:
    """Return whether the gaps hold the start tag of an anchor that the tool did not just pass on from its input."""
    opened = sum(len(_WITH_HREF.findall(gap)) for gap in gaps)
    escaped = sum(len(_ESCAPED_OPENING.findall(gap)) for gap in gaps)
    return opened > 0 and opened + escaped > len(_ANY_OPENING.findall(source))


def _url(anchor: Anchor, written: str, case: Case) -> str:
    # A tool that takes HTML keeps the input's references, so its href is to be read as the input is.
    keeps_references = "&" in written and not case.options.get("html") and anchor.href.endswith(written)
    return anchor.href if keeps_references else unescape(anchor.href)


class _NotPlaced(Exception):
    pass


class _Place(NamedTuple):
    span: Span
    is_searched: bool = False


def _placed(source: str, gaps: list[str], anchors: list[Anchor]) -> dict[Span, Anchor]:
    openings = [*(found.start() for found in _ANY_OPENING.finditer(source)), len(source)]
    definitions = {_destination(found): found.span("url") for found in markdown.DEFINITION.finditer(source)}
    inline_links = defaultdict(list)
    for found in markdown.INLINE_LINK.finditer(source):
        if not found["image"]:
            inline_links[_destination(found)].append(found)
    links: dict[Span, Anchor] = {}
    reached, before = 0, gaps[0]
    searched = ""  # The last link, if it was found by a search.
    for number, (anchor, after) in enumerate(zip(anchors, gaps[1:], strict=True), 1):
        link = _Link(source, reached, before, anchor, after, is_last=number == len(anchors))
        place = link.as_repeated()
        own = bisect_left(openings, reached) + len(_ANY_OPENING.findall(before))
        href, end_of_tag = start_tag_at(source, *openings[own : own + 2]) if own + 1 < len(openings) else (None, 0)
        may_be_own = href is not None and unescape(href) == link.href
        key = loosely(link.href)
        if not place and not may_be_own and (marked := link.as_markdown(inline_links[key], definitions.get(key))):
            (start, end), span = marked
            if SCHEME.match(link.href):  # A relative address is no link that a linkifier would find.
                links[span] = anchor
        else:
            place = place or link.as_rewritten()
            if may_be_own and (place is None or openings[own] <= place.span[0]):
                # An anchor of the input's own, passed on, is no link that the tool found.
                start, end, after, place = openings[own], end_of_tag, f"{anchor.inner}</a>{after}", None
            elif place:
                start, end = place.span
                links[place.span] = anchor
            else:
                raise _NotPlaced(f"the input has no place for the link to {link.href}")
        _require_no_lost_repeat(searched, source[reached:start], before)
        reached, before, searched = end, after, source[start:end] if place and place.is_searched else ""
    _require_no_lost_repeat(searched, source[reached:], before)
    return links


def _destination(link: re.Match[str]) -> str:
    return loosely(markdown.ESCAPE.sub("", link["url"]))


def _require_no_lost_repeat(link: str, source: str, gap: str) -> None:
    if link and markdown.DEFINITION.sub("", source).count(link) > max(gap.count(link), unescape(gap).count(link)):
        raise _NotPlaced(f"{link} is in the input more often than in the output")


class _Link:
    """Place one anchor in the source, from `reached` on. `before` and `after` are the gaps around it."""

    def __init__(self, source: str, reached: int, before: str, anchor: Anchor, after: str, is_last: bool) -> None:
        self.source, self.reached, self.is_last = source, reached, is_last
        self.before, self.anchor, self.after = before, anchor, after
        self.href = unescape(anchor.href)

    @cached_property
    def _shown(self) -> str:
        return unescape(PLAIN_TAG.sub("", self.anchor.inner))

    @cached_property
    def _between(self) -> list[Span]:
        """The stretches of the source that the gaps on its two sides leave for it."""
        starts = list(islice(self._starts(), _MAX_TRIES))
        return [(start, end) for start in starts[-1:] for end in self._open_ends(start)]

    def _spells_href(self, text: str) -> bool:
        return loosely(text) == loosely(self.href)

    def as_repeated(self) -> _Place | None:
        """Return its place, if the gaps repeat the input, and what lies between them is its label or href."""
        for start in map(self._past_dropped_nuls, islice(self._starts(), _MAX_TRIES)):
            for end in self._spelled_ends(start):
                if self._can_end(end):
                    return _Place((start, end))
        return next((_Place(span) for span in self._between if self._spells_href(self.source[slice(*span)])), None)

    def _past_dropped_nuls(self, start: int) -> int:
        while self.source.startswith("\0", start) and not self._shown.startswith(("\0", "\ufffd")):
            start += 1
        return start

    def as_markdown(self, inline_links: list[re.Match[str]], definition: Span | None) -> tuple[Span, Span] | None:
        """Return where `[label](href)` or `[label][name]` stands in the source, and where its href does."""
        first = bisect_left(inline_links, self.reached, key=re.Match.start)
        inline = inline_links[first] if first < len(inline_links) else None
        limit = inline.start() if inline else len(self.source)
        if definition and (label := self._search({f"[{self._shown}]"}, limit)):
            return label, definition
        if self._spells_href(self._shown) and self._search(self._spellings(), limit):
            return None  # The link stands in the text before that.
        if inline:
            return inline.span(), inline.span("url")
        return ((self.reached, self.reached), definition) if definition else None

    def as_rewritten(self) -> _Place | None:
        """Return its place, if the tool changed the text around it, or neither label nor href is the link."""
        texts = {self._shown, self.anchor.inner, unescape(self.anchor.inner)}
        spellings = self._spellings().union(filter(self._spells_href, texts))
        if len(self._between) == 1:
            written = self.source[slice(*self._between[0])]
            is_whole = self._spells_href(self._shown) and self._shown in written  # The tool dropped the rest.
            is_markup = not written[:1].isalnum() or _LIST_NUMBER.fullmatch(written) or "](" in written
            if not is_markup and not is_whole:
                return _Place(self._between[0])
        span = self._search(spellings, len(self.source))
        if not span and "." in self._shown and " " not in self._shown:
            span = self._search(texts, len(self.source))
        return _Place(span, is_searched=True) if span else None

    def _spellings(self) -> set[str]:
        """Return the ways in which the input may write the href."""
        whole = {self.anchor.href, self.href, unquote(self.href)}
        texts = whole.union(map(without_scheme, whole))
        return {spelling for text in texts for spelling in (text, text.removesuffix("/")) if spelling}

    def _starts(self) -> Iterator[int]:
        """Yield where the gap before it ends, and then the end of each thing that the tool may have dropped."""
        start = follow(self.source, self.reached, self.before)
        while start is not None and start < len(self.source):
            yield start
            start = further if (further := skip_blank(self.source, start)) > start else None

    def _spelled_ends(self, start: int) -> Iterator[int]:
        """Yield where it ends, if the input has its label or its href at `start`."""
        end = follow(self.source, start, self.anchor.inner)
        # Only a link that shows a tag or a space first can start with one.
        is_blank = skip_blank(self.source, start) > start
        if end and end > start and (not is_blank or unescape(self.anchor.inner).startswith(self.source[start])):
            yield end
        spellings = [text for text in self._spellings() if self.source.startswith(text, start)]
        yield from sorted((start + len(text) for text in spellings), reverse=True)

    def _can_end(self, end: int) -> bool:
        """Return whether the gap after it repeats the input from `end` on."""
        next_end = follow(self.source, end, self.after)
        if next_end is None or (self.is_last and not _BLANK_TO_THE_END.match(self.source, next_end)):
            return False
        is_parted = end == len(self.source) or skip_blank(self.source, end) > end
        return is_parted or next_end > end or not self.after

    def _open_ends(self, start: int) -> list[int]:
        """Return where it can end before the next space, whatever its label is."""
        word = _WORD.match(self.source, start, start + 4 * len(self.href) + len(self.anchor.inner) + 2000)
        last = word.end() if word else start
        ends = {last}
        for text in (self.after, unescape(self.after), unescape(PLAIN_TAG.sub("", self.after))):
            found = re.compile(re.escape(text[:1])).finditer(self.source, start + 1, last) if text else iter(())
            ends.update(match.start() for match in islice(found, _MAX_TRIES))
        return [end for end in sorted(ends) if self._can_end(end)]

    def _search(self, spellings: set[str], limit: int) -> Span | None:
        """Find the nearest spelling, past as many repeats of it as the gap before the anchor holds."""
        before, shown, after = unescape(self.before), self._shown, unescape(self.after)
        # Those that run on into the gap after it are not what the tool linked.
        spellings = {text for text in spellings if text and not _runs_on(text, shown, after)}
        repeats = {text: (before + shown).count(text, 0, len(before) + len(text) - 1) for text in spellings}
        longest = max(map(len, spellings), default=0)
        reach, limit = len(before) + 2 * longest + 200, min(limit, len(self.source))
        while True:
            end = min(self.reached + reach, limit)
            starts = {text: _occurrence(text, self.source, self.reached, end, n) for text, n in repeats.items()}
            found = [(start, -len(text)) for text, start in starts.items() if start >= 0]
            if end == limit or (found and min(found)[0] + longest <= end):
                return (min(found)[0], min(found)[0] - min(found)[1]) if found else None
            reach *= 2


def _runs_on(text: str, shown: str, after: str) -> bool:
    rest = text.partition(shown)[2] if shown else ""
    return bool(rest) and after.startswith(rest)


def _occurrence(text: str, source: str, start: int, end: int, passed: int) -> int:
    found = source.find(text, start, end)
    while passed and found >= 0:
        found, passed = source.find(text, found + len(text), end), passed - 1
    return found
