"""Turn a place in the user's text into a short failed verdict that is safe to show.

The text around the place is masked first. Both targets are then asked about ever wider windows of the masked text,
until they differ there as they did in place, and the shrinker drops what that does not need:

    in place   Reset it at https://shop.example/r?t=Xk29. Thanks
    masked     Zzzzz zz zz https://zzzz.example/z?z=Zz11. Zzzzzz
    example    https://zzzz.example/z?z=Zz11.

These questions go to processes that have never seen the original. So whatever a target answers, raises or logs is free
of the user's words. If the targets do not differ on the masked text, the place is given with no text at all.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from linkproof.corpus.asking import WHAT_HAPPENED
from linkproof.corpus.places import Place, moved, shape_of_links
from linkproof.corpus.pools import Pools
from linkproof.corpus.shapes import lines_around, near
from linkproof.diagnosis.shrinking import Shrinker, Variant
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch, gist, mismatches_between, placed
from linkproof.model.case import Case, Fault, Item, Reply, Span
from linkproof.model.markup import tokens
from linkproof.model.placing import overlap
from linkproof.model.text import to_json
from linkproof.running.against import OtherTarget
from linkproof.targets.pool import TargetPool

_WORD = re.compile(r"\S+|\s+")
_SHORT = 100  # A longer example loses parts of the link too.
_LONGEST = 2000
_MOST_CRASHES = 60  # Each try that crashes costs a new process.
_REACH_IN_PLACE = 20
NOT_REPEATED = "Asked again on less text, the targets did not differ in this way; these are their answers in place."
WITHHELD = "This was not seen again with filler for the words, so the text is not shown. --verbatim shows it."

_Evidence = tuple[Verdict, Mismatch]


class Examples:
    """Make examples from places. Any thread may use it."""

    def __init__(self, pools: Pools) -> None:
        self.pools = pools
        self.other = OtherTarget(*pools.for_masked_text)
        self._ask = lru_cache(2**11)(TargetPool.ask_text)

    def repeated(self, place: Place, tries: int) -> Verdict | None:
        """Return what the place shows when its masked text is asked again, shrunk in so many tries, if it shows it."""
        if place.failure:
            return self._of_failure(place, place.failure.fault, tries)
        return self._of_mismatch(self._located(place), tries)

    def in_place(self, place: Place) -> Verdict | None:
        """Return the answers that the targets gave in place, on the masked text, if their spans say all."""
        mismatch = place.mismatch
        if mismatch.symptom in ("error", "out of order", "not in the input") or mismatch.expected == mismatch.actual:
            return None
        start, end = near(place.text, *mismatch.extent, _REACH_IN_PLACE)
        mismatch = moved(mismatch, -start)
        theirs, ours = ((Item(span),) if span else () for span in (mismatch.expected, mismatch.actual))
        ours = (*theirs, *ours) if mismatch.symptom == "repeated" else ours
        verdict = self._verdict(place.op, self.pools.mask(place.text)[start:end], ours, theirs)
        return _filed(replace(verdict, note=NOT_REPEATED), place.at(start + mismatch.extent[0]))

    def withheld(self, place: Place) -> Verdict:
        """Return a verdict that gives the place, and nothing of its text."""
        verdict = replace(self._verdict(place.op, "", (), ()), outcome="failed", note=WITHHELD)
        if place.failure:
            fault = Fault(place.failure.fault.kind, WHAT_HAPPENED[place.failure.fault.kind])
            verdict = replace(self._verdict(place.op, "", fault, ()), note=WITHHELD, is_swapped=place.is_of_other)
        return _filed(verdict, place.at(place.mismatch.extent[0]))

    def _verdict(self, op: str, text: str, ours: Reply, theirs: Reply) -> Verdict:
        assert isinstance(theirs, tuple)
        verdict = self.other.compare(Case(op, op, text), ours, theirs)
        urls = [link.url for link in theirs]
        return replace(verdict, note=f"The other target gives {to_json(urls)}.") if verdict.misleads else verdict

    def _sought(self, op: str, text: str, is_sought: Callable[[Mismatch], bool]) -> _Evidence | None:
        ours, theirs = (self._ask(pool, op, text) for pool in self.pools.for_masked_text)
        if isinstance(ours, Fault) or isinstance(theirs, Fault):
            return None
        verdict = self._verdict(op, text, ours, theirs)
        if not verdict.fails:
            return None
        assert isinstance(verdict.reply, tuple)
        answers = placed(verdict.case, verdict.case.answers[verdict.profile][0], verdict.reply)
        return next(((verdict, one) for one in mismatches_between(verdict.case, *answers) if is_sought(one)), None)

    def _located(self, place: Place) -> Place:
        """Return the first of the places with this string on whose own line the targets differ so."""
        for one in (place, *place.others) if place.others else ():
            text = self.pools.mask(one.text)
            line = next(lines_around(text, *one.mismatch.extent))
            if Shrinker(text, self._test(one, text), 1).take_first([line]):
                return one
        return place

    def _test(self, place: Place, text: str) -> Callable[[Variant], _Evidence | None]:
        """Return a test of whether a variant of the place's masked text still shows its mismatch."""
        signature, start = _signature(text, place.mismatch), place.mismatch.extent[0]

        def is_sought(variant: Variant, found: Mismatch) -> bool:
            is_there = place.is_guessed or variant.origin(found.extent[0]) == start
            return is_there and _signature(variant.text, found) == signature

        return lambda variant: self._sought(place.op, variant.text, lambda found: is_sought(variant, found))

    def _of_mismatch(self, place: Place, tries: int) -> Verdict | None:
        text, (start, end) = self.pools.mask(place.text), place.mismatch.extent
        windows = [*(near(text, start, end, reach) for reach in (0, 1, 8)), *lines_around(text, start, end)]
        shrinker = Shrinker(text, self._test(place, text), len(windows))
        if not shrinker.take_first(windows):
            return None
        shrinker.tries = tries
        # Between two swapped results there may be any amount of text that is not needed.
        keep = (0, 0) if place.mismatch.symptom == "out of order" else (start, end)
        if place.op == "links":
            shrinker.drop_context(keep)
        else:
            keep = shrinker.best.moved(keep)
            shrinker.drop([piece for piece in _pieces_of(shrinker.best.text) if not overlap(piece, keep)])
        assert shrinker.evidence
        best, (_, mismatch) = shrinker.best, shrinker.evidence
        start, end = mismatch.extent
        if end - start > _SHORT and place.op == "links":
            kind = _kind(best.text, mismatch)
            shrinker.test = lambda one: self._sought("links", one.text, lambda found: _kind(one.text, found) == kind)
            shrinker.drop_inside((best.origin(start), best.origin(end - 1) + 1))
        verdict, mismatch = shrinker.evidence
        return _filed(verdict, place.at(shrinker.best.origin(mismatch.extent[0])))

    def _of_failure(self, place: Place, in_place: Fault, tries: int) -> Verdict | None:
        op, text = place.op, self.pools.mask(place.text)
        erring, other = self.pools.for_masked_text[:: -1 if place.is_of_other else 1]
        fault = in_place if self.pools.is_verbatim else self._ask(erring, op, text)
        if not isinstance(fault, Fault) or fault.kind != in_place.kind:
            return None
        sought = fault.kind, gist(fault)

        def test(variant: Variant) -> Fault | None:
            reply = self._ask(erring, op, variant.text)
            return reply if isinstance(reply, Fault) and (reply.kind, gist(reply)) == sought else None

        shrinker = Shrinker(text, test, tries)
        if fault.broke:
            shrinker.tries = 0 if fault.kind == "timed out" else min(tries, _MOST_CRASHES)
        if len(text) > _SHORT:
            shrinker.drop_context()
        else:
            shrinker.take_first([(0, len(text.rstrip()))])
        text = shrinker.best.text[:_LONGEST]
        answer = self._ask(other, op, text)
        verdict = self._verdict(op, text, shrinker.evidence or fault, () if isinstance(answer, Fault) else answer)
        start = shrinker.best.origin(len(text) - len(text.lstrip()))
        return _filed(replace(verdict, is_swapped=place.is_of_other), place.at(start))


def _pieces_of(page: str) -> Iterator[Span]:
    """Yield the words and the whole tags of a page. Half a tag would show another difference."""
    for token in tokens(page):
        if token.is_tag:
            yield token.start, token.end
        else:
            yield from (word.span() for word in _WORD.finditer(page, token.start, token.end))


def _signature(text: str, mismatch: Mismatch) -> Hashable:
    """Return what is the same for a mismatch wherever it stands."""
    return mismatch.symptom, *(span and text[slice(*span)] for span in (mismatch.expected, mismatch.actual))


def _kind(text: str, mismatch: Mismatch) -> Hashable:
    """Return the symptom, the kind of link and the marks at which the answers part."""
    return mismatch.symptom, shape_of_links(text, mismatch)[:2]


def _filed(verdict: Verdict, place: str) -> Verdict:
    return replace(verdict, case=replace(verdict.case, place=place, source=place.rpartition(":")[0]))
