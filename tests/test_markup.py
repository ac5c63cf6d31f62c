"""The harness's one reader of HTML source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkproof.model.markup import RUBY_READINGS, attribute_values, attributes, tag_at, tokens, unescape, visible


def pieces(source):
    return [(token.kind, source[token.start : token.end]) for token in tokens(source)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('<p title="a>b">x</P>', [("start tag", '<p title="a>b">'), ("text", "x"), ("end tag", "</P>")]),
        ("<p it's>x'>", [("start tag", "<p it's>"), ("text", "x'>")]),
        ('<a href=x="y>z">', [("start tag", '<a href=x="y>'), ("text", 'z">')]),
        ("1 < 2 <3 & &#;", [("text", "1 < 2 <3 & &#;")]),
        ("&amp;&#38&copyx", [("reference", "&amp;"), ("reference", "&#38"), ("reference", "&copy"), ("text", "x")]),
        ("<!-- <b> --><!-->x", [("comment", "<!-- <b> -->"), ("comment", "<!-->"), ("text", "x")]),
        ("<!doctype html><?x?>", [("comment", "<!doctype html>"), ("comment", "<?x?>")]),
        ("<style>a<b>&lt;</STYLE>", [("start tag", "<style>"), ("raw text", "a<b>&lt;"), ("end tag", "</STYLE>")]),
        (
            "<textarea><b>&lt;</textarea>",
            [("start tag", "<textarea>"), ("text", "<b>"), ("reference", "&lt;"), ("end tag", "</textarea>")],
        ),
        ("<svg><title><b>", [("start tag", "<svg>"), ("start tag", "<title>"), ("start tag", "<b>")]),
        ("x<b y", [("text", "x"), ("start tag", "<b y")]),
        ("<script>x", [("start tag", "<script>"), ("raw text", "x")]),
    ],
)
def test_tokens(source, expected):
    assert pieces(source) == expected


@settings(derandomize=True, database=None)
@given(st.lists(st.sampled_from([*"<>/!-=\"'&#; a1", "<!--", "-->", "<script>", "</script>", "<title>"])).map("".join))
def test_the_tokens_cover_the_source(source):
    assert "".join(text for _, text in pieces(source)) == source
    assert all(text for _, text in pieces(source))


def test_attributes_come_with_the_place_of_their_value():
    source = """x<A data-x=' href="no"' HREF = "a>b"hidden id=c/>"""
    found = attributes(source, tag_at(source, 1, len(source)))
    expected = [("data-x", ' href="no"'), ("href", "a>b"), ("hidden", ""), ("id", "c/")]
    assert [(name, source[start:end]) for name, start, end in found] == expected
    assert tag_at(source, 0, len(source)) is None
    assert tag_at(source, 1, 10) is None


def test_a_value_is_read_as_a_browser_reads_it():
    source = "<a href='?a&copy=1&copy &#106a&quot;' HREF=b>"
    assert attribute_values(source, tag_at(source, 0, len(source))) == {"href": '?a&copy=1© ja"'}


def test_noscript_holds_tags_only_where_scripts_are_off():
    source = '<noscript><i title="</noscript><b>">'
    assert [token.name for token in tokens(source) if token.is_tag] == ["noscript", "i"]
    assert [token.name for token in tokens(source, with_scripts=True) if token.is_tag] == ["noscript", "noscript", "b"]


def test_what_a_reader_sees():
    source = "caf&eacute;<!-- c --> <ruby>a<rt>b</rt></ruby><script>x</script>&amp;lt;"
    assert visible(source) == "café ab&lt;"
    assert visible(source, hidden=RUBY_READINGS) == "café ax&lt;"
    assert visible(f"&#{'1' * 5000};").startswith("\ufffd")


def test_a_reference_in_a_link_needs_its_semicolon():
    assert unescape("?a&copy=1&amp;b&#33;&nosuch;") == "?a&copy=1&b!&nosuch;"
