"""The reducer keeps what the test needs, and follows offsets through its edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkproof.diagnosis.shrinking import Edit, Shrinker, Variant
from linkproof.model.link_parts import LinkParts


def holding(*needed):
    return lambda variant: all(piece in variant.text for piece in needed) or None


def test_context_that_is_not_needed_goes():
    shrinker = Shrinker("one\n(see a.com/x*y for more)\ntwo", holding("(", "*"), tries=50)
    shrinker.drop_context(keep=(9, 18))
    assert shrinker.best.text == "(see a.com/x*y"
    assert (shrinker.best.moved((9, 18)), shrinker.best.origin(5)) == ((5, 14), 9)


def test_the_test_is_called_no_more_than_allowed():
    calls = []
    Shrinker("a b c d e f g h", calls.append, tries=3).drop_context()
    assert len(calls) == 3


@given(st.lists(st.lists(st.integers(0, 25), max_size=4), max_size=3))
def test_a_character_that_stays_is_followed_both_ways(steps):
    original = "abcdefghijklmnopqrstuvwxyz"
    variant = Variant(original)
    for offsets in steps:
        inside = {offset for offset in offsets if offset < len(variant.text)}
        variant = variant.edited(Edit(offset, offset + 1, "-" * (offset % 3)) for offset in inside)
    for offset, char in enumerate(variant.text):
        if char != "-":
            origin = original.index(char)
            assert (variant.origin(offset), variant.moved((origin, origin + 1))) == (origin, (offset, offset + 1))


@pytest.mark.parametrize(
    ("text", "kind", "parts"),
    [
        ("https://u:p@a.com:80/x?y#z", "url", ["https://", "u:p", "a.com", ":80", "/x", "?y", "#z"]),
        ("example.com?to=ann@example.org", "bare host", ["example.com", "?to=ann@example.org"]),
        ("first.last?x@example.org", "address", ["first.last?x", "example.org"]),
        ("MAILTO:a.com@b.org?subject=Hi", "address", ["MAILTO:", "a.com", "b.org", "?subject=Hi"]),
        ("javascript:void(0)", "url", ["javascript:", "void(0)"]),
        ("localhost:8080", "bare host", ["localhost", ":8080"]),
        ("//[::1]/", "url", ["//", "[::1]", "/"]),
    ],
)
def test_the_parts_of_a_link(text, kind, parts):
    link = LinkParts(f"see {text} now", (4, 4 + len(text)))
    assert (link.kind, [link.text_of(part) for part in link.spans]) == (kind, parts)
