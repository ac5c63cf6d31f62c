"""A layout shows one text several times with other marks, so that the lines can be compared by eye.

Every line is cut at the same places and leaves out the same stretches. Each right-to-left word is a piece that a page
isolates, so words stand in the order of the text, from the left, wherever the marks are.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from linkproof.model.text import is_invisible, spell

_LONGEST_WHOLE = 400
_CONTEXT = 60
_PLACES_AN_ANSWER = 3


class ShownPiece(NamedTuple):
    text: str  # Nothing invisible is left in this.
    kind: Literal["plain", "rtl", "note"] = "plain"  # A note is ours: a character's name, or what is left out.
    is_stressed: bool = False


class Stretch(NamedTuple):
    pieces: list[ShownPiece]
    mark: str = ""


class Mark(NamedTuple):
    start: int
    end: int
    kind: str


class _Atom(NamedTuple):
    start: int
    end: int
    pieces: list[ShownPiece]


class Layout:
    """`marks` are those of all lines. `partings` are, for each answer, the offsets that must stay in view."""

    def __init__(self, text: str, marks: Sequence[Mark] = (), partings: Iterable[Sequence[int]] = ()) -> None:
        edges = sorted({edge for mark in marks for edge in (mark.start, mark.end)})
        places = [place for of_answer in partings for place in of_answer[:_PLACES_AN_ANSWER]]
        self._atoms: list[_Atom] = []
        reached = 0
        for start, end in _windows(len(text), places):
            if start > reached:
                self._atoms.append(
                    _Atom(reached, start, [ShownPiece(f"⟨{start - reached:,} more characters⟩", "note")])
                )
            cuts = [start, *edges[bisect_right(edges, start) : bisect_right(edges, end - 1)], end]
            self._atoms += [_Atom(left, right, _whole(text[left:right])) for left, right in pairwise(cuts)]
            reached = end

    def line(self, marks: Sequence[Mark] = (), others: Sequence[Mark] = ()) -> list[Stretch]:
        """Lay out one answer, and stress the rest of a mark that the other covers in part: often one character."""
        stretches = []
        for mark, group in groupby(self._atoms, lambda atom: _mark_around(atom, marks)):
            atoms = [(atom, _mark_around(atom, others) is not None) for atom in group]
            is_in_part = mark is not None and any(is_covered for _, is_covered in atoms)
            shown = [
                piece._replace(is_stressed=True) if is_in_part and not is_covered else piece
                for atom, is_covered in atoms
                for piece in atom.pieces
            ]
            stretches.append(Stretch(shown, mark.kind if mark else ""))
        return stretches


def _mark_around(atom: _Atom, marks: Sequence[Mark]) -> Mark | None:
    """Return the mark that covers the atom. The marks are in order, and do not overlap."""
    index = bisect_right(marks, atom.start, key=lambda mark: mark.start) - 1
    return marks[index] if index >= 0 and atom.end <= marks[index].end else None


def _windows(length: int, places: Iterable[int]) -> list[tuple[int, int]]:
    if length <= _LONGEST_WHOLE:
        return [(0, length)]
    windows = [(0, _CONTEXT)]
    for place in sorted({*places, length}):
        start, end = place - _CONTEXT, min(place + _CONTEXT, length)
        if start - windows[-1][1] < _CONTEXT:
            start = windows.pop()[0]
        windows.append((start, end))
    return windows


def pieces(text: str, limit: int = 1000) -> list[ShownPiece]:
    """Lay out a text with no marks, and without its middle if it is long."""
    if len(text) <= limit:
        return _whole(text)
    gap = ShownPiece(f"⟨{len(text) - limit // 2 * 2:,} more characters⟩", "note")
    return [*_whole(text[: limit // 2]), gap, *_whole(text[-(limit // 2) :])]


def _whole(text: str) -> list[ShownPiece]:
    if text.isascii() and text.isprintable():
        return [ShownPiece(text)] if text else []
    singles: list[ShownPiece] = []
    for char in text:
        is_combining = unicodedata.category(char)[0] == "M"
        if is_invisible(char):
            singles.append(ShownPiece(spell(char), "note"))
        elif not is_combining:
            singles.append(ShownPiece(char, "rtl" if unicodedata.bidirectional(char) in ("R", "AL", "AN") else "plain"))
        elif singles and singles[-1].kind != "note":
            singles.append(ShownPiece(char, singles[-1].kind))
        else:  # It has no letter to sit on, so it would be lost on the edge of a mark.
            singles.append(ShownPiece(f"⟨U+{ord(char):04X}⟩", "note"))
    return [ShownPiece("".join(one.text for one in run), kind) for kind, run in groupby(singles, lambda one: one.kind)]
