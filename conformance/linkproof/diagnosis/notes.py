"""Warn of what the plainest fix of a cause would break, or that it departs from the standard."""

from collections.abc import Sequence

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.reach import Reach
from linkproof.diagnosis.reference import reference_answer
from linkproof.diagnosis.traits import mark_in
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import Mismatch, spans_of
from linkproof.model.case import Fault


def note_on_the_fix(verdicts: Sequence[Verdict], blames: Sequence[Blame], reach: Reach) -> str:
    """Return the note for a cause, or "". The blames are in the order of their verdicts."""
    mismatches = [blame.failure.mismatch for blame in blames]
    return " ".join(filter(None, [_on_new_flaws(blames, reach), _on_the_standard(verdicts, mismatches)]))


def _on_new_flaws(blames: Sequence[Blame], reach: Reach) -> str:
    symptom = blames[0].failure.mismatch.symptom
    marks = {mark_in(blame.culprit.value) for blame in blames if blame.culprit and blame.wording}
    if symptom == "too long" and not marks.isdisjoint(")]}"):
        return "A link keeps only the closing brackets that it opened."
    if symptom == "too short" and not marks.isdisjoint("()[]{}"):
        return "A link keeps a whole pair of brackets, but no closing one that it did not open."
    if symptom == "missed" and "host" in reach.starts and "scheme" not in reach.starts:
        return "Names such as `setup.py` look like bare hosts, so a fix may add false links."
    return ""


def _on_the_standard(verdicts: Sequence[Verdict], mismatches: Sequence[Mismatch]) -> str:
    pairs = zip(verdicts, mismatches, strict=True)
    departs = [_departs(verdict, mismatch) for verdict, mismatch in pairs if not verdict.case.is_by_line]
    departing = sum(departs)
    if departing == len(verdicts):
        return "The fix departs from UTS #58, which gives another answer here than real text needs."
    # A link may be missed for one reason, and refused by the standard for quite another.
    if mismatches[0].symptom == "missed" and 2 * departing <= len(departs):
        return ""
    if departing and (5 * departing > len(departs) or departs[0]):
        return f"In {departing:,} of these cases, the fix departs from UTS #58."
    return ""


def _departs(verdict: Verdict, mismatch: Mismatch) -> bool:
    """Return whether `uts58` refuses what `prose` asks for at the mismatch."""
    case, expected, actual = verdict.case, mismatch.expected, mismatch.actual
    if verdict.profile != "prose" or case.op != "links" or not case.rule or not (expected or actual):
        return False
    answers = case.answers.get("uts58") or [reference_answer(case, "uts58")]
    by_the_standard = [spans_of(case, answer) or [] for answer in answers if not isinstance(answer, Fault)]
    return all(expected not in spans if expected else actual in spans for spans in by_the_standard)
