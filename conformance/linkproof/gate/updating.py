"""Record a run in a baseline, for `--update-baseline`.

`update` locks the file, reads it again, and merges the run into it. What the run did not judge stays, and so does the
reason that someone wrote for a failure. It raises `Refused`, and leaves the file as it was, if:

- the run was stopped early, or would undo another update that was written meanwhile;
- a case that used to pass now fails, or the target looks broken (`--accept-regressions` overrides these two);
- a filtered run would switch the profile, or written reasons would be deleted by mistake.
"""

from pathlib import Path

from linkproof.files import locked
from linkproof.gate.baseline import Baseline, Known, stamp
from linkproof.gate.baseline_file import read_baseline, write_baseline
from linkproof.gate.checking import Gate
from linkproof.judging.judge import Verdict
from linkproof.model.case import LEVELS
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import count, some
from linkproof.running.result import Result

_MANY = 50
_IF_MEANT = "If you mean that, add --accept-regressions."


class Refused(CannotRun):
    def __init__(self, why: str) -> None:
        super().__init__(f"the baseline is left as it was, since {why}")


def update(path: Path, gate: Gate, result: Result, accept_regressions: bool) -> tuple[Gate, list[str]]:
    """Write the run to the file. It returns the new baseline's gate, and notes on what changed."""
    with locked(path):
        # A run takes time, in which a person may have written a reason, or another run its results.
        current = gate._replace(baseline=read_baseline(path, may_be_new=True))
        if result.stopped:
            raise Refused(f"not every case was run. {result.stopped}")
        verdicts = [current.check_verdict(verdict) for verdict in result.judged.values()]
        new = _recorded(current, result)
        _keep_other_update(gate.baseline, current.baseline, new)
        regressions = current.regressions(result)
        if not accept_regressions:
            if regressions:
                used_to_pass = count(len(regressions), "case")
                raise Refused(f"it would accept {used_to_pass} that used to pass: {some(regressions, 3)}. {_IF_MEANT}")
            _refuse_many_errors(current.baseline, verdicts)
            if not current.baseline.judged and _finds_nothing(verdicts):
                raise Refused(f"the target found nothing in any case, so the gate could never turn red. {_IF_MEANT}")
        write_baseline(path, new)
    return gate._replace(baseline=new), _what_changed(path, current.baseline, new, len(regressions))


def _finds_nothing(verdicts: list[Verdict]) -> bool:
    """Return whether every answer is empty, as those of a pipeline are whose first program is missing."""
    return sum(verdict.is_wrong for verdict in verdicts) >= _MANY and not any(verdict.reply for verdict in verdicts)


def _refuse_many_errors(old: Baseline, verdicts: list[Verdict]) -> None:
    """A real extractor raises on a few odd inputs. On more, it is nearly always the wrapper that is broken."""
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


def _keep_other_update(at_start: Baseline, current: Baseline, new: Baseline) -> None:
    def state(baseline: Baseline, id: str) -> object:
        entry = baseline.known.get(id)
        return baseline.judged.get(id), entry and (entry.answer, entry.error, entry.digest)

    if at_start == current:
        return
    for id in {*at_start.judged, *current.judged}:
        if state(at_start, id) != state(current, id) != state(new, id):
            raise Refused(f"another update wrote it during this run, and this one would undo {id}. Run it again.")


def _recorded(gate: Gate, result: Result) -> Baseline:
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

    known = {
        id: entry
        for id, entry in old.known.items()
        if id not in judged and (not gate.in_scope(id) or (id in suite.cases and entry.reason))
    }
    missing_suites = sorted(set(old.suites) - set(suite.names))
    explained = [id for id, entry in old.known.items() if entry.reason and id not in known and id not in judged]
    if missing_suites and explained:
        raise Refused(
            f"this run lacks the suite {', '.join(missing_suites)}, and would delete the reasons for "
            f"{some(explained)}. Add that --suite, or delete those entries yourself."
        )
    for id, verdict in judged.items():
        if verdict.is_wrong:
            known[id] = Known.of(verdict, old.known.get(id, Known()).reason)
    digests = {**untouched, **{id: stamp(verdict) for id, verdict in judged.items()}}
    kinds = {**old.operations, **result.judged_on}
    features = {need for verdict in judged.values() for need in verdict.case.needs}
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
    )


def _what_changed(path: Path, old: Baseline, new: Baseline, regressions: int) -> list[str]:
    changed = sum(old.known[id] != entry for id, entry in new.known.items() if id in old.known)
    added = new.known.keys() - old.known.keys()
    removed = {id: entry for id, entry in old.known.items() if id not in new.known}
    notes = [f"Removed {id}, whose reason was: {entry.reason}" for id, entry in removed.items() if entry.reason]
    if regressions:
        notes.append(f"The gate is looser now: it accepts {count(regressions, 'case')} that used to pass.")
    if old.judged and old.against != new.against:
        notes.append(f"The answers are now those of {new.against or 'the suite'}, not {old.against or 'the suite'}.")
    numbers = f"{len(added):,} added, {changed:,} changed, {len(removed):,} removed"
    return [*notes, f"Wrote {path}: {count(len(new.known), 'known failure')} ({numbers})."]
