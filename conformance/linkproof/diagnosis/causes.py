"""Group diagnosed failures into causes, and rank those by how often ordinary text meets them.

A cause should be one flaw in the target. Failures are of one cause if they have the same symptom, and culprits of the
same kind and group: a final `.` and a final `,` are both sentence marks. Three rules join more, each for a way in which
one flaw shows as several:

- A target that trips over three groups of marks in one place has one list of characters there. One that trips over
  accented letters can take nothing outside ASCII.
- A character that does harm from far off does so from close by as well.
- A character that cuts one link short may spoil another in another way, as a `_` in a path and in a host do.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from linkproof.diagnosis.proving import SELF_EVIDENT, unproved
from linkproof.diagnosis.reference import reference_answer
from linkproof.diagnosis.titles import lead_of, shortest_of_long_tlds, title
from linkproof.diagnosis.traits import (
    ACCENTED,
    BEFORE_ANOTHER_LINK,
    BLANKS,
    IN_A_PAIR,
    NOT_ASCII_GROUPS,
    Diagnosis,
    Proof,
    character,
)
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import spans_of
from linkproof.model.case import LEVELS, Fault, Level
from linkproof.model.rules import in_spec_order
from linkproof.scoring.page_traits import share_of_pages
from linkproof.scoring.scores import everyday_weight, harm

_OF_CHARACTERS = ("holds", "ends in", "before", "after", "earlier", "later")
_ANY_MARK, _NOT_ASCII, _ANY_CHARACTER, _ANYWHERE = "any mark", "not ASCII", "any character", "anywhere"
_SHOWN_IN_MANY_WAYS = ("holds", "before", "after", "shape", "size", "part", "capitals")
_FEW_VALUES = 3


class Cause(NamedTuple):
    """A cause is one flaw in the target, and the failures that it explains."""

    title: str  # This says what the target does, as in "keeps a final `.`". Pieces of the input stand in backticks.
    symptom: str
    verdicts: list[Verdict]  # The shortest ordinary example is first.
    everyday: float  # The share of the links in ordinary text that it spoils.
    places: int | None = None  # This counts it in a user's own text, of which the verdicts are a few examples.
    proof: Proof | None = None
    note: str = ""  # This says what the fix would mean, such as that it departs from the standard.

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
    diagnosis: Diagnosis


class _Key(NamedTuple):
    op: str
    symptom: str
    detail: str
    kind: str = ""
    group: str = ""
    part: str = ""
    is_sequence: bool = False  # The fault needs several characters in a row.


_Groups = dict[_Key, list[_Member]]


def find_causes(
    verdicts: Iterable[Verdict], diagnoses: Mapping[str, Diagnosis], *, is_comparison: bool = False
) -> list[Cause]:
    """Put each failure into one cause, worst first. One that `diagnoses` lacks is taken as unproved."""
    groups: _Groups = defaultdict(list)
    for verdict in verdicts:
        if verdict.fails:
            member = _Member(verdict, diagnoses.get(verdict.case.id) or unproved(verdict))
            groups[_key(member)].append(member)
    for rule in (_near_and_far, _one_list_of_characters, _one_culprit_many_symptoms):
        groups = _regrouped(groups, rule(groups))
    return worst_first(_cause(members, is_comparison) for members in groups.values())


def worst_first(causes: Iterable[Cause]) -> list[Cause]:
    def rank(cause: Cause) -> tuple[bool, float, int, float, int]:
        is_unsafe = any(flaw.is_unsafe for flaw in cause.example.flaws[:1])
        # A file of generated cases counts once, or it would bury all else.
        cases = {verdict.case.source if verdict.case.is_by_line else verdict.case.id for verdict in cause.verdicts}
        pages = max(share_of_pages(verdict.case) for verdict in cause.verdicts)
        return not is_unsafe, -harm(cause.verdicts), LEVELS.index(cause.level), -pages, -len(cases)

    return sorted(causes, key=rank)


def _key(member: _Member) -> _Key:
    op, diagnosis = member.verdict.case.op, member.diagnosis
    mismatch, culprit = diagnosis.mismatch, diagnosis.culprit
    op = "links" if op == "shrink" else op  # Both take the same walk.
    if mismatch.symptom in ("not escaped", "left escaped"):
        return _Key(op, mismatch.symptom, "")
    if mismatch.symptom in ("out of order", "wrong html") or culprit is None:
        return _Key(op, mismatch.symptom, mismatch.detail)
    if culprit.kind in ("offsets", "option"):
        return _Key(op, "", "", culprit.kind, culprit.group)
    if IN_A_PAIR in diagnosis.conditions:
        return _Key(op, mismatch.symptom, mismatch.detail, "pair")
    is_sequence = culprit.kind in _OF_CHARACTERS and bool(diagnosis.wording) and culprit.group != "letters"
    if culprit.kind == "after" and any(trait.group == BEFORE_ANOTHER_LINK for trait in diagnosis.conditions):
        is_sequence = True
    return _Key(op, mismatch.symptom, mismatch.detail, culprit.kind, culprit.group, culprit.part, is_sequence)


def _regrouped(groups: _Groups, new_key: Callable[[_Key], _Key]) -> _Groups:
    joined: _Groups = defaultdict(list)
    for key, members in groups.items():
        joined[new_key(key)] += members
    return joined


def _values(members: Iterable[_Member]) -> set[str]:
    return {member.diagnosis.culprit.value for member in members if member.diagnosis.culprit}


def _near_and_far(groups: _Groups) -> Callable[[_Key], _Key]:
    far = {
        key._replace(kind=_ANYWHERE) for key in groups if key.kind in ("earlier", "later") and key.group != "letters"
    }

    def new_key(key: _Key) -> _Key:
        anywhere = key._replace(kind=_ANYWHERE, part="", is_sequence=False)
        return anywhere if key.kind in _OF_CHARACTERS and (anywhere in far or key.symptom == "error") else key

    return new_key


def _one_list_of_characters(groups: _Groups) -> Callable[[_Key], _Key]:
    by_place: dict[_Key, _Groups] = defaultdict(dict)
    for key, members in groups.items():
        if key.kind in (*_OF_CHARACTERS, _ANYWHERE):
            by_place[key._replace(group="", is_sequence=False)][key] = members
    wider = {}
    for place, here in by_place.items():
        is_an_end = (place.op, place.symptom, place.kind) == ("links", "too long", "after")
        lists = _lists_at_an_end(here) if is_an_end else _lists(here)
        wider.update({key: place._replace(group=name) for name, keys in lists for key in keys})
    return lambda key: wider.get(key, key)


def _lists(here: _Groups) -> Iterator[tuple[str, Iterable[_Key]]]:
    """Yield each wider group that the keys of one place form. A later one overrides an earlier."""
    not_ascii = [key for key in here if key.group in NOT_ASCII_GROUPS]
    marks = [key for key in here if key not in not_ascii and key.group not in ("letters", "digits", BLANKS)]
    has_a_list = sum(not key.is_sequence for key in marks) >= 3
    takes_only_ascii = len({key.group for key in not_ascii}) >= 3 or any(
        ACCENTED in _values(here[key]) for key in not_ascii
    )
    if has_a_list:
        yield _ANY_MARK, marks
    if takes_only_ascii:
        yield _NOT_ASCII, not_ascii
    if has_a_list and takes_only_ascii:
        yield _ANY_CHARACTER, here


def _lists_at_an_end(here: _Groups) -> Iterator[tuple[str, Iterable[_Key]]]:
    """Each group of marks at a link's end takes a fix of its own, unless the target trims none of them."""
    symbols = [key for key in here if len(key.group) == 1 and not key.is_sequence]
    if len(symbols) >= 3:
        yield "symbols", symbols
    kept = _values(member for key, members in here.items() if not key.is_sequence for member in members)

    def keeps(char: str) -> bool:
        return character("after", char).value in kept

    if keeps(".") and keeps(")") and (keeps("'") or keeps('"')):
        yield _ANY_MARK, [key for key in here if key.group in ("sentence marks", "brackets", "quotes")]
        if keeps("<") and keeps(">"):
            yield _ANY_CHARACTER, here


def _one_culprit_many_symptoms(groups: _Groups) -> Callable[[_Key], _Key]:
    def is_same_flaw(main: _Key, other: _Key) -> bool:
        if main.kind == "tld" and other == main._replace(kind="unknown tld"):
            return bool(shortest_of_long_tlds(member.diagnosis for member in groups[main] + groups[other]))
        if (main.op, main.kind) != (other.op, other.kind) or "error" in (main.symptom, other.symptom):
            return False
        if main.kind == "markup":
            return main.group == other.group
        if main.kind in ("word", "scheme") and main.symptom == other.symptom:
            return main.group == other.group
        if main.kind not in _SHOWN_IN_MANY_WAYS or "spurious" in (main.symptom, other.symptom):
            return False
        if main.group == _NOT_ASCII:
            return other.group in (_NOT_ASCII, *NOT_ASCII_GROUPS)
        values = _values(groups[main])
        return len(values) <= _FEW_VALUES and _values(groups[other]) <= values

    mains: list[_Key] = []
    joined = {}
    for key in sorted(groups, key=lambda key: (key.group != _NOT_ASCII, key.kind == "unknown tld", -len(groups[key]))):
        joined[key] = next((main for main in mains if is_same_flaw(main, key)), key)
        if joined[key] == key:
            mains.append(key)
    return joined.__getitem__


def _cause(members: list[_Member], is_comparison: bool) -> Cause:
    members = _best_example_first(members)
    # One cause can show in several ways. The title names that of the best example, and the commonest other one.
    ways = defaultdict(list)
    for _, diagnosis in members:
        symptom, culprit = diagnosis.mismatch.symptom, diagnosis.culprit
        is_one_way = symptom in SELF_EVIDENT or (culprit is not None and culprit.kind == "offsets")
        way = None if is_one_way else (symptom, culprit and culprit.kind, diagnosis.is_at_edge)
        ways[way].append(diagnosis)
    first, *others = ways.values()
    named = [first]
    commonest = max(others, key=len, default=[])
    if 10 * len(commonest) >= len(members):
        named.append(commonest)

    ops = {member.verdict.case.op for member in members}
    op = ops.pop() if len(ops) == 1 else "links"
    prefix = "" if op in ("links", "words", "autolink") else f"{op} "
    verdicts = [member.verdict for member in members]
    return Cause(
        title=prefix + "; ".join(title(op, way, is_comparison=is_comparison) for way in named),
        symptom=first[0].mismatch.reported_symptom,
        verdicts=verdicts,
        everyday=everyday_weight(verdicts),
        proof=lead_of(first).proof or next((diagnosis.proof for diagnosis in first if diagnosis.proof), None),
        note="" if is_comparison else _on_the_standard(members),
    )


def _best_example_first(members: list[_Member]) -> list[_Member]:
    """The best example has the weightiest culprit, and is ordinary, plain and short."""
    weights: dict[object, float] = defaultdict(float)
    for verdict, diagnosis in members:
        weights[diagnosis.mismatch.symptom, diagnosis.culprit] += verdict.case.frequency + 1e-9

    def rank(member: _Member) -> tuple[float, bool, bool, bool, int, str]:
        case, diagnosis = member.verdict.case, member.diagnosis
        is_plain = not case.is_by_line and case.input.isascii() and case.input.isprintable()
        weight = round(weights[diagnosis.mismatch.symptom, diagnosis.culprit], 12)
        return -weight, not diagnosis.proof, not case.frequency, not is_plain, len(case.input), case.id

    return sorted(members, key=rank)


def _on_the_standard(members: Sequence[_Member]) -> str:
    vectors = [member for member in members if not member.verdict.case.is_by_line]
    departing = sum(map(_departs_from_the_standard, vectors))
    if departing == len(members):
        return "The fix departs from UTS #58, which gives another answer here than real text needs."
    # A link may be missed for one reason, and refused by the standard for quite another.
    if members[0].diagnosis.mismatch.symptom == "missed" and 2 * departing <= len(vectors):
        return ""
    if departing and (5 * departing > len(vectors) or _departs_from_the_standard(vectors[0])):
        return f"In {departing:,} of these cases, the fix departs from UTS #58."
    return ""


def _departs_from_the_standard(member: _Member) -> bool:
    """Return whether `uts58` refuses what `prose` asks for at the mismatch."""
    verdict, mismatch = member.verdict, member.diagnosis.mismatch
    case, expected, actual = verdict.case, mismatch.expected, mismatch.actual
    if verdict.profile != "prose" or case.op != "links" or not case.rule or not (expected or actual):
        return False
    answers = case.answers.get("uts58") or [reference_answer(case, "uts58")]
    by_the_standard = [spans_of(case, answer) or [] for answer in answers if not isinstance(answer, Fault)]
    return all(expected not in spans if expected else actual in spans for spans in by_the_standard)
