"""Turn a place in the user's text into a short example that is safe to show.

The text around the place is masked first. Both targets are then asked about ever wider windows of the masked text,
until they disagree there as they did in place, and the shrinker drops what that does not need:

    in place   Reset it at https://shop.example/r?t=Xk29. Thanks
    masked     Zzzzz zz zz https://zzzz.example/z?z=Zz11. Zzzzzz
    example    https://zzzz.example/z?z=Zz11.

These questions go to processes that have never seen the original. So whatever a target answers, raises or logs is free
of the user's words. If the targets do not disagree on the masked text, the place is given with no text at all.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.corpus.asking import WHAT_HAPPENED, answer_once, ask
from linkproof.corpus.diagnosing import as_verdict, keys_of
from linkproof.corpus.differences import Disagreement, compare, placed
from linkproof.corpus.excerpts import lines_around, near
from linkproof.corpus.filler import filled
from linkproof.corpus.masking import mask_items
from linkproof.corpus.pools import Pools
from linkproof.corpus.surroundings import Occurrence
from linkproof.corpus.tally import OURS, THEIRS, Candidate
from linkproof.diagnosis.shrinking import Shrinker, Variant
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import gist
from linkproof.model.case import Case, Fault, Items
from linkproof.model.placing import span_of
from linkproof.model.text import to_json
from linkproof.suite.foreign import Ids
from linkproof.targets.pool import TargetPool

SHORT = 100  # A longer example loses parts of the link too.
_LONGEST = 2000
_MOST_CRASHES = 60  # Each try that crashes costs a new process.
NOT_REPEATED = "Asked again on less text, the targets did not differ in this way; these are their answers in place."
WITHHELD = "This was not seen again with filler for the words, so the text is not shown. --verbatim shows it."


class _Evidence(NamedTuple):
    """What the two targets answered on a text that shows the disagreement."""

    sought: Disagreement
    ours: Items
    theirs: Items


class _Shrunk(NamedTuple):
    occurrence: Occurrence
    variant: Variant  # This is made from the masked text of the occurrence.
    evidence: _Evidence


class Examples:
    """Make examples from candidates. Any thread may use it."""

    def __init__(self, pools: Pools, *, both_owe_urls: bool) -> None:
        self.pools = pools
        self._both_owe_urls = both_owe_urls
        self._answers = lru_cache(2**10)(self._ask_both)
        self._reply = lru_cache(2**6)(ask)

    def tries(self, *, is_first: bool) -> int:
        """Return how many questions the shrinking of one example may cost. The first of a cause gets the most."""
        if self.pools.has_command:
            return 20 if is_first else 4
        return 200

    def example(self, candidate: Candidate, erring_side: int | None, tries: int) -> Verdict:
        """With no tries, the targets are not asked."""
        occurrence = candidate.occurrence
        if erring_side is not None:
            return self._of_error(candidate, erring_side, tries)
        if shrunk := self._shrink(occurrence, tries):
            occurrence, variant, (sought, ours, theirs) = shrunk
            shown = sought if sought.aspect == "order" else sought._replace(ours=ours, theirs=theirs)
            verdict = self._verdict(occurrence.op, variant.text, shown)
            return _filed(verdict, occurrence.place(variant.origin(sought.start)))
        if not self.pools.is_verbatim:
            return self.withheld(candidate, erring_side)
        verdict = replace(self.in_place(candidate, 20), note=NOT_REPEATED)
        return _filed(verdict, occurrence.place(occurrence.disagreement.start))

    def withheld(self, candidate: Candidate, erring_side: int | None) -> Verdict:
        """This verdict gives the place, and nothing of its text."""
        occurrence = candidate.occurrence
        profile = self._profile(occurrence.op)
        verdict = Verdict(Case(occurrence.op, occurrence.op, "", {profile: ((),)}), profile, "failed", (), WITHHELD)
        if candidate.fault:
            fault = Fault(candidate.fault.kind, WHAT_HAPPENED[candidate.fault.kind])
            verdict = replace(verdict, outcome="error", reply=fault, is_swapped=erring_side == THEIRS)
        return _filed(verdict, occurrence.place(occurrence.disagreement.start))

    def minimal(self, candidate: Candidate) -> Verdict | None:
        """Return the disagreement without the neighbours that have no part in it, so that they are not blamed."""
        if not (shrunk := self._shrink(candidate.occurrence, self.tries(is_first=False))):
            return None
        return self._verdict(shrunk.occurrence.op, shrunk.variant.text, shrunk.evidence.sought)

    def in_place(self, candidate: Candidate, reach: int) -> Verdict:
        """Return the answers that the targets gave in place, with the text and the answers masked."""
        occurrence, mask = candidate.occurrence, self.pools.mask
        start, end = near(occurrence.text, *occurrence.disagreement.span, reach)
        moved = occurrence.disagreement.moved(-start)
        moved = moved._replace(ours=mask_items(mask, moved.ours), theirs=mask_items(mask, moved.theirs))
        return self._verdict(occurrence.op, mask(occurrence.text)[start:end], moved)

    def repeated_error(self, candidate: Candidate, side: int) -> Verdict | None:
        """Return the error that a target gives on the masked text, if that is of the same kind."""
        op, text = candidate.occurrence.op, self.pools.mask(candidate.occurrence.text)
        assert candidate.fault
        fault = self._fault_on(side, op, text, candidate.fault)
        return Verdict(Case(op, op, ""), self._profile(op), "error", fault) if fault else None

    def _profile(self, op: str) -> str:
        return self.pools.for_text[OURS].profile(op)

    def _verdict(self, op: str, text: str, disagreement: Disagreement) -> Verdict:
        verdict = as_verdict(op, text, disagreement, self._profile(op))
        urls = [link.url for link in disagreement.theirs]
        return replace(verdict, note=f"The other target gives {to_json(urls)}.") if verdict.misleads else verdict

    def _shrink(self, occurrence: Occurrence, tries: int) -> _Shrunk | None:
        if not tries:
            return None
        occurrence = self._located(occurrence)
        op, disagreement, text = occurrence.op, occurrence.disagreement, self.pools.mask(occurrence.text)
        span, signature = disagreement.span, self._signature(op, text, disagreement)

        def is_sought(variant: Variant, found: Disagreement) -> bool:
            is_there = occurrence.is_guessed or variant.origin(found.start) == span[0]
            return is_there and self._signature(op, variant.text, found) == signature

        is_span_sure = not occurrence.is_guessed or (op == "links" and span[0] < span[1])
        windows = [near(text, *span, reach) for reach in (0, 1, 8)] if is_span_sure or op == "words" else []
        windows += lines_around(text, *span)
        shrinker = Shrinker(text, self._test(op, is_sought), len(windows))
        if not shrinker.take_first(windows):
            return None
        shrinker.tries = tries
        # Between two swapped links there may be any amount of text that is not needed.
        shrinker.drop_context(span if is_span_sure and disagreement.aspect != "order" else (0, 0))
        assert shrinker.evidence
        sought, best = shrinker.evidence.sought, shrinker.best
        if sought.end - sought.start > SHORT:
            cause = self._likeliest_cause(op, best.text, sought)
            shrinker.test = self._test(
                op, lambda variant, found: self._likeliest_cause(op, variant.text, found) == cause
            )
            shrinker.drop_inside((best.origin(sought.start), best.origin(sought.end - 1) + 1))
        return _Shrunk(occurrence, shrinker.best, shrinker.evidence)

    def _located(self, occurrence: Occurrence) -> Occurrence:
        """A string may stand in several places. Only asking about each line tells in which one it was found."""
        if occurrence.op != "links" or not occurrence.others:
            return occurrence
        signature = self._signature("links", occurrence.text, occurrence.disagreement)
        for one in (occurrence, *occurrence.others):
            line = one.text[slice(*next(lines_around(one.text, *one.disagreement.span)))]
            found, _, _ = self._answers(*self.pools.for_text, "links", line)
            if any(self._signature("links", line, disagreement) == signature for disagreement in found):
                return one
        return occurrence

    def _signature(self, op: str, text: str, disagreement: Disagreement) -> Hashable:
        """A signature is the same for a disagreement wherever it stands."""

        def strings(items: Items) -> tuple[str, ...]:
            if op == "links":
                return tuple(text[slice(*span_of(link))] for link in items)
            forms = (word.text or text[slice(*span_of(word))] for word in items)
            return tuple(forms if self.pools.is_verbatim else map(filled, forms))

        return disagreement.aspect, strings(disagreement.ours), strings(disagreement.theirs)

    def _likeliest_cause(self, op: str, text: str, disagreement: Disagreement) -> Hashable:
        if disagreement.aspect != "extent":
            return disagreement.aspect
        return keys_of(self._verdict(op, text, disagreement))[1]

    def _test(
        self, op: str, is_sought: Callable[[Variant, Disagreement], bool]
    ) -> Callable[[Variant], _Evidence | None]:
        def test(variant: Variant) -> _Evidence | None:
            found, ours, theirs = self._answers(*self.pools.for_masked_text, op, variant.text)
            return next((_Evidence(one, ours, theirs) for one in found if is_sought(variant, one)), None)

        return test

    def _ask_both(
        self, our_pool: TargetPool, their_pool: TargetPool, op: str, text: str
    ) -> tuple[list[Disagreement], Items, Items]:
        ours, theirs = answer_once(our_pool, op, text), answer_once(their_pool, op, text)
        found = compare(op, text, ours, theirs, both_owe_urls=self._both_owe_urls).disagreements
        # Where a word stands is only a guess for a target that gives strings, and not to be shown as its answer.
        own, other = (ours.items, theirs.items) if op == "words" else placed(op, text, ours, theirs)
        return list(found), tuple(own), tuple(other)

    def _fault_on(self, side: int, op: str, masked_text: str, in_place: Fault) -> Fault | None:
        if self.pools.is_verbatim:
            return in_place
        reply = self._reply(self.pools.for_masked_text[side], op, masked_text)
        return reply if isinstance(reply, Fault) and reply.kind == in_place.kind else None

    def _of_error(self, candidate: Candidate, side: int, tries: int) -> Verdict:
        occurrence, pools = candidate.occurrence, self.pools.for_masked_text
        op, text = occurrence.op, self.pools.mask(occurrence.text)
        assert candidate.fault
        fault = self._fault_on(side, op, text, candidate.fault) if tries or self.pools.is_verbatim else None
        if fault is None:
            return self.withheld(candidate, side)
        sought = fault.kind, gist(fault)

        def test(variant: Variant) -> Fault | None:
            reply = self._reply(pools[side], op, variant.text)
            return reply if isinstance(reply, Fault) and (reply.kind, gist(reply)) == sought else None

        shrinker = Shrinker(text, test, tries)
        if fault.broke:
            shrinker.tries = 0 if fault.kind == "timed out" else min(tries, _MOST_CRASHES)
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if end - start > SHORT:
            shrinker.drop_context()
        else:
            shrinker.take_first([(start, end)])
        text = shrinker.best.text[:_LONGEST]
        place = occurrence.place(shrinker.best.origin(len(text) - len(text.lstrip())))
        other_answer = answer_once(pools[THEIRS if side == OURS else OURS], op, text).items if tries else []
        case = Case(op, op, text, {self._profile(op): (tuple(other_answer),)})
        verdict = Verdict(case, self._profile(op), "error", shrinker.evidence or fault, is_swapped=side == THEIRS)
        return _filed(verdict, place)


def _filed(verdict: Verdict, place: str) -> Verdict:
    case = verdict.case
    id = Ids(f"{case.op}/diff").next_for(f"{place} {case.input}")
    return replace(verdict, case=replace(case, id=id, place=place, source=place.rpartition(":")[0]))
