"""Judge one reply to one case, and give a verdict."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from linkproof.judging.lines import split_into_lines
from linkproof.judging.markdown_code import without_optional_links
from linkproof.judging.matching import fit, misleading
from linkproof.model.case import Case, Fault, Level, Reply
from linkproof.model.flaws import Flaw
from linkproof.model.notation import render
from linkproof.model.text import to_json

Outcome = Literal["passed", "failed", "error", "skipped", "known"]
# This says how a verdict differs from the baseline.
BaselineChange = Literal["new failure", "new case", "changed answer", "unexpected pass"]
SkipReason = Literal["ignored rule", "lacking feature", "not placed", "no index forms", "no other answer"]


class Ruling(NamedTuple):
    """Where the target differs from the one that it is checked against, a ruling says which has the suite's answer."""

    is_standard: bool  # UTS #58 decides the case, and not a rule of ours.
    target: bool
    other: bool

    @property
    def sentence(self) -> str:
        whose = "the answer of UTS #58" if self.is_standard else "the suite's answer"
        if self.target == self.other:
            return f"{'each' if self.target else 'neither'} has {whose}"
        return f"{'the target' if self.target else 'the other target'} has {whose}"


class Verdict(Struct, frozen=True):
    case: Case
    profile: str
    outcome: Outcome
    reply: Reply | None = None
    note: str = ""  # This says why the case was skipped, or what the baseline says of it.
    skip: SkipReason | None = None
    change: BaselineChange | None = None
    misleads: bool = False  # The links are right, but the url of one leads elsewhere.
    is_swapped: bool = False  # Of two compared targets the other one erred, so the expected answer is the target's.
    regressed_line: int = 0  # In a case of a family, this line was right in the baseline and is wrong now.
    flaws: tuple[Flaw, ...] = ()  # The ways in which the HTML of `autolink` is wrong, the unsafe ones first.
    rulings: Mapping[int, Ruling] = {}  # By line in a case of a family, and else under 0.

    @property
    def ruling(self) -> Ruling | None:
        return self.rulings.get(0)

    @property
    def level(self) -> Level:
        return self.case.level_under(self.profile)

    @property
    def is_wrong(self) -> bool:
        return self.outcome in ("failed", "error")

    @property
    def fails(self) -> bool:
        """Whether the answer is wrong, even if the baseline knows that."""
        return self.outcome in ("failed", "error", "known")

    @property
    def needs_attention(self) -> bool:
        """Whether the verdict turns the run red."""
        return self.is_wrong or self.change is not None

    @property
    def is_unreadable(self) -> bool:
        """Whether the case is skipped for the target's answer, and not for anything that was declared."""
        return self.skip == "not placed"

    @property
    def is_withheld(self) -> bool:
        """This is true of a place in the user's text that is given without that text. The note says why."""
        return bool(self.case.place) and not self.case.input

    @property
    def gives_urls(self) -> bool:
        """Whether the target found links, and says of each where it leads."""
        return bool(self.reply) and isinstance(self.reply, tuple) and all(item.url is not None for item in self.reply)

    @property
    def was_not_run(self) -> bool:
        return isinstance(self.reply, Fault) and self.reply.kind == "not run"

    @property
    def expected(self) -> list[str]:
        """The acceptable answers, as reports write them."""
        return [render(self.case, answer) for answer in self.case.answers.get(self.profile, ())]

    @property
    def actual(self) -> str | None:
        if isinstance(self.reply, Fault):
            return self.reply.message
        if self.reply is None:
            return None
        written = render(self.case, self.reply)
        if self.misleads and not isinstance(self.reply, str):
            written += f" → {to_json([item.url for item in self.reply])}"
        return written

    @property
    def judged_on(self) -> str | None:
        """This is "spans" or "strings", or None if the answer does not show which the target gives."""
        if not self.reply or isinstance(self.reply, Fault | str):
            return None
        return "spans" if self.reply[0].span else "strings"

    def wrong_lines(self) -> dict[int, "Verdict"]:
        """Judge each line of a family's case alone, and return the wrong ones by their numbers.

        It returns none for any other case, for an error, and for an answer that cannot be placed in the input.
        """
        if not (self.case.family and self.outcome in ("failed", "known") and isinstance(self.reply, tuple)):
            return {}
        lines = split_into_lines(self.case, self.profile, self.reply)
        verdicts = {number: judge(case, reply, self.profile) for number, (case, reply) in lines.items()}
        return {number: verdict for number, verdict in verdicts.items() if verdict.is_wrong}

    def in_brief(self) -> "Verdict":
        """Cut a failing case of a family to the one line that a reader should see first."""
        wrong = self.wrong_lines()
        if not wrong:
            return self
        number = self.regressed_line if self.regressed_line in wrong else min(wrong)
        rulings = {0: self.rulings[number]} if number in self.rulings else {}
        return replace(wrong[number], outcome=self.outcome, note=self.note, change=self.change, rulings=rulings)


def judge(case: Case, reply: Reply, profile: str, ignored_rules: Collection[str] = ()) -> Verdict:
    """An answer that cannot be judged is skipped, unless the case was recorded: then it could once be judged."""
    if isinstance(reply, Fault):
        if reply.kind == "not placed" and not case.is_recorded:
            return Verdict(case, profile, "skipped", reply, reply.message, "not placed")
        return Verdict(case, profile, "error", reply)
    if case.op == "autolink":
        return _judge_html(case, str(reply), profile, ignored_rules)
    accepted = [without_optional_links(case, expected, reply) for expected in case.answers[profile]]
    fits = [fit(case, expected, reply) for expected in accepted]
    if "same" in fits:
        if misleading(case, accepted[fits.index("same")], reply):
            return Verdict(case, profile, "failed", reply, misleads=True)
        return Verdict(case, profile, "passed", reply)
    if "says too little" in fits:
        note = "needs index forms, and the target gives only spans"
        if case.is_recorded:
            return Verdict(case, profile, "error", Fault("bad answer", f"the case {note}"))
        return Verdict(case, profile, "skipped", reply, note, "no index forms")
    if case.family and len(accepted) > 1 and isinstance(reply, tuple):
        # Each line may take either answer, whichever the other lines take.
        lines = split_into_lines(case, profile, reply).values()
        if lines and all(judge(line, items, profile).outcome == "passed" for line, items in lines):
            return Verdict(case, profile, "passed", reply)
    return Verdict(case, profile, "failed", reply)


def _judge_html(case: Case, output: str, profile: str, ignored_rules: Collection[str]) -> Verdict:
    """Every OUT rule is judged on every case. A failure is filed under a rule that it breaks, a safety rule if any."""
    from linkproof.html_rules import find_flaws  # Most runs judge no HTML, and need not load a parser.

    flaws = tuple(flaw for flaw in find_flaws(case.input, output, case.takes) if flaw.rule not in ignored_rules)
    if not flaws:
        return Verdict(case, profile, "passed", output)
    flaws = tuple(sorted(flaws, key=lambda flaw: (not flaw.is_unsafe, flaw.rule != case.rule)))
    return Verdict(replace(case, rule=flaws[0].rule), profile, "failed", output, flaws=flaws)


def fits_uts58(verdicts: Iterable[Verdict]) -> bool:
    """Return whether nearly all answers are those of `uts58`, where the two link profiles differ."""
    fits = [
        verdict.is_wrong and judge(verdict.case, verdict.reply, "uts58").outcome == "passed"
        for verdict in verdicts
        if verdict.profile == "prose" and verdict.reply is not None and "uts58" in verdict.case.answers
        if verdict.case.link_profiles_differ
        and not set(verdict.case.answers["prose"]) & set(verdict.case.answers["uts58"])
    ]
    return sum(fits) > 0.8 * len(fits)
