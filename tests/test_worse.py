"""A baseline tells a worse answer from a different one, and a change of ours from a regression."""

import json

import pytest

from linkproof.model.case import Case, Item
from linkproof.model.notation import parse, render, unmark

EXPECTED = "⸠a.com⸡, setup.py and ⸠b.org⸡. Or x.sh"
BEFORE = "⸠a.com⸡, ⸠setup.py⸡ and ⸠b.org.⸡ Or x.sh"
FLAGS = ["mine", "--suite", "v.yaml", "--baseline", "b.json"]


def answers(project, marked, url=None):
    found = [{"start": start, "end": end} for start, end in unmark(marked)[1]]
    found[0]["url"] = url
    project.write("mine.py", f"find_links = lambda text: {found}")


def as_format_2(project):
    stored = json.loads(project.read("b.json"))
    for entry in stored["known"].values():
        del entry["defects"]
    del stored["edition"]
    project.write("b.json", json.dumps({**stored, "version": 2}))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("now", "change"),
    [
        (BEFORE, None),
        ("⸠a.com⸡, ⸠setup.py⸡ and b.org. Or x.sh", "changed answer"),
        ("⸠a.com⸡, ⸠setup⸡.py and ⸠b.org.⸡ Or x.sh", "changed answer"),
        ("⸠a.com⸡, setup.py and ⸠b.org.⸡ Or x.sh", "partly fixed"),
        ("⸠a.com,⸡ setup.py and ⸠b.org⸡. Or x.sh", "new failure"),
        ("⸠a.com⸡, setup.py and ⸠b.org⸡. Or ⸠x.sh⸡", "new failure"),
        (EXPECTED, "unexpected pass"),
    ],
)
def test_losing_a_right_link_or_gaining_a_false_one_is_a_regression(project, now, change, is_old):
    project.vectors(EXPECTED)
    answers(project, BEFORE)
    project.check(*FLAGS, "--update-baseline")
    if is_old:
        as_format_2(project)
    answers(project, now)
    assert project.check(*FLAGS).report["cases"][0].get("change") == change
    assert project.check(*FLAGS, "--update-baseline").returncode == (2 if change == "new failure" else 0)


def test_so_is_a_url_that_goes_wrong_beside_a_known_fault(project):
    project.vectors(EXPECTED)
    answers(project, BEFORE, "http://a.com")
    project.check(*FLAGS, "--update-baseline")
    answers(project, BEFORE, "http://else.com")
    assert project.check(*FLAGS).report["cases"][0]["change"] == "new failure"


@pytest.mark.parametrize("is_old", [False, True])
def test_dropping_all_escaping_is_no_fix_for_escaping_twice(project, is_old):
    project.vectors({"input": "a <b>c</b>"}, {"input": "a & b"}, op="autolink")
    flags = ["mine:f", "--op", "autolink", *FLAGS[1:]]
    project.write("mine.py", "import html\nf = lambda text: html.escape(html.escape(text))")
    assert project.check(*flags, "--update-baseline").outcomes == ["known", "known"]
    if is_old:
        as_format_2(project)
    project.write("mine.py", "f = lambda text: text")
    done = project.check(*flags)
    assert [case["change"] for case in done.report["cases"]] == ["new failure", "unexpected pass"]
    assert "Lock the fix in" not in done.stdout and "OUT-ESCAPE" in done.stdout
    assert project.check(*flags, "--update-baseline").returncode == 2


@pytest.mark.parametrize(("is_old", "status"), [(False, 2), (True, 0)])
def test_only_an_upgrade_records_accepted_unsafe_html_in_a_new_case_unasked(project, is_old, status):
    project.write("mine.py", "f = lambda text: text")
    flags = ["mine:f", "--op", "autolink", *FLAGS[1:], "--update-baseline"]
    project.vectors({"input": "<b>a"}, op="autolink")
    assert project.check(*flags, "--accept-regressions").returncode == 0
    if is_old:
        as_format_2(project)
    project.vectors({"input": "<b>a"}, {"input": "<i>a"}, op="autolink")
    assert project.check(*flags).returncode == status


def test_a_stricter_release_is_no_regression_even_after_a_filtered_update(project):
    project.vectors("⸠a#b@example.com⸡", "⸠c@example.com⸡")
    source = "find_links = lambda text: [dict(start=0, end=len(text), url='mailto:' + text{})]"
    project.write("mine.py", source.format(".replace('#', '%23')"))
    project.check(*FLAGS, "--update-baseline")
    project.write("mine.py", source.format(""))
    assert project.check(*FLAGS).report["cases"][0]["change"] == "new failure"
    as_format_2(project)  # 0.3.0 passed that url.
    assert project.check(*FLAGS, "--update-baseline", "-k", "c1").returncode == 0
    assert project.check(*FLAGS).report["cases"][0]["change"] == "new case"
    assert project.check(*FLAGS, "--update-baseline").returncode == project.check(*FLAGS).returncode == 0


def test_a_withdrawn_case_keeps_its_reason(project):
    project.write("mine.py", "find_links = lambda text: []")
    project.vectors("a", "⸠b⸡", "⸠c⸡")
    project.check(*FLAGS, "--update-baseline")
    project.write("b.json", project.read("b.json").replace('"reason": ""', '"reason": "Mine"', 1).encode())
    project.vectors("a")
    assert project.check(*FLAGS).returncode == 1
    for _ in range(2):
        assert project.check(*FLAGS, "--update-baseline").returncode == project.check(*FLAGS).returncode == 0
        assert json.loads(project.read("b.json"))["known"] == {
            "links/c1": {"skipped": "the case was withdrawn", "reason": "Mine"}
        }


@pytest.mark.parametrize("update", [[], ["--update-baseline", "--accept-regressions"]])
def test_changes_are_summed_up_by_cause(project, update):
    project.vectors(*(f"⸠http://a.com/{n}⸡." for n in range(3)), "⸠http://a.com/x⸡,", "⸠http://a.com/a_b⸡")
    source = "import re\nfind_links = lambda text: re.findall(r'{}', text)"
    project.write("mine.py", source.format(r"http\S+"))
    project.check(*FLAGS, "--update-baseline")
    project.write("mine.py", source.format(r"http://a\.com/[\da]?"))
    lines = project.check(*FLAGS, *update).stdout.partition("Since the baseline\n")[2].splitlines()
    assert [line.split()[:2] for line in lines[:6:2]] == [["worse", "1"], ["better", "3"], ["different", "1"]]
    assert "3  keeps a final `.`" in lines[3] and "links/c4" in lines[1]


def test_a_failure_that_does_not_repeat_is_called_random(project):
    project.vectors("⸠a⸡")
    project.write("mine.py", "find_links = lambda text: [text]")
    project.check(*FLAGS, "--update-baseline")
    project.write("mine.py", "find_links = lambda text: []")
    assert "at random" not in project.check(*FLAGS).output
    project.write("mine.py", "calls = []\nfind_links = lambda text: calls.append(1) or [text] * (len(calls) % 2 == 0)")
    done = project.check(*FLAGS)
    assert done.returncode == 1 and "answers at random" in done.stdout


@pytest.mark.parametrize(
    ("op", "answer"),
    [
        ("links", ()),
        ("links", (Item((0, 1)), Item((4, 5)))),
        ("links", (Item(None, "else"),)),
        ("links", (Item((4, 5), "b"), Item((0, 1), "a"))),
        ("words", (Item((0, 1), "A"),)),
        ("words", (Item(None, "a"),)),
        ("shrink", "a →"),
        ("escape", "[]"),
    ],
)
def test_a_stored_answer_is_read_back(op, answer):
    case = Case("id", op, "a → b")
    assert parse(case, render(case, answer)) == answer


@pytest.mark.parametrize(("link", "change"), [("magnet:?a=1", "new case"), ("https://a.com", "new failure")])
def test_an_older_baseline_did_not_judge_where_an_opaque_url_leads(project, link, change):
    project.vectors(f"⸠{link}⸡")
    answers(project, f"⸠{link}⸡", link)
    project.check(*FLAGS, "--update-baseline")
    as_format_2(project)
    answers(project, f"⸠{link}⸡", "http://else.com")
    assert project.check(*FLAGS).report["cases"][0]["change"] == change
