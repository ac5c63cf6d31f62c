"""Lay out the plot of wrong against false links, which the scoreboard draws as SVG.

Both axes have a square-root scale, since most targets lie near zero on one of them. A label takes the nearest place
that covers no dot and no other label, and a line leads to it if that is some way off. The page stretches each label to
the width that is reckoned here, so no font can make two overlap.
"""

from collections.abc import Iterator, Sequence
from math import cos, dist, hypot, sin, sqrt, tau
from typing import NamedTuple

from linkproof.model.case import TextKind
from linkproof.model.text import spell
from linkproof.reports.ranking import Board, Standing
from linkproof.reports.shares import FALSE, WRONG

_WIDTH, _LEFT, _TOP, _BELOW = 380, 52, 4, 36  # The margins hold the axes. At this width a phone need not shrink it.
_FONT_SIZE, _DOT_RADIUS = 11, 4
_LONGEST_LABEL = 24
_ROOM = 1.4  # An axis is so much longer than its furthest dot needs, for the labels.
_TICKS = (0, 10, 50, 100, 200, 500, 1000, 2000, 5000)
_DIRECTIONS = 24
_BOLD = 1.12  # Bold letters are so much wider.

_Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest(self, x: float, y: float) -> _Point:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


class Dot(NamedTuple):
    standing: Standing
    x: float
    y: float
    is_unbeaten: bool  # No other is as good on both axes and better on one.
    label: str
    box: Box | None  # The label's place. None if the plot is full.


class Plot(NamedTuple):
    kind: TextKind
    frame: Box
    height: float
    x_ticks: dict[int, float]
    y_ticks: dict[int, float]
    dots: list[Dot]


def plots(board: Board) -> list[Plot]:
    """Return a plot for each kind of text in which two targets or more have both estimates."""
    found = []
    for kind in board.text_kinds:
        standings = [one for one in board.standings if WRONG[kind] in one.figures and FALSE[kind] in one.figures]
        if len(standings) > 1:
            found.append(_plot(kind, standings))
    return found


def _plot(kind: TextKind, standings: Sequence[Standing]) -> Plot:
    errors = [(-one.figures[WRONG[kind]].merit, -one.figures[FALSE[kind]].merit) for one in standings]
    frame = Box(_LEFT, _TOP, _WIDTH, 200 + 9 * len(standings))
    xs, x_ticks = _axis([wrong for wrong, _ in errors], frame.left + 10, frame.right)
    ys, y_ticks = _axis([false for _, false in errors], frame.bottom - 10, frame.top)
    points = list(zip(xs, ys, strict=True))
    taken = [Box(x - _DOT_RADIUS, y - _DOT_RADIUS, x + _DOT_RADIUS, y + _DOT_RADIUS) for x, y in points]
    lines: list[Box] = []
    dots = []
    for standing, own, (x, y) in zip(standings, errors, points, strict=True):
        is_beaten = any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in errors)
        plain = standing.as_installed(standings)
        if plain and is_beaten and dist(points[standings.index(plain)], (x, y)) < 2 * _DOT_RADIUS:
            continue  # NAME+all would only hide NAME.
        label = spell(standing.entrant.short_name, _LONGEST_LABEL)
        width = _width(label) if is_beaten else round(_BOLD * _width(label), 1)
        if box := _place(x, y, width, frame, taken, lines, points):
            taken.append(box)
            lines += _line_to(box, x, y)
        dots.append(Dot(standing, x, y, not is_beaten, label, box))
    return Plot(kind, frame, frame.bottom + _BELOW, x_ticks, y_ticks, dots)


def _axis(values: Sequence[float], start: float, end: float) -> tuple[list[float], dict[int, float]]:
    """Return the position of each value, and of each tick that has room for its number."""
    most = max(*values, 10) * _ROOM

    def position(value: float) -> float:
        return round(start + (end - start) * sqrt(value / most), 1)

    ticks: dict[int, float] = {}
    for tick in _TICKS:
        if tick < most and all(abs(position(tick) - other) > 26 for other in [end, *ticks.values()]):
            ticks[tick] = position(tick)
    return list(map(position, values)), ticks


def _width(label: str) -> float:
    """Estimate the label's width in a sans-serif font."""

    def ems(character: str) -> float:
        if character in "fijlrtI.,:-/() ":
            return 0.33
        if character in "mwMW" or not character.isascii():
            return 0.9
        return 0.7 if character.isupper() else 0.57

    return round(_FONT_SIZE * sum(map(ems, label)), 1)


def _place(
    x: float, y: float, width: float, frame: Box, taken: Sequence[Box], lines: Sequence[Box], points: Sequence[_Point]
) -> Box | None:
    """Return the free place whose line is shortest. To cross something, or to touch another dot, counts as longer."""
    others = [point for point in points if point != (x, y)]
    best, least = None, float("inf")
    for distance in range(_DOT_RADIUS + 3, _WIDTH, 6):
        if distance >= least:
            break
        for box in _around(x, y, distance, width):
            padded = Box(box.left - 2, box.top, box.right + 2, box.bottom)
            is_inside = frame.nearest(*padded[:2]) == padded[:2] and frame.nearest(*padded[2:]) == padded[2:]
            if is_inside and not any(map(padded.overlaps, taken)):
                crossed = sum(any(map(other.overlaps, _line_to(box, x, y))) for other in taken)
                touches = any(dist(point, box.nearest(*point)) < 3 * _DOT_RADIUS for point in others)
                if (cost := distance + 25 * (crossed + touches) + 10 * sum(map(box.overlaps, lines))) < least:
                    best, least = box, cost
    return best


def _around(x: float, y: float, distance: float, width: float) -> Iterator[Box]:
    height = _FONT_SIZE + 2
    for step in range(_DIRECTIONS):
        across, down = cos(tau * step / _DIRECTIONS), sin(tau * step / _DIRECTIONS)
        left = round(x + distance * across - width * (1 - max(-1, min(1, 4 * across))) / 2, 1)
        top = round(y + distance * down - height * (1 - down) / 2, 1)
        yield Box(left, top, left + width, top + height)


def _line_to(box: Box, x: float, y: float) -> list[Box]:
    """Return points along the line from a dot to its label, without those on the dot."""
    end_x, end_y = box.nearest(x, y)
    length = hypot(end_x - x, end_y - y)
    shares = (way / length for way in range(3 * _DOT_RADIUS, int(length), 5))
    points = ((x + (end_x - x) * share, y + (end_y - y) * share) for share in shares)
    return [Box(*point, *point) for point in points]
