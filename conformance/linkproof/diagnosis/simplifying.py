"""Simplify a failure while its fault stays.

The context goes first. Then each suspect is undone in turn, and stays only if the fault needs it:

    See (https://quillmere.org:8080/a-b*c) now
    https://quillmere.org:8080/a-b*c
    https://example.com/a*a
"""

from collections.abc import Callable, Iterable

from linkproof.diagnosis.context_suspects import touching
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.kinds import shortcuts_of, suspects_of
from linkproof.diagnosis.link_suspects import tail_of
from linkproof.diagnosis.page_suspects import pieces
from linkproof.diagnosis.shrinking import Shrinker, Variant
from linkproof.diagnosis.traits import Change, Trait

_MOST_STEPS = 40
_MOST_SHORTCUTS = 6
_TRIES_TO_DROP = 40


def simplify(experiments: Experiments, failure: Failure, is_allowed: Callable[[Failure], bool]) -> Failure:
    """Return the simplest failure that can be reached by steps that are allowed."""
    return _Simplifier(experiments, failure, is_allowed).run()


def shrunk(
    experiments: Experiments,
    failure: Failure,
    shrink: Callable[[Shrinker[Failure]], object],
    is_allowed: Callable[[Failure], bool] = lambda failure: True,
) -> Failure:
    """Let `shrink` use a Shrinker whose test is that the fault stays."""

    def test(variant: Variant) -> Failure | None:
        stays = experiments.of_variant(failure, variant).stays
        return stays if stays and is_allowed(stays) else None

    shrinker = Shrinker(failure.case.input, test, _TRIES_TO_DROP)
    shrink(shrinker)
    return shrinker.evidence or failure


class _Simplifier:
    def __init__(self, experiments: Experiments, failure: Failure, is_allowed: Callable[[Failure], bool]) -> None:
        self.experiments, self.failure, self._is_allowed = experiments, failure, is_allowed
        self._seen = {(failure.case.input, failure.case.query)}  # Two changes may undo each other.

    def run(self) -> Failure:
        self._shrink(self._drop_context)
        self._undo_suspects()
        before = self.failure
        if not self.failure.others or self.failure.is_of_a_page:  # Another link that is needed stays whole.
            self._shrink(self._drop_context)
        self._shrink(self._drop_inside)
        if self.failure is not before:
            self._seen = {(self.failure.text, self.failure.case.query)}
            self._undo_suspects()
        return self.failure

    def _shrink(self, shrink: Callable[[Shrinker[Failure]], None]) -> None:
        self.failure = shrunk(self.experiments, self.failure, shrink, self._is_allowed)

    def _drop_context(self, shrinker: Shrinker[Failure]) -> None:
        text, focus = self.failure.text, self.failure.focus
        if focus == (0, len(text)) or shrinker.take_first([focus]):
            return
        if self.failure.is_of_a_page:
            line_end = text.find("\n", focus[1])
            shrinker.take_first([(text.rfind("\n", 0, focus[0]) + 1, len(text) if line_end < 0 else line_end)])
            shrinker.drop(pieces(shrinker.best.text, shrinker.best.moved(focus)))
            return
        start, end = touching(text, focus)
        shrinker.take_first([(focus[0], end), (start, focus[1]), (start, end), (0, end)])
        shrinker.drop_context(keep=focus)

    def _drop_inside(self, shrinker: Shrinker[Failure]) -> None:
        text, (start, end) = self.failure.text, self.failure.focus
        if self.failure.is_of_a_page:
            shrinker.drop([piece for piece in pieces(text, (0, 0)) if start < piece[0] and piece[1] < end])
            return
        tail = tail_of(self.failure.link)
        if tail and tail[1] - tail[0] > len("/a*a"):
            shrinker.drop_inside(tail)

    def _undo_suspects(self) -> None:
        needed: set[Trait] = set()
        self._take_shortcuts()
        for _ in range(_MOST_STEPS):
            untried = [one for one in suspects_of(self.failure) if one.simplifies and one.trait not in needed]
            if not untried:
                break
            suspect = min(untried, key=lambda one: one.size is not None)  # Sizes go last, when only filler is cut.
            if not self._take_first(suspect.undo):
                needed.add(suspect.trait)
        self._take_shortcuts()

    def _take_shortcuts(self) -> None:
        for _ in range(_MOST_SHORTCUTS):
            if not self._take_first(shortcuts_of(self.failure)):
                break

    def _take_first(self, changes: Iterable[Change]) -> bool:
        case = self.failure.case
        for change in changes:
            variant = Variant(case.input).edited(change.edits)
            if (variant.text, change.query or case.query) in self._seen:
                continue
            self._seen.add((variant.text, change.query or case.query))
            stays = self.experiments.of_variant(self.failure, variant, change.query).stays
            if stays and self._is_allowed(stays):
                self.failure = stays
                return True
        return False
