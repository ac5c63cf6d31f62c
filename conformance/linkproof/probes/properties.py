"""What must hold of any extractor, whatever the input.

A `Property` pairs a Hypothesis strategy with a check, which gets one example and returns a `Violation` or None. Most
checks need no oracle. Either the answer is known from how the input was built, or two answers are compared:

    a planted link is found         "see " + link + " naïve "    must give that link, and no other
    a prefix only shifts offsets    text, and "see 😀" before it  must give the same links, moved along

fuzz.py runs them.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from hypothesis import strategies as st
from msgspec.structs import replace

import linkref
from linkproof.judging.judge import Verdict, judge
from linkproof.model.case import Answer, Case, Fault, FaultKind, Item
from linkproof.model.notation import spans_in_place
from linkproof.model.operations import OPERATIONS
from linkproof.model.placing import are_in_order, shifted
from linkproof.probes import Subject, strategies
from linkproof.probes.strategies import PlantedLink, PlantedPage
from linkproof.running.against import OtherTarget


class Violation(NamedTuple):
    what: str
    verdicts: list[Verdict]  # These cases show it. Where no answer is known, `expected` is empty.

    def has_fault(self, kind: FaultKind) -> bool:
        return any(isinstance(verdict.reply, Fault) and verdict.reply.kind == kind for verdict in self.verdicts)

    @property
    def is_one_wrong_answer(self) -> bool:
        """Whether the diagnosis can take it: the target alone is wrong, on one input, and is quick about it."""
        first, *others = self.verdicts
        return first.is_wrong and not first.is_swapped and not others and not self.has_fault("timed out")


class Property(NamedTuple):
    op: str
    name: str
    examples: st.SearchStrategy[Any]
    check: Callable[[Any], Violation | None]


class Checks:
    """The checks of one operation of one subject."""

    def __init__(self, subject: Subject, op: str) -> None:
        self.subject, self.op = subject, op
        self.profile = subject.pool.profile(op)

    def ask(self, text: str, query: str | None = None) -> Verdict:
        """Return a verdict with no expected answer, which is an error or else a pass."""
        case = OPERATIONS[self.op].case(text, query)
        reply = self.subject.pool.ask(case)
        return Verdict(case, self.profile, "error" if isinstance(reply, Fault) else "passed", reply)

    def expect(self, case: Case, answer: Answer, what: str) -> Violation | None:
        case = replace(case, answers={self.profile: (answer,)})
        verdict = judge(case, self.subject.pool.ask(case), self.profile)
        return Violation(what, [verdict]) if verdict.is_wrong else None

    def answers(self, text: str) -> Violation | None:
        verdict = self.ask(text)
        return Violation("It gave no valid answer.", [verdict]) if verdict.is_wrong else None

    def ordered(self, text: str) -> Violation | None:
        verdict = self.ask(text)
        if not isinstance(verdict.reply, tuple):
            return Violation("It gave no valid answer.", [verdict])
        if self.op == "links":
            is_sound = spans_in_place(text, verdict.reply, search=True) is not None
        else:
            spans = [item.span for item in verdict.reply if item.span]
            # Attribute words may come in any order.
            spans = sorted(spans) if "alt" in text or "content" in text else spans
            is_sound = are_in_order(spans)
        if is_sound:
            return None
        return Violation("Its results overlap, are out of order, or are not in the input.", [verdict])

    def repeatable(self, text: str) -> Violation | None:
        first, second = self.ask(text), self.ask(text)
        if first.is_wrong:
            return Violation("It gave no valid answer.", [first])
        if first.actual == second.actual:
            return None
        return Violation("It gave two answers to one input.", [first, second])

    def planted(self, before: str, link: PlantedLink, after: str, rule: str | None = None) -> Violation | None:
        case = Case("", self.op, before + link.text + after, rule=rule, needs=link.needs)
        answer = link.text if self.op == "shrink" else (Item((len(before), len(before) + len(link.text))),)
        return self.expect(case, answer, "The link is not found whole, or not alone.")

    def shifts(self, prefix: str, text: str) -> Violation | None:
        alone, after = self.ask(text), self.ask(prefix + text)
        if not isinstance(alone.reply, tuple) or not isinstance(after.reply, tuple):
            return Violation("It gave no valid answer.", [alone if alone.is_wrong else after])
        if tuple(shifted(alone.reply, len(prefix))) == after.reply:
            return None
        return Violation("Lines with no link before it change the answer.", [alone, after])

    def settles(self, text: str) -> Violation | None:
        once = self.ask(text)
        if not isinstance(once.reply, str) or not text.startswith(once.reply):
            return Violation("The answer is no prefix of the input.", [once])
        twice = self.ask(once.reply)
        return None if twice.reply == once.reply else Violation("Shrinking the answer changes it again.", [once, twice])

    def found_whole(self, url: str) -> Violation | None:
        verdict = self.ask(url)
        escaped = verdict.reply
        if not isinstance(escaped, str) or linkref.shrink(escaped, profile="uts58") != escaped:
            return Violation("The uts58 walk does not find all of the escaped URL.", [verdict])
        is_same = _meaning(escaped) == _meaning(url)
        return None if is_same else Violation("The escaped URL has other segments, parameters or text.", [verdict])

    def words_of(self, page: PlantedPage, rule: str | None) -> Violation | None:
        return self.expect(Case("", self.op, page.source, rule=rule), page.words, "These are not the page's words.")

    def hits(self, source: str, word: Item) -> Violation | None:
        verdict = self.ask(source, word.text)
        spans = [hit.span for hit in verdict.reply] if isinstance(verdict.reply, tuple) else []
        if any(not span or not word.span or span[0] <= word.span[0] < word.span[1] <= span[1] for span in spans):
            return None
        return Violation("A search for a word of the page does not hit all of it.", [verdict])

    def hits_own_word(self, source: str, index: int) -> Violation | None:
        words = Checks(self.subject, "words").ask(source).reply
        if not isinstance(words, tuple) or not words or not words[0].text:
            return None
        return self.hits(source, words[index % len(words)])

    def agrees(self, other: OtherTarget, text: str) -> Violation | None:
        case, name = OPERATIONS[self.op].case(text), other.pool.name
        theirs = other.pool.ask(case)
        if isinstance(theirs, Fault):
            return Violation(
                f"{name} gave no valid answer.", [Verdict(case, self.profile, "error", theirs, is_swapped=True)]
            )
        verdict = other.compare(case, self.subject.pool.ask(case), theirs)
        what = f"It differs from {name}, whose answer stands as the expected one."
        return Violation(what, [verdict]) if verdict.is_wrong else None


def _meaning(url: str) -> list[list[bytes]]:
    """Return the decoded fields of each part of a URL.

    A fragment is one field, as in the standard, so ESC-ROUTE is free to choose.
    """
    rest, hash_sign, fragment = url.partition("#")
    path, question_mark, query = rest.partition("?")
    fragment, marker, directive = fragment.partition(":~:")
    parts = [
        path.split("/"),
        [question_mark, *re.split("([&=+])", query)],
        [hash_sign, fragment],
        [marker, *re.split("([&,]|:~:)", directive)],
    ]
    return [list(map(unquote_to_bytes, fields)) for fields in parts]


def _inputs(checks: Checks, lacks: frozenset[str]) -> st.SearchStrategy[str]:
    if checks.op == "escape":
        return strategies.encoded_urls()
    if checks.op == "shrink":
        return strategies.link_soup(lacks).map("https://example.com".__add__)
    if OPERATIONS[checks.op].area == "links":
        return strategies.link_soup(lacks) | strategies.links(checks.profile, lacks).map(lambda link: link.text)
    return strategies.TAG_SOUP


def properties(subject: Subject) -> Iterator[Property]:
    for op in subject.ops:
        checks = Checks(subject, op)
        inputs = _inputs(checks, frozenset())  # Nothing may crash, whatever the target lacks.
        yield Property(op, "no crash, and valid spans", inputs, checks.answers)
        if not OPERATIONS[op].gives_string:
            yield Property(op, "results are ordered and disjoint", inputs, checks.ordered)
        yield Property(op, "the same answer twice", inputs, checks.repeatable)
        for name, check, *arguments in _OWN_PROPERTIES[op](checks, inputs) if op in _OWN_PROPERTIES else ():
            yield Property(op, name, st.tuples(*arguments), _spread(check))


def differences(subject: Subject, other: Subject, against: OtherTarget) -> Iterator[Property]:
    lacks = subject.lacks | other.lacks
    for op in subject.ops:
        if op in other.ops and op != "autolink":  # Two linkifiers may both be right, and write different HTML.
            checks = Checks(subject, op)
            inputs = _inputs(checks, lacks)
            if OPERATIONS[op].area == "words":  # Tag soup is full of what a house style decides.
                pages = strategies.pages(checks.profile, entities=True, inside=("&shy;", "<b>", "<!---->"))
                plain = pages.map(lambda page: page.source + " word")
                inputs = plain if lacks & {"attributes", "joiners", "digits", "one-letter", "cjk"} else plain | inputs
            yield Property(op, f"agrees with {other.pool.name}", inputs, partial(checks.agrees, against))


def _spread(check: Callable[..., Violation | None]) -> Callable[[Any], Violation | None]:
    return lambda arguments: check(*arguments)


# Each row is a name, a check, and a strategy for each of the check's arguments.
_Rows = Iterator[tuple[Any, ...]]


def _trailing_soft(profile: str) -> st.SearchStrategy[str]:
    # Under uts58, a `?` that starts a query is kept.
    soft = [char for char in strategies.SOFT if char != "?" or profile == "prose"]
    return st.sampled_from([char for char in soft if char.isascii()]) | st.text(soft, min_size=1, max_size=3)


def _of_links(checks: Checks, inputs: st.SearchStrategy[str]) -> _Rows:
    neutral, links = strategies.NEUTRAL, strategies.links(checks.profile, checks.subject.lacks)

    def wrapped(pair: tuple[str, str], link: PlantedLink) -> Violation | None:
        is_local_part = pair[0] == "{" and "email" in link.needs
        return None if is_local_part else checks.planted(pair[0], link, pair[1], "END-CLOSE")

    yield "a planted link is found", checks.planted, neutral, links, neutral.map(" ".__add__)
    yield "a prefix only shifts offsets", checks.shifts, neutral.map("{}\n".format), inputs
    soft = _trailing_soft(checks.profile)
    yield "trailing Soft characters change nothing", checks.planted, st.just(""), links, soft, st.just("END-SOFT")
    yield "wrapping brackets change nothing", wrapped, st.sampled_from(strategies.PAIRS), links


def _of_shrink(checks: Checks, inputs: st.SearchStrategy[str]) -> _Rows:
    links = strategies.links(checks.profile, checks.subject.lacks, path_always=True)
    yield "the answer is a prefix, and idempotent", checks.settles, inputs
    soft = _trailing_soft(checks.profile)
    yield "trailing Soft characters change nothing", checks.planted, st.just(""), links, soft, st.just("END-SOFT")


def _of_escape(checks: Checks, inputs: st.SearchStrategy[str]) -> _Rows:
    yield "an escaped URL is found whole, and means the same", checks.found_whole, inputs


def _of_words(checks: Checks, inputs: st.SearchStrategy[str]) -> _Rows:
    def row(name: str, rule: str | None, **spelling: Any) -> tuple[Any, ...]:
        return name, checks.words_of, strategies.pages(checks.profile, **spelling), st.just(rule)

    yield row("planted words are found", None)
    if checks.profile == "crude":
        yield row("soft hyphens change no word", "CRUDE-SHY", inside=("&shy;",))
        return
    yield row("entities change no word", "WORD-ENTITY", entities=True)
    yield row("soft hyphens change no word", "WORD-SHY", inside=("&shy;", "\u00ad", "&#173;"))
    yield row("inline tags change no word", "WORD-BREAK", inside=("<b></b>", "<wbr>", "<span></span>", "<!---->"))


def _of_search(checks: Checks, inputs: st.SearchStrategy[str]) -> _Rows:
    pages = strategies.pages(checks.profile, entities=checks.profile != "crude", inside=("&shy;",))
    yield "a search for a planted word hits it", lambda page: checks.hits(page.source, page.words[-1]), pages
    if "words" in checks.subject.ops:
        yield "a search for any found word hits it", checks.hits_own_word, inputs, st.integers(0, 9)


_OWN_PROPERTIES = {
    "links": _of_links,
    "shrink": _of_shrink,
    "escape": _of_escape,
    "words": _of_words,
    "search": _of_search,
}
