"""Judge one reply to one case, and give a verdict."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from linkproof.judging.leeway import with_leeway
from linkproof.judging.matching import fit, misleading
from linkproof.model.case import Anchors, Case, Fault, Level, Reply
from linkproof.model.flaws import Flaw
from linkproof.model.notation import render
from linkproof.model.text import to_json

Outcome = Literal["passed", "failed", "error", "skipped", "known"]
# How a verdict differs from the baseline.
BaselineChange = Literal["new failure", "new case", "changed answer", "partly fixed", "unexpected pass"]
# The first four rule a case out. The last two leave a gap in the run.
SkipReason = Literal["ignored rule", "lacking feature", "no index forms", "accepted", "not placed", "no other answer"]


class Ruling(NamedTuple):
    """Which has the suite's answer, where the target differs from the one that it is checked against."""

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
    """What became of one case. Of a case of many lines, it is that of the line that a reader should see first."""

    case: Case
    profile: str
    outcome: Outcome
    reply: Reply | None = None
    note: str = ""  # Why the case was skipped, or what the baseline says of it.
    skip: SkipReason | None = None
    change: BaselineChange | None = None
    misleads: bool = False  # The links are right, but the url of one leads elsewhere.
    is_swapped: bool = False  # Of two compared targets the other one erred, so the expected answer is the target's.
    flaws: tuple[Flaw, ...] = ()  # The ways in which a linkifier's HTML is wrong, the unsafe ones first.
    ruling: Ruling | None = None
    lines: Sequence["Verdict"] = ()  # The verdict of each line, if the case has many.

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
    def unsafe_flaws(self) -> list[Flaw]:
        """Those of all its lines."""
        return [flaw for line in self.lines or [self] for flaw in line.flaws if flaw.is_unsafe] if self.flaws else []

    @property
    def needs_attention(self) -> bool:
        """Whether the verdict turns the run red."""
        return self.is_wrong or self.change is not None

    @property
    def is_gap(self) -> bool:
        """Whether the case could not be judged, though nobody ruled it out."""
        return self.skip in ("not placed", "no other answer")

    @property
    def is_piece(self) -> bool:
        """Whether it fails for a piece of a link that needs a feature that the target lacks."""
        return self.fails and bool(self.case.lacking) and not self.flaws

    @property
    def has_no_piece(self) -> bool:
        """Whether the target lacks a feature of the case, was asked all the same, and gave no piece of a link."""
        return self.skip == "lacking feature" and isinstance(self.reply, tuple)

    @property
    def is_withheld(self) -> bool:
        """Whether it is a place in the user's text that is given without that text. The note says why."""
        return bool(self.case.place) and not self.case.input

    @property
    def gives_urls(self) -> bool:
        """Whether the target found links, and says of each where it leads."""
        return bool(self.reply) and isinstance(self.reply, tuple) and all(item.url for item in self.reply)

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
        """Either "spans" or "strings", or None if the answer does not show which the target gives."""
        if not self.reply or isinstance(self.reply, Fault | str):
            return None
        return "spans" if self.reply[0].span else "strings"

    @property
    def wrong_lines(self) -> dict[int, "Verdict"]:
        """The lines that are wrong, by their numbers from 1."""
        return {number: line for number, line in enumerate(self.lines, 1) if line.is_wrong}

    def digest(self, profile: str) -> str:
        """Return a hash of what was asked and expected under the profile. Baselines store it."""
        if not self.lines:
            return self.case.digest(profile)
        questions = [(line.case.input, line.case.answers.get(profile)) for line in self.lines]
        return hashlib.sha256(msgpack.encode([questions, self.case.query, self.case.options])).hexdigest()[:8]


def of_all_lines(lines: Sequence[Verdict]) -> Verdict:
    """Return the verdict of a case from those of `lines_of` it. It passes only if every line does."""
    if not lines[0].case.is_by_line:
        return lines[0]
    others = [line for line in lines if line.outcome != "passed"]
    if others:
        shown = min(others, key=lambda line: (not line.is_wrong, not line.unsafe_flaws))
    else:
        shown = next((line for line in lines if line.reply), lines[0])
    return replace(shown, lines=lines)


def judge(case: Case, reply: Reply, profile: str, ignored_rules: Collection[str] = ()) -> Verdict:
    """Hold the reply to the case's answers under the profile, or to the rules for HTML."""
    if case.lacking:
        has_piece = not isinstance(reply, Fault) and all(
            with_leeway(case, expected, reply) != reply for expected in case.answers[profile]
        )
        return Verdict(case, profile, "failed", reply) if has_piece else ruled_out(case, profile, reply)
    if isinstance(reply, Fault):
        if reply.kind != "not placed" or case.is_recorded:  # A recorded answer could once be placed.
            return Verdict(case, profile, "error", reply)
        if case.takes == "markdown":  # Only Markdown may change its text.
            return Verdict(case, profile, "skipped", reply, reply.message, "not placed")
        return Verdict(case, profile, "failed", reply)
    if case.op == "autolink":
        return judge_html(Verdict(case, profile, "passed", reply), case, str(reply), ignored_rules)
    accepted = [with_leeway(case, expected, reply) for expected in case.answers[profile]]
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
    return Verdict(case, profile, "failed", reply)


def ruled_out(case: Case, profile: str, reply: Reply | None = None) -> Verdict:
    """Return the verdict of a case that needs a lacking feature. It is never a pass, so it raises no score."""
    return Verdict(case, profile, "skipped", reply, f"needs {', '.join(sorted(case.lacking))}", "lacking feature")


def judge_html(verdict: Verdict, asked: Case, reply: str | Anchors | Fault, ignored_rules: Collection[str]) -> Verdict:
    """Fail the verdict if the HTML that the target wrote for `asked` breaks a rule.

    If the answer's links could be read, or it is compared with another target's, only unsafe flaws count. A milder
    habit would fail most cases of `links` alike, and those of `autolink` show it. A failure with no other fault is
    filed under a rule that it breaks.
    """
    from linkproof.html_rules import find_flaws  # Most runs judge no HTML, and need not load a parser.

    case = verdict.case
    only_unsafe = isinstance(reply, Anchors) or case.is_compared or bool(case.lacking)
    found = find_flaws(asked, reply if isinstance(reply, str) else reply.html, only_unsafe=only_unsafe)
    flaws = sorted(
        (flaw for flaw in found if flaw.rule not in ignored_rules),
        key=lambda flaw: (not flaw.is_unsafe, flaw.rule != case.rule),
    )
    if not flaws:
        return verdict
    if verdict.outcome == "passed" and (case.rule or case.op == "autolink"):
        case = replace(case, rule=flaws[0].rule)
    outcome = verdict.outcome if verdict.is_wrong else "failed"
    return replace(verdict, case=case, outcome=outcome, reply=reply, flaws=tuple(flaws), skip=None, note="")


def fits_uts58(verdicts: Iterable[Verdict]) -> bool:
    """Return whether nearly all answers are those of `uts58`, where the two link profiles differ."""
    fits = [
        verdict.is_wrong and judge(verdict.case, verdict.reply, "uts58").outcome == "passed"
        for verdict in verdicts
        if verdict.profile == "prose" and verdict.reply is not None and "uts58" in verdict.case.answers
        if verdict.case.link_profiles_differ
        and not verdict.case.lacking
        and not set(verdict.case.answers["prose"]) & set(verdict.case.answers["uts58"])
    ]
    return sum(fits) > 0.8 * len(fits)
