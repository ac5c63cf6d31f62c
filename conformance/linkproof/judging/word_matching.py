"""Compare the words that a target found in a page with the expected ones."""

from linkproof.model.case import Answer, Case, Item, Items, Span
from linkproof.model.markup import tokens
from linkproof.model.text import folded


def same_words(case: Case, expected: Answer, actual: Answer) -> bool | None:
    """Compare words on the case's own rule, and set house style, such as letter case, aside.

    Return None if nothing in the answer is wrong, but it lacks the texts that are needed to tell.
    """
    assert not isinstance(expected, str) and not isinstance(actual, str)
    if len(expected) != len(actual):
        return False
    in_any_order = _attribute_words(case, expected)
    with_spans = all(item.span for item in (*expected, *actual))
    with_texts = all(item.text is not None for item in (*expected, *actual))
    if not with_spans and not with_texts:
        return None

    def key(item: Item) -> tuple[Span, str]:
        text = (item.text or "") if with_texts else ""
        return (item.span or (0, 0)) if with_spans else (0, 0), form_of(case, text)

    wanted, given = list(map(key, expected)), list(map(key, actual))
    remaining = iter(given)
    in_order = all(word in remaining for index, word in enumerate(wanted) if index not in in_any_order)
    if not in_order or sorted(wanted) != sorted(given):
        return False
    return None if case.rule == "WORD-FORM" and not with_texts else True


def form_of(case: Case, word: str) -> str:
    """Return what is compared of a word. Between two targets, only a case's rule makes a difference house style."""
    return word if case.rule == "WORD-FORM" or (case.is_compared and not case.rule) else folded(word)


def _attribute_words(case: Case, expected: Items) -> set[int]:
    """Return the indexes of the expected words that stand in a tag, or have no span to tell by."""
    if "attributes" not in case.needs:
        return set()
    tags = [(token.start, token.end) for token in tokens(case.input) if token.is_tag]
    return {
        index
        for index, word in enumerate(expected)
        if not word.span or any(start < word.span[0] and word.span[1] < end for start, end in tags)
    }
