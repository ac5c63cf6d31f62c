"""Find whether a target conforms to UTS #58, in each of three parts of that standard.

Unicode's test files and our `must` cases make one `Run` under `uts58`, whose verdicts are then sorted into the parts.
URLs also get the sweep. A part conforms only if all of its cases pass. None is skipped, so a feature that the target
says it lacks is tried all the same. The exception is `email`, which is a whole part and not a piece of one.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from linkproof.diagnosis.causes import Cause
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPTIONS
from linkproof.probes import causes_on
from linkproof.probes.sweep import Sweep, SweepResult
from linkproof.running.result import Result
from linkproof.running.run import Run
from linkproof.settings import Settings
from linkproof.status import Account
from linkproof.suite import Suite
from linkproof.suite.unicode import is_unicodes
from linkproof.targets.base import Abilities, Target
from linkproof.targets.pool import Progress

URLS, ADDRESSES, ESCAPING = "URLs", "E-mail addresses", "Minimal escaping"
_OPS = ("links", "shrink", "escape")


class Tally(NamedTuple):
    passed: int
    total: int


class Part(NamedTuple):
    name: str
    tallies: dict[str, Tally]  # By source: "unicode", "linkproof" and "sweep". A part that is not offered has none.
    why: str = ""  # Why it is not offered, or why it cannot conform whatever its tallies are.
    causes: Sequence[Cause] = ()
    sweep_causes: Sequence[Cause] = ()  # Each of their verdicts stands for a range of code points.

    @property
    def outcome(self) -> Literal["conforms", "does not conform", "not offered"]:
        if not self.tallies:
            return "not offered"
        is_right = all(0 < passed == total for passed, total in self.tallies.values())
        return "conforms" if is_right and not self.why else "does not conform"


class Conformance(NamedTuple):
    abilities: Abilities
    parts: list[Part]
    result: Result
    sweep: SweepResult | None

    @property
    def account(self) -> Account:
        outcomes = [part.outcome for part in self.parts]
        failed, absent = outcomes.count("does not conform"), outcomes.count("not offered")
        return Account("part", passed=outcomes.count("conforms"), failed=failed, ruled_out=absent)


def find_conformance(suite: Suite, target: Target, settings: Settings, progress: Progress | None) -> Conformance:
    """Judge all that the target offers. Of the settings it reads only `jobs`, and whether they are without `email`."""
    declared = target.abilities
    ops = [op for op in _OPS if op in declared.ops]
    if not ops:
        raise CannotRun(f"UTS #58 is about links and escape; {declared.name} does {', '.join(declared.ops)}")
    target.abilities = declared._replace(without=declared.without & {"email", *OPTIONS})
    if target.takes == "markdown":  # The standard gives it no leave to pass over code, or to change the text.
        target.takes = "text"
    run = Run(suite, target, Settings(op=ops, profile=["uts58"], level="must", jobs=settings.jobs))
    result = run.result(progress)
    sweep = None
    if ops != ["escape"] and not result.stopped:
        sweep = Sweep(run.pool, ops, settings.jobs, progress).run(None)
    if stopped := result.stopped or run.pool.gave_up:
        raise CannotRun(f"there is no statement. {stopped}")
    result = run.diagnosed(result, progress)
    parts = [_urls(declared, result, sweep, run), _addresses(declared, result, settings), _escaping(declared, result)]
    return Conformance(declared, parts, result, sweep)


def _urls(declared: Abilities, result: Result, sweep: SweepResult | None, run: Run) -> Part:
    if not sweep:
        return Part(URLS, {}, "it has no operation links")
    part = _judged(URLS, result)
    needed = {need for verdict in _verdicts_of(URLS, result) for need in verdict.case.needs}
    if "links" not in declared.ops:
        part = part._replace(why="it has shrink, which ends a link, but no operation links to find one")
    elif lacking := sorted(declared.without & needed):
        part = part._replace(why=f"it declares that it lacks {', '.join(lacking)}")
    return part._replace(
        tallies={**part.tallies, "sweep": Tally(sweep.tried - sweep.failed, sweep.tried)},
        sweep_causes=causes_on(run.pool, [found.example for found in sweep.wrong]),
    )


def _addresses(declared: Abilities, result: Result, settings: Settings) -> Part:
    """Judge addresses, unless the target says that it leaves them alone, or the user says so and the run bears it out.

    To find none is not enough by itself, since that is also how detection looks when it is broken.
    """
    if "links" not in declared.ops:
        return Part(ADDRESSES, {}, "it has no operation links")
    if "email" in declared.without:
        if any(verdict.fails for verdict in _verdicts_of(ADDRESSES, result)):
            return _judged(ADDRESSES, result)._replace(why="it declares that it lacks email, but links pieces of them")
        return Part(ADDRESSES, {}, "it declares that it does not look for them")
    if "email" not in result.never_shown or not all(map(_only_misses, _verdicts_of(ADDRESSES, result))):
        return _judged(ADDRESSES, result)
    if "email" in settings.without:
        return Part(ADDRESSES, {}, "it finds none, on purpose")
    return _judged(ADDRESSES, result)._replace(why="it finds none; if that is on purpose, add --without email")


def _only_misses(verdict: Verdict) -> bool:
    wrong = [line for line in verdict.lines or [verdict] if line.is_wrong]
    return all(mismatch.symptom == "missed" for line in wrong for mismatch in mismatches(line))


def _escaping(declared: Abilities, result: Result) -> Part:
    return _judged(ESCAPING, result) if "escape" in declared.ops else Part(ESCAPING, {}, "it has no operation escape")


def _judged(name: str, result: Result) -> Part:
    verdicts = _verdicts_of(name, result)
    tallies = {}
    for source in ("unicode", "linkproof"):
        own = [verdict for verdict in verdicts if is_unicodes(verdict.case) == (source == "unicode")]
        tallies[source] = Tally(sum(verdict.outcome == "passed" for verdict in own), len(own))
    return Part(name, tallies, causes=replace(result, verdicts=verdicts).causes)


def _verdicts_of(name: str, result: Result) -> list[Verdict]:
    return [verdict for verdict in result.verdicts if _part_of(verdict.case) == name]


def _part_of(case: Case) -> str:
    if case.op == "escape":
        return ESCAPING
    return ADDRESSES if "email" in case.needs else URLS
