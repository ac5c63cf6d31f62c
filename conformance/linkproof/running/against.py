"""Judge a target by the answers of another. `check --against`, `diff` and `fuzz --against` differ only in their inputs.

Each input is put to both targets. The other's reply takes the place of the case's answers, and from there on nothing
is special: the same judge, diagnosis, baseline and reports follow. As a baseline's digests cover the answers, a case on
which a new version of the other target answers differently is a new case, and no regression.

    the suite   See ⸠https://a.com/x⸡*      the other   See ⸠https://a.com/x⸡*      the target   See ⸠https://a.com/x*⸡

The suite's own answer is used once more, to say which of the two has it: here the other target.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import Ruling, Verdict, judge
from linkproof.model.case import Answer, Case, Fault, Item, Items, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPTIONS
from linkproof.model.placing import place, span_of
from linkproof.model.text import count
from linkproof.suite.unicode import is_unicodes
from linkproof.targets.pairs import both_owe_urls, gives_spans
from linkproof.targets.pool import Progress, TargetPool


class OtherTarget:
    """The target in `pool`, whose answers are expected of the one in `ours`."""

    def __init__(self, ours: TargetPool, pool: TargetPool) -> None:
        self.ours, self.pool, self.target = ours, pool, pool.target
        self._both_owe_urls = both_owe_urls(ours, pool)
        self._replies: dict[tuple[str, str], Reply] = {}  # By ID and input, since the lines of a case share its ID.
        self.advice = ""  # What to do about its last unusable answer.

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

    def ask_target(self, case: Case, profile: str) -> Reply:
        """Put a new input of a diagnosis to the target that is judged."""
        reply = self.ours.ask(self.ours.target.adapt_case(case))
        return self.with_owed_urls(case, reply) if isinstance(reply, tuple) else reply

    def oracle(self, case: Case, profile: str) -> Reply:
        """Return the answer that is expected to a new input of a diagnosis."""
        if case.op == "autolink":
            return reference_answer(case, profile)
        reply = self.pool.ask(self._as_asked(case))
        # A diagnosis must know where each word stands. A guess will do, as long as no span is judged by it.
        if case.op == "words" and isinstance(reply, tuple) and not gives_spans(self.ours, "words"):
            return place(case.op, case.input, reply)
        return reply if isinstance(reply, Fault) else self._as_expected(case, reply)

    def compare(self, case: Case, reply: Reply, theirs: Answer) -> Verdict:
        """Judge the target's reply by the other target's answer to the same input."""
        profile = self.ours.profile_of(case)
        if isinstance(reply, tuple):
            reply = self.with_owed_urls(case, reply)
        answers, level = {profile: (self._as_expected(case, theirs),)}, case.level_under(profile)
        return judge(replace(case, answers=answers, level=level, why="", is_compared=True), reply, profile)

    def judge(self, case: Case, reply: Reply, profile: str) -> Verdict:
        """Ask the other target about a case of the suite, compare, and say which of the two has the suite's answer."""
        if (key := (case.id, case.input)) not in self._replies:
            self._replies[key] = self.pool.ask(self._as_asked(case))
        theirs = self._replies[key]
        if isinstance(theirs, tuple) and case.op != "words" and not _has_a_place(case, theirs):
            theirs = Fault("not placed", "its strings are not in the input")
        if isinstance(theirs, Fault):
            if theirs.kind == "not run":
                return Verdict(case, profile, "error", theirs)
            self.advice = (
                f"{self.pool.name}, the other target, on {case.id}: {theirs.message}. "
                "If it returns HTML or plain text, add --against-returns."
            )
            what = "cannot be placed in the input" if theirs.kind == "not placed" else "is an error"
            return Verdict(case, profile, "skipped", note=f"the other target's answer {what}", skip="no other answer")
        verdict = self.compare(case, reply, theirs)
        if verdict.outcome != "failed":
            return verdict
        return replace(verdict, ruling=_ruling(case, profile, reply, theirs))

    def with_owed_urls(self, case: Case, items: Items) -> Items:
        """Give an empty url to each link that owes one, so that it differs from a link that has one."""
        if not self._both_owe_urls or case.op != "links" or all(link.url for link in items):
            return items
        return tuple(Item(span, text, url or "") for span, text, url in items)

    def _as_expected(self, case: Case, answer: Answer) -> Answer:
        if isinstance(answer, str) or case.op == "words":
            return answer
        return self.with_owed_urls(case, tuple(Item(span, None if span else text, url) for span, text, url in answer))

    def _as_asked(self, case: Case) -> Case:
        return self.target.adapt_case(replace(case, takes="text"))


def _has_a_place(case: Case, items: Items) -> bool:
    return all(start < end for start, end in map(span_of, place(case.op, case.input, items)))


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
