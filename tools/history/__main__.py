"""Print a row for each fix, with the case that catches it, and then the totals."""

import re
import tempfile
from collections import Counter
from functools import cache
from itertools import zip_longest
from pathlib import Path
from subprocess import CalledProcessError
from time import perf_counter

import click
import msgspec

from history import releases
from linkproof.growth.families import Family, families_of
from linkproof.growth.measuring import measure
from linkproof.growth.search import CLEARLY_WORSE, Search
from linkproof.growth.stopwatch import Stopwatch
from linkproof.judging.judge import Verdict
from linkproof.model.case import Case, Fault
from linkproof.model.errors import CannotRun
from linkproof.model.text import spell
from linkproof.running.run import Run
from linkproof.settings import Settings
from linkproof.suite import load_suite
from linkproof.suite.strict_yaml import parse_yaml
from linkproof.targets.base import Target
from linkproof.targets.pool import TargetPool


class Fix(msgspec.Struct, forbid_unknown_fields=True):
    library: str
    releases: tuple[str, str]  # The last that can be installed before the fix, and the first with it.
    what: str
    example: str | Family  # An input with the bug or, for slow input, a family.
    shows: str = ""  # Inputs that have the bug fit this pattern. For slow input, the family's name does.


class Bench:
    """A bench runs the suite, or `growth`, on the two releases of a fix."""

    def __init__(self, work: Path) -> None:
        self.work, self.suite = work, load_suite()
        self.slow_families = cache(self._slow_families)

    def shows_the_bug(self, fix: Fix) -> bool:
        if isinstance(fix.example, Family):
            return self._is_mended(fix, fix.example)
        replies = []
        for version in fix.releases:
            with releases.start(fix.library, version, self.work) as target:
                op = "autolink" if "autolink" in target.abilities.ops else "links"
                if isinstance(target.ask(Case("plain", op, "word", takes=target.takes), "prose"), Fault):
                    raise CannotRun(f"{fix.library} {version} fails on a plain word")
                reply = target.ask(Case("example", op, fix.example, takes=target.takes), "prose")
                replies.append(reply.kind if isinstance(reply, Fault) else reply)
        return replies[0] != replies[1] and replies[1] != "raised"

    def witnesses(self, fix: Fix) -> list[str]:
        """List the inputs that catch the bug, the shortest first."""
        if isinstance(fix.example, Family):
            return self._slow_witnesses(fix)
        before, after = (self._wrong_answers(fix, version) for version in fix.releases)
        changed = [(key, text) for key, (text, answer) in before.items() if after.get(key) != (text, answer)]
        # An input that the fix gets right is the plainer witness.
        changed.sort(key=lambda one: (one[0] in after, len(one[1])))
        return [f"{key[0]}: {spell(before[key][1], 100)}" for key, text in changed if re.search(fix.shows, text)]

    def _wrong_answers(self, fix: Fix, version: str) -> dict[tuple[str, int], tuple[str, str]]:
        """Return the input and the answer of each wrong case or line, among those of `check` that may fit."""
        with releases.start(fix.library, version, self.work) as target:
            run = Run(self.suite, target, Settings())
            verdicts = [run.verdict(case) for case in run.selected if re.search(fix.shows, case.input, re.MULTILINE)]
        wrong: dict[tuple[str, int], Verdict] = {}
        for verdict in verdicts:
            if verdict.is_wrong:
                wrong |= {(verdict.case.id, line): one for line, one in (verdict.wrong_lines or {0: verdict}).items()}
        return {key: (verdict.case.input, verdict.actual or "") for key, verdict in wrong.items()}

    def _slow_families(self, library: str, version: str) -> list[Family]:
        with releases.start(library, version, self.work) as target:
            search, end = Search(_stopwatch(target)), perf_counter() + 300
            search.run(families_of("links"), goes_on=lambda: perf_counter() < end)
        groups = [[one.family, *one.alike] for one in search.groups() if one.is_slow]
        return [family for turn in zip_longest(*groups) for family in turn if family]  # Each group gets its turn.

    def _slow_witnesses(self, fix: Fix) -> list[str]:
        fitting = [one for one in self.slow_families(fix.library, fix.releases[0]) if re.search(fix.shows, one.name)]
        return next(([family.name] for family in fitting[:20] if self._is_mended(fix, family)), [])

    def _is_mended(self, fix: Fix, family: Family) -> bool:
        """Return whether the family is slow before the fix, and clearly faster with it."""
        with releases.start(fix.library, fix.releases[0], self.work) as target:
            before = measure(_stopwatch(target), family)
        if before.kind in ("linear", "error"):
            return False
        with releases.start(fix.library, fix.releases[1], self.work) as target:
            watch = _stopwatch(target)
            seconds = min(watch.seconds(family.text(before.repeats)) for _ in range(2))
            return CLEARLY_WORSE * seconds < before.seconds or measure(watch, family).kind == "linear"


def _stopwatch(target: Target) -> Stopwatch:
    return Stopwatch(TargetPool(target, {"links": "prose"}), "links")


def read_fixes() -> list[Fix]:
    return msgspec.convert(
        parse_yaml((releases.HERE / "fixes.yaml").read_text(encoding="utf-8"))[0], list[Fix], strict=False
    )


@click.command()
@click.option("--work", type=click.Path(path_type=Path), help="Keep the installed releases in this folder.")
@click.option("--slow/--no-slow", default=None, help="Take only the fixes for slow input, or only the others.")
@click.option("-k", "pattern", default="", help="Take only the fixes whose description fits this pattern.")
@click.argument("libraries", nargs=-1)
def main(work: Path | None, slow: bool | None, pattern: str, libraries: tuple[str, ...]) -> None:
    totals: Counter[tuple[str, str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((work or Path(scratch)).resolve())
        for fix in read_fixes():
            is_slow = isinstance(fix.example, Family)
            if (libraries and fix.library not in libraries) or slow not in (None, is_slow):
                continue
            if not re.search(pattern, fix.what):
                continue
            outcome, witnesses = "not reproduced", []
            try:
                if bench.shows_the_bug(fix):
                    witnesses = bench.witnesses(fix)
                    outcome = "caught" if witnesses else "missed"
            except (CalledProcessError, CannotRun):
                outcome = "does not run"
            totals[fix.library, "growth" if is_slow else "check", outcome] += 1
            row = [outcome, f"{fix.library} {fix.releases[1]}", fix.what, str(len(witnesses)), *witnesses[:2]]
            print(*row, sep=" | ", flush=True)
    for key, number in sorted(totals.items()):
        print(*key, number)


if __name__ == "__main__":
    main()
