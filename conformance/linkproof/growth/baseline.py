"""Read and write the baseline of `growth`, which has a line for each slow family that is accepted."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from linkproof.files import read_text, write_text
from linkproof.growth.families import Family
from linkproof.growth.measuring import MAX_SIZE, Growth, GrowthKind
from linkproof.growth.search import Search
from linkproof.model.errors import CannotRun
from linkproof.model.text import to_json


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


def new_baseline(yardstick: float) -> GrowthBaseline:
    return GrowthBaseline("linkproof growth baseline", 2, float(f"{yardstick:.3g}"), [])


def read_growth_baseline(path: Path) -> GrowthBaseline | None:
    """Return None if the file is absent or empty."""
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        return None
    try:
        return msgspec.json.decode(text, type=GrowthBaseline)
    except (ValueError, RecursionError) as error:
        if "\n<<<<<<<" in text:
            raise CannotRun(f"{path}: resolve the merge conflict first") from None
        raise CannotRun(
            f"{path} is no baseline of `growth` ({error}), and is left as it was. "
            "`growth` needs a file of its own, apart from that of `check`."
        ) from None


def write_growth_baseline(path: Path, baseline: GrowthBaseline) -> None:
    written = {key: to_json(value) for key, value in msgspec.to_builtins(baseline).items()}
    if baseline.slow:
        written["slow"] = (
            "[" + ",".join(f"\n    {to_json(msgspec.to_builtins(one))}" for one in baseline.slow) + "\n  ]"
        )
    text = ",\n".join(f'  "{key}": {value}' for key, value in written.items())
    write_text(path, f"{{\n{text}\n}}\n", atomically=True)
