"""Read and write the baseline of `growth`, which has a line for each slow family that is accepted."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from linkproof.files import locked
from linkproof.gate.baseline_file import read_document, write_document
from linkproof.growth.families import Family
from linkproof.growth.measuring import MAX_SIZE, Growth, GrowthKind
from linkproof.growth.search import Search


class _Slow(msgspec.Struct, omit_defaults=True):
    op: str
    family: Family
    kind: GrowthKind = msgspec.field(name="verdict")
    repeats: Annotated[int, msgspec.Meta(gt=0, le=2 * MAX_SIZE)]
    seconds: float
    why: str = ""  # Users may write here why they accept it.


class GrowthBaseline(msgspec.Struct):
    kind: Literal["linkproof growth baseline"]
    version: Literal[1, 2]  # Version 1 also has `screened`, the times of other families, which nothing needs.
    # All times in the file are those of a machine on which the yardstick takes this long.
    yardstick: Annotated[float, msgspec.Meta(gt=0)]
    slow: list[_Slow]

    def accepted(self, op: str, yardstick: float) -> dict[Family, Growth]:
        """Return the operation's slow families, with their times on a machine whose yardstick takes that long."""
        scale = yardstick / self.yardstick
        return {one.family: Growth(one.kind, one.repeats, one.seconds * scale) for one in self.slow if one.op == op}

    def update(self, search: Search) -> None:
        """Take in what the search timed well, and keep the other lines."""
        op, scale = search.watch.operation.name, self.yardstick / search.watch.yardstick()
        lines = {(one.op, one.family): one for one in self.slow}
        for family, timed in search.timed.items():
            before, growth = lines.pop((op, family), None), timed.growth
            if timed.is_slow:
                seconds = float(f"{growth.seconds * scale:.2g}")
                now = _Slow(op, family, growth.kind, growth.repeats, seconds, before.why if before else "")
                lines[op, family] = before if before and _is_about_the_same(before, now, growth.exponent) else now
        self.version, self.slow = 2, [lines[key] for key in sorted(lines)]


def _is_about_the_same(before: _Slow, now: _Slow, exponent: float | None) -> bool:
    """Return whether a line has changed so little that it can stay, and keep an update's diff short."""
    if before.kind != now.kind:
        return False
    if exponent is None:
        return 0.8 < now.repeats / before.repeats < 1.25
    seconds: float = now.seconds * (before.repeats / now.repeats) ** exponent
    return before.seconds / 2 < seconds < before.seconds * 1.3


def read_growth_baseline(path: Path, *, may_be_new: bool) -> GrowthBaseline | None:
    return read_document(path, "growth", _parse, may_be_new=may_be_new)


def _parse(document: object) -> GrowthBaseline:
    if isinstance(document, dict) and "kind" not in document:
        raise ValueError("it has no `kind`. `growth` needs a file of its own, apart from that of `check`")
    return msgspec.convert(document, GrowthBaseline)


def update_growth_baseline(path: Path, searches: Sequence[Search]) -> None:
    with locked(path):  # It is read again, since someone may have written to it during the run.
        new = GrowthBaseline("linkproof growth baseline", 2, float(f"{searches[0].watch.yardstick():.3g}"), [])
        baseline = read_growth_baseline(path, may_be_new=True) or new
        for search in searches:
            baseline.update(search)
        write_document(path, msgspec.to_builtins(baseline), by_line=["slow"])
