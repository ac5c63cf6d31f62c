"""Reading, cutting and placing: what `diff` and `record` stand on."""

import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkproof.judging.judge import judge
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Case, Item, items_at
from linkproof.model.notation import mark, unmark
from linkproof.model.placing import place
from linkproof.suite import documents, pieces, read_cases
from linkproof.suite.documents import Corpus
from linkproof.suite.writer import to_vector_file

TEXT = "Grüße\n\nsee https://example.com/é\nend\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(*paths, ops=("links",), outputs=()):
    corpus = Corpus(paths, outputs)
    texts = {name: text for _, name, blocks in corpus.texts(ops) if (text := "".join(blocks))}
    return texts, " ".join(corpus.notes.sentences())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(project, monkeypatch, encoding, line_end):
    monkeypatch.setattr(documents, "BLOCK_BYTES", 5)  # Blocks end inside characters and line ends.
    project.write("a.txt", TEXT.replace("\n", line_end).encode(encoding))
    assert read("a.txt") == ({"a.txt": TEXT}, "")


def test_a_page_is_read_in_the_encoding_that_it_declares_or_else_as_utf8(project, monkeypatch):
    monkeypatch.setattr(documents, "BLOCK_BYTES", 40)
    pages = {
        "a.html": ("<meta charset=shift_jis><p>日本語", "shift_jis"),
        "b.HTM": ("<p>" + "a" * 50 + "é", "utf-8"),
        "c.html": ("<p>" + "é" * 50, "utf-8"),
    }
    for name, (page, encoding) in pages.items():
        project.write(name, page.encode(encoding))
    project.write("d.txt", "plain")
    texts, notes = read(".", ops=["words"])
    assert texts == {name: page for name, (page, _) in pages.items()}
    assert "only in HTML files: 1 (d.txt)" in notes
    assert read("d.txt", ops=["words"])[0] == {"d.txt": "plain"}


def test_what_cannot_be_read_is_named_and_stops_nothing(project):
    project.write("d/bad.txt", b"one\ntwo \xff https://example.com\n")
    project.write("d/image.png", b"\x89PNG\0\0")
    project.write("d/z.txt", "last")
    Path("d/dangling").symlink_to("nowhere")
    os.mkfifo("d/pipe")
    texts, notes = read("d")
    assert texts == {"d/bad.txt": "one\ntwo \ufffd https://example.com\n", "d/z.txt": "last"}
    for named in ("d/bad.txt:2", "d/image.png", "d/dangling: No such file", "d/pipe: not a regular file"):
        assert named in notes


def test_links_are_followed_once_and_tools_folders_and_outputs_are_left_out(project):
    for name in (
        "d/own.txt",
        "d/.git/config",
        "d/.env",
        "d/node_modules/x.md",
        "d/env/pyvenv.cfg",
        "d/out",
        "e/far.txt",
    ):
        project.write(name, "text")
    for name, target in {"d/alias.txt": "own.txt", "d/linked": "../e", "d/loop": ".", "e/back": "../d"}.items():
        Path(name).symlink_to(target)
    texts, notes = read("d", "d/own.txt", outputs=[Path("d/out")])
    assert list(texts) == ["d/own.txt", "d/linked/far.txt"]
    assert "4 (d/.env, d/.git, d/env, d/node_modules)" in notes
    assert list(read("d/.env", "d/.git")[0]) == ["d/.env", "d/.git/config"]


LINK = "https://example.com/a,b;c/d?e=f"


@pytest.mark.parametrize(
    "unit",
    [
        f"word {LINK}\n",
        f"word {LINK} ",
        f"请看{LINK}，然后再看。",
        f"请看这里的内容{LINK}这里的内容很好而且很多所以请看",
        f'{{"a":"{LINK}"}},',
    ],
    ids=["lines", "one line", "no spaces", "no spaces and no punctuation", "JSON"],
)
def test_text_is_cut_outside_links_and_the_same_for_any_blocks(monkeypatch, unit):
    monkeypatch.setitem(pieces.PIECE_SIZES, "links", 301)
    monkeypatch.setattr(pieces, "LONGEST_UNBROKEN", 1000)
    text = unit * 300
    cut = list(pieces.cut([text], "links"))
    assert "".join(cut) == text
    assert len(cut) > 1 and max(map(len, cut)) <= 1301
    assert sum(piece.count(LINK) for piece in cut) == 300
    assert list(pieces.cut(re.findall(".{1,97}", text, re.DOTALL), "links")) == cut


def test_every_offset_of_a_batch_knows_its_file_and_line(monkeypatch):
    monkeypatch.setitem(pieces.PIECE_SIZES, "links", 50)
    monkeypatch.setattr(pieces, "BATCH_SIZE", 170)
    files = [("links", name, ["\n".join(f"{name}:{line}" for line in range(1, 90))]) for name in "abc"]
    batches = list(pieces.batches(files))
    places = [(batch.place(found.start()), found[0]) for batch in batches for found in re.finditer(r"\S+", batch.text)]
    assert len(batches) > 3 and len(places) == 3 * 89
    assert all(place == written for place, written in places)


def strings(*texts):
    return [Item(None, text) for text in texts]


@pytest.mark.parametrize(
    ("links", "marked"),
    [
        (["a.com/x", "a.com"], "⸠a.com/x⸡ B.org ⸠a.com⸡"),
        (["a.com", "B.org", "a.com/x"], "⸠a.com/x⸡ ⸠B.org⸡ ⸠a.com⸡"),
        (["http://a.com/x", "http://b.org/"], "⸠a.com/x⸡ ⸠B.org⸡ a.com"),
        (["http://b.org/", "http://a.com/x"], "⸠a.com/x⸡ ⸠B.org⸡ a.com"),
        (["a.com/x", "else.net", "a.com"], "⸠a.com/x⸡⸠⸡ B.org ⸠a.com⸡"),
    ],
    ids=["in order", "in any order", "rewritten", "rewritten in any order", "not there"],
)
def test_strings_are_placed(links, marked):
    text = "a.com/x B.org a.com"
    assert mark(text, sorted(link.span for link in place("links", text, strings(*links)))) == marked


@pytest.mark.parametrize(
    ("links", "guided", "spans"),
    [
        (["a.com"], "ann@a.com and ⸠a.com⸡", [(14, 19)]),
        (["a.com", "a.com"], "ann@a.com ⸠a.com⸡ ⸠a.com⸡", [(10, 15), (16, 21)]),
        (["a.com"], "⸠a.com/x⸡ ⸠a.com⸡", [(8, 13)]),
        (["a.com", "b.org"], "a.com b.org ⸠a.com⸡", [(0, 5), (6, 11)]),
        (["a.com/%C3%A9"], "See ⸠a.com/é⸡", [(4, 11)]),
        (["a.com", "a.com/x"], "a.com/x a.com", [(8, 13), (0, 7)]),
        (["a.com/x", "a.com"], "a.com/x", [(0, 7), (0, 5)]),
    ],
)
def test_a_string_goes_where_the_guide_has_it_and_overlaps_only_for_lack_of_room(links, guided, spans):
    text, guide = unmark(guided)
    assert [link.span for link in place("links", text, strings(*links), items_at(guide))] == spans


@pytest.mark.parametrize(
    ("page", "expected", "actual", "found"),
    [
        ("⸠red⸡<br>⸠kite⸡ ⸠hen⸡", "red kite hen", "redkite hen", [("too long", "red"), ("starts early", "kite")]),
        ("⸠well-known⸡ ⸠well⸡", "well-known well", "well known well", [("too short", "well-known")]),
        ("⸠caf&eacute;⸡", "café", "caf eacute", [("too short", "caf&eacute;")]),
        ("⸠caf&eacute;⸡.", "café", "café.", [("too long", "caf&eacute;")]),
        ("⸠Ran⸡ ⸠off⸡", "ran off", "run off", [("wrong text", "Ran")]),
        ("<i>⸠one⸡</i> ⸠two⸡ ⸠it⸡", "one two it", "i one i two it", [("spurious", "i"), ("spurious", "i")]),
        ("<img alt=⸠one⸡> ⸠two⸡ ⸠six⸡", "one two six", "two one", [("missed", "six")]),
        ("<img alt=one> ⸠two⸡", "two", "two one", [("spurious", "one")]),
    ],
)
def test_words_with_no_spans_get_their_mismatches_from_their_places(page, expected, actual, found):
    page, spans = unmark(page)
    case = Case("", "words", page, {"html": (tuple(map(Item, spans, expected.split())),)})
    verdict = judge(case, tuple(strings(*actual.split())), "html")
    assert [(one.symptom, page[slice(*one.span)]) for one in mismatches(verdict)] == found


def test_words_are_placed_in_what_a_reader_sees():
    page = '<a title="a">Cats</a> eat a caf&eacute; 補遺'
    placed = place("words", page, strings("cat", "a", "café", "補", "遺"))
    assert mark(page, [word.span for word in placed]) == '<a title="a">⸠Cat⸡s</a> eat ⸠a⸡ ⸠caf&eacute;⸡ ⸠補⸡⸠遺⸡'


@settings(max_examples=60)
@given(st.text(st.one_of(st.sampled_from('⸠⸡"\\\n\r\t #\x85\u2028\ufeff\0'), st.characters(codec="utf-8")), min_size=1))
def test_any_text_reads_back_from_a_vector_file(text):
    case = Case("links/a", "links", text, {"prose": (items_at([(0, 1)]),)}, why=text)
    (back,) = read_cases(to_vector_file([case]), Path("a.yaml"))
    assert (back.input, back.answers, back.why) == (text, case.answers, text)
