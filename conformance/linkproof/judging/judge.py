"""A case and a reply give a verdict."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from linkproof.judging.matching import matches
from linkproof.model.case import NOT_RUN, Case, Fault, Level, Reply
from linkproof.model.notation import render

Outcome = Literal["passed", "failed", "error", "skipped", "known"]
# How a verdict differs from the baseline.
Change = Literal["new failure", "new case", "changed answer", "unexpected pass"]


class Verdict(Struct, frozen=True):
    case: Case
    profile: str
    outcome: Outcome
    reply: Reply | None = None
    note: str = ""  # Why it was skipped, or what the baseline says of it.
    change: Change | None = None

    @property
    def level(self) -> Level:
        return self.case.level_under(self.profile)

    @property
    def is_wrong(self) -> bool:
        return self.outcome in ("failed", "error")

    @property
    def fails(self) -> bool:
        """Whether the answer is wrong, be that known or not."""
        return self.is_wrong or self.outcome == "known"

    @property
    def needs_attention(self) -> bool:
        """Whether it turns the run red."""
        return self.is_wrong or self.change is not None

    @property
    def was_not_run(self) -> bool:
        return isinstance(self.reply, Fault) and self.reply.message == NOT_RUN

    @property
    def expected(self) -> list[str]:
        """The acceptable answers."""
        return [render(self.case, answer) for answer in self.case.answers.get(self.profile, ())]

    @property
    def actual(self) -> str | None:
        if isinstance(self.reply, Fault):
            return self.reply.message
        return None if self.reply is None else render(self.case, self.reply)

    @property
    def judged_on(self) -> str | None:
        """Spans or strings; None if the answer does not show which the target gives."""
        if not self.reply or isinstance(self.reply, Fault | str):
            return None
        return "spans" if self.reply[0].span else "strings"


def judge(case: Case, reply: Reply, profile: str) -> Verdict:
    if isinstance(reply, Fault):
        if reply.skips:
            return Verdict(case, profile, "skipped", note=reply.message)
        return Verdict(case, profile, "error", reply)
    fits = [matches(case, expected, reply) for expected in case.answers[profile]]
    if True in fits:
        return Verdict(case, profile, "passed", reply)
    if None in fits:
        return Verdict(case, profile, "skipped", reply, "needs index forms, and the target gives only spans")
    return Verdict(case, profile, "failed", reply)


def best_link_profile(replies: Iterable[tuple[Case, Reply]], on_a_tie: str = "prose") -> str:
    """The link profile that the replies fit best. Give it cases that both answer, or one could win by having fewer."""
    passes: Counter[str] = Counter()
    for case, reply in replies:
        passes.update(profile for profile in case.answers if judge(case, reply, profile).outcome == "passed")
    return max(("prose", "uts58"), key=lambda profile: (passes[profile], profile == on_a_tie))
