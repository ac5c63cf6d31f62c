"""Say whether text from strangers may go into a linkifier. docs/spec-output.md defines the three verdicts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.model.flaws import SAFETY_RULES
from linkproof.model.markup import visible
from linkproof.suite import Suite
from linkproof.targets.base import Target


class HtmlVerdict(NamedTuple):
    call: str
    name: Literal["escapes", "passes markup", "unsafe"] | None  # None if too little was judged to say.
    is_whole: bool = True  # Every case of the safety rules was judged.


def html_verdict(verdicts: Sequence[Verdict], target: Target, suite: Suite) -> HtmlVerdict | None:
    """Return None if the run says nothing of HTML. One flaw shows "unsafe", but "escapes" needs every case."""
    call = target.abilities.call or target.abilities.name
    if any(verdict.unsafe_flaws for verdict in verdicts):
        return HtmlVerdict(call, "unsafe")
    own = [one for one in verdicts if one.case.op == "autolink" and one.outcome != "skipped"]
    if not own:
        return None
    needed = {
        case.id
        for case in suite.cases.values()
        if case.rule in SAFETY_RULES and case.level != "may" and case.takes == "text"
    }
    has_erred = any(line.outcome == "error" for one in own for line in one.lines or [one])
    is_whole = "builtin" in suite.names and needed <= {one.case.id for one in own} and not has_erred
    if target.passes_markup:
        return HtmlVerdict(call, "passes markup", is_whole)
    shows_a_tag = any("<b>" in one.case.input and "<b>" in visible(one.actual or "") for one in own)
    escapes = shows_a_tag and (target.takes == "text" or target.passes_markup is False)
    return HtmlVerdict(call, "escapes" if escapes and is_whole else None)
