"""linkref's word functions: what the vectors cannot say."""

import importlib
import sys

import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

import linkref
from linkproof.probes.strategies import TAG_SOUP
from linkref.words.boundaries import segments


def forms(source, **options):
    return [word.text for word in linkref.find_words(source, **options)]


def test_origin_and_plain_form():
    source = "<title>Covilh&atilde;</title><meta name=Keywords content=Straße><img alt='Ἀθῆναι'>किताब<svg><title>x"
    assert [(word.plain, word.origin) for word in linkref.find_words(source)] == [
        ("covilha", "title"),
        ("strasse", "meta"),
        ("αθηναι", "alt"),
        ("किताब", "text"),
        ("x", "text"),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a</>b c\0d", ["ab", "cd"]),
        ("<svg><style/>a <![CDATA[b]]></svg>", ["a", "b"]),
        ("<script/>a</script>b", ["b"]),
        ("<template><template>a</template>b</p></template>c", ["c"]),
        ("<p><ruby>a<rt>b<b>c</b><br>d</p>e", ["a", "e"]),
        ("<textarea><noscript></textarea>", ["noscript"]),
        ("<noscript><!-- </noscript> a -->b", ["b"]),
        ("<img alt=a alt=b data-alt=c><img title='alt=\"d\"'><img alt>", ["a"]),
        ("<img alt='a&ouml=b &oumlx &ouml c'>", ["a", "ouml", "b", "oumlx", "ö", "c"]),
        ("K&oumlln", ["köln"]),
    ],
)
def test_corners_of_the_parser(source, expected):
    assert forms(source) == expected


def test_keep_tags_makes_markup_text():
    assert forms("<p class='n&ouml;te'>x", keep_tags=True) == ["p", "class", "nöte", "x"]


def test_a_hit_has_readable_context_and_safe_html():
    source = "<p>1 &lt;b&gt;\n   2</p><p>Co<i>vil</i>&shy;h&atilde;, <script>x</script>&quot;end"
    (hit,) = linkref.search(source, "COVILHA")
    assert source[hit.start : hit.end] == "Co<i>vil</i>&shy;h&atilde;"
    assert (hit.before, hit.match, hit.after) == ("1 <b> 2 ", "Covilhã", ', "end')
    assert hit.html == "1 &lt;b&gt; 2 <mark>Covilhã</mark>, &quot;end"
    assert linkref.search(source, "covilha", context=2)[0][2:] == ("2 ", "Covilhã", ",")
    assert linkref.search(source, "covilha", context=0)[0][2:] == ("", "Covilhã", "")


@pytest.mark.parametrize("profile", ["html", "uax29", "crude"])
def test_tags_are_kept_separately_for_matching_and_for_context(profile):
    def shown(query, **options):
        return [hit.html for hit in linkref.search("one <p class=note>two</p>", query, profile=profile, **options)]

    assert shown("two") == ["one <mark>two</mark>"]
    assert shown("two", keep_context_tags=True) == ["one &lt;p class=note&gt;<mark>two</mark>&lt;/p&gt;"]
    assert shown("note", keep_context_tags=True) == []
    assert [html.replace(" ", "") for html in shown("note", keep_tags=True)] == ["one<mark>note</mark>two"]
    assert shown("note", keep_tags=True, keep_context_tags=True) == [
        "one &lt;p class=<mark>note</mark>&gt;two&lt;/p&gt;"
    ]


def test_a_phrase_stays_inside_its_attribute():
    assert linkref.search("red <img alt=kite> <img alt=red><img alt=kite>", "red kite") == []
    assert [hit.match for hit in linkref.search("<img alt='red < kite'>", "red kite")] == ["red < kite"]


def test_a_query_with_no_word_finds_nothing():
    assert linkref.search("a .* b", ".*") == linkref.search("ab", " ", profile="crude") == []


def test_deep_nesting():
    assert forms("<div>a" * 20_000) == ["a"] * 20_000
    assert forms("<noscript><b>" * 10_000 + "a") == ["a"]
    assert forms("<div>" * 10_000 + "<ruby>a<rt>b</ruby>c") == ["a", "c"]


@settings(max_examples=300)
@given(TAG_SOUP, st.sampled_from(["html", "uax29", "crude"]), st.booleans())
def test_every_word_of_any_page_is_in_place_and_can_be_found(source, profile, keep_tags):
    words = linkref.find_words(source, profile=profile, keep_tags=keep_tags)
    edges = [0, *(edge for word in words for edge in word[:2]), len(source)]
    assert edges == sorted(edges)
    for word in words:
        for exact in (False, True):
            hits = linkref.search(source, word.text, profile=profile, keep_tags=keep_tags, exact=exact)
            assert any(hit.start <= word.start < word.end <= hit.end and hit.match for hit in hits)


def test_unicodes_word_boundaries(shared):
    lines = shared("unicode-17/WordBreakTest.txt").read_text(encoding="utf-8").splitlines()
    tests = [
        ["".join(chr(int(code, 16)) for code in segment.split("×")) for segment in test.strip("÷ \t").split("÷")]
        for line in lines
        if (test := line.partition("#")[0].strip())
    ]
    assert len(tests) == 1944
    assert [test for test in tests if segments("".join(test)) != test] == []
    for test in tests:
        source = "".join(test)
        found = [source[word.start : word.end] for word in linkref.find_words(source, profile="uax29")]
        assert found == [segment for segment in test if any(map(str.isalnum, segment))]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Œuvre Ærø ĳs ﬂoor Straße", "oeuvre aero ijs floor strasse"),
        ("Łódź Đà Ħamrun Ŧ Þórður ılık Ɗaya", "lodz da hamrun t thordur ilik daya"),
        ("ＵＳＢ３ ｶﾞﾗｽ 𝐁𝐨𝐥𝐝", "usb3 ガラス bold"),
        ("قَلَم كتــاب أَحْمَد هٰذا ﻻ", "قلم كتاب احمد هذا لا"),
        ("סֵפֶר בְּרֵאשִׁ֖ית צה״ל ג׳ירפה", "ספר בראשית צה\"ל ג'ירפה"),
        ("col·lecció coŀlecció мʼята", "colleccio colleccio м'ята"),
        ("कुल ज़रा புலி ガラス กิ سؤال 한글", "कुल ज़रा புலி ガラス กิ سؤال 한글"),
    ],
)
def test_the_plain_form_is_what_people_type(written, typed):
    assert " ".join(word.plain for word in linkref.find_words(written)) == typed


@pytest.mark.parametrize("profile", ["html", "uax29"])
def test_ruby_adds_no_space_to_a_hit(profile):
    source = "<p>次の<ruby>電<rp>(</rp><rt>でん</rt><rp>)</rp></ruby><ruby><rb>車<rt>しゃ</ruby>で<p>行く"
    assert [hit[2:] for hit in linkref.search(source, "電車", profile=profile)] == [("次の", "電車", "で 行く")]


def test_a_seed_draws_the_same_whatever_is_imported(tmp_path_factory, monkeypatch):
    def draws():
        drawn = []
        run = given(st.text())(lambda text: drawn.append(text))
        seed(1)(settings(max_examples=200, phases=[Phase.generate])(run))()
        return drawn

    before = draws()
    folder = tmp_path_factory.mktemp("source")
    (folder / "full_of_literals.py").write_text(f"WORDS = {[f'word {number}' for number in range(500)]}")
    monkeypatch.syspath_prepend(folder)
    importlib.import_module("full_of_literals")
    try:
        assert draws() == before
    finally:
        del sys.modules["full_of_literals"]
