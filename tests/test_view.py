"""Every report lays out the same view, so each shows a cause's proof, its note and an alert."""

import json
from xml.etree import ElementTree

import pytest
import turbohtml

from linkproof.diagnosis.causes import Cause, Proof
from linkproof.judging.judge import judge
from linkproof.model.case import Case, Fault, Item, items_at
from linkproof.model.notation import unmark
from linkproof.reports.json_report import to_json_report
from linkproof.reports.junit import to_junit
from linkproof.reports.markdown import to_markdown
from linkproof.reports.pages import to_html
from linkproof.reports.summary import cause_view, check_view, diff_view
from linkproof.reports.terminal import print_result
from linkproof.reports.wording import input_and_answer
from linkproof.running.result import Comparison, Result
from linkproof.status import Account


def verdict(expected, actual, **keys):
    text, spans = unmark(expected)
    case = Case("links/a", "links", text, {"prose": (items_at(spans),)}, **keys)
    return judge(case, items_at(unmark(actual)[1]), "prose")


FAILURE = verdict("See ⸠a.com/b*c⸡ now", "See ⸠a.com/b⸡*c now", place="f:1")
PROOF = Proof(verdict("⸠a.com/<i>\x1b*a⸡", "⸠a.com/<i>\x1b⸡*a"), verdict("⸠a.com/<i>\x1ba⸡", "⸠a.com/<i>\x1ba⸡"))
CAUSE = Cause("stops at `*`", "too short", [FAILURE], 0.0, places=3, proof=PROOF, note="Fixing this departs.")


def checked(causes):
    result = Result("mine", "v.yaml", {"links": "prose"}, [FAILURE])
    view = check_view(result)
    shown = [cause_view(result, cause, number) for number, cause in enumerate(causes, 1)]
    return view._replace(sections=[view.sections[0]._replace(causes=shown)])


def compared(causes):
    comparison = Comparison(
        "other", causes, Account("place", failed=3), "they differ", {}, ("mine", "other"), [[] for _ in causes]
    )
    return diff_view(Result("mine", "1 file", {"links": "prose"}, [FAILURE], comparison=comparison))


def reports(view, capsys):
    print_result(view)
    junit = ElementTree.fromstring(to_junit(view))
    page = turbohtml.parse(to_html(view))
    assert not page.select("i")
    return {
        "terminal": capsys.readouterr().out,
        "markdown": to_markdown(view),
        "junit": "".join(junit.itertext()) + "".join(one.get("value") for one in junit.iter("property")),
        "page": page.select_one("body").text,
    }


@pytest.mark.parametrize(("build", "labels"), [(checked, ["wrong on", "right on"]), (compared, ["differ", "agree"])])
def test_every_report_shows_the_proof_beside_an_example(build, labels, capsys):
    view = build([CAUSE])._replace(alerts=[("unsafe", "It runs a script.")])
    for name, text in reports(view, capsys).items():
        plain = " ".join(text.replace("⸠", "").replace("⸡", "").split())
        pair = f"{labels[0]} a.com/<i>⟨U+001B⟩*a {labels[1]} a.com/<i>⟨U+001B⟩a"
        for part in (pair, CAUSE.note, "See a.com/b*c now", "It runs a script."):
            assert part in plain, (name, part)


def test_the_json_report_gives_the_proofs_inputs():
    causes = json.loads(to_json_report(compared([CAUSE, CAUSE._replace(proof=None)]).result))["causes"]
    assert [cause["proof"] for cause in causes] == [{"fails": "a.com/<i>\x1b*a", "passes": "a.com/<i>\x1ba"}, None]


def test_proofs_leave_the_terminal_report_on_one_screen(capsys):
    print_result(checked([CAUSE] * 9))
    assert len(capsys.readouterr().out.splitlines()) <= 26


@pytest.mark.parametrize(
    ("op", "reply", "keys", "line"),
    [
        ("links", (), {}, "a b  (nothing)"),
        ("links", Fault("raised", "KeyError"), {}, "a b → KeyError"),
        ("words", (Item(None, "b"),), {}, 'a b → ["b"]'),
        ("search", items_at([(0, 1)]), {"query": "a"}, "⸠a⸡ b  (query: a)"),
        ("escape", "a b!", {}, "a b → a b!"),
    ],
)
def test_a_proofs_line_always_holds_its_input(op, reply, keys, line):
    case = Case("", op, "a b", {"p": ("" if op == "escape" else (),)}, **keys)
    assert input_and_answer(judge(case, reply, "p")) == line
