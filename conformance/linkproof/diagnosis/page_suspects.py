"""Find the suspects in a page, and in the query of a search. Undoing all of them leaves one plain word."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from linkproof.diagnosis.failure import Failure
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import (
    Change,
    Size,
    Suspect,
    Trait,
    character,
    oversized,
    quoted,
    replacing,
    script_of,
    single,
)
from linkproof.model.case import Span
from linkproof.model.markup import Token, attributes, tokens, visible
from linkproof.model.placing import overlap
from linkproof.model.text import count, folded

_OTHER_LETTERS = "zebra"  # No list of stop words holds a start of this, and no stemmer changes it.
_NOT_PLAIN = re.compile("[^A-Za-z ]")
_PIECE = re.compile(r"\s+|\w+|.")
_EMPTY_ELEMENTS = ("area", "br", "hr", "img", "input", "link", "meta", "wbr")
# A target tends to leave out the text of all the elements of one of these groups, or of none.
_ELEMENT_GROUPS = {
    **dict.fromkeys(["script", "style", "template"], "elements of code"),
    **dict.fromkeys(["ruby", "rt", "rp", "rtc", "annotation", "annotation-xml"], "annotations"),
}


def pieces(source: str, word: Span) -> list[Span]:
    """Return the pieces that a page can lose and still be HTML: tags, references and words."""
    found = []
    for token in sorted(_nearest_first(source, word), key=lambda token: token.start):
        if token.kind in ("text", "raw text"):
            found += [piece.span() for piece in _PIECE.finditer(source, token.start, token.end)]
        else:
            found.append((token.start, token.end))
    return [piece for piece in found if not overlap(piece, word)]


def shortcuts(failure: Failure) -> Iterator[Change]:
    """Yield changes that undo many suspects at once. They only save questions."""
    source, word = failure.text, failure.focus
    if not source[slice(*word)].isalpha():
        yield Change([Edit(*word, _filler(len(_seen(source, word))))])
    tags = [tag for tag in tokens(source) if tag.kind == "start tag" and not overlap((tag.start, tag.end), word)]
    yield Change([Edit(tag.start, tag.end, f"<{tag.name}>") for tag in tags])


def other_words(failure: Failure) -> Iterator[Suspect]:
    answer = failure.case.answers[failure.verdict.profile][0]
    # Two words that are joined need each other, but neither is to blame.
    if failure.mismatch.symptom != "missed" or isinstance(answer, str):
        return
    form = folded(_seen(failure.text, failure.focus).replace("\u00ad", ""))
    twins = [one.span for one in answer if one.span and one.span in failure.others and folded(one.text or "") == form]
    if twins:
        yield Suspect(single("that the page holds twice"), [Change([Edit(*twin, _OTHER_LETTERS) for twin in twins])])
    if earlier := [span for span in failure.others if span < failure.focus]:
        name = "after another word" if failure.case.query is None else "after another hit"
        yield Suspect(single(name), [Change([Edit(*span) for span in earlier])])


def spelling_of_query(failure: Failure) -> Iterator[Suspect]:
    query, hit = failure.case.query, _seen(failure.text, failure.focus)
    if query is None or query == hit:
        return
    if query.casefold() == hit.casefold() or query.lower() == hit.lower():
        trait = Trait("in another letter case" + ("" if (query + hit).isascii() else " (outside ASCII)"), "cases")
    elif re.findall(r"\w+", query.lower()) == re.findall(r"\w+", hit.lower()):
        trait = single("written with other spaces or marks")
    elif query.lower() in hit.lower():
        trait = single("a piece of a word")
    else:
        trait = single("spelled with other accents or forms of letters")
    # A proof is easier to read if its pages differ. But a page's markup must stay, as it may be to blame.
    is_plain_text = hit == failure.text[slice(*failure.focus)]
    yield Suspect(trait, replacing(*failure.focus, html.escape(query)) if is_plain_text else [Change([], hit)])


def phrase(failure: Failure) -> Iterator[Suspect]:
    source, hit = failure.text, failure.focus
    if len(words := (failure.case.query or "").split()) > 1:
        edits = [Edit(*hit, html.escape(words[0]))] if _seen(source, hit) == source[slice(*hit)] else []
        yield Suspect(single("several words"), [Change(edits, words[0])])


def tag_attributes(failure: Failure) -> Iterator[Suspect]:
    source, word = failure.text, failure.focus
    for tag in _nearest_first(source, word):
        for name, start, end in attributes(source, tag) if tag.kind == "start tag" else ():
            if overlap((start, end), word):
                yield Suspect(Trait(quoted(name), "attributes", "in"), [_unwrapped(source, tag, (start, end))], start)
            elif (name_start := source.lower().rfind(name, tag.start, start + 1)) > tag.start:
                whole_start = name_start - 1 if source[name_start - 1].isspace() else name_start
                whole_end = end + 1 if source.startswith(("'", '"'), end) else end
                yield Suspect(Trait(quoted(name), "attributes", "near"), replacing(whole_start, whole_end), start)


def references_and_comments(failure: Failure) -> Iterator[Suspect]:
    source, word, alike = failure.text, failure.focus, defaultdict(list)
    for token in _nearest_first(source, word):
        written = source[token.start : token.end]
        if token.kind == "reference":
            alike[Trait(quoted(written), "references")].append(token)
        elif token.kind == "comment":
            name = "a comment" if written.startswith("<!--") else quoted(f"{written[:2]}…>")
            alike[Trait(name, "comments")].append(token)
    for trait, found in alike.items():
        written = source[found[0].start : found[0].end]
        meant = html.unescape(written) if trait.group == "references" else written
        texts = [meant] if meant != written and meant not in ("<", "&") else ["", " ", "e"]
        undo = [Change([Edit(token.start, token.end, text) for token in found]) for text in texts]
        if trait.group == "comments" and found[0].start < word[0] and word[1] <= found[0].end:
            undo = [_unwrapped(source, found[0], word)]
        yield Suspect(trait._replace(place=_where(word, (found[0].start, found[0].end))), undo, found[0].start)


def characters(failure: Failure) -> Iterator[Suspect]:
    source, word, alike = failure.text, failure.focus, defaultdict(list)
    for token in _nearest_first(source, word):
        found = []
        if token.kind == "reference":
            span = token.start, token.end
            found = [(span, char) for char in _NOT_PLAIN.findall(_seen(source, span))[:1]]
        elif token.kind in ("text", "raw text"):
            found = [(one.span(), one[0]) for one in _NOT_PLAIN.finditer(source, token.start, token.end)]
        for span, char in found:
            alike[_where(word, span), "0" if char in "123456789" else script_of(char)].append((span, char))
    for (place, like), found in alike.items():
        trait = single("a digit") if like == "0" else character(found[0][1])
        texts = ("e",) if place == "that hold" else (" ", "e")
        undo = [Change([Edit(*span, text) for span, _ in found]) for text in texts]
        yield Suspect(trait._replace(place=place), undo, found[0][0][0])


def elements(failure: Failure) -> Iterator[Suspect]:
    source, word, by_name = failure.text, failure.focus, defaultdict(list)
    for token in _nearest_first(source, word):
        if token.is_tag and _where(word, (token.start, token.end)) == "in":
            yield Suspect(Trait("a tag", "tags", "in"), [_unwrapped(source, token, word)], token.start)
        elif token.is_tag:
            by_name[token.name].append(token)
    for name, tags in by_name.items():
        last = max((tag for tag in tags if tag.end <= word[0]), key=lambda tag: tag.start, default=None)
        place = _where(word, (tags[0].start, tags[0].end))
        if place != "that hold" and last and last.kind == "start tag" and name not in _EMPTY_ELEMENTS:
            place = "in"
        texts = (" ", "") if place == "before" else ("", " ")
        undo = [Change([Edit(tag.start, tag.end, text) for tag in tags]) for text in texts]
        yield Suspect(Trait(quoted(f"<{name}>"), _ELEMENT_GROUPS.get(name, "elements"), place), undo, tags[0].start)


def letters(failure: Failure) -> Iterator[Suspect]:
    seen = _seen(failure.text, failure.focus)
    if seen.isalpha() and seen.isascii() and seen.lower() != _filler(len(seen)):
        undo = replacing(*failure.focus, _filler(len(seen)))
        yield Suspect(Trait(quoted(seen.lower()), "words"), undo, simplifies=False)


def capitals(failure: Failure) -> Iterator[Suspect]:
    seen = _seen(failure.text, failure.focus)
    if failure.text[slice(*failure.focus)] == seen != seen.lower():
        yield Suspect(single("capitals"), replacing(*failure.focus, seen.lower()))


def sizes(failure: Failure) -> Iterator[Suspect]:
    (start, end), length = failure.focus, len(_seen(failure.text, failure.focus))
    yield from oversized(
        Size("over {} characters before them", start, 200, lambda left: Change([Edit(0, start - left)])),
        Size("over {} letters", length, 5, lambda left: Change([Edit(start, end, _filler(left))])),
    )
    if 0 < length < len(_OTHER_LETTERS):
        yield Suspect(
            Trait(count(length, "letter"), "lengths"), replacing(start, end, _OTHER_LETTERS), simplifies=False
        )


def ends_of_the_page(failure: Failure) -> Iterator[Suspect]:
    if failure.mismatch.symptom != "missed":
        return
    if not any(span < failure.focus for span in failure.others):
        yield Suspect(single("start"), replacing(0, 0, f"{_OTHER_LETTERS} "), simplifies=False)
    if not any(span > failure.focus for span in failure.others):
        end = len(failure.text)
        yield Suspect(single("end"), replacing(end, end, f" {_OTHER_LETTERS}"), simplifies=False)


@lru_cache(maxsize=1)
def _nearest_first(source: str, word: Span) -> list[Token]:
    """List the page's tokens, and those of an attribute's value that holds the word."""
    found = []
    for token in tokens(source):
        found.append(token)
        if token.kind == "start tag" and overlap((token.start, token.end), word):
            for _, start, end in attributes(source, token):
                if overlap((start, end), word):
                    inner = tokens(source[start:end].replace("<", " "))
                    found += [one._replace(start=start + one.start, end=start + one.end) for one in inner]
    return sorted(found, key=lambda token: max(word[0] - token.end, token.start - word[1], -1))


def _where(word: Span, thing: Span) -> str:
    """Say where the word stands, seen from the thing."""
    if thing[0] < word[0] and word[1] <= thing[1]:
        return "in"
    if overlap(word, thing):
        return "that hold"
    return "after" if thing < word else "before"


def _seen(source: str, word: Span) -> str:
    return visible(source[slice(*word)])


def _filler(length: int) -> str:
    return (_OTHER_LETTERS * length)[:length]


def _unwrapped(source: str, tag: Token, kept: Span) -> Change:
    """Leave one stretch of a tag or a comment, as text."""
    before, after = " " if tag.start else "", " " if tag.end < len(source) else ""
    return Change([Edit(tag.start, kept[0], before), Edit(kept[1], tag.end, after)])
