"""Read and write the baseline of `growth`.

The file has a line for each slow family, which is the part to review. Its last part holds what the screen measured of
every other family. A search with a limit of time does not reach the same families on every run, so a slow family that
the baseline does not list need not be new. It is new only if the baseline's screen shows that it used to be faster.
"""

import base64
import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from linkproof.files import read_text, write_text
from linkproof.growth.families import Family
from linkproof.growth.measuring import MAX_SIZE, Growth, GrowthKind
from linkproof.growth.screen import Timing
from linkproof.growth.search import Earlier, Search
from linkproof.model.errors import CannotRun
from linkproof.model.text import to_json

_Seconds = Annotated[float, msgspec.Meta(gt=0)]
_NEVER = 1e6  # JSON has no infinity.


class _Slow(msgspec.Struct, omit_defaults=True):
    op: str
    family: Family
    verdict: GrowthKind
    repeats: Annotated[int, msgspec.Meta(gt=0, le=MAX_SIZE)]
    seconds: float
    why: str = ""  # Users may write here why they accept it.


class _Screened(msgspec.Struct):
    """These families took at most this long at this size. Each is named by a digest."""

    op: str
    size: Annotated[int, msgspec.Meta(gt=0, le=MAX_SIZE)]
    seconds: _Seconds
    families: str


class GrowthBaseline(msgspec.Struct):
    kind: Literal["linkproof growth baseline"]
    version: Literal[1]
    yardstick: _Seconds  # All times in the file are those of a machine on which the yardstick takes this long.
    slow: list[_Slow]
    screened: list[_Screened]

    def about(self, op: str, families: Sequence[Family], yardstick: float) -> Earlier:
        """Return what is known of the families, on a machine whose yardstick takes that long."""
        scale = yardstick / self.yardstick
        slow = {one.family: Growth(one.verdict, one.repeats, one.seconds * scale) for one in self.slow if one.op == op}
        by_digest = {_digest(family): family for family in families}
        earlier = Earlier(slow, {})
        for row in (row for row in self.screened if row.op == op):
            for digest in by_digest.keys() & row.families.split():
                earlier.times[by_digest[digest]] = Timing(row.size, row.seconds * scale)
        return earlier

    def update(self, search: Search, yardstick: float) -> None:
        """Take in what the search measured, and keep what is known of other families."""
        op, scale = search.watch.operation.name, self.yardstick / yardstick
        old = {one.family: one for one in self.slow if one.op == op}
        self.slow = [one for one in self.slow if one.op != op or one.family not in search.findings]
        for family, finding in search.findings.items():
            if not finding.is_slow:
                continue
            growth, before = finding.growth, old.get(family)
            seconds = float(f"{growth.seconds * scale:.2g}")
            entry = _Slow(op, family, growth.verdict, growth.repeats, seconds, before.why if before else "")
            self.slow.append(before if before and _is_about_the_same(before, entry, growth.exponent) else entry)
        self.slow.sort(key=lambda one: (one.op, one.family))

        rows: dict[tuple[str, int, float], list[str]] = defaultdict(list)
        measured = {_digest(family) for family in [*search.screen.times, *search.screen.errors]}
        for row in self.screened:
            kept = [digest for digest in row.families.split() if row.op != op or digest not in measured]
            rows[row.op, row.size, row.seconds] += kept
        for family in search.screen.times:
            size, seconds = search.screen.last(family)
            rows[op, size, _rounded_up(max(seconds, search.watch.noise) * scale)].append(_digest(family))
        self.screened = [_Screened(*key, " ".join(digests)) for key, digests in sorted(rows.items()) if digests]


def _is_about_the_same(before: _Slow, now: _Slow, exponent: float | None) -> bool:
    """An entry that has hardly changed is kept as it is, so that an update shows only what matters."""
    if before.verdict != now.verdict:
        return False
    if exponent is None:
        return 0.8 < now.repeats / before.repeats < 1.25
    seconds = now.seconds * math.pow(before.repeats / now.repeats, exponent)
    return before.seconds / 2 < seconds < before.seconds * 2


def _digest(family: Family) -> str:
    return base64.b64encode(hashlib.sha256(family.name.encode()).digest())[:5].decode()


def _rounded_up(seconds: float) -> float:
    return float(f"{1.1 ** math.ceil(math.log(min(seconds, _NEVER), 1.1)):.3g}")


def new_baseline(yardstick: float) -> GrowthBaseline:
    return GrowthBaseline("linkproof growth baseline", 1, float(f"{yardstick:.3g}"), [], [])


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
