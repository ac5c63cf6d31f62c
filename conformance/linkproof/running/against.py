"""Serve `check --against`: the suite gives the inputs, and another implementation gives the answers.

Each case is put to both targets. The other's reply takes the place of the case's answers, and from there on nothing
is special: the same judge, diagnosis, baseline and reports follow. As a baseline's digests cover the answers, a case on
which a new version of the other target answers differently is a new case, and no regression.

    the suite   See ⸠https://a.com/x⸡*      the other   See ⸠https://a.com/x⸡*      the target   See ⸠https://a.com/x*⸡

The suite's own answer is used once more, to say which of the two has it: here the other target.
"""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import Ruling, Verdict, judge
from linkproof.model.case import Answer, Case, Fault, Item, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS, OPTIONS
from linkproof.model.placing import place_strings
from linkproof.model.text import count
from linkproof.model.word_placing import place_words
from linkproof.suite.unicode import is_unicodes
from linkproof.targets.base import Target
from linkproof.targets.pool import Progress, TargetPool


class OtherTarget:
    """Judge a target by the answers of `other`, which runs under `profiles`."""

    def __init__(self, other: Target, profiles: Mapping[str, str]) -> None:
        self.target = other
        self.pool = TargetPool(other, profiles)
        self._replies: dict[tuple[str, str], Reply] = {}  # By ID and input, since the lines of a case share its ID.
        self.advice = ""  # What to do about its last unusable answer.
        self._words_have_spans = False  # This is true once the target has given a word with its span.

    def ops_among(self, ops: Sequence[str]) -> list[str]:
        """Return those of the target's operations on which the two can be compared."""
        theirs = self.target.abilities.ops
        if shared := [op for op in ops if op in theirs and op != "autolink"]:
            return shared
        if list(ops) == ["autolink"]:  # `--op` asks for the safety rules alone.
            return []
        raise CannotRun(f"the target does {', '.join(ops)}, but {self.pool.name} does {', '.join(theirs)}")

    def lacks(self, declared: Collection[str]) -> frozenset[str]:
        """Return the features whose cases are skipped, given those that the target declares that it lacks.

        If both leave addresses alone, that is an agreement to keep. But an option that either does not read is out.
        """
        theirs = self.target.abilities.without
        return (frozenset(declared) - theirs) | (theirs & OPTIONS)

    def ask_ahead(self, cases: Sequence[Sequence[Case]], jobs: int | None, progress: Progress | None) -> None:
        """Ask the lines of each case, and keep the replies."""

        def keep(lines: Sequence[Case], replies: list[Reply]) -> None:
            self._replies.update(zip(((line.id, line.input) for line in lines), replies, strict=True))

        asked = [list(map(self._as_asked, lines)) for lines in cases if lines[0].op != "autolink"]
        self.pool.read_all(asked, keep, jobs, progress)
        if self.pool.gave_up:
            raise CannotRun(f"{self.pool.name}, the other target, did not answer every case. {self.pool.gave_up}")

    def forget(self, line: Case) -> None:
        """Drop the reply to a line, so that it is asked again, and alone."""
        self._replies.pop((line.id, line.input), None)

    def oracle(self, case: Case, profile: str) -> Reply:
        """Answer the new inputs of a diagnosis."""
        if case.op == "autolink":
            return reference_answer(case, profile)
        answer = _as_expected(case, self.pool.ask(self._as_asked(case)))
        # A diagnosis must know where each word stands. A guess will do, as long as no span is judged by it.
        if case.op == "words" and isinstance(answer, tuple) and not self._words_have_spans:
            return tuple(place_words(case.input, answer))
        return answer

    def judge(self, case: Case, reply: Reply, profile: str) -> Verdict:
        """Judge the target's `reply` by the other target's. `case` still has the suite's answers."""
        if case.op == "words" and isinstance(reply, tuple) and any(word.span for word in reply):
            self._words_have_spans = True
        if (key := (case.id, case.input)) not in self._replies:
            self._replies[key] = self.pool.ask(self._as_asked(case))
        theirs = _as_expected(case, self._replies[key])
        if isinstance(theirs, Fault):
            if theirs.kind == "not run":
                return Verdict(case, profile, "error", theirs)
            self.advice = (
                f"{self.pool.name}, the other target, on {case.id}: {theirs.message}. "
                "If it returns HTML or plain text, add --against-returns."
            )
            what = "cannot be placed in the input" if theirs.kind == "not placed" else "is an error"
            return Verdict(case, profile, "skipped", note=f"the other target's answer {what}", skip="no other answer")

        # The leeway that a Markdown target has with our answers would hide a difference from another one.
        takes = "text" if case.takes == self.target.takes == "markdown" else case.takes
        answers = {profile: _in_either_order(theirs)}
        level = case.level_under(profile)
        verdict = judge(
            replace(case, answers=answers, level=level, why="", takes=takes, is_compared=True), reply, profile
        )
        if verdict.outcome != "failed":
            return verdict
        return replace(verdict, ruling=_ruling(case, verdict.profile, reply, theirs))

    def _as_asked(self, case: Case) -> Case:
        return self.target.adapt_case(replace(case, takes="text"))


def _as_expected(case: Case, reply: Reply) -> Reply:
    """Make a reply fit to stand as a case's answer, or give the fault that keeps it from that."""
    if not isinstance(reply, tuple) or OPERATIONS[case.op].shape == "words":
        return reply
    if all(item.span for item in reply):
        return tuple(Item(item.span, None, item.url) for item in reply)
    if place_strings(case.input, [item.text or "" for item in reply]) is None:
        return Fault("not placed", "its strings are not in the input")
    return reply


def _in_either_order(answer: Answer) -> tuple[Answer, ...]:
    """If the other target lists its addresses after its URLs, a target may do the same, or keep the text's order."""
    if isinstance(answer, str) or not all(item.span for item in answer):
        return (answer,)
    return tuple(dict.fromkeys([tuple(sorted(answer, key=lambda item: item.span or (0, 0))), answer]))


def _ruling(case: Case, profile: str, ours: Reply, theirs: Answer) -> Ruling:
    """Hold both answers against the suite's."""
    is_standard = case.level == "must" and "uts58" in case.answers and bool(case.rule or is_unicodes(case))
    verdicts = (judge(case, reply, "uts58" if is_standard else profile) for reply in (ours, theirs))
    return Ruling(is_standard, *(verdict.outcome == "passed" for verdict in verdicts))


def note_on_rulings(verdicts: Sequence[Verdict]) -> str:
    """Say who is right in a cause's cases, as far as the suite can tell."""
    rulings = [verdict.ruling for verdict in verdicts if verdict.ruling]
    sentences = []
    for by_standard, judged_by in ((True, "UTS #58"), (False, "The suite")):
        own = [ruling for ruling in rulings if ruling.is_standard == by_standard]
        sides = {
            "the other target": sum(ruling.other and not ruling.target for ruling in own),
            "the target": sum(ruling.target and not ruling.other for ruling in own),
        }
        if counted := [f"with {side} in {count(number, 'case')}" for side, number in sides.items() if number]:
            sentences.append(f"{judged_by} sides {' and '.join(counted)}.")
    return " ".join(sentences)
