"""`--returns text` judges how a target reads HTML, and nothing else."""

import pytest

from linkproof.model.case import Case
from linkproof.scoring.page_traits import share_of_pages
from target_kit import BARE_PYTHON, scripted

LIBRARY = """
import html, re
def perfect(page):
    from linkref.words.markup import read_html
    return read_html(page, keep_tags=False).text
def glued(page):
    return html.unescape(re.sub("<[^>]*>", "", page))
"""
BREAK = {"input": "One<br>two-fold", "words": ["one", "two-fold"]}
INLINE = {"input": "<b>K</b>&ouml;ln &lt;i&gt;", "words": ["köln", "i"]}


@pytest.mark.parametrize("profile", ["html", "uax29"])
def test_the_right_text_passes_every_case_and_no_splitting_is_judged(project, profile):
    project.write("lib.py", LIBRARY)
    done = project.check("lib:perfect", "--returns", "text", "--profile", profile, "--level", "may")
    passed = {case["rule"] for case in done.report["cases"] if case["outcome"] == "passed"}
    assert done.returncode == 0 and {"WORD-BREAK", "WORD-ENTITY"} <= passed
    assert passed.isdisjoint(["WORD-SHAPE", "WORD-LETTERS", "WORD-SPAN", "WORD-FORM", "UAX29-WORD"])


def test_a_function_a_command_and_an_adapter_may_return_text(project):
    project.write("lib.py", LIBRARY)
    suite = ["--suite", project.vectors(BREAK, INLINE, op="words")]
    command = f"{BARE_PYTHON} -Xutf8 -c 'import lib, sys; print(lib.glued(sys.stdin.read()))'"
    replies = '{"id": 1, "result": "Onetwo-fold"}', '{"id": 2, "result": "Köln <i>"}'
    adapter = scripted(project, '{"name": "a", "ops": ["words"], "returns": "text"}', *replies)
    for target in (["lib:glued", "--returns", "text"], ["--cmd", command, "--returns", "text"], ["--adapter", adapter]):
        assert project.check(*target, *suite).outcomes == ["failed", "passed"]
    assert "add: --returns text" in project.check("lib:glued", "--op", "words", *suite).stdout
    assert project.check("lib:glued", "--returns", "text", "--op", "links").returncode == 2


def test_a_users_own_way_of_splitting_is_not_held_against_the_target(project):
    project.write("lib.py", LIBRARY)
    own = [{"input": "<p>C++", "words": ["c++"]}, {"input": "<p>well-known", "words": ["well", "known"]}]
    done = project.check("lib:perfect", "--returns", "text", "--suite", project.vectors(*own, BREAK, op="words"))
    assert done.outcomes == ["passed"] and "2 cases of splitting" in done.stdout


def test_common_markup_outweighs_rare_markup():
    br, *rare = (share_of_pages(Case("c", "words", f"a<{name}>b")) for name in ("br", "rtc", "annotation"))
    assert br > 0.3 and max(rare) < 0.01


def test_causes_come_in_the_order_of_their_markup(project):
    project.write("lib.py", LIBRARY)
    rare = [{"input": f"<ruby>{word} <rtc>b</rtc></ruby>", "words": [word]} for word in ("one", "two", "six")]
    done = project.check("lib:glued", "--returns", "text", "--suite", project.vectors(*rare, BREAK, op="words"))
    assert done.report["causes"][0]["example"] == "words/c3"
