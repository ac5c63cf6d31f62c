"""Say how a wrong answer differs from the right one. It reads the answer, and does not ask why.

    expected  See ⸠a.com/x⸡. Or ⸠b.org⸡
      actual  See ⸠a.com/x.⸡ Or b.org

That verdict has two mismatches: the first link is "too long", and the second is "missed". Most mismatches are at one
link, word or hit. An error, and a few other symptoms, are of the answer as a whole.
"""

import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, assert_never

from linkproof.judging.judge import Verdict
from linkproof.judging.markdown_code import without_optional_links
from linkproof.judging.matching import misleading, text_of
from linkproof.judging.word_matching import folded
from linkproof.model.case import Answer, Case, Fault, Items, Span
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import place_strings
from linkproof.model.text import shared_start

Symptom = Literal[
    "missed",
    "spurious",
    "repeated",  # A right result comes twice, or a piece of it comes too.
    "too long",
    "too short",
    "starts early",
    "starts late",
    "shifted",  # The length is right, and both ends are off.
    "wrong url",
    "wrong text",
    "not in the input",
    "out of order",
    "not escaped",
    "left escaped",
    "wrong html",
    "error",
]

# This is what a message quotes of its input.
_QUOTED = re.compile(r"""\s*\[[^\]]*\]|(?::\s|, not\s|\s['"({]).*""", re.DOTALL)


class Mismatch(NamedTuple):
    """A mismatch is one place at which an answer differs from the right one."""

    symptom: Symptom
    expected: Span | None = None
    actual: Span | None = None
    involves_several: bool = False  # One result was split into several, or several were merged into one.
    detail: str = ""  # The gist of an error, a flaw's title, or the character that was escaped wrongly.

    @property
    def span(self) -> Span | None:
        """The result that the mismatch is about. It is None if the answer is wrong as a whole."""
        return self.expected or self.actual

    @property
    def reported_symptom(self) -> str:
        """The symptom as the JSON report names it."""
        match self.symptom:
            case "missed" | "spurious" | "wrong url" | "wrong text" | "wrong html" | "error":
                return self.symptom
            case "repeated":
                return "spurious"
            case "too long":
                return "merged" if self.involves_several else "too long"
            case "too short":
                return "split" if self.involves_several else "too short"
            case "starts early" | "starts late" | "shifted":
                return "starts wrong"
            case "not in the input" | "out of order" | "not escaped" | "left escaped":
                return "wrong text"
            case _:
                assert_never(self.symptom)


def mismatches(verdict: Verdict) -> list[Mismatch]:
    """List the mismatches from left to right. A verdict that fails has at least one."""
    case, actual = verdict.case, verdict.reply
    if not verdict.fails or actual is None:
        return []
    if isinstance(actual, Fault):
        return [Mismatch("error", detail=gist(actual))]
    if verdict.flaws:
        return [Mismatch("wrong html", detail=flaw.title) for flaw in verdict.flaws]
    expected = without_optional_links(case, nearest_answer(verdict), actual)
    if OPERATIONS[case.op].shape == "string":
        return [_of_escape(str(expected), str(actual))]

    wanted, given = spans_of(case, expected), spans_of(case, actual, expected)
    if wanted is not None and given is not None:
        found = _of_spans(wanted, given)
        if not found and wanted == given and not isinstance(expected, str) and not isinstance(actual, str):
            found = _of_texts(case, expected, actual, wanted)
    elif case.op == "words" and not isinstance(expected, str) and not isinstance(actual, str):
        found = _of_words(case, expected, actual)
    else:
        return [Mismatch("not in the input")]
    return found or [Mismatch("out of order")]


def gist(fault: Fault) -> str:
    """Return a fault's message without what is particular to one input."""
    message = _QUOTED.sub("", fault.message) or fault.message
    return (message if fault.broke else re.sub(r"\b\d+\b", "N", message))[:80]


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _of_spans(expected: Sequence[Span], actual: Sequence[Span]) -> list[Mismatch]:
    missing = sorted((Counter(expected) - Counter(actual)).elements())
    extra = sorted((Counter(actual) - Counter(expected)).elements())
    pieces: dict[Span, list[Span]] = {span: [] for span in missing}
    in_order, found = sorted(expected), []
    for span in extra:
        if overlapped := _overlapping(span, missing):
            for wanted in overlapped:
                pieces[wanted].append(span)
        elif right := _overlapping(span, in_order):
            found.append(Mismatch("repeated", right[0], span))
        else:
            found.append(Mismatch("spurious", None, span))
    found += [_of_one_result(span, pieces[span], missing) for span in missing]
    return sorted(found, key=lambda mismatch: mismatch.span or (0, 0))


def _overlapping(span: Span, others: Sequence[Span]) -> list[Span]:
    """The others are in order and apart, so those that overlap the span stand in a row."""
    first = max(bisect_left(others, (span[0],)) - 1, 0)
    return [other for other in others[first : bisect_left(others, (span[1],))] if overlap(span, other)]


def _of_one_result(wanted: Span, pieces: Sequence[Span], missing: Sequence[Span]) -> Mismatch:
    if not pieces:
        return Mismatch("missed", wanted)
    given = pieces[0]
    if given[0] == wanted[0]:
        if given[1] < wanted[1]:
            return Mismatch("too short", wanted, given, len(pieces) > 1)
        return Mismatch("too long", wanted, given, len(_overlapping(given, missing)) > 1)
    if given[1] - given[0] == wanted[1] - wanted[0]:
        return Mismatch("shifted", wanted, given)
    return Mismatch("starts early" if given[0] < wanted[0] else "starts late", wanted, given)


def _of_texts(case: Case, expected: Items, actual: Items, spans: Sequence[Span]) -> list[Mismatch]:
    """Every result is in its right place, so what is wrong is a url or a text."""
    if indexes := misleading(case, expected, actual):
        return [Mismatch("wrong url", spans[index], spans[index]) for index in indexes]
    wanted, given = _comparable(case, expected, actual)
    wrong = [span for span, one, other in zip(spans, wanted, given, strict=True) if one != other]
    return [Mismatch("wrong text", span, span) for span in wrong]


def _comparable(case: Case, expected: Items, actual: Items) -> tuple[list[str], list[str]]:
    """Return the texts of both answers. House style is set aside, unless nothing else differs."""
    wanted, given = ([text_of(item, case.input) for item in items] for items in (expected, actual))
    loosely_wanted, loosely_given = list(map(folded, wanted)), list(map(folded, given))
    return (wanted, given) if loosely_wanted == loosely_given else (loosely_wanted, loosely_given)


def _of_words(case: Case, expected: Items, actual: Items) -> list[Mismatch]:
    """A target that gives no spans is read by going through its words and the right ones, from left to right."""
    wanted, given = _comparable(case, expected, actual)
    lacking, surplus = Counter(wanted) - Counter(given), Counter(given) - Counter(wanted)
    words = deque(zip(wanted, _word_spans(case.input, expected), strict=True))
    others, found, reached = deque(given), [], 0
    while lacking or surplus:
        word, span = words[0] if words else ("", (len(case.input), len(case.input)))
        other = others[0] if others else ""
        lost: list[str] = []
        strays: list[str] = []
        if words and others and word == other:
            words.popleft()
            others.popleft()
        elif words and word in lacking and not (other in surplus and _comes_first(other, word, others, surplus)):
            lost, strays = _take_changed(words, others, lacking, surplus)
            found.append(_of_changed_word(lost, strays, span))
        elif others and other in surplus:
            strays = [others.popleft()]
            place = _find(case, other, reached, span[0]) or _find(case, other, 0, len(case.input))
            found.append(Mismatch("spurious", None, place or (reached, max(span[0], reached + 1))))
            span = place if place and place[1] <= span[0] else (reached, reached)
        elif words and word in others:  # It only stands elsewhere, as a word of an attribute may.
            words.popleft()
            others.remove(word)
        else:
            break
        lacking, surplus, reached = lacking - Counter(lost), surplus - Counter(strays), span[1]
    return found


def _comes_first(stray: str, word: str, others: Iterable[str], surplus: Counter[str]) -> bool:
    """Return whether a stray word is no form of the right word, which follows it unharmed."""
    if stray in word or word in stray:
        return False
    return next((other for other in others if other == word or other not in surplus), "") == word


def _take_changed(
    words: deque[tuple[str, Span]], others: deque[str], lacking: Counter[str], surplus: Counter[str]
) -> tuple[list[str], list[str]]:
    """Take the first right word and what the target made of it, with any words that it joined to it."""
    lost, strays = [words.popleft()[0]], []
    if others and others[0] in surplus:
        strays.append(others.popleft())
    if strays and lost[0] in strays[0]:
        rest = strays[0].partition(lost[0])[2]
        while words and words[0][0] in lacking and words[0][0] in rest:
            lost.append(words.popleft()[0])
            rest = rest.partition(lost[-1])[2]
    elif strays:
        while others and others[0] in surplus and not (words and words[0][0] in lacking and others[0] not in lost[0]):
            strays.append(others.popleft())
    return lost, strays


def _of_changed_word(lost: Sequence[str], strays: Sequence[str], span: Span) -> Mismatch:
    if not strays:
        return Mismatch("missed", span)
    word, other = lost[0], strays[0]
    if other.startswith(word):
        return Mismatch("too long", span, None, len(lost) > 1)
    if word in other:
        return Mismatch("starts early", span)
    if other in word or len(strays) > 1:
        return Mismatch("too short", span, None, len(strays) > 1)
    return Mismatch("wrong text", span)


def _word_spans(source: str, words: Items) -> Iterator[Span]:
    reached = 0
    for word in words:
        found = re.compile(re.escape(word.text or ""), re.IGNORECASE).search(source, reached) if not word.span else None
        span = word.span or (found.span() if found else (reached, reached + 1))
        reached = span[1]
        yield span


def _find(case: Case, word: str, start: int, end: int) -> Span | None:
    found = re.compile(re.escape(word), re.IGNORECASE).search(case.input, start, end)
    return found.span() if found and word else None


def _of_escape(expected: str, actual: str) -> Mismatch:
    at = shared_start(expected, actual)
    wanted, given = expected[at : at + 1], actual[at : at + 1]
    if wanted == "%" and given:
        return Mismatch("not escaped", detail=given)
    if given == "%" and wanted:
        return Mismatch("left escaped", detail=wanted)
    return Mismatch("wrong text")


def nearest_answer(verdict: Verdict) -> Answer:
    """Return the acceptable answer that the reply comes closest to."""
    accepted, reply = verdict.case.answers[verdict.profile], verdict.reply
    if len(accepted) == 1 or not isinstance(reply, tuple):
        return accepted[0]

    def distance(answer: Answer) -> tuple[int, int]:
        wanted, given = spans_of(verdict.case, answer), spans_of(verdict.case, reply, answer)
        if wanted is None or given is None:
            texts = {folded(item.text or "") for item in answer if not isinstance(item, str)}
            return len(texts ^ {folded(item.text or "") for item in reply}), 0
        return len({start for start, _ in wanted} ^ {start for start, _ in given}), len({*wanted} ^ {*given})

    return min(accepted, key=distance)


def spans_of(case: Case, answer: Answer, expected: Answer = ()) -> list[Span] | None:
    """Return where the answer's items stand in the input. It returns None if that cannot be told."""
    if isinstance(answer, str):
        if not case.input.startswith(answer):
            return None
        return [(0, len(answer))] if answer else []
    if all(item.span for item in answer):
        return [item.span for item in answer if item.span]
    if case.op == "words" or isinstance(expected, str):
        return None
    strings = [item.text or "" for item in answer]
    return place_strings(case.input, strings, [item.span for item in expected if item.span])
