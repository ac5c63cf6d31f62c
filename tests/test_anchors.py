"""Linkifiers that return HTML: their anchors are placed in the input, or the answer is a fault."""

import html
import re
from urllib.parse import quote

import pytest

from linkproof.model.case import Case, Fault, Item
from linkproof.model.notation import unmark
from linkproof.suite import load_suite
from linkproof.targets.anchors import NOT_CLOSED, NOT_PLACED, read_anchors
from target_kit import question, replies, scripted, start


def same(text):
    return text


def keep_references(text):
    return re.sub(r"&(?!#?\w+;)", "&amp;", text).replace("<", "&lt;").replace('"', "&quot;")


def paragraphs(text):
    return html.escape(text).replace("\n", "<br>\n")


def cut(link):
    return html.escape(link if len(link) < 16 else f"{link[:15]}…")


def without_prefix(link):
    return html.escape(re.sub(r"^https?://(www\.)?|/$", "", link) or link)


def normalised(link):
    return html.escape(quote(link.lower(), safe="%/:=&?~#+!$,;'@()*[]"))


# How each writes the text between links, an href, and what a link shows; and what it puts around the whole.
STYLES = {
    "raw": (same, same, same, "{}"),
    "escaped": (html.escape, html.escape, html.escape, "{}"),
    "keeps references": (keep_references, keep_references, keep_references, "{}"),
    "paragraphs": (paragraphs, html.escape, html.escape, '<div class="x"><p>{}</p></div>\n'),
    "cut": (html.escape, html.escape, cut, "<p>{}</p>"),
    "cut and normalised": (html.escape, normalised, cut, "{}"),
    "no prefix": (html.escape, html.escape, without_prefix, "{}"),
    "spans": (html.escape, html.escape, lambda link: f"<span>{cut(link)}</span>", "{}"),
    "label": (html.escape, html.escape, lambda link: "link", "{}"),
    "wrong href": (html.escape, lambda link: "#", html.escape, "{}"),
}
# Answers of all kinds: too long, too short, and starting late.
FINDERS = [r"https?://[^\s<>]+", r"\w+://[\w.-]*\w", r"(?:\w+\.)+[a-z]{2,3}\b(?:/\w+)?"]


def linkified(text, spans, between, href, shown, whole):
    pieces, reached = [], 0
    for begin, end in spans:
        link = text[begin:end]
        scheme = "" if "://" in link else "http://"
        pieces += [between(text[reached:begin]), f'<a href="{scheme}{href(link)}" rel="nofollow">{shown(link)}</a>']
        reached = end
    return whole.format("".join([*pieces, between(text[reached:])]))


def placed(text, output, **options):
    reply = read_anchors(output, Case("c", "links", text, options=options))
    return reply if isinstance(reply, Fault) else [item.span for item in reply]


@pytest.fixture(scope="module")
def answers():
    cases = [case for case in load_suite().cases.values() if case.op == "links" and not case.weight]
    texts = [case.input for case in cases if len(case.input) < 300]
    pairs = {(text, tuple(m.span() for m in re.finditer(finder, text))) for text in texts for finder in FINDERS}
    return sorted(pairs)[::4]


@pytest.mark.parametrize("style", STYLES)
def test_right_and_wrong_answers_are_placed_however_they_are_written(answers, style):
    misplaced = [
        (text, output, got)
        for text, spans in answers
        if (got := placed(text, output := linkified(text, spans, *STYLES[style]))) != list(spans)
    ]
    assert misplaced == []


A = '<a href="https://a.com">https://a.com</a>'


@pytest.mark.parametrize(
    ("marked", "output"),
    [
        ("https://a.com ⸠https://a.com⸡ https://a.com", f"https://a.com {A} https://a.com"),
        ("*https://a.com* _⸠https://a.com⸡_", f"<p><em>https://a.com</em> <em>{A}</em></p>\n"),
        ("<!-- https://a.com --> <b>⸠https://a.com⸡</b>", f" {A}"),
        ("# &copy; <⸠https://a.com⸡>", f"<h1>© {A}</h1>"),
        ("[the docs](⸠https://a.com⸡) [docs](b.md)", '<a href="https://a.com">the docs</a> <a href="b.md">docs</a>'),
        ("*x* http://⸠a.com⸡/", '<em>x</em> http://<a href="http://a.com/">a.com</a>/'),
        (f"⸠https://a.com⸡ {A} ⸠https://a.com⸡", f"{A} {A} {A}"),
        ("<A HREF=/x>y ⸠https://a.com⸡", f'<a href="/x" rel="nofollow">y</a> {A}'),
        ('<a href="⸠https://a.com⸡">y</a>', f'<a href="{A}">y</a>'),
        ('⸠https://a.com">y</b>⸡', '<a href="https://a.com">y</b>">https://a.com">y</b></a>'),
        ("⸠https://a.com/&gt⸡;", "<a href='https://a.com/&amp;gt'>https://a.com/&amp;gt</a>;"),
        ("⸠https://a.com.⸡", '<a href="https://a.com.">https://a.com</a>'),
        ("x ⸠https://bücher.de/long⸡, y", 'x <a href="https://xn--bcher-kva.de/long">bücher.de/…</a>, y'),
        ("x ⸠https://a.com/long⸡, y", 'x <a href="https://t.co/1">a.com/l…</a>, y'),
        ("⸠https://a.com⸡⸠https://a.com⸡", A + A),
        ("https://a.com", "<p>https://a.com</p>"),
        ("⸠https://a.com⸡\\\nx", f"{A}<br />\nx"),
        ("[![x](https://a.com.svg)](⸠https://a.com⸡)", '<a href="https://a.com"><img src="https://a.com.svg" /></a>'),
        ("[x][1] ⸠https://a.com⸡\n\n[1]: ⸠https://b.com⸡", f'<p><a href="https://b.com">x</a> {A}</p>'),
        ("\0⸠https://a.com⸡", '<a href="https://a.com">https://a.com</a>'),
        ("x\0⸠https://a.com/\0y⸡", 'x\ufffd<a href="https://a.com/y">https://a.com/y</a>'),
        ("[https://a.com](⸠https://a.com⸡)", A),
        ("*b* ⸠https://a.com⸡ [https://a.com](⸠https://a.com⸡)", f"<em>b</em> {A} {A}"),
        (r"[b](⸠https://a.com/c\_d⸡)", '<a href="https://a.com/c_d">b</a>'),
        ("1. ⸠https://a.com⸡\n2. b", f"<ol><li>{A}</li><li>b</li></ol>"),
    ],
)
def test_placing(marked, output):
    text, spans = unmark(marked)
    assert placed(text, output) == spans


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("*see* https://b.com", f"<em>see</em> {A}"),
        ("https://a.com", A + A),
    ],
)
def test_an_answer_with_no_sure_place_is_a_fault(text, output):
    fault = placed(text, output)
    assert (fault.message, fault.kind) == (NOT_PLACED, "not placed")


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("https://a.com", '<a href="https://a.com">https://a.com'),
        ("https://a.com https://a.com", f'<a href="https://a.com">https://a.com {A}'),
        ("https://a.com", f'<a href="https://a.com">{A}</a>'),
        ("https://a.com", '<a href="https://a.com">https://a.com<a>'),
        ('<a href="/x">y https://a.com', '&lt;a href="/x">y <a href="https://a.com">https://a.com'),
    ],
)
def test_an_unclosed_or_nested_anchor_is_a_wrong_answer(text, output):
    fault = placed(text, output)
    assert (fault.message, fault.kind) == (NOT_CLOSED, "bad answer")


def test_an_open_anchor_of_the_inputs_own_is_not_the_tools_fault():
    assert placed('<a href="/x">y https://a.com', f'<a href="/x">y {A}') == [(15, 28)]


@pytest.mark.parametrize(
    ("text", "href", "url"),
    [
        ("a.com/?a&b", "http://a.com/?a&amp;b", "http://a.com/?a&b"),
        ("a.com/?a&copy=1", "http://a.com/?a&copy=1", "http://a.com/?a&copy=1"),
        ("a.com/?a&amp;b", "http://a.com/?a&amp;b", "http://a.com/?a&amp;b"),
        ("a.com", "a.com", "a.com"),
    ],
)
def test_the_href_says_where_it_leads(text, href, url):
    output = f'<a data-href="x" href="{href}">{href.removeprefix("http://")}</a>'
    assert read_anchors(output, Case("c", "links", text)) == (Item((0, len(text)), None, url),)


LINKIFY = "import re\nfind_links = lambda text: re.sub(r'http\\S+', r'<a href=\"\\g<0>\">\\g<0></a>', text)\n"
SED = r"""sed -E 's,http[^ ]+,<a href="&">&</a>,g'"""
FOUND = (Item((2, 15), None, "https://a.com"),)


def test_every_kind_of_target_may_return_html(project):
    adapter = scripted(
        project,
        '{"name": "a", "returns": "html"}',
        f'{{"id": 1, "result": "é {A}"}}'.replace('="https://a.com"', "='https://a.com'"),
    )
    for spec in [
        {"target": project.write("plain.py", LINKIFY), "returns": "html"},
        {"target": project.write("declares.py", LINKIFY + "LINKPROOF = {'returns': 'html'}")},
        {"cmd": SED, "returns": "html"},
        {"adapter": adapter},
    ]:
        assert replies(project, ["é https://a.com"], **spec) == [FOUND]


def test_a_list_is_no_html(project):
    (fault,) = replies(project, ["a"], project.write("mine.py", "find_links = lambda text: []"), returns="html")
    assert fault.kind == "bad answer"


@pytest.mark.parametrize("spec", [{"target": "plain"}, {"cmd": SED}])
def test_html_without_the_flag_gets_a_hint(project, spec):
    project.write("plain.py", LINKIFY)
    with start(project, **spec) as target, target.twin() as twin:
        twin.ask(*question('<a href="/x">its own</a>'))
        assert target.hint == ""
        twin.ask(*question("https://a.com"))
        assert "--returns html" in target.hint
