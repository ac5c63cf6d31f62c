"""A target keeps the choices that are its own, and a piece of a link is never one of them."""

import json

import pytest

from linkproof.judging.judge import judge
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Anchors, Case, Item
from linkproof.model.notation import unmark


def outcome(expected, given, **fields):
    text, spans = unmark(expected)
    case = Case("c", "links", text, {"prose": (tuple(map(Item, spans)),)}, **fields)
    assert unmark(given)[0] == text
    return judge(case, Anchors(map(Item, unmark(given)[1])), "prose").outcome


def unlinked(marked):
    return unmark(marked)[0]


@pytest.mark.parametrize(
    ("marked", "is_needed"),
    [
        ("`⸠https://a.com⸡`", False),
        ("``a ` ⸠https://a.com⸡``", False),
        ("![x](⸠https://a.com⸡)", False),
        ("```\n⸠https://a.com⸡\n```", False),
        ("a\n\n    ⸠https://a.com⸡", False),
        ("[⸠https://a.com⸡](/b)", False),
        ('[x](/b "⸠https://a.com⸡")', False),
        ("[x](⸠www.a.com⸡)", False),
        ("[1]: ⸠https://a.com⸡", False),
        ('a <img src="⸠https://a.com⸡">', False),
        ("a <a href=/>⸠https://a.com⸡</a>", False),
        ("<td>\n⸠https://a.com⸡", False),
        ("`[x](⸠https://a.com⸡)`", False),
        ("[x][1]\n\n[1]: ⸠https://a.com⸡", True),
        ("`a` ⸠https://a.com⸡ `b`", True),
        ("`a\n\n⸠https://a.com⸡`", True),
        ("[x](⸠https://a.com⸡)", True),
        ("[![x](/b)](<⸠https://a.com⸡>)", True),
        ("[⸠https://a.com⸡] (b)", True),
        ("[1]: ⸠https://a.com⸡ is down", True),
        ("<⸠https://a.com⸡>", True),
        ("<see ⸠https://a.com⸡>", True),
        ("<b>⸠https://a.com⸡</b>", True),
        ("<td>\n\n⸠https://a.com⸡", True),
        ("a\n    ⸠https://a.com⸡", True),
    ],
)
def test_markdown_needs_no_link_in_its_own_syntax(marked, is_needed):
    assert outcome(marked, unlinked(marked), takes="markdown") == ("failed" if is_needed else "passed")
    assert outcome(marked, marked, takes="markdown") == "passed"
    assert outcome(marked, marked.replace("m⸡", "⸡m"), takes="markdown") == "failed"
    assert outcome(marked, unlinked(marked)) == "failed"
    assert outcome(marked, unlinked(marked), takes="markdown", is_compared=True) == "failed"


@pytest.mark.parametrize(
    ("marked", "given"),
    [
        ("<⸠https://a.com⸡.>", "<⸠https://a.com.⸡>"),
        ("<⸠https://a.com⸡|⸠b.com⸡>", "<⸠https://a.com|b.com⸡>"),
        ("[x](⸠https://a.com/b⸡!)", "[x](⸠https://a.com/b!⸡)"),
        ("⸠https://a.com/?b&amp⸡;", "⸠https://a.com/?b⸡&amp;"),
        ("⸠https://a.com/⸡\0b", "⸠https://a.com/\0b⸡"),
    ],
)
def test_markdown_decides_where_its_own_links_end(marked, given):
    assert (outcome(marked, given, takes="markdown"), outcome(marked, given)) == ("passed", "failed")


@pytest.mark.parametrize(
    ("marked", "is_needed"),
    [
        ("⸠https://ann:pw@a.com⸡", False),
        ("<code>⸠https://a.com⸡</code>", False),
        ("<b>⸠https://a</b>.com⸡", False),
        ("<code>a</code> <abbr>⸠https://a.com⸡</abbr>", True),
        ("⸠ann@a.com⸡", True),
        ("⸠https://a.com/@a.com⸡", True),
    ],
)
def test_what_a_linkifier_may_refuse(marked, is_needed):
    ours = {"rule": "TEXT-HTML", "options": {"html": True}}
    assert outcome(marked, unlinked(marked), **ours) == ("failed" if is_needed else "passed")
    assert outcome(marked, marked.replace("m⸡", "⸡m"), **ours) == "failed"
    assert outcome(marked, unlinked(marked), options={"html": True}) == "failed"  # A user's own case.


def test_an_optional_link_that_runs_on_is_too_long_and_no_false_link():
    text, spans = unmark('a <img src="⸠https://a.com/b⸡">c')
    case = Case("c", "links", text, {"prose": (tuple(map(Item, spans)),)}, takes="markdown")
    verdict = judge(case, Anchors([Item((spans[0][0], len(text)))]), "prose")
    assert [one.symptom for one in mismatches(verdict)] == ["too long"]


def test_an_extractor_must_find_a_link_with_credentials():
    case = Case("c", "links", "https://ann@a.com", {"prose": ((Item((0, 17)),),)}, "KEEP-USERINFO")
    assert judge(case, (), "prose").outcome == "failed"


def test_our_own_linkifier_passes(project):
    done = project.check("linkref:autolink", "--returns", "html")
    assert done.returncode == 0 and set(done.outcomes) == {"passed", "skipped"}


# CommonMark, with linkref to find the links in its text. Whatever it failed would be the fault of the suite.
RENDERER = r"""
from functools import lru_cache
from string import punctuation

from markdown_it import MarkdownIt

import linkref

@lru_cache
def links_of(source):
    return {link.start: link for link in linkref.find_links(source)}

def text_or_link(state, silent):
    links, start = links_of(state.src), state.pos
    link = links.get(start)
    if link and not silent and not state.linkLevel and link.end <= state.posMax:
        state.push("link_open", "a", 1).attrs = {"href": link.url}
        state.push("text", "", 0).content = link.text
        state.push("link_close", "a", -1)
        state.pos = link.end
        return True
    if state.src[start] == "\\" and start + 1 in links:
        state.pending, state.pos = state.pending + "\\" * (not silent), start + 1
        return True
    while state.pos < state.posMax and state.src[state.pos] not in punctuation + "\n":
        state.pos += 1
        if state.pos in links:
            break
    state.pending += "" if silent else state.src[start : state.pos]
    return state.pos > start

markdown = MarkdownIt("commonmark", {"html": %s})
markdown.inline.ruler.at("text", text_or_link)

def render(text):
    return markdown.render(text)
"""


@pytest.mark.peers
@pytest.mark.parametrize("allows_html", [False, True])
def test_a_correct_markdown_renderer_passes(project, allows_html):
    project.write("mine.py", RENDERER % allows_html)
    done = project.check("mine:render", "--returns", "html", "--takes", "markdown")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("feature", "marked", "piece"),
    [
        ("email", "⸠ann.de-vries@example.org⸡", "⸠ann.de⸡-vries@example.org"),
        ("idn", "⸠https://bücher.de⸡", "⸠https://b⸡ücher.de"),
        ("ip", "⸠http://192.0.2.1/a.com⸡", "http://192.0.2.1/⸠a.com⸡"),
        ("more-schemes", "⸠sftp://a.com⸡", "sftp://⸠a.com⸡"),
        ("bare-host", "⸠www.a.com/?u=b.com⸡", "www.a.com/?u=⸠b.com⸡"),
        ("non-www-host", "⸠a.www.b.com⸡", "a.⸠www.b.com⸡"),
    ],
)
def test_a_target_that_lacks_a_feature_fails_only_by_a_piece(feature, marked, piece):
    lacking = frozenset([feature])
    assert outcome(marked, piece, lacking=lacking) == "failed"
    assert outcome(marked, marked, lacking=lacking) == outcome(marked, unlinked(marked), lacking=lacking) == "skipped"
    assert outcome(f"{marked} ⸠http://c.com⸡", f"{marked} ⸠http://c⸡.com", lacking=lacking) == "skipped"


@pytest.mark.parametrize("carried", ["http://b.com", "ann@b.com"])
def test_a_url_or_address_in_the_tail_of_a_link_that_it_cannot_see_is_no_piece(carried):
    lacking = frozenset(["bare-host"])
    assert outcome(f"⸠a.com/?u={carried}⸡", f"a.com/?u=⸠{carried}⸡", lacking=lacking) == "skipped"


@pytest.mark.parametrize(
    ("feature", "option"), [("bare-host", "require_scheme=True"), ("email", "emails=False"), ("ip", "ips=False")]
)
def test_linkref_finds_no_piece_of_what_an_option_turns_off(project, feature, option):
    project.write("mine.py", f"import linkref\nfind = lambda text: linkref.find_links(text, {option})")
    done = project.check("mine:find", "--without", feature)
    assert done.returncode == 0, done.stdout


SOUND = "import linkref\nfind_links = lambda text: [link.text for link in linkref.find_links(text, emails=False)]"
CUTTING = "import linkref\nfind_links = lambda text: [one.text for one in linkref.find_links(text.replace('@', ' '))]"


@pytest.fixture
def without_email(project):
    suite = project.vectors("⸠https://a.com⸡", {"marked": "⸠ann@b.com⸡ or ⸠c.com⸡", "needs": ["email"]})

    def check(source, *flags):
        project.write("mine.py", source)
        return project.check("mine", "--suite", suite, "--without", "email", *flags)

    return check


def test_a_piece_has_a_cause_of_its_own_and_no_answer_raises_a_score(without_email):
    cutting, sound, whole = map(without_email, (CUTTING, SOUND, "from linkref import find_links"))
    assert cutting.outcomes == ["passed", "failed"] and "links pieces of e-mail addresses" in cutting.stdout
    assert sound.outcomes == whole.outcomes == ["passed", "skipped"]
    assert all("1 of 2 " in done.stdout for done in (cutting, sound, whole))


def test_a_baseline_pins_that_there_was_no_piece(project, without_email):
    gate = ["--baseline", "b.json"]
    assert without_email(SOUND, *gate, "--update-baseline").returncode == 0
    assert without_email(SOUND, *gate).returncode == 0
    assert project.check("mine", "--suite", "v.yaml", *gate).report["cases"][1]["change"] == "new case"
    assert without_email(CUTTING, *gate).report["cases"][1]["change"] == "new failure"
    assert without_email(CUTTING, *gate, "--update-baseline", "--accept-regressions").returncode == 0

    fixed = without_email(SOUND, *gate)
    assert (fixed.returncode, fixed.report["problems"]) == (1, [])
    assert fixed.report["cases"][1]["change"] == "unexpected pass"
    assert without_email(SOUND, *gate, "--update-baseline").returncode == 0
    assert json.loads(project.read("b.json"))["known"] == {}


def test_to_rule_a_feature_out_is_less_coverage_and_keeps_the_reasons(project, without_email):
    project.write("mine.py", SOUND)
    project.check("mine", "--suite", "v.yaml", "--baseline", "b.json", "--update-baseline")
    project.write("b.json", project.read("b.json").replace('"reason": ""', '"reason": "Later."'))
    assert "Less coverage" in without_email(SOUND, "--baseline", "b.json").stdout
    for flags in (["--update-baseline"], [], ["--update-baseline"]):
        assert without_email(SOUND, "--baseline", "b.json", *flags).returncode == 0
    assert "Later." in project.read("b.json")
