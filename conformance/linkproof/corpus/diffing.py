"""Turn the buckets of a finished `diff` into causes, each with its exact count and its examples.

1. One place of each bucket is masked and shrunk, and then stands for the whole bucket.
2. The diagnosis proves the causes of these few failures, with the other target as its oracle.
   Buckets that get the same title are one cause.
3. The shortest candidates of each cause become its examples.

A bucket of which no place survives masking cannot be diagnosed without quoting the user's words. It gets a plain title,
such as "misses links", and its examples are places with no text.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.corpus.diagnosing import Label, label_of_error, labels_of
from linkproof.corpus.examples import NOT_REPEATED, Examples
from linkproof.corpus.pools import Pools
from linkproof.corpus.tally import Bucket, Candidate, Tally, plain_error_label, plain_label, said_of
from linkproof.diagnosis.causes import Cause
from linkproof.diagnosis.shrinking import merged
from linkproof.judging.judge import Verdict
from linkproof.model.case import Item
from linkproof.model.placing import span_of
from linkproof.model.text import count

_SECONDS_AFTER_A_STOP = 2
_NEIGHBOURS = 5
_REACH_IN_PLACE = {"links": 2, "words": 4000}
_MOST_BUCKETS_FOR_A_COMMAND = 20
_MOST_CANDIDATES_TRIED = 5


class Causes(NamedTuple):
    causes: list[Cause]  # The commonest comes first.
    not_shown: int  # So many places are known not to survive masking.
    places: list[list[str]]  # The places of each cause, as file:line, as far as the tally lists them.


def causes_of(tally: Tally, pools: Pools, other_name: str, *, hurried: bool) -> Causes:
    """After Ctrl-C the run is `hurried`, and the targets are asked for only a moment more."""
    examples = Examples(pools, both_owe_urls=tally.both_owe_urls)
    buckets = sorted(tally.buckets.values(), key=lambda bucket: -bucket.count)
    stand_ins: dict[Bucket, Verdict | None] = {}
    if not hurried:
        unnamed = [bucket for bucket in buckets if not bucket.label]
        unnamed = unnamed[:_MOST_BUCKETS_FOR_A_COMMAND] if pools.has_command else unnamed
        found, stopped = pools.run(unnamed, lambda bucket: _stand_in(bucket, examples))
        hurried = bool(stopped)
        stand_ins = {bucket: verdict for bucket, verdict in zip(unnamed, found, strict=False) if verdict or not hurried}
    hidden = set() if pools.is_verbatim else {bucket for bucket, verdict in stand_ins.items() if not verdict}

    labels = _labels(buckets, stand_ins, hidden, examples, hurried)
    for bucket, label in labels.items():
        if label.is_of_other:
            labels[bucket] = label._replace(title=f"{other_name} {label.title}")
    by_title: dict[str, list[Bucket]] = defaultdict(list)
    for bucket in buckets:
        by_title[labels[bucket].title].append(bucket)
    groups = sorted(by_title.values(), key=lambda group: (-_places(group), labels[group[0]].title))
    chosen = [_best(group, tally.examples) for group in groups]
    verdicts = _examples(chosen, hidden, examples, hurried)

    causes = [
        _cause(labels[group[0]], _places(group), of_cause) for group, of_cause in zip(groups, verdicts, strict=True)
    ]
    withheld = sum(
        verdict.is_withheld and bucket not in hidden
        for of_cause, made in zip(chosen, verdicts, strict=True)
        for (bucket, _), verdict in zip(of_cause, made, strict=True)
    )
    listed = [sorted(place for bucket in group for place in bucket.places) for group in groups]
    places = [[f"{name}:{line}" for name, line in of_cause] for of_cause in listed]
    return Causes(_with_unique_ids(causes), _places(list(hidden)) + withheld, places)


def _places(buckets: Sequence[Bucket]) -> int:
    return sum(bucket.count for bucket in buckets)


def _stand_in(bucket: Bucket, examples: Examples) -> Verdict | None:
    """Return a failure that is masked, was seen again, and can stand for the bucket."""
    for candidate in bucket.candidates[:_MOST_CANDIDATES_TRIED]:
        if bucket.erring_side is None:
            verdict = examples.minimal(candidate)
        else:
            verdict = examples.repeated_error(candidate, bucket.erring_side)
        if verdict:
            return verdict
    return None


def _labels(
    buckets: list[Bucket],
    stand_ins: dict[Bucket, Verdict | None],
    hidden: set[Bucket],
    examples: Examples,
    hurried: bool,
) -> dict[Bucket, Label]:
    labels: dict[Bucket, Label] = {}
    to_diagnose: list[tuple[Bucket, Verdict]] = []
    for bucket in buckets:
        first, verdict = bucket.candidates[0], stand_ins.get(bucket)
        op, side = first.occurrence.op, bucket.erring_side
        if bucket.label:
            labels[bucket] = bucket.label
        elif side is not None:
            assert first.fault
            labels[bucket] = said_of(side, label_of_error(verdict)) if verdict else plain_error_label(side, first.fault)
        else:
            verdict = verdict or examples.in_place(first, _REACH_IN_PLACE[op])
            # Masking can make two forms of a word equal, and then there is nothing to diagnose.
            if bucket in hidden or verdict.reply == verdict.case.answers[verdict.profile][0]:
                label = plain_label(op, first.occurrence.disagreement)
                labels[bucket] = label._replace(title=f"{label.title}, in text that is not shown")
            else:
                to_diagnose.append((bucket, verdict))
    failures = [(verdict, bucket.count) for bucket, verdict in to_diagnose]
    for index, label in labels_of(failures, examples.pools, hurried=hurried):
        labels[to_diagnose[index][0]] = label
    return labels


def _best(buckets: list[Bucket], most: int) -> list[tuple[Bucket, Candidate]]:
    """Pick the shortest candidate of each bucket, the fullest bucket first; then the second of each."""
    ranked = [
        ((candidate.rank[0], index, -bucket.count, candidate.rank), bucket, candidate)
        for bucket in buckets
        for index, candidate in enumerate(bucket.candidates)
    ]
    return [(bucket, candidate) for _, bucket, candidate in sorted(ranked, key=lambda entry: entry[0])[:most]]


def _examples(
    chosen: list[list[tuple[Bucket, Candidate]]], hidden: set[Bucket], examples: Examples, hurried: bool
) -> list[list[Verdict]]:
    deadline = time.monotonic() + _SECONDS_AFTER_A_STOP

    def make(task: tuple[Bucket, Candidate, int]) -> Verdict:
        bucket, candidate, tries = task
        if bucket in hidden:
            return examples.withheld(candidate, bucket.erring_side)
        is_too_late = hurried and time.monotonic() > deadline
        return examples.example(candidate, bucket.erring_side, 0 if is_too_late else tries)

    tasks = [
        (bucket, candidate, examples.tries(is_first=rank == 0))
        for of_cause in chosen
        for rank, (bucket, candidate) in enumerate(of_cause)
    ]
    made, _ = examples.pools.run(tasks, make)
    made += [make((bucket, candidate, 0)) for bucket, candidate, _ in tasks[len(made) :]]
    remaining = iter(made)
    return [[next(remaining) for _ in of_cause] for of_cause in chosen]


def _cause(label: Label, places: int, verdicts: list[Verdict]) -> Cause:
    verdicts = list({verdict.case.id: verdict for verdict in verdicts}.values())
    verdicts.sort(key=lambda verdict: verdict.is_withheld or verdict.note == NOT_REPEATED)
    cause = Cause(label.title, label.symptom, verdicts, 0.0, places, label.proof)
    if not cause.proof and _needs_context(cause):
        return cause._replace(title=f"{cause.title}, in some contexts")
    return cause


def _needs_context(cause: Cause) -> bool:
    """Return whether its links alone show no difference, as with those in a Markdown code block."""

    def is_wide(verdict: Verdict) -> bool:
        answers = (
            *verdict.case.answers[verdict.profile][0],
            *(verdict.reply if isinstance(verdict.reply, tuple) else ()),
        )
        covered = merged(span_of(link) for link in answers if isinstance(link, Item))
        return len(verdict.case.input) - sum(end - start for start, end in covered) > _NEIGHBOURS

    is_of_links = cause.example.case.op == "links" and cause.symptom in ("missed", "spurious")
    shown = [verdict for verdict in cause.verdicts if not verdict.is_withheld]
    return is_of_links and not cause.example.note and all(map(is_wide, shown))


def _with_unique_ids(causes: list[Cause]) -> list[Cause]:
    """Two causes may have the same example, as when both targets crash on one word."""
    seen: Counter[str] = Counter()

    def renamed(verdict: Verdict) -> Verdict:
        id = verdict.case.id
        seen[id] += 1
        return verdict if seen[id] == 1 else replace(verdict, case=replace(verdict.case, id=f"{id}-{seen[id]}"))

    return [cause._replace(verdicts=list(map(renamed, cause.verdicts))) for cause in causes]


def summary_of(tally: Tally, causes: Sequence[Cause]) -> str:
    found = [f"they differ in {count(tally.differences, 'place')}" if tally.differences else "no difference"]
    if tally.errors:
        found.append(count(tally.errors, "error"))
    of_causes = f" ({count(len(causes), 'cause')})" if causes else ""
    agreed = " and ".join(count(number, op.removesuffix("s")) for op, number in tally.shared.items()) or "nothing"
    return f"{', '.join(found)}{of_causes}; they agree on {agreed}"
