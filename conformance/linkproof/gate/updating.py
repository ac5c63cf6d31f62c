"""Record a run in a baseline, for `--update-baseline`.

`update` locks the file, reads it again, and merges the run into it. What the run did not judge stays, and so does the
reason that someone wrote for a failure. It raises `Refused`, and leaves the file as it was, if:

- the run was stopped early, or would undo another update that was written meanwhile;
- a case got worse, HTML is newly unsafe, or the target looks broken (unless `--accept-regressions` is given);
- a filtered run would switch the profile, or written reasons would be deleted by mistake.
"""

from collections.abc import Mapping
from pathlib import Path

from linkproof.files import locked
from linkproof.gate.baseline import EDITION, Baseline, Known, stamp
from linkproof.gate.baseline_file import read_baseline, write_baseline
from linkproof.gate.checking import Gate
from linkproof.judging.defects import defects
from linkproof.judging.judge import Verdict
from linkproof.model.case import LEVELS
from linkproof.model.errors import CannotRun
from linkproof.model.flaws import SAFETY_RULES
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count, some
from linkproof.running.result import Result

_MANY = 50
_IF_MEANT = "If you mean that, add --accept-regressions."


class Refused(CannotRun):
    def __init__(self, why: str) -> None:
        super().__init__(f"the baseline is left as it was, since {why}")


def update(
    path: Path, gate: Gate, result: Result, reasons: Mapping[str, str], accept_regressions: bool
) -> tuple[Gate, list[str]]:
    """Write the run to the file, with these new reasons by ID. Return the new gate, and notes on what changed."""
    with locked(path):
        # A run takes time, in which a person may have written a reason, or another run its results.
        current = gate._replace(baseline=read_baseline(path, may_be_new=True))
        if result.stopped:
            raise Refused(f"not every case was run. {result.stopped}")
        verdicts = [current.check_verdict(verdict) for verdict in result.verdicts]
        new = _recorded(current, result, reasons)
        _keep_other_update(gate.baseline, current.baseline, new)
        regressions = [verdict.case.id for verdict in verdicts if current.is_regression(verdict)]
        if not accept_regressions:
            judged = [verdict for verdict in verdicts if verdict.outcome != "skipped"]
            _refuse_many_errors(current.baseline, judged)
            if regressions:
                worse = f"{count(len(regressions), 'case')} that used to pass or to be less wrong"
                raise Refused(f"it would accept {worse}: {some(regressions, 3)}. {_IF_MEANT}")
            if unsafe := _newly_unsafe(current, judged):
                raise Refused(f"it would accept unsafe HTML in {some(unsafe, 3)}. {_IF_MEANT}")
            wrong = sum(verdict.is_wrong for verdict in judged if verdict.case.op != "autolink")
            if result.found_nothing and wrong >= _MANY and not current.baseline.judged:
                raise Refused(f"a target found nothing in any case, so the gate would show nothing. {_IF_MEANT}")
        write_baseline(path, new)
    return gate._replace(baseline=new), _what_changed(path, current.baseline, new, len(regressions))


def _newly_unsafe(gate: Gate, verdicts: list[Verdict]) -> list[str]:
    """Return the IDs of the cases whose HTML breaks a safety rule that the baseline does not accept there."""
    unsafe = [verdict for verdict in verdicts if any(flaw.is_unsafe for flaw in verdict.flaws)]
    before = [gate.earlier_defects(verdict) or frozenset() for verdict in unsafe]
    rules = set(SAFETY_RULES)
    if gate.baseline.edition < EDITION:  # After an upgrade, more cases may break a rule that is already accepted.
        rules -= {name for accepted in before for _, name in accepted}
    return [
        verdict.case.id
        for verdict, accepted in zip(unsafe, before, strict=True)
        if any(name in rules for _, name in defects(verdict) - accepted)
    ]


def _refuse_many_errors(old: Baseline, verdicts: list[Verdict]) -> None:
    """Raise if the wrapper looks broken. A real extractor raises on only a few odd inputs."""
    erred = {id for id, entry in old.known.items() if entry.error is not None}
    # A target that still answers the pinned cases is not broken, though it may err on what the suite has gained.
    is_known_to_work = any(verdict.case.id in old.judged and verdict.change != "new case" for verdict in verdicts)
    errors = [
        verdict
        for verdict in verdicts
        if verdict.outcome == "error" and verdict.case.id not in erred
        if not (verdict.change == "new case" and is_known_to_work)
    ]
    if len(errors) * 2 > len(verdicts) or len(errors) > max(2, len(verdicts) / 20):
        numbers = f"{len(errors):,} of {count(len(verdicts), 'case')}"
        raise Refused(f"the run is full of errors ({numbers}). The first: {errors[0].actual}. {_IF_MEANT}")


def _outcome(entry: Known) -> object:
    return entry.answer, entry.error, entry.skipped, entry.digest


def _keep_other_update(at_start: Baseline, current: Baseline, new: Baseline) -> None:
    def state(baseline: Baseline, id: str) -> object:
        entry = baseline.known.get(id)
        return baseline.judged.get(id), entry and _outcome(entry)

    if at_start == current:
        return
    for id in {*at_start.judged, *current.judged}:
        if state(at_start, id) != state(current, id) != state(new, id):
            raise Refused(f"another update wrote it during this run, and this one would undo {id}. Run it again.")


def _recorded(gate: Gate, result: Result, reasons: Mapping[str, str]) -> Baseline:
    """Merge the run into the baseline. What it did not judge stays, and so do the reasons."""
    old, judged, suite = gate.baseline, result.judged, gate.suite
    untouched = {id: digest for id, digest in old.judged.items() if not gate.in_scope(id)}
    switched = {area for area, profile in result.profiles.items() if old.profiles.get(area) != profile}
    if switched & {OPERATIONS[id.partition("/")[0]].area for id in untouched}:
        raise Refused("a filtered run cannot switch its profile. Leave out -k, --op and --level.")
    if (old.against or "") != result.against:
        if untouched:
            raise Refused("a filtered run cannot switch whose answers judge it. Leave out -k, --op and --level.")
        explained = [id for id, one in old.known.items() if one.reason and not (id in judged and judged[id].is_wrong)]
        if explained and not (old.against and result.against):
            raise Refused(
                f"it was made {'with' if old.against else 'without'} --against, and this run would delete the reasons "
                f"for {some(explained)}. Give this run its own --baseline, or delete those entries yourself."
            )

    without_pieces = [verdict for verdict in result.verdicts if verdict.has_no_piece]
    fixed = {verdict.case.id for verdict in without_pieces if gate.check_verdict(verdict).change}
    unjudged = {id: entry for id, entry in old.known.items() if id not in judged and id not in fixed}
    known = {id: entry for id, entry in unjudged.items() if entry.reason or not gate.in_scope(id)}
    gone = [id for id in known if id not in suite.cases and gate.in_scope(id)]
    if gone and (missing_suites := sorted(set(old.suites) - set(suite.names))):
        raise Refused(
            f"this run lacks the suite {', '.join(missing_suites)}, which has reasons for {some(gone)}. "
            "Add that --suite, or delete those entries yourself."
        )
    known |= {id: Known(skipped="the case was withdrawn", reason=known[id].reason) for id in gone}
    for verdict in result.verdicts:
        if verdict.is_wrong or verdict.is_gap:
            id = verdict.case.id
            known[id] = Known.of(verdict, reasons.get(id) or old.known.get(id, Known()).reason)
    # An entry that stays for its reason is of another question than whether the target finds a piece.
    pinned = [*judged.values(), *(verdict for verdict in without_pieces if verdict.case.id not in known)]
    digests = untouched | {verdict.case.id: stamp(verdict) for verdict in pinned}
    kinds = {**old.operations, **result.judged_on}
    features = {need for verdict in judged.values() if not verdict.case.lacking for need in verdict.case.needs}
    levels = {verdict.level for verdict in judged.values()}
    return Baseline(
        suites=old.suites if gate.has_fewer_suites else suite.names,
        profiles=dict(sorted({**old.profiles, **result.profiles}.items())),
        operations={op: kinds.get(op, "strings") for op in sorted({id.partition("/")[0] for id in digests})},
        features=sorted(features.union(old.features if untouched else ())),
        known=dict(sorted(known.items())),
        judged=dict(sorted(digests.items())),
        level=max(levels | ({gate.pinned_level} if untouched else set()), key=LEVELS.index),
        against=result.against or None,
        edition=old.edition if untouched else EDITION,
    )


def _what_changed(path: Path, old: Baseline, new: Baseline, regressions: int) -> list[str]:
    changed = sum(_outcome(old.known[id]) != _outcome(entry) for id, entry in new.known.items() if id in old.known)
    added = new.known.keys() - old.known.keys()
    removed = {id: entry for id, entry in old.known.items() if id not in new.known}
    notes = [f"Removed {id}, whose reason was: {entry.reason}" for id, entry in removed.items() if entry.reason]
    if regressions:
        notes.append(f"The gate is looser now: it accepts {count(regressions, 'case')} that got worse.")
    if old.judged and old.against != new.against:
        notes.append(f"The answers are now those of {new.against or 'the suite'}, not {old.against or 'the suite'}.")
    numbers = f"{len(added):,} added, {changed:,} changed, {len(removed):,} removed"
    return [*notes, f"Wrote {path}: {count(len(new.known), 'known failure')} ({numbers})."]
