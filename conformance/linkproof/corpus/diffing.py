"""Turn the buckets of a finished `diff` into causes, each with its exact count and its examples.

1. One place of each bucket is masked and shrunk. Its verdict then stands for the whole bucket.
2. These few failures are diagnosed just as those of `check --against` are.
3. The shortest places of each cause become its examples.

A bucket of which no place survives masking cannot be diagnosed without quoting the user's words. It gets a plain title,
such as "misses links", and its examples are places with no text.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.corpus.asking import WHAT_HAPPENED
from linkproof.corpus.examples import NOT_REPEATED, Examples
from linkproof.corpus.places import Place
from linkproof.corpus.pools import Pools
from linkproof.corpus.tally import Bucket, Tally
from linkproof.diagnosis.causes import Cause, find_causes
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import prove
from linkproof.judging.judge import Verdict
from linkproof.suite.foreign import Ids

_SECONDS_AFTER_A_STOP = 2
_MOST_PLACES_TRIED = 5


class _Budget(NamedTuple):
    """How much may be asked."""

    buckets: int | None
    questions: int  # For the diagnosis.
    tries: int  # For shrinking one example.
    tries_for_the_first: int  # The first example of a cause is the one that a report shows.


_OF_A_FUNCTION, _OF_A_COMMAND = _Budget(None, 20_000, 200, 200), _Budget(20, 100, 4, 20)


class Causes(NamedTuple):
    causes: list[Cause]  # The commonest comes first.
    not_shown: int  # So many places are known not to survive masking.
    places: list[list[str]]  # The places of each cause, as file:line, as far as the tally lists them.


def causes_of(tally: Tally, pools: Pools, other_name: str, *, hurried: bool) -> Causes:
    """Return the causes. After Ctrl-C the run is `hurried`, and the targets are asked for only a moment more."""
    if not tally.buckets:
        return Causes([], 0, [])
    examples, budget = Examples(pools), _OF_A_COMMAND if pools.has_command else _OF_A_FUNCTION
    buckets = sorted(tally.buckets.values(), key=lambda bucket: -bucket.count)

    def stand_in(bucket: Bucket) -> Verdict | None:
        repeated = (examples.repeated(place, budget.tries) for place in bucket.places[:_MOST_PLACES_TRIED])
        return next(filter(None, repeated), None)

    asked = [] if hurried else [bucket for bucket in buckets if not bucket.is_mixed][: budget.buckets]
    found, stopped = pools.run(asked, stand_in)
    hurried = hurried or bool(stopped)
    stand_ins = {bucket: verdict for bucket, verdict in zip(asked, found, strict=False) if verdict}
    hidden = set() if pools.is_verbatim or hurried else {bucket for bucket in asked if bucket not in stand_ins}

    by_title: dict[str, Cause] = {}
    groups: dict[str, list[Bucket]] = defaultdict(list)
    for bucket, cause in _diagnosed(buckets, stand_ins, hidden, examples, 0 if hurried else budget.questions):
        title = f"{other_name} {cause.title}" if bucket.places[0].is_of_other else cause.title
        by_title.setdefault(title, cause)
        groups[title].append(bucket)
    titles = sorted(groups, key=lambda title: (-_count(groups[title]), title))
    chosen = [_best(groups[title], tally.examples) for title in titles]
    verdicts = _examples(chosen, hidden, examples, budget, hurried)

    causes = [
        Cause(title, by_title[title].symptom, _in_order(own), 0.0, _count(groups[title]), by_title[title].proof)
        for title, own in zip(titles, verdicts, strict=True)
    ]
    withheld = sum(
        verdict.is_withheld and bucket not in hidden
        for of_cause, made in zip(chosen, verdicts, strict=True)
        for (bucket, _), verdict in zip(of_cause, made, strict=True)
    )
    listed = [sorted(place for bucket in groups[title] for place in bucket.listed) for title in titles]
    return Causes(causes, _count(list(hidden)) + withheld, [[f"{name}:{line}" for name, line in own] for own in listed])


def _count(buckets: Sequence[Bucket]) -> int:
    return sum(bucket.count for bucket in buckets)


def _diagnosed(
    buckets: list[Bucket], stand_ins: dict[Bucket, Verdict], hidden: set[Bucket], examples: Examples, questions: int
) -> Iterator[tuple[Bucket, Cause]]:
    """Yield each bucket with its cause. Only the target's failures that were seen again can be proved."""
    total = _count(buckets)
    ours, theirs, to_prove = [], [], []
    for index, bucket in enumerate(buckets):
        place = bucket.places[0]
        verdict = stand_ins.get(bucket) or examples.in_place(place)
        if not verdict or bucket.is_mixed or bucket in hidden or _is_only_slow(place):
            yield bucket, _plain_cause(bucket, is_hidden=bucket in hidden)
            continue
        verdict = replace(verdict, case=replace(verdict.case, id=str(index), weight=bucket.count / total))
        if place.is_of_other:
            theirs.append(verdict)
        else:
            ours.append(verdict)
            to_prove += [verdict] if bucket in stand_ins else []
    blames = prove(to_prove, Experiments(examples.other.ask_target, examples.other.oracle, questions))
    for failures in (ours, theirs):
        for cause in find_causes(failures, blames, is_comparison=True):
            yield from ((buckets[int(verdict.case.id)], cause) for verdict in cause.verdicts)


def _is_only_slow(place: Place) -> bool:
    return place.failure is not None and place.failure.fault.kind == "timed out" and not place.failure.is_lost


def _plain_cause(bucket: Bucket, *, is_hidden: bool) -> Cause:
    """Say what happened, and nothing of the text in which it did."""
    place = bucket.places[0]
    if _is_only_slow(place) and not bucket.is_mixed:
        title = "times out on a long text, but not on its parts"
    elif place.failure:
        title = "errs in further ways" if bucket.is_mixed else f"errs: {WHAT_HAPPENED[place.failure.fault.kind]}"
    else:
        titles = {"missed": f"misses {place.op}", "spurious": f"also finds {place.op}"}
        title = titles.get(place.mismatch.symptom, f"reads {place.op} otherwise")
        title += ", in text that is not shown" if is_hidden else ", in further ways"
    return Cause(title, place.mismatch.reported_symptom, [], 0.0)


def _best(buckets: list[Bucket], most: int) -> list[tuple[Bucket, Place]]:
    """Pick the first place of each bucket, the fullest bucket first, and then the second of each."""
    ranked = [(index, -bucket.count, bucket, one) for bucket in buckets for index, one in enumerate(bucket.places)]
    return [(bucket, place) for _, _, bucket, place in sorted(ranked, key=lambda entry: entry[:2])[:most]]


def _examples(
    chosen: list[list[tuple[Bucket, Place]]], hidden: set[Bucket], examples: Examples, budget: _Budget, hurried: bool
) -> list[list[Verdict]]:
    deadline = time.monotonic() + _SECONDS_AFTER_A_STOP

    def ask_again(task: tuple[Bucket, Place, int]) -> Verdict | None:
        bucket, place, rank = task
        if bucket in hidden or (hurried and time.monotonic() > deadline):
            return None
        return examples.repeated(place, budget.tries if rank else budget.tries_for_the_first)

    repeated = iter(examples.pools.run([(*one, n) for own in chosen for n, one in enumerate(own)], ask_again)[0])
    ids = {op: Ids(f"{op}/diff") for op in ("links", "words")}

    def example(place: Place) -> Verdict:
        verdict = next(repeated, None)
        if not verdict and examples.pools.is_verbatim:
            verdict = examples.in_place(place)
        verdict = verdict or examples.withheld(place)
        case = verdict.case
        return replace(verdict, case=replace(case, id=ids[case.op].next_for(f"{case.place} {case.input}")))

    return [[example(place) for _, place in own] for own in chosen]


def _in_order(verdicts: list[Verdict]) -> list[Verdict]:
    """Drop the examples that show the same, and put those last that were not seen again."""
    different = {(verdict.case.place, verdict.case.input): verdict for verdict in reversed(verdicts)}
    kept = [verdict for verdict in verdicts if different[verdict.case.place, verdict.case.input] is verdict]
    return sorted(kept, key=lambda verdict: verdict.is_withheld or verdict.note == NOT_REPEATED)
