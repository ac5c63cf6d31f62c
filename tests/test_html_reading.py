"""linkref's reading of HTML against other people's answers: html5lib's expected trees, and a tree builder."""

import codecs
import re
from collections import Counter
from random import Random

import pytest
import turbohtml
import turbohtml.detect  # Registers the whatwg-* codecs.

import linkref
from conftest import ROOT
from linkref.cli.streams import html_source
from linkref.words.markup import read_html

SPEC = (ROOT / "docs/spec-words.md").read_text(encoding="utf-8")
INLINE = re.search("`(a abbr [^`]+)`", SPEC)[1].split()
WORDLESS = {"script", "style", "template", "iframe", "noembed", "noframes", "rt", "rp", "rtc"}
WORDLESS_IN_MATHML = {"math annotation", "math annotation-xml"}


def words_of_page(source):
    return [word.text for word in linkref.find_words(source)]


def words_of_text(text):
    return [word.text for word in linkref.find_words(text.replace("&", "&amp;"), keep_tags=True)]


def text_of(nodes):
    """By the spec's rules. A node is a text, or a name with attributes and children."""
    pieces = []
    for node in nodes:
        if isinstance(node, str):
            pieces.append(node)
            continue
        name, attributes, children = node
        local_name = name.rpartition(" ")[2]
        if local_name in WORDLESS or name in WORDLESS_IN_MATHML:
            pieces.append(" ")
        elif name in ("img", "area", "input"):
            pieces.append(f" {attributes.get('alt', '')} ")
        elif name == "meta" and attributes.get("name") in ("description", "keywords"):
            pieces.append(f" {attributes.get('content', '')} ")
        else:
            pieces.append(text_of(children) if local_name in INLINE else f" {text_of(children)} ")
    return "".join(pieces)


def sections(path):
    """Return the tests of a .dat file, each a mapping from heading to text."""
    for test in re.split(rb"(?m)^#data\n", path.read_bytes().removeprefix(codecs.BOM_UTF8))[1:]:
        parts = re.split(rb"(?m)^#(errors|new-errors|document-fragment|document|script-o\w+|encoding)\n", test)
        yield {"data": parts[0][:-1], **dict(zip(map(bytes.decode, parts[1::2]), parts[2::2], strict=True))}


def expected_tree(dump):
    open_nodes = [("", {}, [])]
    for indent, line in re.findall(r"(?ms)^\| ( *)(.*?)\n*(?=^\| |\Z)", dump):
        del open_nodes[len(indent) // 2 + 1 :]
        _, attributes, children = open_nodes[-1]
        if line.startswith('"'):
            children.append(line[1:-1])
        elif line == "content" or (line.endswith(">") and not line.startswith(("<!", "<?"))):
            open_nodes.append((line[1:-1], {}, []))
            children.append(open_nodes[-1])
        elif line.endswith('"'):
            name, _, value = line[:-1].partition('="')
            attributes[name] = value
    return open_nodes[0][2]


def test_the_words_of_html5libs_trees(shared):
    pages = [
        (test["data"].decode(), words_of_text(text_of(expected_tree(test["document"].decode()))))
        for path in sorted(shared("html5lib-tests/tree-construction").glob("*.dat"))
        for test in sections(path)
        if "document-fragment" not in test and "script-on" not in test
    ]
    differing = [(source, words) for source, words in pages if words_of_page(source) != words]
    copied = [(source, words) for source, words in differing if "<selectedcontent>" in source]
    moved = [(source, words) for source, words in differing if "<table>" in source]
    assert (len(pages), len(differing), len(copied), len(moved)) == (1509, 15, 4, 11)
    for source, words in copied:
        assert words_of_page(source) == words[1:]
    for source, words in moved:
        assert Counter("".join(words_of_page(source))) == Counter("".join(words))


@pytest.fixture
def decoded(tmp_path):
    def as_the_command_does(data):
        (tmp_path / "page.html").write_bytes(data)
        return html_source(str(tmp_path / "page.html"), None)

    return as_the_command_does


def test_html5libs_encodings(shared, decoded):
    tests = [test for path in sorted(shared("html5lib-tests/encoding").glob("*.dat")) for test in sections(path)]
    assert len(tests) == 81
    probe = b"\xe0 la cr\xe8me br\xfbl\xe9e \x96 \xa35 "  # Each encoding reads this its own way.
    for test in tests:
        # Behind a page that is cut off in a tag, the probe would finish the tag.
        is_short = len(test["data"]) < 200 and test["data"].isascii()
        data = probe + test["data"] if is_short else test["data"] + probe
        expected = data.decode(f"whatwg-{test['encoding'].decode().strip().lower()}").removeprefix("\ufeff")
        assert decoded(data) == expected


def test_a_late_charset_counts(decoded):
    page = f"<!--{' ' * 2000}--><meta charset=iso-8859-15><p>cœur"
    assert words_of_page(decoded(page.encode("iso-8859-15"))) == ["cœur"]


def built_tree(node):
    for child in node.children:
        if isinstance(child, turbohtml.Text):
            yield child.data
        elif isinstance(child, turbohtml.Element):
            language = "" if child.namespace == turbohtml.Namespace.HTML else child.namespace.value
            yield f"{language} {child.tag}".strip(), child.attrs, list(built_tree(child))


TAGS = """a b i span nobr p div li ul dd h1 h2 sup button form select option optgroup input object ruby rb rt rp rtc
    br hr template script style title textarea xmp noscript iframe svg math mi desc annotation annotation-xml
    g body td"""
PIECES = [
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    *("<svg/>", "<style/>", "<g a=b/>", "<font size=1>", "<annotation-xml encoding=text/html>", "<img alt='", "'>"),
    *("<!--", "-->", "<![CDATA[", "]]>", "]", "</>", "<?", "<", ">", "=", "\0", " ", "\r\n"),
    *("&ouml", "&#x42", "&not", "in;", "&fjlig;", "&#1;", "&#xFFFF;", "&"),
]


# Here linkref's order departs from a tree's.
WITH_TABLES = [*PIECES, "<table>", "<tr>", "<caption>", "<col>", "<tbody>", "<frameset>"]


def soups(number, pieces=PIECES):
    random = Random(0)
    for _ in range(number):
        some = random.sample(pieces, 8)  # Few kinds, so that tags meet their like.
        some += [piece.replace("<", "</") for piece in some if re.fullmatch(r"<\w+>", piece)]
        yield "<body>" + "".join(random.choice(some) + random.choice(["", letter]) for letter in "abcdefghijklmn")


def test_tag_soup_reads_as_a_tree_builder_reads_it():
    differing = [
        source
        for source in soups(1500)
        if words_of_page(source) != words_of_text(text_of(built_tree(turbohtml.parse(source))))
    ]
    assert differing == []


@pytest.mark.parametrize("start", ["<svg><![CDATA[]", "<svg><![CDATA[]]", "<math><![CDATA[]]]>", "<title><b>", "&not"])
def test_a_link_at_the_very_end_of_a_page(start):
    source = f"{start}https://example.com/"
    assert [link[:2] for link in linkref.find_links(source, html=True)] == [(len(start), len(source))]


def test_any_stretch_of_the_text_maps_into_the_source():
    for source in soups(300, WITH_TABLES):
        page = read_html(source)
        spans = [page.source_span(offset, offset + 1) for offset in range(len(page))]
        assert all(0 <= start <= end <= len(source) for start, end in spans), source
        assert spans == sorted(spans), source
