"""What linkref's `escape` promises beyond the vectors, which also accept the standard's answers."""

from urllib.parse import parse_qsl, quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import linkref

DATA = st.text("/\\?#&=+,;:~%( .é41", min_size=1, max_size=5)


def fragment_after_escaping(fragment):
    escaped = linkref.escape(f"https://example.com/#{fragment}")
    assert linkref.shrink(escaped, profile="uts58") == escaped
    return escaped.partition("#")[2].partition(":~:")[0]


@given(st.lists(DATA, min_size=1, max_size=3), st.lists(st.tuples(DATA, DATA), min_size=1, max_size=3))
def test_a_route_keeps_its_segments_and_parameters(segments, parameters):
    def field(text):
        return quote(text, safe="")

    written = "/".join(map(field, segments)) + "?" + "&".join("=".join(map(field, pair)) for pair in parameters)
    route, query = fragment_after_escaping(written).split("?")
    assert (list(map(unquote, route.split("/"))), parse_qsl(query)) == (segments, parameters)


@pytest.mark.parametrize("fragment", ["access_token=a%26admin%3D1", "/a%2Fb", "a%2Fb", "t=1%2C2,3", "/a%3Bb;c%5C%23"])
def test_escaped_delimiters_stay_in_any_fragment(fragment):
    assert fragment_after_escaping(fragment) == fragment


def test_the_host_of_a_url_with_no_scheme_is_not_decoded():
    assert linkref.escape("//a%40example.com/%61") == "//a%40example.com/a"
