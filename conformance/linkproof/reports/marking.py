"""Lay out a failure for a page: its input and answers, in lines that stay in step, with only what differs marked."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.judging.matching import text_of
from linkproof.judging.mismatches import as_items, mismatches_between, nearest_answer, placed, spans_of
from linkproof.model.case import Answer, Case, Fault, Item, Items
from linkproof.model.notation import MARKED
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import differing
from linkproof.reports import wording
from linkproof.reports.layout import Layout, Mark, ShownPiece, Stretch, pieces
from linkproof.reports.wording import JUDGED, Terms

_MOST_LISTED = 60
_MOST_EDGES = 200  # Ranking them is quadratic.
_MOST_CODE_POINTS = 6
_LONGEST_STORED = 10_000


class Line(NamedTuple):
    label: str
    stretches: list[Stretch]
    is_empty: bool = False  # It is an answer that holds nothing.
    is_list: bool = False  # Its stretches are an answer's items, not the input.


class Marked(NamedTuple):
    input: list[Stretch]
    answers: list[list[Line]]  # One list for each verdict.

    @property
    def input_is_exact(self) -> bool:
        return all(piece.kind != "note" for stretch in self.input for piece in stretch.pieces)


class _Side(NamedTuple):
    """An answer, and which of its items the other answer lacks."""

    label: str
    items: Items
    is_placed: bool  # Marks in the input can show it.
    odd: Collection[int] = ()  # The indexes of the items that the other answer lacks.
    kind: str = ""  # An odd item gets this kind of mark.

    def kind_of(self, index: int) -> str:
        return self.kind if index in self.odd else "same"

    @property
    def marks(self) -> list[Mark]:
        placed = enumerate(self.items if self.is_placed else ())
        return [Mark(*item.span, self.kind_of(index)) for index, item in placed if item.span]


def mark(verdicts: Sequence[Verdict], terms: Terms = JUDGED) -> Marked:
    """Mark the verdicts of one case, and cut all their lines at the same places."""
    case = verdicts[0].case
    if OPERATIONS[case.op].shape in ("string", "html"):
        return Marked(Layout(case.input).line(), [[*_string_lines(one, terms), *_fault_lines(one)] for one in verdicts])
    compared = [_sides(verdict, terms) for verdict in verdicts]
    marks = [[one for side in sides for one in side.marks] for sides in compared]
    layout = Layout(case.input, [one for of_verdict in marks for one in of_verdict], list(map(_partings, marks)))
    answers = [
        [*_item_lines(verdict, sides, layout), *_fault_lines(verdict)]
        for verdict, sides in zip(verdicts, compared, strict=True)
    ]
    return Marked(layout.line(), answers)


def stored(answer: str, kind: str = "theirs") -> list[Stretch]:
    """Mark an answer that is written out, as in a baseline or a proof."""
    parts = enumerate(MARKED.split(answer) if len(answer) <= _LONGEST_STORED else [answer])
    return [Stretch(pieces(part[1:-1]), kind) if index % 2 else Stretch(pieces(part)) for index, part in parts]


def _accepted(verdict: Verdict, terms: Terms) -> list[tuple[str, Answer]]:
    """Return the accepted answers with their labels, the nearest to the reply first."""
    if not (accepted := verdict.case.answers.get(verdict.profile)):
        return []
    nearest = nearest_answer(verdict)
    return [(terms.labels(verdict)[0], nearest), *(("or", other) for other in accepted if other != nearest)]


def _sides(verdict: Verdict, terms: Terms) -> list[_Side]:
    """Return the accepted answers, then the reply if there is one."""
    case, reply, accepted = verdict.case, verdict.reply, _accepted(verdict, terms)
    sides = [_side(case, label, answer) for label, answer in accepted]
    if reply is None or isinstance(reply, Fault) or not accepted:
        return sides
    expected = accepted[0][1]
    wanted, given = sides[0], _side(case, terms.labels(verdict)[1], reply, expected)
    missing, wrong = _odd(case, *placed(case, expected, reply))
    kinds = terms.marks
    return [wanted._replace(odd=missing, kind=kinds[0]), *sides[1:], given._replace(odd=wrong, kind=kinds[1])]


def _side(case: Case, label: str, answer: Answer, expected: Answer = ()) -> _Side:
    items, spans = as_items(case, answer), spans_of(case, answer, expected)
    if isinstance(answer, str):
        items = tuple(item._replace(span=None) for item in items)
    if spans is None:
        return _Side(label, items, is_placed=False)
    items = tuple(item._replace(span=span) for item, span in zip(items, spans, strict=True))
    edges = [edge for span in spans for edge in span]
    return _Side(label, items, edges == sorted(edges) and all(start < end for start, end in spans))


def _odd(case: Case, wanted: Items, given: Items) -> tuple[set[int], set[int]]:
    """Return the indexes of the items that have no like in the other answer or, if all have, are out of order."""
    found = mismatches_between(case, wanted, given)
    unlike = {one.expected for one in found if one.expected == one.actual and one.symptom != "repeated"}
    free = {item.span: index for index, item in enumerate(wanted) if item.span not in unlike}
    partners = {index: free.pop(item.span) for index, item in enumerate(given) if item.span in free}
    missing, wrong = set(range(len(wanted))) - set(partners.values()), set(range(len(given))) - partners.keys()
    moved = {index for index, partner in partners.items() if index != partner}
    return (missing, wrong) if missing or wrong else (moved, moved)


def _partings(marks: Sequence[Mark]) -> list[int]:
    """Find where the answers part. The edges that only one of them has come first."""
    edges = [edge for one in marks if one.kind != "same" for edge in (one.start, one.end)]
    if len(edges) > _MOST_EDGES:
        edges = edges[:_MOST_EDGES] + edges[-_MOST_EDGES:]
    return sorted(edges, key=lambda edge: (edges.count(edge), edge))


def _item_lines(verdict: Verdict, sides: Sequence[_Side], layout: Layout) -> Iterator[Line]:
    case = verdict.case
    compared = [side for side in sides if side.kind]
    are_placed = all(side.is_placed for side in sides)
    odd_spans = [{side.items[index].span for index in side.odd} for side in compared]
    # Marks cannot show a word's form, nor a text that is not the one at its span.
    texts_differ = bool(compared) and not verdict.misleads and bool(set.intersection(*odd_spans))
    by_marks = are_placed and not (texts_differ and odd_spans[0] == odd_spans[1])
    if by_marks:
        for side in sides:
            other = next((other.marks for other in compared if side.kind and other is not side), [])
            yield Line(side.label, layout.line(side.marks, other), is_empty=not side.items)
    if texts_differ or not are_placed:
        for side in sides:
            yield _listed(case, side._replace(label=f"{side.label} text") if by_marks else side)
    if not compared:
        return
    wanted, given = compared
    if verdict.misleads:
        for side in compared:
            urls = [Stretch(pieces(url), side.kind) for index in sorted(side.odd) if (url := side.items[index].url)]
            if urls:
                yield Line("leads to" if side is given else "should lead to", urls[:_MOST_LISTED], is_list=True)
    elif wanted.odd and given.odd:
        first, second = (text_of(side.items[min(side.odd)], case.input) for side in compared)
        yield from _look_alikes((wanted.label, given.label), first, second)


def _listed(case: Case, side: _Side) -> Line:
    """List the items. A long list starts near its first odd one."""
    first = max(min(min(side.odd, default=0) - 5, len(side.items) - _MOST_LISTED), 0)
    shown = list(enumerate(side.items))[first : first + _MOST_LISTED]
    stretches = [
        Stretch(pieces(text_of(item, case.input), 300) + _offsets(item, side), side.kind_of(index))
        for index, item in shown
    ]
    before, after = (
        [Stretch([ShownPiece(f"⟨{number:,} more⟩", "note")])] if number else []
        for number in (first, len(side.items) - first - len(shown))
    )
    return Line(side.label, [*before, *stretches, *after], is_empty=not side.items, is_list=True)


def _offsets(item: Item, side: _Side) -> list[ShownPiece]:
    return [ShownPiece(f" {item.span[0]}–{item.span[1]}", "note")] if item.span and not side.is_placed else []


def _string_lines(verdict: Verdict, terms: Terms) -> Iterator[Line]:
    reply = verdict.reply
    accepted = [(label, str(answer)) for label, answer in _accepted(verdict, terms)]
    if not isinstance(reply, str):
        yield from (Line(label, Layout(text).line(), is_empty=not text) for label, text in accepted)
        return
    if not accepted:  # The HTML of `autolink` is judged by rules.
        yield Line(terms.labels(verdict)[1], Layout(reply).line(), is_empty=not reply)
        return
    (label, expected), *others = accepted
    wanted, given = differing(expected, reply)
    yield _string_line(label, expected, Mark(*wanted, "wanted"))
    yield from (Line(label, Layout(text).line(), is_empty=not text) for label, text in others)
    yield _string_line(terms.labels(verdict)[1], reply, Mark(*given, "wrong"))
    yield from _look_alikes(terms.labels(verdict), expected, reply)


def _string_line(label: str, text: str, mark: Mark) -> Line:
    marks = [mark] if mark.start < mark.end else []
    return Line(label, Layout(text, marks, [(mark.start, mark.end)]).line(marks), is_empty=not text)


def _look_alikes(labels: tuple[str, str], expected: str, actual: str) -> Iterator[Line]:
    """Name the code points that differ, where the eye may miss them."""
    wanted, given = (
        text[start:end] for text, (start, end) in zip((expected, actual), differing(expected, actual), strict=True)
    )
    forms = [form for form in ("NFC", "NFKC") if len({unicodedata.normalize(form, t) for t in (expected, actual)}) == 1]
    is_a_swap = 0 < len(wanted) == len(given) <= 2 and not (wanted + given).isascii()
    is_a_mark = bool(wanted + given) and all(unicodedata.category(char)[0] == "M" for char in wanted + given)
    if wanted != given and (forms or is_a_swap or is_a_mark):
        first, second = labels
        text = f"{first}: {_code_points(wanted)}; {second}: {_code_points(given)}."
        yield Line("differs", [Stretch([ShownPiece(text + (f" They are the same in {forms[0]}." if forms else ""))])])


def _code_points(text: str) -> str:
    names = [f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in text[:_MOST_CODE_POINTS]]
    listed = ", ".join(names) or "nothing"
    return f"{listed} …" if len(text) > _MOST_CODE_POINTS else listed


def _fault_lines(verdict: Verdict) -> Iterator[Line]:
    yield from (Line(label, [Stretch(pieces(text), "wrong")]) for label, text in wording.flaws(verdict))
    if isinstance(verdict.reply, Fault):
        yield Line("error", [Stretch(pieces(verdict.reply.message), "wrong")])
        if log := [f"| {text}" for label, text in wording.answers(verdict) if label == "|"]:
            yield Line("log", [Stretch([ShownPiece("\n".join(log))])])
