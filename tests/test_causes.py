"""Failures that take one fix are one cause, and a title claims only what was proved and holds for its cases."""

import re
from itertools import count
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from diagnosing import cases, causes_of, target_with
from linkproof.diagnosis.causes import find_causes
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import prove
from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import judge
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Case, Fault, Item, items_at
from linkproof.model.flaws import Flaw, Kind
from linkproof.model.notation import unmark
from linkproof.model.operations import OPERATIONS
from linkproof.reports import wording
from mistakes import (
    HOST,
    also_finds,
    counts,
    cuts_at,
    drops,
    ends,
    misses,
    moves,
    raises_on,
    runs_on,
    starts_after,
)


def the_cause(mistake, op="links"):
    causes = causes_of(mistake, cases(op))
    sizes = [(cause.title, len(cause.verdicts)) for cause in causes]
    assert sizes[0][1] >= 0.9 * sum(size for _, size in sizes), sizes
    return causes[0]


def written(*marked):
    """Make cases of links from marked texts."""
    unmarked = enumerate(map(unmark, marked))
    return [Case(f"links/c{n}", "links", text, {"prose": (items_at(spans),)}) for n, (text, spans) in unmarked]


def both(first, second):
    return lambda right, question: second(lambda inner: first(right, inner), question)


def reads(change):
    """Give the words of `change(page)`, as strings."""
    return lambda right, q: tuple(Item(None, word.text) for word in right(q._replace(text=change(q.text))))


def keeps(is_kept):
    return lambda right, question: tuple(word for word in right(question) if is_kept(word.text))


LINK_FLAWS = {
    "keeps a final `.`": runs_on(r"\."),
    "keeps a final `_` in some links after `_`": runs_on("(?<![a-z]_)_(?!_)"),
    "keeps a final backtick": runs_on("`"),
    "misses `www.` links with capitals in the `www`": misses("^WWW[.]"),
    "misses addresses": misses("^[^/?#]*@[^/]*$"),
    "drops the query": cuts_at(r"(?<=[^?])\?"),
    "misses links with a port": misses(r"^(\w+://)?[^/?#]*:\d+($|[/?#])"),
    "misses links under `.edu` or `.gov`": misses(HOST + r"\.(edu|gov)($|[/?#:])"),
    "misses links with a local part of over 20 characters": misses("^(mailto:)?[^/?:@]{21,}@"),
    "misses links that hold `+` in the local part": misses(r"^[^/]*\+[^/]*@"),
    "stops at `*`": cuts_at(r"\*"),
    "stops at `(`": cuts_at(r"(?<=.)\("),
    "drops a final `/`": cuts_at(r"/\Z"),
    "truncates links with over 80 characters": ends(lambda text, start, end: min(end, start + 80)),
    "misses links directly after `(`": drops(lambda text, start, end: text[:start].endswith("(")),
    "misses links with over 1,000 characters before them": drops(lambda text, start, end: start > 1000),
    "misses links after another link": moves(lambda text, spans: spans[:1]),
    "gives links out of order": moves(lambda text, spans: spans[::-1]),
    "leaves out `mailto:`": starts_after("(?i:mailto:)"),
    "ends links one character early": ends(lambda text, start, end: end - 1),
    "counts offsets in UTF-16 units": counts(lambda text: len(text.encode("utf-16-le")) // 2),
    "counts offsets in UTF-8 bytes": counts(lambda text: len(text.encode())),
    "finds false URLs that start with `javascript:`": also_finds(r"javascript:\S+"),
    "errs on text that holds `[`: ValueError": raises_on(r"\["),
}


@pytest.mark.parametrize("title", LINK_FLAWS)
def test_a_flaw_in_links_is_one_cause(title):
    assert the_cause(LINK_FLAWS[title]).title == title


@pytest.mark.parametrize(
    ("mistake", "start"),
    [
        (drops(lambda text, start, end: text[:start][-1:].strip()), "misses links directly after `(`"),
        (cuts_at(r"(?<=[\w/]/)(?<!//)[^\0-~]"), "stops at"),
        (misses(HOST + r"\.[a-z]{5,}($|[/?#:])"), "misses links under"),
    ],
)
def test_a_flaw_that_many_characters_or_tlds_show_is_one_cause(mistake, start):
    assert the_cause(mistake).title.startswith(start)


def test_a_cause_lists_the_culprits_that_its_title_only_counts():
    cause = the_cause(drops(lambda text, start, end: text[:start][-1:].strip()))
    assert " other " in cause.title and "`{`" not in cause.title and "`{`" in cause.others
    assert not the_cause(runs_on(r"\.")).others


def test_of_several_marks_that_are_kept_the_last_is_blamed():
    assert the_cause(runs_on(r"\.?\)")).title.startswith("keeps a final `)`")


WORD_FLAWS = {
    "joins words across `<br>`": reads(lambda page: re.sub("(?i)<br ?/?>", "", page)),
    "breaks words at `&shy;`": reads(lambda page: page.replace("&shy;", " ")),
    "finds false words in `<script>`": reads(lambda page: re.sub("(?i)</?script[^>]*>", " ", page)),
    "misses words in the attribute `alt`": reads(lambda page: page.replace("alt=", "tla=")),
    "misses the word `the`": keeps(lambda word: word != "the"),
    "misses words with over 11 letters": keeps(lambda word: len(word) < 12),
    "misses words at the end of a page": lambda right, question: right(question)[:-1],
}


@pytest.mark.parametrize("title", WORD_FLAWS)
def test_a_flaw_in_words_is_one_cause(title):
    assert the_cause(WORD_FLAWS[title], "words").title == title


SEARCH_FLAWS = {
    "search misses hits after another hit": lambda right, question: right(question)[:1],
    "search misses hits when the query is several words": lambda right, q: () if " " in q.query.strip() else right(q),
}


@pytest.mark.parametrize("title", SEARCH_FLAWS)
def test_a_flaw_in_search_is_one_cause(title):
    assert the_cause(SEARCH_FLAWS[title], "search").title == title


@pytest.mark.parametrize(
    ("mistake", "titles"),
    [
        (both(runs_on(r"\."), runs_on(r"\)")), ["keeps a final `.` or `)`"]),
        (both(cuts_at(r"\*"), runs_on(",")), ["keeps a final `,`", "stops at `*`"]),
        (both(runs_on(":"), runs_on(r"\.(?=\))")), ["keeps a final `.` in some links before `)`", "keeps a final `:`"]),
    ],
)
def test_flaws_are_one_cause_only_if_one_title_names_them(mistake, titles):
    assert sorted(cause.title for cause in causes_of(mistake, cases("links"))[:2]) == titles


def test_each_title_of_a_link_that_runs_to_the_next_space_holds_for_its_cases():
    final, runs, *_ = causes_of(runs_on(r"\S+"), cases("links"))
    assert final.title.startswith("keeps a final `.` `)` `,`") and runs.title.startswith("runs on past `>`")
    for verdict in final.verdicts:
        first = mismatches(verdict)[0]
        assert not any(map(str.isalnum, verdict.case.input[first.expected[1] : first.actual[1]]))


def test_a_mark_does_not_hide_that_other_scripts_are_cut():
    flaws = both(cuts_at(r"\((?!.*\))"), cuts_at(r"(?<=\w/)[^\0-~]"))
    bracket, scripts = sorted(causes_of(flaws, cases("links"))[:2], key=lambda cause: cause.title, reverse=True)
    assert bracket.title.startswith("stops at an unclosed `(`")
    assert scripts.title.endswith("other non-ASCII characters")


def test_marks_that_reach_other_links_are_another_cause():
    paths = ["⸠https://example.com/a⸡:", "⸠https://example.com/a⸡: b"]
    keeps_colon = ends(lambda text, start, end: end + ("/" in text[start + 8 : end] and text[end : end + 1] == ":"))
    assert causes_of(keeps_colon, written(*paths))[0].title == "keeps a final `:` in links with a path"
    mixed = causes_of(both(keeps_colon, runs_on(",")), written(*paths, "⸠https://example.com⸡,"))
    assert [cause.title for cause in mixed] == ["keeps a final `:` in links with a path", "keeps a final `,`"]


def test_a_fault_of_short_paths_is_not_claimed_for_all_paths():
    """Simplifying makes every path as short as those that are dropped."""
    drops_short_paths = ends(lambda text, start, end: end - 2 * bool(re.fullmatch(r"\w+://[^/]+/\w", text[start:end])))
    assert the_cause(drops_short_paths).title == "truncates URLs with a path of at most one letter"


def test_a_cause_holds_no_case_that_is_cut_at_another_place():
    flaw = ends(lambda text, start, end: re.compile(r"(\w+://)?[^/]+(/[^(]{2,})?").match(text, start, end).end())
    chosen = written("⸠https://quillmere.org/a⸡", "⸠https://quillmere.org/old(1)new⸡")
    titles = sorted(cause.title for cause in causes_of(flaw, chosen))
    assert titles == ["stops at `(`", "truncates links with a path of at most one letter"]


def test_a_flaw_of_html_is_the_cause_whatever_became_of_the_links():
    ask, chosen = target_with(misses(":81")), written("⸠https://a.com:81⸡ <b>")
    verdict = replace(judge(chosen[0], (), "prose"), flaws=(Flaw(Kind.UNESCAPED_TAG, "<b>"),))
    (cause,) = find_causes([verdict], prove([verdict], Experiments(ask, reference_answer, 100)))
    assert (cause.title, cause.proof) == ("lets text become a tag", None)


def test_a_proof_stays_on_a_missing_boundary():
    """`atlas.la` alone is a false link too, but for another reason, and by a `may` rule where `(` follows."""
    chosen = written("Set atlas.layer first", "Use atlas.close() for that", "Open atlas.conf again")
    (cause,) = causes_of(also_finds(r"[a-z]+\.(com|la|cl|co)"), chosen)
    assert cause.title.startswith("takes the start of a word for a TLD")
    assert cause.proof.fails.case.input in [case.input for case in chosen]


def test_a_false_link_is_not_simplified_into_one_that_only_a_heuristic_refuses():
    (cause,) = causes_of(also_finds(r"[a-z]+\.cl\b"), written("Use tools/atlas.cl() for that"))
    assert "/" in cause.proof.fails.case.input


def test_a_proof_is_two_short_inputs_that_differ_in_one_place():
    (cause,) = causes_of(cuts_at(r"\*"), written("See (⸠http://www.quillmere.org:81/x/y?q=a*b#top⸡), or not"))
    assert [one.case.input for one in cause.proof] == ["https://example.com/a*a", "https://example.com/aaa"]


def test_a_title_says_some_and_the_proof_shows_what_else_the_fault_needs():
    flaw = drops(lambda text, start, end: "*" in text[start:end] and text[end : end + 1] == ")")
    (cause,) = causes_of(flaw, written("See (⸠https://quillmere.org/x*y⸡) now"))
    assert cause.title == "misses some URLs directly before `)`" and cause.needs_its_proof
    assert [one.case.input for one in cause.proof] == ["https://example.com/a*a)", "https://example.com/a*a"]


def test_a_fault_that_needs_a_port_is_not_claimed_for_other_links():
    flaw = drops(lambda text, start, end: ":8080" in text[:end] and text[end : end + 1] == ")")
    (cause,) = causes_of(flaw, written("See (⸠https://quillmere.org:8080⸡) now"))
    assert cause.title == "misses some URLs directly before `)`" and ":8080" in cause.proof.fails.case.input


def test_marks_that_take_another_fix_are_another_cause():
    """To trim a final `=`, as one would a `.`, breaks `?t=YQ==`. It is wrong only after a host."""
    causes = causes_of(runs_on(r"[.,=+](?!\S)"), cases("links"))
    marks = [{*re.findall("`(.)`", cause.title + "".join(cause.others))} for cause in causes]
    assert marks[:2] == [{".", ","}, {"=", "+"}] and causes[1].title.endswith("without a path")


def test_a_mark_that_is_mostly_trimmed_is_not_named_beside_those_that_never_are():
    titles = [cause.title for cause in causes_of(runs_on(r"\)(?=\))|[;:](?!\S)"), cases("links"))]
    assert titles[0] == "keeps a final `:` or `;`" and any(
        one.startswith("keeps a final `)` in some") for one in titles
    )


def test_a_link_that_is_percent_encoded_is_blamed_for_where_it_ends():
    def encodes(right, question):
        return tuple(Item(None, quote(link, safe=":/")) for link in re.findall(r"https:\S+", question.text))

    (cause,) = causes_of(encodes, written("See ⸠https://quillmere.org/docs⸡… now"))
    assert cause.title.startswith("runs on past `…`")


def test_a_kind_of_link_that_is_mostly_found_is_not_called_missed():
    assert the_cause(misses(r"^[a-z.]+/\w{1,2}$")).title.startswith("misses some ")


def test_a_pattern_that_must_end_the_text_is_blamed_for_that():
    flaw = drops(lambda text, start, end: "://" not in text[start:end] and end < len(text))
    (cause,) = causes_of(flaw, written("See ⸠quillmere.org⸡ now"))
    assert cause.title == "misses bare hosts and addresses that are not at the end of the text"
    assert [one.case.input for one in cause.proof] == ["See quillmere.org now", "See quillmere.org"]


def test_a_mark_that_is_wrong_only_in_pairs_is_not_listed_with_those_to_trim():
    chosen = written("Ask **⸠https://quillmere.org/docs⸡** first", "See ⸠https://quillmere.org/docs⸡.")
    titles = {cause.title for cause in causes_of(runs_on("[*.]+"), chosen)}
    assert "keeps a final `.`" in titles and any(one.startswith("keeps a final `*` in some") for one in titles)


def test_a_fault_that_spares_ordinary_paths_is_not_claimed_for_all_links():
    (cause,) = causes_of(cuts_at(r"(?<=/\w)/\Z"), written("⸠https://quillmere.org/x/⸡"))
    assert cause.title.startswith("drops a final `/` in some")


def test_a_fault_that_needs_a_fragment_is_not_claimed_for_paths():
    flaw = drops(lambda text, start, end: "#" in text[start:end] and text[end : end + 1] == ".")
    (cause,) = causes_of(flaw, written("See ⸠https://quillmere.org/docs#top⸡. Now"))
    assert cause.title == "misses links directly before `.`, if they have a fragment"


def test_a_proof_shows_the_mark_that_its_title_names():
    flaw = drops(lambda text, start, end: not re.search(r"(^|\s)\(?$", text[:start]))
    (cause,) = causes_of(flaw, written("Read [this](⸠https://quillmere.org⸡) first"))
    assert cause.title == "misses links directly after `](`"
    assert [one.case.input for one in cause.proof] == ["](https://example.com", "(https://example.com"]


@pytest.mark.parametrize(
    ("reaches", "marked", "ending"),
    [
        (".", "⸠https://quillmere.org⸡.", ""),
        ("://", "⸠https://quillmere.org⸡.", " in URLs"),
        ("@", "⸠ann@quillmere.org⸡.", " in addresses"),
        (r"^www\.", "⸠www.quillmere.org⸡.", " in `www.` links"),
        (r"://|^www\.", "⸠www.quillmere.org/docs⸡.", " in URLs and `www.` links"),
        (r"\w/", "⸠https://quillmere.org/docs⸡.", " in links with a path"),
        (r"\?", "⸠https://quillmere.org/docs?q=1⸡.", " in links with a query"),
        (r"^(?!www)[\w.]+$", "⸠quillmere.org⸡.", " in bare hosts without `www.` or a path"),
        (r"\.(com|org)\b", "⸠https://quillmere.org⸡.", " in some URLs"),
    ],
)
def test_a_title_names_the_links_that_a_fault_reaches_though_no_case_has_the_others(reaches, marked, ending):
    flaw = ends(lambda text, start, end: end + bool(text.startswith(".", end) and re.search(reaches, text[start:end])))
    (cause,) = causes_of(flaw, written(marked))
    assert cause.title == f"keeps a final `.`{ending}"


def test_a_link_that_goes_wrong_in_another_way_is_not_claimed():
    flaws = both(runs_on("에"), drops(lambda text, start, end: "://" not in text[start:end] and "에" in text))
    (cause,) = causes_of(flaws, written("⸠https://quillmere.org⸡에"))
    assert cause.title == "runs on past `에` in URLs"


def test_a_bracket_that_is_trimmed_beside_its_partner_is_not_claimed_for_all_links():
    flaw = ends(lambda text, start, end: end + (text.startswith(")", end) and not text.endswith("(", 0, start)))
    (cause,) = causes_of(flaw, written("(See ⸠https://quillmere.org/docs⸡)"))
    assert cause.title == "keeps a final `)` in some URLs"


def test_the_mark_that_ends_a_link_is_blamed_and_not_one_that_is_trimmed_before_it():
    (cause,) = causes_of(runs_on(r"\S*>\S*"), written('<a href="⸠https://quillmere.org/docs⸡">Docs'))
    assert cause.title == "runs on past `>`"


def test_a_target_that_passes_over_strings_is_blamed_for_both_quotes():
    flaw = drops(lambda text, start, end: '"' in text[:start] and '"' in text[end:])
    (cause,) = causes_of(flaw, written('It says "see ⸠https://quillmere.org⸡ now"', '"⸠https://quillmere.org⸡"'))
    assert cause.title == 'misses links inside `"…"`'


def test_a_false_link_that_starts_a_longer_name_is_not_blamed_on_a_full_stop():
    (cause,) = causes_of(also_finds(r"[a-z]+\.com(?=\.\w)"), written("Read atlas.com.value first"))
    assert cause.title == "finds false bare hosts at the start of a longer name, before `.`"


@pytest.mark.parametrize(
    ("flaw", "marked", "title"),
    [
        (misses(r"^[^?#]*,"), "⸠https://quillmere.org/a,b?q=1⸡", "misses links that hold `,` in the path"),
        (misses(r"\?[^#]*,"), "⸠https://quillmere.org/a?q=1,2#top⸡", "misses links that hold `,` in the query"),
        (misses(r"(^|/|@)\w\.\w+$"), "⸠https://q.org⸡", "misses some URLs with a label of one character"),
        (cuts_at(r"(?<=\?\w)\?"), "⸠https://quillmere.org/a?q?b⸡", "stops at a second `?`"),
        (
            drops(lambda text, start, end: text[end - 1].isalnum() and text.startswith(";", end)),
            "⸠https://quillmere.org/docs⸡; and so on",
            "misses some URLs directly before `;`",
        ),
        (
            misses(r"(?i)^\w+\.(?-i:[A-Z])ffice@"),
            "⸠Press.Office@example.org⸡",
            "misses some addresses that hold `.` in the local part",
        ),
        (cuts_at("%(?![0-9A-F]{2})"), "⸠https://quillmere.org/old%new⸡", "stops at a lone `%`"),
        (cuts_at(r"(?<=@\w)\."), "⸠https://quillmere.org/@a.b⸡", "stops at `.` in some URLs that hold `@`"),
        (runs_on("!(?= )"), "See ⸠https://quillmere.org⸡! Now", "keeps a final `!` in some URLs"),
        (misses("example"), "⸠https://example.org/docs⸡", "misses links with the word `example` in the host"),
        (
            drops(lambda text, start, end: re.match(r"\)\w", text[end:])),
            "(⸠https://quillmere.org/docs⸡)and so on",
            "misses some URLs directly before `)`",
        ),
        (also_finds(r"\S+\.py"), "Open tools/atlas.py again", "finds false links with a host that has no dot"),
    ],
)
def test_a_title_says_where_its_culprit_counts(flaw, marked, title):
    (cause,) = causes_of(flaw, written(marked))
    assert cause.title == title


def test_a_title_for_a_misleading_tld_does_not_advise_dropping_it():
    (cause,) = causes_of(also_finds(r"[a-z]+\.py\b(?!/)"), written("Open atlas.py again"))
    assert cause.title.startswith("finds false bare hosts under `.py`, if they have no ") and "path" in cause.title


def test_a_bug_that_simplifying_slides_into_is_not_blamed():
    """The link is missed for its port. Cut out of its sentence, it would be missed for standing first."""
    flaws = both(misses(":81"), drops(lambda text, start, end: start == 0))
    (cause,) = causes_of(flaws, written("See ⸠https://quillmere.org:81⸡ now"))
    assert "the port `:81`" in cause.title


def test_a_mark_that_is_kept_is_not_taken_for_a_count_of_bytes():
    (cause,) = causes_of(runs_on("_"), written("_⸠https://quillmere.org/é⸡_ now"))
    assert cause.title.startswith("keeps a final `_`")


def test_a_target_that_answers_by_turns_gets_no_proof():
    calls = count()
    flaky = lambda right, question: () if next(calls) % 2 == 0 else right(question)  # noqa: E731
    (cause,) = causes_of(flaky, written("See ⸠https://quillmere.org:81/a*b⸡."))
    assert (cause.title, cause.proof) == ("misses some URLs", None)


def test_with_no_questions_a_title_says_what_the_answer_shows():
    chosen = written("⸠https://quillmere.org/a*b⸡", "⸠https://quillmere.org/c⸡.")
    causes = causes_of(both(cuts_at(r"\*"), runs_on(r"\.")), chosen, budget=0)
    assert {cause.title for cause in causes} == {"stops at `*` in some URLs", "keeps a final `.` in some URLs"}
    assert not any(cause.proof for cause in causes)


def test_a_case_that_linkref_disputes_is_not_proved_by_linkref():
    (cause,) = causes_of(lambda right, question: right(question), written("⸠https://quillmere.org/a⸡/b"))
    assert (cause.title, cause.proof) == ("runs on past `/` in some URLs", None)


def test_a_fix_that_finds_more_bare_hosts_warns_of_false_links():
    (hosts,) = causes_of(misses(r"^\w+\.org$"), written("See ⸠quillmere.org⸡ now"))
    (ports,) = causes_of(misses(":81"), written("See ⸠https://quillmere.org:81⸡ now"))
    assert "may add false links" in hosts.note and not ports.note


def test_no_two_causes_have_one_title():
    """Each `.` is kept for another reason, which the title does not name."""
    flaw = ends(lambda text, start, end: end + (text.startswith(".", end) and bool(re.search("zeta|\\.$", text))))
    chosen = written("See ⸠https://quillmere.org/zeta⸡. Now", "See ⸠https://quillmere.org⸡.")
    assert [cause.title for cause in causes_of(flaw, chosen)] == ["keeps a final `.` in some URLs"]


def test_a_size_whose_limit_is_not_known_gets_no_number():
    flaws = both(ends(lambda text, start, end: end - 1), drops(lambda text, start, end: start > 100))
    (cause,) = causes_of(flaws, written("and so on " * 30 + "⸠https://quillmere.org/docs⸡"))
    assert cause.title.endswith("with many characters before them")


def test_a_fix_that_departs_from_the_standard_says_so():
    causes = causes_of(both(runs_on("[가-힣]+"), runs_on(r"\.")), cases("links"))
    notes = {cause.proof.fails.case.input[-1]: cause.note for cause in reversed(causes) if cause.proof}
    assert "departs from UTS #58" in notes["에"] and notes["."] == ""


@pytest.mark.parametrize(
    ("expected", "actual", "symptom"),
    [
        ("⸠a.com⸡,⸠b.com⸡", "⸠a.com,b.com⸡", "merged"),
        ("⸠a.com/x,b.com⸡", "⸠a.com/x⸡,⸠b.com⸡", "split"),
        ("⸠d'arcy@a.com⸡", "d'⸠arcy@a.com⸡", "starts wrong"),
        ("x=⸠a.com⸡", "⸠x=a.com⸡", "starts wrong"),
        ("a.notatld", "⸠a.notatld⸡", "spurious"),
        ("⸠http://[::1]/⸡", "http://[::1]/", "missed"),
        ("<⸠a.com/x⸡>b", "<⸠a.com/x>b⸡", "too long"),
        ("⸠a.com/x⸡", "⸠a.com⸡/x", "too short"),
    ],
)
def test_each_symptom_from_spans_and_from_strings(expected, actual, symptom):
    (case,), found = written(expected), unmark(actual)[1]
    for reply in (items_at(found), tuple(Item(None, case.input[start:end]) for start, end in found)):
        assert mismatches(judge(case, reply, "prose"))[0].reported_symptom == symptom


@given(st.data())
def test_any_wrong_answer_has_a_cause(data):
    op = data.draw(st.sampled_from([op for op in OPERATIONS if op != "autolink"]))
    case = data.draw(st.sampled_from([one for one in cases(op) if 1 < len(one.input) < 200]))
    offsets = st.integers(0, len(case.input))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).filter(lambda span: span[0] < span[1]), max_size=4))
    texts = [data.draw(st.just(case.input[start:end]) | st.text(max_size=3)) for start, end in spans]
    replies = [items_at(spans), tuple(Item(None, text) for text in texts), tuple(map(Item, spans, texts, texts))]
    for reply in ["", *texts, case.input[: len(spans)]] if OPERATIONS[op].gives_string else replies:
        # The target gives this one reply to everything, as far as it fits.
        def stubborn(right, question, reply=reply):
            fits = isinstance(reply, str) or all(one.span[1] <= len(question.text) for one in reply if one.span)
            return reply if fits else right(question)

        for cause in causes_of(stubborn, [case], budget=100):
            assert cause.title and wording.example(cause.example)


def test_errors_of_one_kind_are_one_cause_whatever_they_quote():
    case = Case("x", "links", "a", {"prose": ((),)})
    messages = ["KeyError: 'a'", "KeyError: 'b'", "it timed out"]
    causes = find_causes([judge(case, Fault("raised", message), "prose") for message in messages], {})
    assert [(cause.title, cause.symptom) for cause in causes] == [
        ("errs: KeyError", "error"),
        ("errs: it timed out", "error"),
    ]


def test_the_example_is_a_common_case_that_is_a_short_sentence():
    def verdict(id, marked, weight):
        text, spans = unmark(marked)
        case = Case(id, "links", text, {"prose": (items_at(spans),)}, weight=weight)
        return judge(case, items_at([(spans[0][0], len(text))]), "prose")

    verdicts = [
        verdict("rare", "A ⸠a.com⸡.", 0.001),
        verdict("long", "Go and see ⸠a.com⸡.", 0.2),
        verdict("no sentence", "⸠a.com⸡.", 0.1),
        verdict("marks", "To: ⸠a.com⸡.", 0.1),
        verdict("plain", "Go to ⸠a.com⸡.", 0.1),
    ]
    (cause,) = find_causes(verdicts, {})
    assert (cause.example.case.id, cause.everyday) == ("plain", pytest.approx(0.501))


COUNTING = """
import linkref

def find(text):
    with open("calls", "a") as log:
        log.write(".")
    return [link.text.partition("*")[0] for link in linkref.find_links(text)]
"""


def test_only_failures_that_are_reported_cost_questions(project):
    project.write("mine.py", COUNTING)
    flags = ["mine:find", "--suite", project.vectors("⸠https://a.com/b*c⸡ d", "⸠https://a.com/b⸡")]

    def questions(*more):
        project.write("calls", "")
        done = project.check(*flags, *more)
        return len(project.read("calls")), [cause["proof"] for cause in done.report["causes"]]

    proof = {"fails": "https://example.com/a*a", "passes": "https://example.com/aaa"}
    assert questions()[1] == questions("--jobs", "3")[1] == [proof]
    assert questions("-k", "c1") == (1, [])
    assert questions("--baseline", "b.json", "--update-baseline") == questions("--baseline", "b.json") == (2, [None])
    assert questions("--baseline", "b.json", "--cause", "1")[1] == [proof]


def test_joined_words_are_told_from_false_ones_though_the_page_repeats_them():
    page = "north~south north~~south north south"
    case = Case("x", "words", page, {"html": (reference_answer(Case("", "words", page), "html"),)})
    found = mismatches(judge(case, tuple(Item(None, word) for word in page.split()), "html"))
    assert [one.reported_symptom for one in found] == ["merged", "starts wrong"] * 2
    assert [one.span for one in found] == [(0, 5), (6, 11), (12, 17), (19, 24)]


def test_a_title_names_only_the_values_that_were_proved_under_its_conditions():
    """The `,` is kept only after a host, so the title may not say that it is kept after a path."""
    after_a_path = ends(lambda text, start, end: end + ("/" in text[start + 8 : end] and text[end : end + 1] == ":"))
    after_a_host = ends(lambda text, start, end: end + (text[:end].endswith(".com") and text[end : end + 1] == ","))
    chosen = written("⸠https://example.com/a⸡:", "⸠https://example.com/a⸡: b", "⸠https://example.com⸡,")
    cause = causes_of(both(after_a_path, after_a_host), chosen)[0]
    assert cause.title == "keeps a final `:` in links with a path"
    assert cause.proof.fails.case.input == "https://example.com/a:"


@pytest.mark.parametrize(
    ("pattern", "marked", "title"),
    [
        (r"127\.0", "⸠https://127.0.0.1/a⸡", "misses links with the address `127.0.0.1`"),
        ("рф$", "⸠https://example.рф⸡", "misses links"),
        ("bü", "⸠https://bücher.com⸡", "misses some URLs that hold `ü`"),
    ],
)
def test_a_title_claims_no_more_than_the_proof_shows(pattern, marked, title):
    (cause,) = causes_of(misses(pattern), written(marked))
    assert cause.title.startswith(title) and "IANA" not in cause.title


def test_an_oracle_that_hangs_is_soon_asked_no_more():
    ask, hangs = target_with(cuts_at(r"\*")), []
    chosen = written(*(f"See ⸠https://quillmere.org/{number}*a⸡ now" for number in range(20)))

    def oracle(case, profile):
        hangs.append(case)
        return Fault("timed out", "it timed out")

    prove([judge(case, ask(case, "prose"), "prose") for case in chosen], Experiments(ask, oracle, 2000))
    assert len(hangs) <= 3


def test_a_proof_needs_no_feature_that_the_target_lacks(project):
    project.write("mine.py", "import re\nfind = lambda text: re.findall(r'https://\\S+', text)")
    suite = project.vectors({"marked": "See ⸠www.example.com⸡ now", "needs": ["bare-host"]})
    (cause,) = project.check("mine:find", "--suite", suite, "--without", "non-www-host").report["causes"]
    assert cause["proof"]["fails"] == "www.example.com"


@pytest.mark.parametrize(
    ("flaw", "marked", "title"),
    [
        (misses(r"^[^./]+\.[^./]+(/|$)"), "See ⸠quillmere.org⸡ now", "misses bare hosts without a subdomain"),
        (misses(r"^(?!www\.|http)"), "See ⸠quillmere.org⸡ now", "misses bare hosts without `www.`"),
        (misses(r"/.*://"), "⸠example.com/a/http://b⸡", "some bare hosts that hold `:/`"),
        (misses(r"/a/[^/]+/[^/]+/"), "⸠https://example.com/a/b/c/d⸡", "with over 3 path segments"),
        (misses("%de.*@"), "⸠pat%desk@example.com⸡", "that hold `%de` in the local part"),
        (runs_on("\u3000\\w+"), "⸠https://example.com/a⸡\u3000é", "runs on past U+3000"),
        (
            drops(lambda text, start, end: "@" in text[end:]),
            "⸠https://example.com⸡ or ⸠ann@example.org⸡",
            "misses links near certain other links",
        ),
    ],
)
def test_a_title_does_not_blame_what_only_comes_with_the_culprit(flaw, marked, title):
    (cause,) = causes_of(flaw, written(marked))
    assert title in cause.title
