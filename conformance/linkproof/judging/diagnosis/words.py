"""The difference between the words or hits of a page and those that a target found."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from linkproof.judging.diagnosis.difference import Difference, Mismatch, Span, Symptom, Trait, character_traits
from linkproof.judging.matching import text_of
from linkproof.judging.word_matching import folded
from linkproof.model.case import Case, Items

_MARKUP = re.compile(
    r"""(?P<comment><!--.*?(?:-->|\Z)|<[!?][^>]*>)|<(?P<slash>/?)(?P<tag>[A-Za-z][^\s/>]*)(?:[^"'>]|"[^"]*"|'[^']*')*>"""
    r"|(?P<entity>&#?\w+;)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"[^"]*|'[^']*|[^\s"']*)\Z""")
_INLINE = ("a", "b", "em", "i", "span", "strong")  # Beside another tag, these are not the one to blame.
_LONGEST_MARKUP = 500
_FEW = 5
_UNSEEN = re.compile("[\u00ad\u200c-\u200f\u2060]")
# Elements whose text no extractor treats in a way of their own.
_ORDINARY = re.compile(
    "a|b|body|br|div|em|h[1r]|head|html|i|img|input|li|link|meta|p|ruby|t[dr]|table|ul|span|strong|wbr"
)


def word_difference(case: Case, mismatch: Mismatch, expected: Sequence[Span]) -> Difference:
    """For targets that give spans."""
    symptom, source = mismatch.symptom, case.input
    subject = "hits" if case.op == "search" else "words"
    if symptom == "spurious":
        start, end = mismatch.actual[0]
        suspects = _context(source, start) or ([] if case.op == "search" else _own_traits(source[start:end]))
        return Difference(symptom, start, suspects or _rule(case), subject)
    start, end = mismatch.expected[0]
    if symptom == "missed":
        traits = _traits(case, (start, end), expected.index((start, end)), len(expected))
        return Difference(symptom, start, traits, subject)
    given = mismatch.actual[0]
    if symptom == "starts wrong":
        is_shifted = (given[0] - start) * (given[1] - end) > 0 and not source[:start].isascii()
        suspects = [Trait("shifted")] if is_shifted else _between(source, *sorted((start, given[0])))
        return Difference(symptom, min(start, given[0]), suspects, subject)
    if symptom == "split":
        gap = given[1], mismatch.actual[1][0]
    else:
        gap = (end, mismatch.expected[1][0]) if symptom == "merged" else (min(end, given[1]), max(end, given[1]))
    return Difference(symptom, gap[0], _between(source, *gap), subject)


def text_difference(case: Case, expected: Items, actual: Items) -> Difference:
    """For targets that give no spans, and for right spans with wrong index forms."""
    wanted, given = ([folded(text_of(item, case.input)) for item in items] for items in (expected, actual))
    missing, extra = _only_in(wanted, given), _only_in(given, wanted)
    if not missing and not extra:
        return Difference("wrong text", 0, [Trait("form" if wanted == given else "order")], "words")
    source = case.input
    other = given[extra[0]] if extra else ""
    if not missing:
        return _stray(case, other)
    word, span = wanted[missing[0]], expected[missing[0]].span
    start, end = span or _find(source, word)
    if (unseen := _UNSEEN.search(other)) and _UNSEEN.sub("", other) == word:
        return Difference("wrong text", start, character_traits("kept", unseen[0]), "words")
    if extra and span and actual[extra[0]].span == span:
        return Difference("wrong text", start, [Trait("form")], "words")
    symptom: Symptom
    if word and word in other:
        following = expected[missing[0] + 1 :][:1]
        if not other.startswith(word):
            return Difference("starts wrong", start, character_traits("at", other[other.index(word) - 1]), "words")
        symptom = "merged" if following and wanted[missing[0] + 1] in other[len(word) :] else "too long"
        reach = following[0].span[0] if symptom == "merged" and following[0].span else end + 1
        return Difference(symptom, end, _between(source, end, reach), "words")
    if other and (other in word or _MARKUP.search(source, start, end)):
        symptom = "split" if len(extra) > 1 else "too short"
        at = len(other) if word.startswith(other) else max(word.find(other) - 1, 0)
        odd = _MARKUP.search(source, start, end) or _UNSEEN.search(source, start, end)
        suspects = _between(source, *odd.span()) if odd else character_traits("at", word[at])
        return Difference(symptom, start, suspects, "words")
    if other and extra[0] < missing[0]:
        return _stray(case, other)
    if other and extra[0] == missing[0] and len(extra) == len(missing):
        return Difference("wrong text", start, [Trait("form")], "words")
    return Difference("missed", start, _word_traits(case, start, word, missing[0], len(wanted)), "words")


def traits_of_passed(case: Case, spans: Sequence[Span]) -> Iterator[set[Trait]]:
    for index, span in enumerate(spans):
        if index < _FEW or index == len(spans) - 1:
            yield set(_traits(case, span, index, len(spans)))


def traits_beside(case: Case, expected: Items, actual: Items) -> Iterator[set[Trait]]:
    """The same for the words that were found in a case that fails on another."""
    found = {folded(text_of(item, case.input)) for item in actual}
    for index, item in enumerate(expected[:_FEW]):
        if item.span and folded(text_of(item, case.input)) in found:
            yield set(_traits(case, item.span, index, len(expected)))


def _only_in(words: Sequence[str], others: Sequence[str]) -> list[int]:
    """The indexes of the words that the others lack, or hold less often."""
    left, indexes = Counter(others), []
    for index, word in enumerate(words):
        left[word] -= 1
        if left[word] < 0:
            indexes.append(index)
    return indexes


def _find(source: str, word: str) -> Span:
    found = re.search(rf"(?<!\w){re.escape(word)}", source, re.IGNORECASE)
    return found.span() if found else (0, 0)


def _stray(case: Case, word: str) -> Difference:
    start, end = _find(case.input, word)
    return Difference(
        "spurious", start, (end and _context(case.input, start)) or _own_traits(word) or _rule(case), "words"
    )


def _traits(case: Case, span: Span, index: int, of: int) -> list[Trait]:
    if case.op == "search":
        return [*_hit_traits(case, span), *[Trait("later")] * bool(index), Trait("kind"), *_rule(case)]
    return _word_traits(case, span[0], case.input[slice(*span)], index, of)


def _word_traits(case: Case, start: int, word: str, index: int, of: int) -> list[Trait]:
    short = [Trait("with", f"under {n} letters", "under {} letters") for n in (3, 4) if len(word) < n]
    long = [Trait("with", f"over {n} letters", "over {} letters") for n in (255, 64, 30, 20, 12) if len(word) > n]
    shapes = {"capitals": word != word.lower(), "a joiner": re.search("[-'’]", word)}
    own = [*_own_traits(word), *short, *long, *(Trait("with", name, name) for name, has in shapes.items() if has)]
    order = [Trait("first")] * (index == 0) + [Trait("last")] * (index == of - 1)
    return [*_context(case.input, start, in_text=True), *own, Trait("kind"), *order, *_rule(case)]


def _rule(case: Case) -> list[Trait]:
    return [Trait("rule", case.rule, case.rule) if case.rule else Trait("kind")]


def _own_traits(word: str) -> list[Trait]:
    if not any(map(str.isalnum, word)):
        return [Trait("with", "no letter or digit", "symbols")]
    traits = [Trait("with", "digits", "digits")] if any(map(str.isdigit, word)) else []
    if not word.isascii():
        traits += character_traits("holds", next(char for char in word if not char.isascii()))
    return traits + [Trait("with", "one letter", "one letter")] * (len(word) == 1)


def _context(source: str, offset: int, in_text: bool = False) -> list[Trait]:
    """The markup in which the offset lies, unless that is ordinary text."""
    open_elements: list[str] = []
    for found in _MARKUP.finditer(source):
        if found.start() > offset or (in_text and found["entity"] and found.end() > offset):
            break
        if offset < found.end():
            if attribute := found["tag"] and _ATTRIBUTE.search(source, found.start(), offset):
                return [Trait("in", f"`{attribute[1].lower()}` attributes", "attributes")]
            what = {"comment": "comments", "entity": "character references"}.get(found.lastgroup or "", "tags")
            return [Trait("in", what, what)]
        if (name := (found["tag"] or "").lower()) and not _ORDINARY.fullmatch(name):
            if not found["slash"]:
                open_elements.append(name)
            elif name in open_elements:
                del open_elements[open_elements.index(name) :]
    return [Trait("in", f"`<{open_elements[-1]}>`", "elements")] if open_elements else []


def _between(source: str, start: int, end: int) -> list[Trait]:
    """What stands where one answer has a boundary and the other has none."""
    nearby = _MARKUP.finditer(source, max(start - _LONGEST_MARKUP, 0), end + _LONGEST_MARKUP)
    inside = [one for one in nearby if one.end() > start and one.start() < max(end, start + 1)]
    found = min(inside, key=lambda one: (one["tag"] or "").lower() in _INLINE, default=None)
    if found and found["entity"]:
        return [Trait("at", f"`{found[0][:40]}`", "references")]
    if found:
        return [Trait("at", f"`<{found['tag'].lower()[:40]}>`" if found["tag"] else "a comment", "tags")]
    return list(character_traits("at", source[start : start + 1] or " "))


def _hit_traits(case: Case, span: Span) -> list[Trait]:
    source, query = case.input[slice(*span)], case.query or ""
    seen = html.unescape(re.sub("<[^>]*>", "", source))
    shapes = {
        "a query of several words": len(query.split()) > 1,
        "a tag inside": "<" in source,
        "a character reference inside": "&" in source,
        "another letter case than the query": query not in seen and seen + query != (seen + query).lower(),
        "capitals": seen != seen.lower(),
        "the query as one piece of a word": seen.lower() != query.lower() and query.lower() in seen.lower(),
        "other accents or forms than the query": query.lower() not in seen.lower() and not (seen + query).isascii(),
    }
    traits = [Trait("with", shape, shape) for shape, has_it in shapes.items() if has_it]
    return [*_context(case.input, span[0], in_text=True), *traits, *_own_traits(seen)]
