"""List the suspects in a page, and in the query of a search. Undoing all of them leaves one plain word."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from linkproof.diagnosis.link_suspects import Size
from linkproof.diagnosis.shrinking import Edit
from linkproof.diagnosis.traits import Change, Suspect, Trait, TraitKind, character, quoted, replacing
from linkproof.judging.mismatches import overlap
from linkproof.judging.word_matching import folded
from linkproof.model.case import Items, Span
from linkproof.model.markup import Token, attributes, tokens, visible
from linkproof.model.text import count

_OTHER_LETTERS = "zebra"  # No list of stop words holds a start of this, and no stemmer changes it.
_NOT_PLAIN = re.compile("[^A-Za-z ]")
_PIECE = re.compile(r"\s+|\w+|.")
_EMPTY_ELEMENTS = ("area", "br", "hr", "img", "input", "link", "meta", "wbr")
# A target tends to leave out the text of all the elements of one of these groups, or of none.
_ELEMENT_GROUPS = {
    **dict.fromkeys(["script", "style", "template"], "code"),
    **dict.fromkeys(["ruby", "rt", "rp", "rtc", "annotation", "annotation-xml"], "annotations"),
}


def page_pieces(source: str, word: Span) -> list[Span]:
    """Return the pieces that a page can lose and still be HTML: tags, references and words."""
    pieces = []
    for token in _tokens(source, word):
        if token.kind in ("text", "raw text"):
            pieces += [found.span() for found in _PIECE.finditer(source, token.start, token.end)]
        else:
            pieces.append((token.start, token.end))
    return [piece for piece in pieces if not overlap(piece, word)]


def page_sizes(source: str, word: Span) -> list[Size]:
    start, end = word
    sizes = [
        Size("over {} characters before them", start, 200, lambda left: Change([Edit(0, start - left)])),
        Size(
            "over {} letters", len(_seen(source, word)), 5, lambda length: Change([Edit(start, end, _filler(length))])
        ),
    ]
    return [size for size in sizes if size.now > size.plain]


def page_shortcuts(source: str, word: Span) -> Iterator[Change]:
    """Yield changes that undo many suspects at once. They only save questions."""
    if not source[slice(*word)].isalpha():
        yield Change([Edit(*word, _filler(len(_seen(source, word))))])
    tags = [tag for tag in tokens(source) if tag.kind == "start tag" and not overlap((tag.start, tag.end), word)]
    yield Change([Edit(tag.start, tag.end, f"<{tag.name}>") for tag in tags])


def page_suspects(source: str, word: Span, others: Items, query: str | None) -> Iterator[Suspect]:
    """Yield the suspects, the likeliest first. `word` is the word or hit that went wrong."""
    nearest_first = sorted(_tokens(source, word), key=lambda token: max(word[0] - token.end, token.start - word[1], -1))
    yield from _other_words(source, word, others, "word" if query is None else "hit")
    if query is not None:
        yield from _of_query(source, word, query)
    yield from _attributes(source, nearest_first, word)
    yield from _references_and_comments(source, nearest_first, word)
    yield from _characters(source, nearest_first, word)
    yield from _elements(source, nearest_first, word)
    yield from _of_phrase(source, word, query or "")
    yield from _of_word(source, word)
    yield from _edges(source, word, others)


def _tokens(source: str, word: Span) -> Iterator[Token]:
    """Yield the page's tokens, and those of an attribute's value that holds the word."""
    for token in tokens(source):
        yield token
        if token.kind == "start tag" and overlap((token.start, token.end), word):
            for _, start, end in attributes(source, token):
                if overlap((start, end), word):
                    inner = tokens(source[start:end].replace("<", " "))
                    yield from (one._replace(start=start + one.start, end=start + one.end) for one in inner)


def _seen(source: str, word: Span) -> str:
    return visible(source[slice(*word)])


def _filler(length: int) -> str:
    return (_OTHER_LETTERS * length)[:length]


def _of_query(source: str, word: Span, query: str) -> Iterator[Suspect]:
    hit = _seen(source, word)
    # A proof is easier to read if its pages differ. But a page's markup must stay, as it may be to blame.
    is_plain_text = hit == source[slice(*word)]
    if query != hit:
        if query.casefold() == hit.casefold() or query.lower() == hit.lower():
            is_ascii = (query + hit).isascii()
            trait = Trait("query", "in another letter case" + ("" if is_ascii else " (outside ASCII)"), "case")
        elif re.findall(r"\w+", query.lower()) == re.findall(r"\w+", hit.lower()):
            trait = Trait("query", "written with other spaces or marks", "marks")
        elif query.lower() in hit.lower():
            trait = Trait("query", "a piece of a word", "piece")
        else:
            trait = Trait("query", "spelled with other accents or forms of letters", "forms")
        yield Suspect(trait, replacing(*word, html.escape(query)) if is_plain_text else [Change([], hit)])


def _of_phrase(source: str, word: Span, query: str) -> Iterator[Suspect]:
    if len(words := query.split()) > 1:
        edits = [Edit(*word, html.escape(words[0]))] if _seen(source, word) == source[slice(*word)] else []
        yield Suspect(Trait("query", "several words", "phrase"), [Change(edits, words[0])])


def _attributes(source: str, nearest_first: Sequence[Token], word: Span) -> Iterator[Suspect]:
    for tag in nearest_first:
        if tag.kind != "start tag":
            continue
        for name, start, end in attributes(source, tag):
            trait = Trait("attribute", quoted(name))
            if overlap((start, end), word):
                as_text = _unwrapped(source, tag, (start, end))
                yield Suspect(trait, [as_text], start, f"in the attribute {quoted(name)}")
            else:
                name_start = source.lower().rfind(name, tag.start, start + 1)
                whole_end = end + 1 if source.startswith(("'", '"'), end) else end
                if name_start > tag.start:
                    whole_start = name_start - 1 if source[name_start - 1].isspace() else name_start
                    undo = replacing(whole_start, whole_end)
                    yield Suspect(trait._replace(group="nearby"), undo, start, f"near the attribute {quoted(name)}")


def _references_and_comments(source: str, nearest_first: Sequence[Token], word: Span) -> Iterator[Suspect]:
    places = defaultdict(list)
    for token in nearest_first:
        written = source[token.start : token.end]
        if token.kind == "reference":
            places[Trait("markup", quoted(written), "references")].append(token)
        elif token.kind == "comment":
            name = "a comment" if written.startswith("<!--") else quoted(f"{written[:2]}…>")
            places[Trait("markup", name, "comments")].append(token)
    for trait, found in places.items():
        written = source[found[0].start : found[0].end]
        meant = html.unescape(written) if trait.group == "references" else written
        texts = [meant] if meant != written and meant not in ("<", "&") else ["", " ", "e"]
        undo = [Change([Edit(token.start, token.end, text) for token in found]) for text in texts]
        if trait.group == "comments" and found[0].start < word[0] and word[1] <= found[0].end:
            undo = [_unwrapped(source, found[0], word)]
        yield Suspect(trait, undo, found[0].start)


def _characters(source: str, nearest_first: Sequence[Token], word: Span) -> Iterator[Suspect]:
    places: dict[Trait, list[Span]] = defaultdict(list)
    for token in nearest_first:
        found = []
        if token.kind == "reference":
            span = token.start, token.end
            found = [(span, char) for char in _NOT_PLAIN.findall(_seen(source, span))[:1]]
        elif token.kind in ("text", "raw text"):
            found = [(one.span(), one[0]) for one in _NOT_PLAIN.finditer(source, token.start, token.end)]
        for span, char in found:
            trait = character(_side(span, word), char)
            places[trait._replace(group="digits") if trait.value == "a digit" else trait].append(span)
    for trait, spans in places.items():
        texts = ("e",) if trait.kind == "holds" else (" ", "e")
        yield Suspect(trait, [Change([Edit(*span, text) for span in spans]) for text in texts], spans[0][0])


def _side(span: Span, word: Span) -> TraitKind:
    if overlap(span, word):
        return "holds"
    if span < word:
        return "before" if span[1] == word[0] else "earlier"
    return "after" if span[0] == word[1] else "later"


def _elements(source: str, nearest_first: Sequence[Token], word: Span) -> Iterator[Suspect]:
    places = defaultdict(list)
    for token in nearest_first:
        if token.is_tag and not (token.start <= word[0] and word[1] <= token.end):
            places[token.name].append(token)
    for name, tags in places.items():
        earlier = [tag for tag in sorted(tags, key=lambda tag: tag.start) if tag.end <= word[0]]
        if any(overlap((tag.start, tag.end), word) for tag in tags):
            where = "split by"
        elif not earlier:
            where = "before"
        else:
            where = "in" if earlier[-1].kind == "start tag" and name not in _EMPTY_ELEMENTS else "after"
        texts = ("", " ") if where != "before" else (" ", "")
        undo = [Change([Edit(tag.start, tag.end, text) for tag in tags]) for text in texts]
        trait = Trait("element", quoted(f"<{name}>"), _ELEMENT_GROUPS.get(name, ""))
        yield Suspect(trait, undo, tags[0].start, f"{where} {trait.value}")
    for token in nearest_first[:1]:
        if token.is_tag and token.start <= word[0] and word[1] <= token.end:
            yield Suspect(Trait("markup", "a tag", "tags"), [_unwrapped(source, token, word)], token.start)


def _unwrapped(source: str, tag: Token, kept: Span) -> Change:
    """Leave one stretch of a tag or a comment, as text."""
    before, after = " " if tag.start else "", " " if tag.end < len(source) else ""
    return Change([Edit(tag.start, kept[0], before), Edit(kept[1], tag.end, after)])


def _of_word(source: str, word: Span) -> Iterator[Suspect]:
    written, seen = source[slice(*word)], _seen(source, word)
    if written == seen != seen.lower():
        yield Suspect(Trait("shape", "capitals", "capitals"), replacing(*word, seen.lower()), word[0])
    if seen.isalpha() and seen.isascii() and seen.lower() != _filler(len(seen)):
        other_letters = replacing(*word, _filler(len(seen)))
        yield Suspect(Trait("word", quoted(seen.lower())), other_letters, word[0], simplifies=False)
    yield from (size.suspect for size in page_sizes(source, word))
    if 0 < len(seen) < len(_OTHER_LETTERS):
        length = Trait("shape", count(len(seen), "letter"), "short")
        yield Suspect(length, replacing(*word, _OTHER_LETTERS), word[0], simplifies=False)


def _other_words(source: str, word: Span, others: Items, noun: str) -> Iterator[Suspect]:
    form = folded(_seen(source, word).replace("\u00ad", ""))
    twins = [other.span for other in others if other.span and other.text and folded(other.text) == form]
    if twins:
        another = Change([Edit(*twin, _OTHER_LETTERS) for twin in twins])
        yield Suspect(Trait("position", "that the page holds twice", "twice"), [another])
    if earlier := [other.span for other in others if other.span and other.span < word]:
        name = f"after another {noun}"
        yield Suspect(Trait("position", name, name), [Change([Edit(*span) for span in earlier])])


def _edges(source: str, word: Span, others: Items) -> Iterator[Suspect]:
    spans = [other.span for other in others if other.span]
    if not any(span < word for span in spans):
        first = Trait("position", "at the start of a page", "start")
        yield Suspect(first, replacing(0, 0, f"{_OTHER_LETTERS} "), simplifies=False)
    if not any(span > word for span in spans):
        last = Trait("position", "at the end of a page", "end")
        yield Suspect(last, replacing(len(source), len(source), f" {_OTHER_LETTERS}"), simplifies=False)
