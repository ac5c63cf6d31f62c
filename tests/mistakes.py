"""Ways to make a wrong extractor out of a right one, from the outside: change its question, or its answer."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from linkproof.model.case import Answer, Fault, Item

HOST = r"^(\w+://|[^/]*@)?[^/?#@]*"  # From the start of a link to somewhere in its host.


class Question(NamedTuple):
    op: str
    text: str
    query: str | None
    options: dict[str, Any]


Extractor = Callable[[Question], Answer]
Mistake = Callable[[Extractor, Question], Answer]


def _spans(answer):
    """Return the spans of links, words or hits, or that of what `shrink` keeps."""
    return [(0, len(answer))] if isinstance(answer, str) else [item.span for item in answer]


def _answer(question, spans):
    if question.op == "shrink":
        return question.text[: spans[0][1]]
    return tuple(Item(span) for span in spans if span[0] < span[1])


def moves(change):
    """Give the spans `change(text, spans)`."""

    def mistake(right, question):
        answer = right(question)
        spans = list(change(question.text, _spans(answer)))
        return answer if spans == _spans(answer) else _answer(question, spans)

    return mistake


def ends(end_of):
    """End each span at `end_of(text, start, end)`."""
    return moves(lambda text, spans: [(start, end_of(text, start, end)) for start, end in spans])


def runs_on(pattern):
    """Take in what matches directly after a span."""
    match = re.compile(f"(?:{pattern})?").match
    return ends(lambda text, start, end: match(text, end).end())


def cuts_at(pattern):
    """End a span at the first match inside it."""
    search = re.compile(rf"{pattern}|\Z").search
    return ends(lambda text, start, end: start + search(text[start:end]).start())


def runs_back(pattern):
    """Take in what matches directly before a span."""
    search = re.compile(rf"(?:{pattern})?\Z").search
    return moves(lambda text, spans: [(search(text, max(start - 40, 0), start).start(), end) for start, end in spans])


def starts_after(pattern):
    """Leave out what matches at the start of a span."""
    match = re.compile(f"(?:{pattern})?").match
    return moves(lambda text, spans: [(start + match(text[start:end]).end(), end) for start, end in spans])


def misses(pattern):
    """Drop a span that holds a match."""
    search = re.compile(pattern).search
    return moves(lambda text, spans: [(start, end) for start, end in spans if not search(text[start:end])])


def drops(is_dropped):
    """Drop a span if `is_dropped(text, start, end)`."""
    return moves(lambda text, spans: [span for span in spans if not is_dropped(text, *span)])


def raises_on(pattern):
    return lambda right, q: Fault("raised", f"ValueError: {q.text}") if re.search(pattern, q.text) else right(q)


def also_finds(pattern):
    """Report each match that lies clear of the right spans."""

    def change(text, spans):
        found = [match.span() for match in re.finditer(pattern, text)]
        return sorted(spans + [(a, b) for a, b in found if all(b <= start or end <= a for start, end in spans)])

    return moves(change)


def counts(length_of):
    """Give as an offset `length_of` the text before it."""
    return moves(lambda text, spans: [(length_of(text[:start]), length_of(text[:end])) for start, end in spans])


def misreads(pattern, disguise):
    """Take each character of a match, or of its group if it has one, for the character `disguise`."""
    compiled = re.compile(pattern)

    def mistake(right, question):
        chars = list(question.text)
        for match in compiled.finditer(question.text):
            start, end = match.span(compiled.groups)
            chars[start:end] = disguise * (end - start)
        if "".join(chars) == question.text:
            return right(question)
        return _answer(question, _spans(right(question._replace(text="".join(chars)))))

    return mistake


def insists_on(**options):
    return lambda right, question: right(question._replace(options={**question.options, **options}))


def ignores(option):
    def mistake(right, question):
        return right(question._replace(options={k: v for k, v in question.options.items() if k != option}))

    return mistake


def asks_for(change):
    """Search for `change(query)`."""
    return lambda right, question: right(question._replace(query=change(question.query)))


def indexes(form_of):
    """Give `form_of(index form, word as written)` as a word's index form."""
    return lambda right, question: tuple(
        Item(word.span, form_of(word.text, question.text[slice(*word.span)])) for word in right(question)
    )


def rewrites(pattern, replacement):
    """Change the string that `escape` gives."""
    return lambda right, question: re.sub(pattern, replacement, right(question))
