"""Pick the cases that a run is about.

A case that is *left out* gets no verdict: it is of an operation, profile or level that the run is not about. A case
that is *skipped* is selected, and gets a verdict that says why it was not judged.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.suite import Suite
from linkproof.suite.selection import Filter
from linkproof.targets.plain_text import is_about_reading
from linkproof.targets.pool import TargetPool


class Selection(NamedTuple):
    cases: list[Case]
    left_out: str  # A sentence that counts the others by reason, or "".
    unused_suites: list[str]  # A sentence for each suite that the profile leaves out whole.


def select(suite: Suite, filter: Filter, ops: Sequence[str], pools: Sequence[TargetPool]) -> Selection:
    """Return the cases for the target in the first pool, and for any other. Raise CannotRun if there are none."""
    pool, cases = pools[0], []
    reasons: Counter[str] = Counter()
    for case in suite.cases.values():
        if not filter.admits_id(case.id, case.rule):
            continue
        if why := _why_left_out(case, filter, ops, pools):
            reasons[why] += 1
        else:
            cases.append(pool.target.adapt_case(case))
    counted = "; ".join(f"{count(number, 'case')} {why}" for why, number in reasons.items())
    left_out = counted and f"Left out: {counted}."
    if not cases:
        raise CannotRun(
            f"no case is selected: check -k, --op, --level and --profile. The target does "
            f"{', '.join(pool.target.abilities.ops)}, and the profiles are {' and '.join(pool.profiles.values())}. "
            + left_out
        )
    for pattern in filter.patterns:
        if not any(pattern.picks(case.id, case.rule) for case in cases):
            raise CannotRun(f"-k {pattern.text} selects no case. {left_out}".strip())
    return Selection(cases, left_out, list(_unused_suites(suite, ops, pool)))


def _why_left_out(case: Case, filter: Filter, ops: Sequence[str], pools: Sequence[TargetPool]) -> str:
    profile, targets = pools[0].profile_of(case), [pool.target for pool in pools]
    if case.op not in ops:
        return "of operations that the target does not do"
    if case.op != "autolink" and case.op not in targets[-1].abilities.ops:
        return "of operations that the other target does not do"
    if profile not in case.answers:
        return f"only for --profile {next(iter(case.answers))}"
    if not filter.admits_level(level := case.level_under(profile)):
        return f"at --level {level}"
    if case.takes == "html" and targets[0].takes != "html":
        return "only for --takes html"
    if any(target.gives_text(case) for target in targets) and not is_about_reading(case, profile):
        return "of splitting and positions, which are the harness's work with --returns text"
    return ""


def _unused_suites(suite: Suite, ops: Sequence[str], pool: TargetPool) -> Iterator[str]:
    for source, cases in suite.by_source.items():
        wanted = [case for case in cases if case.op in ops]
        if wanted and not any(pool.profile_of(case) in case.answers for case in wanted):
            used, other = pool.profile_of(wanted[0]), next(iter(wanted[0].answers))
            yield f"No case of {source} has an answer under {used}. Run it apart, with --profile {other}."
