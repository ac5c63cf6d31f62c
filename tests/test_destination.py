"""A url is read as a browser or a mail client reads it."""

import pytest

from linkproof.model.case import Case
from linkproof.model.destination import leads_to
from linkproof.model.string_escapes import unescaped
from linkproof.targets.replies import read_result


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("mailto:ann@example.com?subject=Hi", "mailto:ann@example.com?subject=Hi"),
        ("ann@example.com?subject=Hi", "mailto:ann@example.com?subject=Hi"),
        (
            "mailto:ann@example.com?subject=a b&cc=bo@example.org",
            "MAILTO:ann@EXAMPLE.com?CC=bo%40example.org&subject=a%20b",
        ),
        ("mailto:ann@example.com,bo@example.org", "mailto:ann@example.com,bo@example.org"),
        ("a?b#c%d@example.com", "mailto:a%3Fb%23c%25d@example.com"),
        ("a&b/c=d+e@example.com", "mailto:a&b/c=d+e@example.com"),
        ("mailto:Mike%26family@example.org", "mailto:Mike&family@example.org"),
        ("mailto:pat%desk@example.com", "mailto:pat%25desk@example.com"),
        ("ann@a.org?cc=bo@b.org", "mailto:ann@a.org?CC=bo%40b.org"),
        ("example.com/ann@example.org", "mailto:example.com%2Fann@example.org"),
        ("example.com/ann@example.org", "http://EXAMPLE.com/ann@example.org"),
        ("//ann@example.com", "mailto:%2F%2Fann@example.com"),
        ("//example.com", "http://example.com/"),
        ("localhost:8080", "http://localhost:8080/"),
        ("tel:555", "TEL:555"),
        ("sftp://Example.com/a", "sftp://example.com/a"),
        ("SIP:ann@example.com", "sip:ann@example.com"),
        ("https://a.org/\x1b(Ba\\_b?c\\u0026d&amp;e", "https://a.org/a_b?c&d&amp;e"),
        ("zoë@bücher.example", "mailto:zo%C3%AB@xn--bcher-kva.example"),
    ],
)
def test_a_right_url_passes(text, url):
    assert leads_to(text, url)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("a?b@example.com", "mailto:a?b@example.com"),
        ("a#b@example.com", "mailto:a#b@example.com"),
        ("pat%desk@example.com", "mailto:pat%desk@example.com"),
        ("room%41@example.com", "mailto:room%41@example.com"),
        ("mailto:Mike%26family@example.org", "mailto:Mike%2526family@example.org"),
    ],
)
def test_wrong_escaping_fails(text, url):
    assert not leads_to(text, url)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("ann@example.com?subject=Hi", "http://ann@example.com?subject=Hi"),
        ("localhost:8080", "localhost:8080"),
        ("ipfs://QmAbC/x", "ipfs://qmabc/x"),
        ("xmpp:ann@example.com", "mailto:xmpp:ann@example.com"),
        ("magnet:?xt=a", "http://magnet:?xt=a"),
        ("tel:+1555", "tel:+1556"),
    ],
)
def test_a_url_of_another_kind_or_place_fails(text, url):
    assert not leads_to(text, url)


@pytest.mark.parametrize(
    ("start", "reserved", "others"),
    [
        ("https://a.org/a", "!$&()*+,;=:@/", "[]'~-._|^{}é"),
        ("https://a.org/?k=a", "!$&()*+,;=", "[]'~:@/?é"),
        ("https://a.org/#a", "!$&()*+,;=:@/?", "[]'~#é"),
        ("magnet:?a", "&=+:", "[]é"),
    ],
)
def test_an_escape_matters_only_if_its_character_is_reserved(start, reserved, others):
    for char in reserved + others:
        plain, escaped = f"{start}{char}b", start + "".join(f"%{byte:02x}" for byte in char.encode()) + "b"
        assert leads_to(plain, escaped) == leads_to(escaped, plain) == (char in others), char
        assert leads_to(escaped, escaped.replace("%3b", "%3B").replace("/a%", "/%61%"))


def test_a_backslash_may_be_escaped():
    assert leads_to("https://a.org/a\\b", "https://a.org/a%5Cb")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r"\u0026\u{26}\x{26}\U00000026\N{AMPERSAND}\x26\046", "&" * 7),
        (r"\N{EM DASH}\ud83d\ude00\\ud83d\\ude00", "—😀😀"),
        (r"\xc3\xa9 \303\251 \xe9 \351", r"é é é \351"),
        (r"\/\\\\/\"\'\e[", "//\"'\x1b["),
        (r"\u26 \UFFFFFFFF \u{110000} \N{NO SUCH NAME} \e \n", r"\u26 \UFFFFFFFF \u{110000} \N{NO SUCH NAME} \e \n"),
    ],
)
def test_the_escapes_of_text_string(written, value):
    assert unescaped(written) == value


def test_a_link_in_a_string_leads_to_its_value_and_not_to_a_wrong_decoding():
    assert leads_to(r"https:\/\/a.org\/caf\xc3\xa9", "https://a.org/café")
    assert not leads_to(r"https:\/\/a.org\/caf\xc3\xa9", "https://a.org/cafÃ©")


@pytest.mark.parametrize("ending", ["", "?subject=Ho", "?subject=a+b", "%3Fsubject=a%20b"])
def test_lost_or_changed_header_fields_fail(ending):
    assert not leads_to("mailto:ann@example.com?subject=a%20b", f"mailto:ann@example.com{ending}")


@pytest.mark.parametrize(
    ("written", "normalised"),
    [
        ("SIP:ann@example.com", "sip:ann@example.com"),
        ("ann/lee@Example.com", "ann/lee@example.com"),
        ("A.com", "a.com"),
    ],
)
def test_a_normalised_text_leads_where_the_link_does(written, normalised):
    (link,) = read_result([[normalised, 0, len(written)]], Case("links/a", "links", written), "codepoint")
    assert leads_to(written, link.url)


def test_a_case_is_judged_alike_with_and_without_urls(project):
    project.write("mine.py", "find_links = lambda text: [dict(start=0, end=len(text), url='mailto:' + text)]")
    marked = "⸠a#b@example.com⸡"
    name = project.vectors(marked, {"marked": marked, "urls": ["mailto:a%23b@example.com"]})
    assert project.check("mine", "--suite", name).outcomes == ["failed", "failed"]
    assert (
        "one url for each link"
        in project.check("mine", "--suite", project.vectors({"marked": marked, "urls": []})).stderr
    )
