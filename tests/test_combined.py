"""The combined cases are what their generator builds, and the generator's walk is the standard's."""

import re

import pytest

from combinations import build
from combinations.__main__ import changed_ids, committed
from combinations.packs import Either, Pack, to_file
from combinations.walk import kept, walked
from linkproof.suite import load_suite
from linkproof.suite.strict_yaml import parse_yaml
from yaml_text import folded, scalar


def test_the_committed_files_are_what_the_generator_builds():
    assert committed() == build()


def test_a_case_may_be_added_but_not_changed_or_dropped():
    def files(**packs):
        return {"f": to_file("links", "f", [Pack(id, "END-HARD", "Why", lines) for id, lines in packs.items()])}

    old = files(a=["one", "two"])
    assert changed_ids(old, files(a=["one", "two"], b=["three"])) == []
    assert changed_ids(old, files(a=["one", "two", "three"])) == changed_ids(old, files(b=["one"])) == ["links/f.a"]


@pytest.mark.parametrize("lay_out", [scalar, folded])
@pytest.mark.parametrize(
    "text", ["", "a\n# b\n---\n- c: d", " a\n  b \n\n", 'a\\\n"b"\r\n\u2028\t', "\\ " * 200, "a" * 150 + " b\n\x85c"]
)
def test_an_input_is_laid_out_in_short_rows_and_read_back_whole(lay_out, text):
    written = f"marked: {lay_out(text, '  ')}\n"
    assert parse_yaml(written) == [{"marked": text}]
    rows = written.splitlines()
    assert len(rows) >= len(text.rstrip("\n").split("\n")) and max(map(len, rows)) < 250


def test_a_text_that_tests_something_only_whole_is_in_no_family():
    cases = load_suite().cases
    for id in ("links/long.many-links", "words/between.long-page", "autolink/pages.tags-line-breaks"):
        assert "\n" in cases[id].input and not cases[id].is_by_line
    assert cases["links/long.many-segments"].is_by_line
    with pytest.raises(ValueError, match="is_whole"):
        to_file("links", "f", [Pack("a", "END-HARD", "Why", ["one\ntwo"])])


def test_the_walk_ends_the_ascii_links_of_unicodes_file_where_that_does(shared):
    compared = 0
    for case in load_suite([str(shared("unicode-18/LinkDetectionTest.txt"))]).cases.values():
        for start, end in (item.span for item in case.answers["uts58"][0]):
            origin = re.compile(r"(?:https?://)?[\w.-]+(?=[/?#])").match(case.input, start)
            # The walk treats all letters alike, and stops at the first space.
            tail = re.sub(r"[^\W\d_]", "a", case.input[origin.end() :].split()[0]) if origin else ""
            if tail and tail.isascii() and tail.count("(") < 100:
                compared += 1
                assert kept(tail) == end - origin.end(), case.input
    assert compared >= 200


@pytest.mark.parametrize(
    ("tail", "line"),
    [
        ("/a....pdf.", "⸠http://a.b/a....pdf⸡."),
        ("/a(b]c)", "⸠http://a.b/a(b⸡]c)"),
        ("/a(", Either("⸠http://a.b/a⸡(", "⸠http://a.b/a(⸡")),
        ("/(a/b)", Either("⸠http://a.b/(a/b)⸡", "⸠http://a.b/(a/b⸡)")),
        ("/a|b", Either("⸠http://a.b/a⸡|b", "⸠http://a.b/a|b⸡")),
    ],
)
def test_a_line_has_both_answers_where_the_profiles_differ(tail, line):
    assert walked("http://a.b", tail) == line
