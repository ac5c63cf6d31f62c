import pytest

from linkproof.judging.judge import best_link_profile, judge
from linkproof.model.case import Case, Fault, Item


def spans(*pairs):
    return tuple(map(Item, pairs))


def strings(*texts):
    return tuple(Item(None, text) for text in texts)


@pytest.mark.parametrize(
    ("reply", "outcome", "shown"),
    [
        (spans((0, 1), (4, 5)), "passed", "⸠a⸡ a ⸠b⸡"),
        (strings("a", "b"), "passed", "⸠a⸡ a ⸠b⸡"),
        (spans((2, 3), (4, 5)), "failed", "a ⸠a⸡ ⸠b⸡"),
        (spans((4, 5), (0, 1)), "failed", '[[4, 5, "b"], [0, 1, "a"]]'),
        (strings("b", "a"), "failed", '["b", "a"]'),
        (strings("a", "a", "b"), "failed", "⸠a⸡ ⸠a⸡ ⸠b⸡"),
        ((Item((0, 1), "a"), Item((4, 5), "B")), "failed", '⸠a⸡ a ⸠b⸡ → ["a", "B"]'),
        ((), "failed", "a a b"),
        (Fault("boom"), "error", "boom"),
    ],
)
def test_links(reply, outcome, shown):
    verdict = judge(Case("x", "links", "a a b", {"prose": (spans((0, 1), (4, 5)),)}), reply, "prose")
    assert (verdict.outcome, verdict.actual) == (outcome, shown)


PAGE = "L’été <img alt='red'> end"
WORDS = (Item((0, 5), "l'été"), Item((16, 19), "red"), Item((22, 25), "end"))


@pytest.mark.parametrize(
    ("rule", "reply", "outcome"),
    [
        ("WORD-ATTR", strings("L’E\u0301TÉ", "red", "end"), "passed"),
        ("WORD-FORM", strings("L’été", "red", "end"), "failed"),
        ("WORD-ATTR", strings("l'été", "end", "red"), "passed"),
        ("WORD-ATTR", strings("end", "red", "l'été"), "failed"),
        ("WORD-ATTR", strings("l'été", "end", "end"), "failed"),
        ("WORD-ATTR", strings("l'ete", "red", "end"), "failed"),
        ("WORD-ATTR", spans((16, 19), (0, 5), (22, 25)), "passed"),
        ("WORD-ATTR", (*WORDS[:2], Item((21, 25), "end")), "failed"),
        ("WORD-FORM", spans((0, 5), (16, 19), (22, 25)), "skipped"),
        ("WORD-FORM", spans((0, 4), (16, 19), (22, 25)), "failed"),
    ],
)
def test_words_fail_on_their_rule_and_not_on_house_style(rule, reply, outcome):
    case = Case("x", "words", PAGE, {"html": (WORDS,)}, rule, needs=frozenset({"attributes"}))
    assert judge(case, reply, "html").outcome == outcome


def test_a_hit_given_as_a_string_may_be_the_source_or_what_is_read():
    case = Case("x", "search", "K&ouml;<b>ln", {"html": (spans((0, 12)),)}, query="köln")
    outcomes = [judge(case, strings(text), "html").outcome for text in ("K&ouml;<b>ln", "Köln", "Kö")]
    assert outcomes == ["passed", "passed", "failed"]


def test_the_best_profile():
    case = Case("x", "shrink", "a?", {"prose": ("a",), "uts58": ("a?",)})
    assert best_link_profile([(case, "a?"), (case, "a?"), (case, "a")]) == "uts58"
    assert best_link_profile([(case, "neither")]) == "prose"
