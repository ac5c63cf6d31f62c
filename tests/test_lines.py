"""Each line of a case of many lines is asked, judged and gated alone."""

import json
import shlex
import sys

import pytest

from linkproof.model.lines import lines_of
from linkproof.model.notation import render
from linkproof.suite import load_suite

LINES = [f"⸠https://example.com/{name}⸡" for name in "abcdef"]


def family(project, *marked, name="v.yaml"):
    cases = [{"id": f"{name}{number}", "marked": one} for number, one in enumerate(marked)]
    return project.write(name, json.dumps({"op": "links", "family": "letters", "cases": cases}, ensure_ascii=False))


def test_each_line_is_a_case_of_its_own_unless_an_answer_runs_across(project):
    marked = ["⸠a.com/(⸡\nc.txt\n⸠d\ne⸡\n⸠b.com⸡", "⸠a.com/⸡(\nc.txt\n⸠d\ne⸡\n⸠b.com⸡"]
    (case,) = load_suite([family(project, marked)], project.path).cases.values()
    answers = [[render(line, answer) for answer in line.answers["prose"]] for line in lines_of(case, "prose")]
    assert answers == [["⸠a.com/(⸡", "⸠a.com/⸡("], ["c.txt"], ["⸠d\ne⸡"], ["⸠b.com⸡"]]


# It drops whatever stands between two tildes, even on different lines, and the links that end in `misses`.
STRIKES_OUT = r"""
import re, sys
def find_links(text):
    return [link for link in re.sub(r"(?s)~.*?~", " ", text).split() if "://" in link and link[-1] not in {misses!r}]
if __name__ == "__main__":
    print(*find_links(sys.stdin.read()), sep="\\n")
"""
WITH_TILDES = "\n".join([LINES[0], f"~ {LINES[1]}", f"{LINES[2]} ~", LINES[3]])
TRANSPORTS = [["mine"], ["--cmd", f"{shlex.quote(sys.executable)} mine.py"]]


@pytest.mark.parametrize("target", TRANSPORTS)
@pytest.mark.parametrize(("misses", "wrong_lines"), [("", None), ("d", [4])])
def test_one_line_does_not_fail_another(project, target, misses, wrong_lines):
    project.write("mine.py", STRIKES_OUT.format(misses=misses))
    (case,) = project.check(*target, "--suite", family(project, WITH_TILDES)).report["cases"]
    assert case.get("wrong_lines") == wrong_lines
    assert (case["input"], case["outcome"]) == (
        f"https://example.com/{misses or 'a'}",
        "failed" if misses else "passed",
    )


@pytest.mark.parametrize("target", TRANSPORTS)
def test_nor_does_it_make_a_regression_beside_a_known_failure(project, target):
    flags = [*target, "--suite", family(project, WITH_TILDES), "--baseline", "b.json"]
    project.write("mine.py", STRIKES_OUT.format(misses="a").replace("~", "@"))
    assert project.check(*flags, "--update-baseline").outcomes == ["known"]
    project.write("mine.py", STRIKES_OUT.format(misses="a"))
    assert project.check(*flags).returncode == 0


def test_a_command_gets_the_lines_of_a_case_in_one_process(project):
    project.write("count.sh", "echo >> calls; grep -o 'https:.*'")
    assert project.check("--cmd", "sh count.sh", "--suite", family(project, "\n".join(LINES))).outcomes == ["passed"]
    assert project.read("calls") == "\n"


def test_a_line_that_crashes_the_target_ends_its_case_and_no_other(project):
    project.write("mine.py", "import os\nfind_links = lambda text: [text] if text[-1] in 'af' else os._exit(1)")
    done = project.check("mine", "--suite", family(project, "\n".join(LINES), LINES[5]))
    assert done.outcomes == ["error", "passed"] and done.report["cases"][0]["input"] == "https://example.com/b"


def extractor(project, misses="", cuts="", misleads=""):
    project.write(
        "mine.py",
        f"""
        import re
        def f(text):
            return [
                {{"start": m.start(), "end": m.end() - (m[1] in {cuts!r}), "url": m[0] + "x" * (m[1] in {misleads!r})}}
                for m in re.finditer(r"https://\\S+(\\w)", text) if m[1] not in {misses!r}
            ]
        """,
    )


@pytest.mark.parametrize(
    ("now", "change", "is_regression"),
    [
        ({"misses": "bcde"}, "new failure", True),
        ({"misses": "bcf"}, "new failure", True),
        ({"misses": "bce", "misleads": "f"}, "new failure", True),
        ({"misses": "bc", "cuts": "e"}, "changed answer", False),
        ({"misses": "bc"}, "partly fixed", False),
    ],
)
def test_a_known_failure_hides_no_fault_on_another_line(project, now, change, is_regression):
    flags = ("mine:f", "--suite", family(project, "\n".join(LINES)), "--baseline", "known.json")
    extractor(project, misses="bce")
    assert project.check(*flags, "--update-baseline").returncode == 0
    (entry,) = json.loads(project.read("known.json"))["known"].values()
    assert (entry["answer"], entry["lines"]) == ("https://example.com/b", "2-3 5")
    assert project.check(*flags).returncode == 0
    extractor(project, **now)
    done = project.check(*flags)
    assert done.returncode == 1 and done.report["cases"][0]["change"] == change
    assert project.check(*flags, "--update-baseline").returncode == (2 if is_regression else 0)


def test_a_family_needs_answers_that_can_be_split_into_lines(project):
    project.write("v.yaml", "op: escape\nfamily: x\ncases: [{id: a, input: a, output: a}]")
    done = project.check("reference", "--suite", "v.yaml")
    assert done.returncode == 2 and "line by line" in done.output


def test_every_report_shows_only_the_first_wrong_line(project):
    suite = ["--suite", family(project, "\n".join(LINES))]
    for name in "bd":
        project.write(
            f"no_{name}.py", f"find_links = lambda text: [one for one in text.split() if one[-1] != '{name}']"
        )
    done = project.check("no_b", *suite, "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html")
    for report in (done.stdout, *map(project.read, ["r.xml", "r.md", "r.html"])):
        assert "example.com/b" in report and "example.com/e" not in report
    project.linkproof("compare", "no_b", "no_d", *suite, "--html", "c.html")
    assert [name for name in "bde" if f"example.com/{name}" in project.read("c.html")] == ["b", "d"]


def test_a_changed_answer_is_shown_by_the_line_that_changed(project):
    flags = ("mine:f", "--suite", family(project, "\n".join(LINES)), "--baseline", "known.json")
    extractor(project, misses="bce")
    project.check(*flags, "--update-baseline")
    extractor(project, misses="bc", cuts="e")
    assert project.check(*flags).report["cases"][0]["input"] == "https://example.com/e"
    extractor(project, misses="bc")
    done = project.check(*flags)
    assert "better" in done.stdout and "Other changes" not in done.stdout
