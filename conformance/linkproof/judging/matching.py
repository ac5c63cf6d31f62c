"""Compare an answer with an expected one. The shape of the operation decides how."""

from typing import Literal

from linkproof.judging.word_matching import same_words
from linkproof.model.case import Answer, Case, Item
from linkproof.model.destination import is_same_url, leads_to
from linkproof.model.markup import RUBY_READINGS, visible, without_unseen
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import ink

# An answer "says too little" if nothing in it is wrong, but it lacks the index forms that the case is about.
Fit = Literal["same", "different", "says too little"]


def fit(case: Case, expected: Answer, actual: Answer) -> Fit:
    shape = OPERATIONS[case.op].shape
    is_same: bool | None
    if shape == "words":
        is_same = same_words(case, expected, actual)
    elif shape == "stretches":
        is_same = _same_stretches(case, expected, actual)
    else:
        is_same = expected == actual
    if is_same is None:
        return "says too little"
    return "same" if is_same else "different"


def _same_stretches(case: Case, expected: Answer, actual: Answer) -> bool:
    """Return whether two lists of links or hits hold the same stretches of the input, in the same order."""
    assert not isinstance(expected, str) and not isinstance(actual, str)
    return len(expected) == len(actual) and all(
        same_stretch(case, *pair) for pair in zip(expected, actual, strict=True)
    )


def same_stretch(case: Case, expected: Item, actual: Item) -> bool:
    if expected.span and actual.span and expected.span != actual.span:
        return False
    wanted = text_of(expected, case.input)
    if actual.text is None:
        return text_of(actual, case.input) == wanted
    # In a page, an answer's text may be the source or what a reader sees of it.
    if case.op == "links" and _is_page(case):
        return actual.text == wanted or ink(actual.text) == ink(visible(without_unseen(wanted)))
    # WORD-NOTE: a reader of a hit may or may not see the ruby readings in it.
    readings = (ink(visible(wanted, hidden)) for hidden in ((), RUBY_READINGS)) if _is_page(case) else ()
    return actual.text == wanted or ink(actual.text) in readings


def misleading(case: Case, expected: Answer, actual: Answer) -> list[int]:
    """Return the index of each link whose url leads elsewhere, given two answers that match."""
    if case.op != "links" or isinstance(expected, str) or isinstance(actual, str):
        return []
    wrong, is_page = [], _is_page(case)
    for index, (wanted, given) in enumerate(zip(expected, actual, strict=True)):
        if given.url == wanted.url or (given.url is None and not case.is_compared):
            continue
        if case.is_compared and given.url is not None and wanted.url is not None:
            if not is_same_url(given.url, wanted.url):
                wrong.append(index)
            continue
        text = case.input[slice(*wanted.span)] if wanted.span else wanted.text or ""
        text = visible(without_unseen(text)) if is_page else text
        if wanted.url is None and given.url == text and text.startswith(("http://", "https://")):
            continue  # Most links are so, and a generated case has many.
        if not all(leads_to(text, url) for url in (given.url, wanted.url) if url is not None):
            wrong.append(index)
    return wrong


def _is_page(case: Case) -> bool:
    return case.op == "search" or bool(case.options.get("html"))


def text_of(item: Item, source: str) -> str:
    """Return an item's text or, if it has none, the stretch of the source that it spans."""
    return item.text if item.text is not None else source[slice(*item.span or (0, 0))]
