"""Work out a target's figures, and word them. Its own report and the scoreboard both show these.

A figure is for one operation and one measure, such as the `should` cases of `links`, or its false links in chat. A
skipped case counts as not passed, whoever ruled it out. The cases that need an option have a figure of their own, since
an option is linkref's interface and no part of finding a link.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.model.case import TEXT_KINDS, TextKind
from linkproof.running.result import Result
from linkproof.scoring.scores import everyday_weight, false_links, harm, needs_an_option, share_passed
from linkproof.suite.unicode import is_unicodes

_ROUNDING_ERROR = 1e-9


class Measure(NamedTuple):
    key: str  # A page's address names it so.
    label: str  # A run's report has a line with this label.
    title: str  # The scoreboard has a column with this title.
    meaning: str
    counts: str = ""  # The cases that it counts.
    text_kind: TextKind | None = None  # It speaks only of this kind of text.


UNICODES = Measure(
    "standard",
    "UTS #58",
    "UTS #58",
    "Unicode's standard for links: the cases passed in Unicode's own test file.",
    "cases of Unicode's files",
)
STANDARD = Measure(
    "standard",
    "UTS #58",
    "UTS #58",
    "Unicode's standard for links: the `must` cases passed, which it decides.",
    "`must` cases",
)
WRONG = {
    kind: Measure("wrong", kind, "wrong links", "Of 1,000 links, so many are missed or wrong.", text_kind=kind)
    for kind in TEXT_KINDS
}
FALSE = {
    kind: Measure(
        "false",
        kind,
        "false links",
        "With 1,000 true links come so many that nobody meant, such as `setup.py` or `home.love`.",
        text_kind=kind,
    )
    for kind in TEXT_KINDS
}
SHOULD = Measure(
    "should",
    "real use",
    "should",
    "The `should` cases passed: our rules for real use, where no standard decides.",
    "`should` cases",
)
MUST = Measure("must", "must", "must", "The `must` cases passed: ours for what the standard decides.", "`must` cases")
MAY = Measure("may", "optional", "may", "The `may` cases passed: linkref's own heuristics.", "`may` cases")
OWN = Measure(
    "own",
    "your own",
    "your own",
    "The cases passed that name no rule, and so speak for whoever wrote them.",
    "`must` cases",
)
# Every report shows these in this order.
OF_THE_STANDARD = (UNICODES, STANDARD)
OF_ERRORS = tuple(measures[kind] for kind in TEXT_KINDS for measures in (WRONG, FALSE))
OF_OTHER_CASES = (SHOULD, MUST, MAY, OWN)


class Figure(NamedTuple):
    text: str  # Short, as in "98.2%" or "17".
    merit: float  # More is better. Figures that are shown alike have the same merit.
    detail: str = ""  # Short enough for a table's cell.
    verdicts: Sequence[Verdict] = ()  # The cases that it counts, if it is a share of cases.
    is_warning: bool = False


def figures(result: Result, op: str) -> dict[Measure, Figure]:
    """Return the figures of one operation."""
    verdicts = [one for one in result.verdicts if one.case.op == op and not needs_an_option(one)]
    has_unicodes = any(is_unicodes(verdict.case) for verdict in verdicts)
    by_measure = defaultdict(list)
    for verdict in verdicts:
        by_measure[_measure_of(verdict, has_unicodes)].append(verdict)
    found = {measure: share_of_cases(counted) for measure, counted in by_measure.items()}
    for kind, errors in result.scores.errors.items() if op == "links" else ():
        found[WRONG[kind]] = _per_1000(errors.wrong, _part(errors.lacking, "not looked for"))
        if errors.false is not None:
            found[FALSE[kind]] = _per_1000(errors.false, _part(errors.failing_no_case, "fail no case"))
    return found


def _measure_of(verdict: Verdict, has_unicodes: bool) -> Measure:
    if verdict.level != "must":
        return SHOULD if verdict.level == "should" else MAY
    if is_unicodes(verdict.case):
        return UNICODES
    if not verdict.case.rule:  # It is a `must` of its author's, not of the standard's.
        return OWN
    return MUST if has_unicodes else STANDARD


def share_of_cases(verdicts: Sequence[Verdict]) -> Figure:
    passed = sum(verdict.outcome == "passed" for verdict in verdicts)
    share = share_passed(verdicts) or 0.0
    detail = f"{passed:,} of {len(verdicts):,}"
    if share > 1 - _ROUNDING_ERROR:
        return Figure("100%", 1000, detail, verdicts)
    in_1000 = min(round(share * 1000), 999)  # A target that fails one case is never shown as perfect.
    return Figure(f"{in_1000 / 10:.1f}%", in_1000, detail, verdicts)


def _per_1000(share: float, detail: str = "") -> Figure:
    return Figure(_so_many(share), -0.5 if _is_under_1(share) else -round(share * 1000), detail)


def _part(share: float, what: str) -> str:
    return f"{_so_many(share)} {what}" if round(share * 1000) else ""


def errors_in_words(wrong: Figure, false: Figure | None) -> str:
    """Return a line such as "about 12 per 1,000 links missed or wrong, and 40 false (31 fail no case)"."""

    def detail(figure: Figure) -> str:
        return f" ({figure.detail})" if figure.detail else ""

    amount = wrong.text if wrong.text.startswith("under") else f"about {wrong.text}"
    line = f"{amount} per 1,000 links missed or wrong{detail(wrong)}"
    return f"{line}, and {false.text} false{detail(false)}" if false else line


def worst_harm(verdicts: Sequence[Verdict]) -> str:
    """Return the largest cost of some failures, as in "18 per 1,000 in chat", or "" if it is under one link."""
    share, kind = max((harm(verdicts, [kind]), kind) for kind in TEXT_KINDS)
    return f"{_so_many(share)} per 1,000 in {kind}" if share >= 0.001 else ""


def harm_in_words(verdicts: Sequence[Verdict], wrong: str = "wrong", false: str = "false") -> str:
    """Return what some failures cost, as in "18 wrong links per 1,000 in documents, 5 in chat"."""
    harms = {
        wrong: {kind: everyday_weight(verdicts, kind) for kind in TEXT_KINDS},
        false: {kind: false_links(verdicts, kind) for kind in TEXT_KINDS},
    }
    phrases = []
    for adjective, by_kind in harms.items():
        if found := [(kind, share) for kind, share in by_kind.items() if share]:
            (kind, share), *others = found
            phrase = f"{_links(share, f'{adjective} ')} per 1,000 in {kind}"
            phrases.append(phrase + "".join(f", {_so_many(share)} in {kind}" for kind, share in others))
    return "; ".join(phrases)


def _links(share: float, adjective: str = "") -> str:
    number = _so_many(share)
    return f"{number} {adjective}{'link' if number in ('1', 'under 1') else 'links'}"


def _so_many(share: float) -> str:
    return "under 1" if _is_under_1(share) else f"{round(share * 1000):,}"


def _is_under_1(share: float) -> bool:
    return _ROUNDING_ERROR <= share < 0.001
