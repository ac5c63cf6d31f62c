"""Work out how well a target did: on the standard, on our own rules, and on ordinary text.

Ordinary text is of two kinds, documents and chat, and a target can harm it in two ways. It can miss a link or get it
wrong, which the cases with a weight measure. And it can link what is no link, which the *near misses* measure: cases
with no link, each of which says how many like it real text holds for one true link.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from linkproof.judging.judge import Verdict, judge
from linkproof.model.case import TEXT_KINDS, Fault, TextKind
from linkproof.model.operations import OPTIONS

EVERYDAY_METHOD = "The figures for documents and chat are estimates: each case weighs what its like does in real text."

# A suite's weights add up to 1. A run that speaks for less than this was narrowed, and its score would mislead.
_LEAST_WEIGHT = 0.99


class Errors(NamedTuple):
    """A target's errors in one kind of text. Each is counted per true link."""

    wrong: float  # Includes the links that it misses, and those whose answers cannot be judged.
    lacking: float  # This part of `wrong` needs a feature that it does not look for.
    false: float | None  # None if no near miss speaks for the kind of text, or too few were answered.
    failing_no_case: float  # This part of `false` is of near misses that no rule of the run decides.


class Scores(NamedTuple):
    """A share is from 0 to 1, or None if too few cases speak to it. A `may` case counts in none."""

    must: float | None
    should: float | None
    everyday: float | None = None  # So many of the links in documents are right.
    errors: Mapping[TextKind, Errors] = {}  # A kind of text is absent if too few cases speak to it.


def score(verdicts: Sequence[Verdict], near_misses: Sequence[Verdict] = (), lacks: Collection[str] = ()) -> Scores:
    """Return the scores of a run whose target does not look for the features in `lacks`."""
    counted = [verdict for verdict in verdicts if not needs_an_option(verdict)]
    must, should = (share_passed([one for one in counted if one.level == level]) for level in ("must", "should"))
    weighted = [_as_meant(verdict) for verdict in verdicts if verdict.case.weight or verdict.case.chat_weight]
    failed = {verdict.case.id for verdict in verdicts if verdict.fails}
    errors = {kind: found for kind in TEXT_KINDS if (found := _errors(kind, weighted, near_misses, lacks, failed))}
    return Scores(must, should, 1 - errors["documents"].wrong if "documents" in errors else None, errors)


def needs_an_option(verdict: Verdict) -> bool:
    """Return whether the case is about linkref's interface, and so counts for no target in its scores."""
    return not OPTIONS.isdisjoint(verdict.case.needs)


def share_passed(verdicts: Sequence[Verdict]) -> float | None:
    """Return the share of the cases that pass. One that is skipped, for whatever reason, does not."""
    return sum(verdict.outcome == "passed" for verdict in verdicts) / len(verdicts) if verdicts else None


def everyday_weight(verdicts: Iterable[Verdict], kind: TextKind = "documents") -> float:
    """Return the share of the true links that the cases stand for."""
    return fsum(verdict.case.weight_in(kind) for verdict in verdicts if verdict.level != "may")


def false_links(verdicts: Iterable[Verdict], kind: TextKind) -> float:
    """Return how many false links the answers make for one true link. An error makes no link."""
    linked = [verdict for verdict in verdicts if verdict.fails and verdict.reply and isinstance(verdict.reply, tuple)]
    return fsum(verdict.case.false_links.get(kind, 0.0) for verdict in linked)


def harm(verdicts: Sequence[Verdict], kinds: Iterable[TextKind] = TEXT_KINDS) -> float:
    """Return the wrong and the false links of some failures, in the kind of text in which they are the most."""
    return max(everyday_weight(verdicts, kind) + false_links(verdicts, kind) for kind in kinds)


def _errors(
    kind: TextKind,
    weighted: Sequence[Verdict],
    near_misses: Sequence[Verdict],
    lacks: Collection[str],
    failed: Collection[str],
) -> Errors | None:
    """Return None for a run that was narrowed. A link whose case is skipped counts as not found."""
    whole = everyday_weight(weighted, kind)
    if whole < _LEAST_WEIGHT:
        return None
    wrong = [verdict for verdict in weighted if verdict.outcome != "passed"]
    lacking = [verdict for verdict in wrong if not verdict.case.needs.isdisjoint(lacks)]
    return Errors(
        everyday_weight(wrong, kind) / whole,
        everyday_weight(lacking, kind) / whole,
        false_links(near_misses, kind) if _speak_for(near_misses, kind) else None,
        false_links((verdict for verdict in near_misses if verdict.case.id not in failed), kind),
    )


def _speak_for(near_misses: Sequence[Verdict], kind: TextKind) -> bool:
    """Return whether enough were answered. No target may look good by erring where it would link falsely."""
    weights = [(verdict.case.false_links.get(kind, 0.0), isinstance(verdict.reply, Fault)) for verdict in near_misses]
    unanswered = fsum(weight for weight, is_fault in weights if is_fault)
    return unanswered < (1 - _LEAST_WEIGHT) * fsum(weight for weight, _ in weights)


def _as_meant(verdict: Verdict) -> Verdict:
    """Return the verdict under `prose`, since under any profile a link is right if it is what the writer meant.

    A flaw in the HTML around a right link does not make that wrong.
    """
    if (verdict.profile == "uts58" or verdict.flaws) and verdict.reply is not None and "prose" in verdict.case.answers:
        return judge(verdict.case, verdict.reply, "prose")
    return verdict
