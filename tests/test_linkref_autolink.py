"""linkref.autolink makes safe anchors, and in a page it changes nothing else."""

import re
from html.parser import HTMLParser

import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

import linkref
from linkproof.probes.strategies import link_soup
from linkref.links.profiles import PROFILES

LINK = '<a href="https://example.com">example.com</a>'


def test_plain_text_is_escaped():
    assert linkref.autolink("<b> & example.com/?a='1'&b") == (
        '&lt;b&gt; &amp; <a href="https://example.com/?a=&#x27;1&#x27;&amp;b">example.com/?a=&#x27;1&#x27;&amp;b</a>'
    )


@pytest.mark.parametrize("html", [False, True])
def test_no_script_and_no_password_is_linked(html):
    text = "JavaScript://example.com/%0Aalert(1) javascript:alert(1) https://ann:secret@example.com"
    assert linkref.autolink(text, html=html, schemes=["javascript", "https"]) == text


@pytest.mark.parametrize("html", [False, True])
def test_rel_is_escaped(html):
    linked = linkref.autolink("example.com", html=html, rel='ugc"><b')
    assert linked == '<a href="https://example.com" rel="ugc&quot;&gt;&lt;b">example.com</a>'


def test_markup_is_read_as_its_characters():
    assert linkref.autolink(Markup("1 < 2 & example.com")) == f"1 &lt; 2 &amp; {LINK}"
    assert linkref.autolink(Markup("<b>1 &lt; 2</b> example.com"), html=True) == f"<b>1 &lt; 2</b> {LINK}"
    assert linkref.autolink("example.com", rel=Markup("a&b")) == LINK.replace('">', '" rel="a&amp;b">')
    assert type(linkref.find_links(Markup("example.com/?a&b"))[0].text) is str


class Unsafe:
    def __str__(self):
        return Markup('"><b>&')


@pytest.mark.parametrize("html", [False, True])
@pytest.mark.parametrize("value", ['"><b>&', Markup('"><b>&'), Unsafe()])
def test_attributes_and_labels_stay_text(value, html):
    escaped = "&quot;&gt;&lt;b&gt;&amp;"
    for attributes in ({"title": value}, lambda link: {Markup("title"): value}):
        linked = linkref.autolink("example.com", html=html, attributes=attributes, label=lambda link: value)
        assert linked == f'<a href="https://example.com" title="{escaped}">{escaped}</a>'


@pytest.mark.parametrize(
    ("attributes", "written"),
    [
        (lambda link: None, ' rel="ugc"'),
        (lambda link: {"data-host": link.host}, ' rel="ugc" data-host="example.com"'),
        ({"a": None, "b": False, "download": True, "tabindex": 0}, ' rel="ugc" download="" tabindex="0"'),
        ({"Title": "a", "TITLE": "b"}, ' rel="ugc" title="b"'),
        ({"REL": "me ugc"}, ' rel="ugc me"'),
        ({"rel": None}, ' rel="ugc"'),
        ({"rel": ""}, ' rel="ugc"'),
    ],
)
def test_how_attributes_are_written(attributes, written):
    assert linkref.autolink("example.com", rel="ugc", attributes=attributes) == LINK.replace('">', f'"{written}>')


@pytest.mark.parametrize("name", ["href", "HREF", "onclick", "OnFocus", "xlink:href", "a b", "a>", 'a="', "a\n", "", 1])
def test_an_attribute_that_could_be_more_than_text_is_refused(name):
    with pytest.raises(ValueError, match="attribute"):
        linkref.autolink("no link", attributes={name: "x"})
    with pytest.raises(ValueError, match="attribute"):
        linkref.autolink("example.com", attributes=lambda link: {name: "x"})


@pytest.mark.parametrize("options", [{"attributes": 'id="a"'}, {"attributes": lambda link: "a"}, {"label": "a"}])
def test_attributes_and_labels_of_the_wrong_type_are_refused(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        linkref.autolink("example.com", **options)


def test_a_label_replaces_all_of_a_link_unless_it_is_none():
    page = "<a href=x>example.net</a> example.com/<b>a</b>/ example.org/<b>a</b>/"
    linked = linkref.autolink(page, html=True, label=lambda link: link.host if link.host == "example.com" else None)
    assert linked == (
        '<a href=x>example.net</a> <a href="https://example.com/a/">example.com</a> '
        '<a href="https://example.org/a/">example.org/<b>a</b>/</a>'
    )


hostile = st.lists(st.sampled_from(['"', "<i>", " onclick=", "javascript:", "javascript://", "&lt;"]) | link_soup())


@given(hostile.map("".join), st.sampled_from(list(PROFILES)))
def test_plain_text_gives_only_itself_and_safe_links(text, profile):
    data, tags = [], []
    parser = HTMLParser()
    parser.handle_data = data.append
    parser.handle_starttag = lambda *tag: tags.append(tag)
    parser.feed(linkref.autolink(text, profile=profile))
    parser.close()
    assert "".join(data) == text
    for tag, ((name, href),) in tags:
        assert (tag, name) == ("a", "href")
        assert href.partition(":")[0] in {*linkref.DEFAULT_SCHEMES, "mailto"}


@pytest.mark.parametrize(
    "page",
    [
        *(f"<{name}> example.com </{name}>" for name in ("a", "code", "pre", "script", "style", "textarea", "title")),
        *(f"<{name}><b> example.com </b></{name}>" for name in ("A", "button", "select", "template", "xmp")),
        '<img alt="example.com" src=https://example.com/a><!-- example.com -->',
        "<p><a href=x>one<p>example.com",
        "<p><a href=x>one</p><table><td>two</table> example.com",
        "<b>https://example.com</b>/a",
        "https://example.com/<a name=x></a>a",
        "https://example.com<script></script>.other.example/",
        "to&bne;ann@example.com",
        "<svg><text>example.com</text></svg>",
    ],
)
def test_a_page_with_nothing_to_wrap_is_unchanged(page):
    assert linkref.autolink(page, html=True) == page


@pytest.mark.parametrize(
    "frame",
    [
        "<P CLASS='a'>\r\n&nbsp;{}&#; &bogus;\0<br/>",
        "<a href=x>example.org</a> {} <code>example.org</code>",
        "<table><td><a href=x>one<td>{}</table>",
        "&lt;{}&gt;",
    ],
)
def test_all_but_the_link_stays_as_it_was_written(frame):
    assert linkref.autolink(frame.format("example.com"), html=True) == frame.format(LINK)


def test_a_link_keeps_its_references_and_whole_elements():
    written = "https://exam&shy;ple.com/<wbr><b>a</b>?b=1&amp;c=&#34;2"
    linked = f'<a href="https://example.com/a?b=1&amp;c=&quot;2">{written}</a>'
    assert linkref.autolink(written, html=True) == linked


ELEMENTS = ("a", "b", "code", "p", "div", "table", "td", "select", "button", "svg", "script", "object", "li", "sup")
TAGS = [tag for name in ELEMENTS for tag in (f"<{name}>", f"</{name}>")]
TEXTS = [" example.com ", "https://example.com/", "ann@example.org", "a", " ", "&amp;", "&", "<", "<!--", "-->"]
pages = st.lists(st.sampled_from([*TAGS, *TEXTS * 2, "<wbr>", "<b hidden>"]), max_size=14).map("".join)


@settings(max_examples=500)
@given(pages)
def test_a_page_gains_only_anchors_that_a_parser_reads_as_written(page):
    linked = linkref.autolink(page, html=True, rel="new")
    added = re.compile('<a href="[^"]*" rel="new">(.*?)</a>')
    assert added.sub(r"\1", linked) == page
    assert linkref.autolink(linked, html=True) == linked
    anchors = turbohtml.parse(linked).select("a[rel=new]")
    assert len(anchors) == len(added.findall(linked))
    assert not turbohtml.parse(linked).select(":is(a, code, select, button, svg) a[rel=new]")
