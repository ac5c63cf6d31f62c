"""Group failures into causes, and rank those by how often ordinary text meets them.

Failures are of one cause if one fix is likely to mend them all: they have the same symptom, culprits of the same kind
and group, and the same reach. So a final `.` and a final `)` are one cause. A `)` that is kept only after a `.` is
another, and so is an `=` that is kept only after a host.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from linkproof.diagnosis.blame import Blame, unproved
from linkproof.diagnosis.failure import failure_at
from linkproof.diagnosis.notes import note_on_the_fix
from linkproof.diagnosis.reach import ALL, SOME, Reach, narrowest
from linkproof.diagnosis.titles import is_true_of_one, pattern_of, title
from linkproof.diagnosis.traits import Proof, Trait
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import LEVELS, TEXT_KINDS, Level, TextKind
from linkproof.model.rules import in_spec_order
from linkproof.scoring.page_traits import share_of_pages
from linkproof.scoring.scores import everyday_weight, harm

_MANY = 12  # So many failures are worth a cause of their own, even if real text never meets them.
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 ]|(?<=\S)[A-Z]")


class Cause(NamedTuple):
    """One flaw in the target, and the failures that it explains."""

    title: str  # What the target does, as in "keeps a final `.`". Pieces of the input stand in backticks.
    symptom: str
    verdicts: list[Verdict]  # The plainest example is first.
    everyday: float  # The share of the links in ordinary text that it spoils.
    places: int | None = None  # How often it shows in a user's own text, of which the verdicts are a few examples.
    proof: Proof | None = None
    note: str = ""  # What the fix would mean, such as that it departs from the standard.
    others: Sequence[str] = ()  # The culprits that the title only counts.
    needs_its_proof: bool = False  # The fault needs more than the title names.

    @property
    def example(self) -> Verdict:
        return self.verdicts[0]

    @property
    def level(self) -> Level:
        return min((verdict.level for verdict in self.verdicts), key=LEVELS.index)

    @property
    def rules(self) -> list[str]:
        return sorted({verdict.case.rule for verdict in self.verdicts if verdict.case.rule}, key=in_spec_order)


class _Member(NamedTuple):
    verdict: Verdict
    blame: Blame


class _Part(NamedTuple):
    reach: Reach
    members: list[_Member]


def find_causes(
    verdicts: Iterable[Verdict], blames: Mapping[str, Blame], *, is_comparison: bool = False
) -> list[Cause]:
    """Put each failure into one cause, worst first. One that `blames` lacks is taken as unproved."""
    groups = defaultdict(list)
    for verdict in verdicts:
        if verdict.fails:
            blame = blames.get(verdict.case.id) or unproved(failure_at(verdict, mismatches(verdict)[0]))
            groups[_key(blame)].append(_Member(verdict, blame))
    causes: dict[str, Cause] = {}
    members_by_title: dict[str, list[_Member]] = defaultdict(list)
    for reach, members in (part for group in groups.values() for part in _by_reach(group)):
        cause = _cause(members, reach, is_comparison)
        # Parts with one title are one cause, since a reader could not tell them apart.
        alike = members_by_title[cause.title]
        alike += members
        causes[cause.title] = _cause(alike, reach, is_comparison) if cause.title in causes else cause
    return sorted(causes.values(), key=rank_of)


def _by_reach(members: list[_Member]) -> list[_Part]:
    """Split the failures by the links that their culprits reach. Small groups that real text never meets are one."""
    if is_true_of_one(members[0].blame):
        return [_Part(_described(members, [member.blame.reach or ALL for member in members]), members)]
    groups = defaultdict(list)
    for member in members:
        reach, conditions = member.blame.reach, member.blame.conditions
        # What "some" leaves unsaid is told apart by the kinds of its conditions.
        groups[reach, frozenset(one.kind for one in conditions if reach == SOME)].append(member)
    parts: list[_Part] = []
    for (reach, _), group in sorted(groups.items(), key=lambda entry: (entry[0][0] is None, -len(entry[1]))):
        if larger := next((part for part in parts if _may_join(part, reach, group)), None):
            larger.members.extend(group)
        else:
            parts.append(_Part(reach or SOME, group))
    least = min(_MANY, len(members) / 2)
    small = [part for part in parts if len(part.members) < least and not harm([one.verdict for one in part.members])]
    if len(small) > 1:
        parts = [part for part in parts if part not in small]
        parts.append(_Part(SOME, [member for part in small for member in part.members]))
    return [_Part(_described(own)._replace(is_partial=True) if reach == SOME else reach, own) for reach, own in parts]


def _may_join(part: _Part, reach: Reach | None, group: list[_Member]) -> bool:
    """Return whether a part's title would stay true with a group of this reach, or of one that was not tried."""
    if reach and (SOME in (reach, part.reach) or not part.reach.is_within(reach)):
        return False
    forms = [member.blame.form for member in group]
    is_mostly_inside = 2 * sum(map(part.reach.holds, forms)) > len(forms)
    return is_mostly_inside and part.reach.holds_nearly_all([*forms, *(member.blame.form for member in part.members)])


def _described(members: list[_Member], shown: Iterable[Reach] = ()) -> Reach:
    """Return the noun for the members' links. A false link with no scheme and no dot is no kind of link."""
    for failure in (member.blame.failure for member in members):
        is_a_word = failure.link.kind == "bare host" and len(failure.link.labels) == 1
        if failure.is_of_a_page or not failure.mismatch.span or is_a_word:
            return ALL
    return narrowest([member.blame.form for member in members], shown)


def rank_of(cause: Cause, kinds: Iterable[TextKind] = TEXT_KINDS) -> tuple[bool, float, int, float, int]:
    """Return a key that sorts the worst cause first, for these kinds of text."""
    is_unsafe = any(flaw.is_unsafe for flaw in cause.example.flaws[:1])
    pages = max(share_of_pages(verdict.case) for verdict in cause.verdicts)
    return not is_unsafe, -harm(cause.verdicts, kinds), LEVELS.index(cause.level), -pages, -_count_once(cause.verdicts)


def _count_once(verdicts: Iterable[Verdict]) -> int:
    """Count the cases, with each file of generated ones as one, or those would bury all else."""
    return len({verdict.case.source if verdict.case.is_by_line else verdict.case.id for verdict in verdicts})


def _key(blame: Blame) -> tuple[object, ...]:
    op, pattern, culprit = blame.failure.case.op, pattern_of(blame), blame.culprit or Trait("")
    return (
        "links" if op in ("shrink", "autolink") else op,  # They all find links.
        pattern,
        culprit.group,
        culprit.place if "{place}" in pattern else "",
        blame.failure.mismatch.detail if "{detail}" in pattern else "",
    )


def _cause(members: list[_Member], reach: Reach, is_comparison: bool) -> Cause:
    members = _plainest_first(members)
    verdicts, blames = [member.verdict for member in members], [member.blame for member in members]
    worded = title(blames, reach, is_comparison=is_comparison)
    return Cause(
        title=worded.text,
        symptom=blames[0].failure.mismatch.reported_symptom,
        verdicts=verdicts,
        everyday=everyday_weight(verdicts),
        proof=next((blame.proof for blame in blames if blame.proof), None),
        note="" if is_comparison else note_on_the_fix(verdicts, blames, reach),
        others=worded.others,
        needs_its_proof=reach.is_partial,
    )


def _plainest_first(members: list[_Member]) -> list[_Member]:
    """Put the weightiest culprit first, and of its cases a common one that is a short sentence with few marks."""
    by_culprit = defaultdict(list)
    for verdict, blame in members:
        by_culprit[blame.culprit].append(verdict)
    weights = {culprit: [one.case.frequency for one in own] for culprit, own in by_culprit.items()}
    weightiest = sorted(weights, key=lambda one: (-fsum(weights[one]), -_count_once(by_culprit[one]), str(one)))
    ranks = {culprit: (rank, max(weights[culprit]) / 10) for rank, culprit in enumerate(weightiest)}

    def plainness(member: _Member) -> tuple[int, bool, bool, int, int, str]:
        case, (rank, common) = member.verdict.case, ranks[member.blame.culprit]
        marks = len(_NOT_PLAIN.findall(case.input.replace("://", "")))
        return rank, case.frequency < common, " " not in case.input, marks, len(case.input), case.id

    return sorted(members, key=plainness)
