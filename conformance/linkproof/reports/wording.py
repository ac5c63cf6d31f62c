"""What every report says of one case, as plain text with the invisible characters spelled out."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from linkproof.judging.judge import BaselineChange, Verdict
from linkproof.judging.mismatches import nearest_answer
from linkproof.model.case import Answer, Case, Fault, Items
from linkproof.model.notation import CLOSE, OPEN
from linkproof.model.operations import OPERATIONS
from linkproof.model.rules import rules
from linkproof.model.text import differing, shared_start, spell, to_json

Fact = tuple[str, str]  # A fact is a label and its text.

_NOTHING = "  (nothing)"
_MAX_LOG_LINES = 8
_WITHOUT_MARKS = str.maketrans("", "", OPEN + CLOSE)

ADVICE: dict[BaselineChange, str] = {
    "new failure": "It is worse than when the baseline was written. Fix the regression.",
    "new case": "The baseline has not seen this case. Fix it, or record it with --update-baseline.",
    "changed answer": "Still wrong, but in another way. If you meant that, record it with --update-baseline.",
    "partly fixed": "Still wrong in another way, but less so. Record that with --update-baseline.",
    "unexpected pass": "A known failure passes now. Lock the fix in with --update-baseline.",
}


class Terms(NamedTuple):
    """Terms are what a report calls the two answers of a case."""

    expected: str
    actual: str
    marks: tuple[str, str]  # A page marks in these ways what only the one answer has, and what only the other has.
    meanings: tuple[str, str, str]  # Explain the two marks, and the mark for what both answers have.
    note_on_wrong: str  # Labels the note of a wrong answer.
    note_on_other: str
    proof: tuple[str, str]  # Label the input of a proof that fails, and the one that passes.
    notes_in_examples: bool = False  # Otherwise a note, such as what a baseline says, is left to the full case.

    def labels(self, verdict: Verdict) -> tuple[str, str]:
        return (self.actual, self.expected) if verdict.is_swapped else (self.expected, self.actual)

    def note_label(self, verdict: Verdict) -> str:
        return self.note_on_wrong if verdict.is_wrong else self.note_on_other


JUDGED = Terms(
    expected="expected",
    actual="actual",
    marks=("wanted", "wrong"),
    meanings=("expected, and not found", "wrong", "right"),
    note_on_wrong="baseline",
    note_on_other="reason",
    proof=("wrong on", "right on"),
)
# With `check --against` the other target's answer is expected, but is not known to be right.
MATCHED = JUDGED._replace(
    meanings=("expected, and not found", "not expected", "as expected"), proof=("differ", "agree")
)


def compared(ours: str, theirs: str) -> Terms:
    """Return terms that name the two targets, since on a user's own text nobody knows the right answer."""
    return Terms(
        expected=spell(theirs),
        actual=spell(ours),
        marks=("theirs", "ours"),
        meanings=(f"only {spell(theirs)} finds it", f"only {spell(ours)} does", "both do"),
        note_on_wrong="note",
        note_on_other="note",
        proof=("differ", "agree"),
        notes_in_examples=True,
    )


def question(case: Case) -> list[Fact]:
    lines = {"at": case.place or None, "why": case.why or None, "input": case.input, "query": case.query}
    lines["options"] = to_json(case.options) if case.options else None
    return [(label, spell(text)) for label, text in lines.items() if text is not None]


def facts(verdict: Verdict, terms: Terms = JUDGED) -> list[Fact]:
    """Return what was asked, what was expected, and what came."""
    if verdict.is_withheld:
        lines = [("at", spell(verdict.case.place))]
        if isinstance(verdict.reply, Fault):
            lines.append(("error", spell(verdict.reply.message)))
    else:
        lines = [*question(verdict.case), *answers(verdict, terms)]
    if verdict.ruling:
        lines.append(("right", verdict.ruling.sentence))
    if verdict.note:
        lines.append((terms.note_label(verdict), spell(verdict.note)))
    return lines


def answers(verdict: Verdict, terms: Terms = JUDGED) -> list[Fact]:
    case, reply = verdict.case, verdict.reply
    expected, actual = terms.labels(verdict)
    accepted = zip(case.answers.get(verdict.profile, ()), verdict.expected, strict=True)
    lines = [("or" if index else expected, _or_nothing(text, answer)) for index, (answer, text) in enumerate(accepted)]
    if isinstance(reply, Fault):
        lines.append(("error", reply.message))
        lines += [("|", line) for line in reply.detail.splitlines()[-_MAX_LOG_LINES:]]
    elif reply is not None:
        lines.append((actual, _or_nothing(verdict.actual or "", reply)))
    if verdict.misleads and verdict.ruling:
        lines.append(("expected", f"urls {to_json([item.url for item in _items(nearest_answer(verdict))])}"))
    return [(label, spell(text)) for label, text in [*lines, *flaws(verdict), *_look_alikes(verdict)]]


def flaws(verdict: Verdict) -> list[Fact]:
    """Return how the HTML of `autolink` is wrong, since such a case has no expected answer to show."""
    return [("breaks", f"{flaw.rule}: it {flaw.title}: {flaw.evidence}") for flaw in verdict.flaws]


def example(verdict: Verdict, terms: Terms = JUDGED, width: int = 66) -> list[Fact]:
    """Return the nearest right answer and the wrong one, cut to the place where they part."""
    case = verdict.case
    if verdict.is_withheld:
        return facts(verdict, terms)
    if case.op == "autolink":  # It has no right answer, so the input and the output stand alone.
        label, text = answers(verdict, terms)[0]
        return [("input", spell(case.input, 2 * width)), (label, spell(text, 3 * width))]
    accepted = len(case.answers[verdict.profile])
    among = f"  (one of {accepted} right answers)" if accepted > 1 else ""
    verdict = replace(verdict, case=replace(case, answers={verdict.profile: (nearest_answer(verdict),)}))
    unmarked = verdict.expected[0].translate(_WITHOUT_MARKS)
    is_in_answers = OPERATIONS[case.op].shape != "string" and case.input in unmarked
    left_out = ("why", "input") if is_in_answers else ("why",)
    asked = [(label, text) for label, text in question(case) if label not in left_out]
    if verdict.note and terms.notes_in_examples:
        asked.append(("note", spell(verdict.note)))
    (first, expected), (second, actual), *more = answers(verdict, terms)
    if isinstance(verdict.reply, Fault):
        return [*asked, (first, _window(expected, 0, width) + among), (second, actual), *more[-2:]]
    start = max(shared_start(expected, actual) - width * 2 // 3, 0)
    start = min(start, max(len(expected), len(actual), width) - width)
    return [*asked, (first, _window(expected, start, width) + among), (second, _window(actual, start, width)), *more]


def input_and_answer(verdict: Verdict) -> str:
    """Show a short input and the target's answer to it in one line, as a proof needs.

    Unlike the other functions here, it spells nothing out.
    """
    case, actual = verdict.case, verdict.actual or ""
    if isinstance(verdict.reply, Fault):
        line = f"{case.input} → {actual}"
    elif not verdict.reply:
        line = case.input + _NOTHING
    elif OPERATIONS[case.op].shape != "string" and actual.translate(_WITHOUT_MARKS).startswith(case.input):
        line = actual
    else:
        line = f"{case.input} → {actual}"
    if case.query is not None:
        line += f"  (query: {case.query})"
    return f"{line}  {to_json(case.options)}" if case.options else line


def _window(line: str, start: int, width: int) -> str:
    ending = _NOTHING if line.endswith(_NOTHING) else ""
    line = line.removesuffix(ending)
    before = "…" if start else ""
    after = "…" if len(line) > start + width else ""
    return before + line[start : start + width] + after + ending


def _items(answer: Answer) -> Items:
    return () if isinstance(answer, str) else answer


def _or_nothing(text: str, answer: Answer) -> str:
    return text if answer else text + _NOTHING


def _look_alikes(verdict: Verdict) -> list[Fact]:
    """Return the code points, where two answers differ only in how a letter is composed."""
    actual = verdict.actual or ""
    for expected in verdict.expected:
        if expected != actual and unicodedata.normalize("NFKC", expected) == unicodedata.normalize("NFKC", actual):
            wanted, given = (
                " ".join(f"U+{ord(char):04X}" for char in text[start:end][:6])
                for text, (start, end) in zip((expected, actual), differing(expected, actual), strict=True)
            )
            return [("differs", f"{wanted} is expected, and {given} came")]
    return []


def as_block(lines: Iterable[Fact]) -> str:
    return "\n".join(f"{label}  {text}" for label, text in aligned(lines))


def aligned(lines: Iterable[Fact]) -> list[Fact]:
    """Pad the labels to one width. A target's name may be longer than our own labels."""
    lines = list(lines)
    width = max([8, *(len(label) for label, _ in lines)])
    return [(label.rjust(width), text) for label, text in lines]


def status(verdict: Verdict) -> str:
    return verdict.change or verdict.outcome


def status_with_advice(verdict: Verdict) -> str:
    return f"{verdict.change}: {ADVICE[verdict.change]}" if verdict.change else verdict.outcome


def rule_text(group: str) -> str:
    return rules()[group].text if group in rules() else ""
