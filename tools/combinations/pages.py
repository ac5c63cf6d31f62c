"""Families of HTML pages. Each is put together from its words, so their places are known."""

import html
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html.entities import codepoint2name
from itertools import product
from string import ascii_lowercase, punctuation

from combinations.alphabets import ALPHABETS, EACH_LAST_BYTE, SPACES, UNSPACED, in_words
from combinations.packs import Pack, marked

_INLINE = "a abbr b bdi bdo big cite code data dfn em font i kbd mark nobr samp small span strike strong time tt u var"
_BLOCKS = "article aside blockquote dd div dt figcaption figure footer h1 h2 h3 h6 header li main nav p pre section"
_CASED = ("latin", "vietnamese", "greek", "cyrillic", "armenian")
# These change their length with their case, or have two small forms. Written vectors cover them.
_IRREGULAR = "ßİıſΣςΐΰ"


def _paragraphs(lines: Iterable[str]) -> list[str]:
    return [f"<p>{line}</p>" for line in lines]


def _small_letters(name: str) -> list[str]:
    return [letter for letter in ALPHABETS[name] if letter == letter.lower() and letter not in _IRREGULAR]


def between_words() -> Iterator[Pack]:
    # An underscore joins under one profile only, and so does a single mark of `'-.:`.
    marks = [mark for mark in punctuation if mark != "_"]
    for at, first in enumerate(marks):
        runs = [first + second for second in marks[at:]] + [first * 3, first * 4, f" {first}", f"{first} "]
        runs += [] if first in "'-.:" else [first]
        lines = _paragraphs(f"⸠north⸡{html.escape(run, quote=False)}⸠south⸡" for run in runs)
        yield Pack(f"after-{ord(first):02x}", "WORD-LETTERS", f"{first} and each other mark part two words", lines)
    # By UAX #29 a narrow no-break space joins.
    gaps = [*SPACES.replace("\u202f", ""), *"–—…«»“”„‹›¿¡•→、。，（）"]
    lines = _paragraphs(f"⸠north⸡{gap}⸠south⸡" for gap in gaps)
    yield Pack("other-scripts", "WORD-LETTERS", "Each kind of space, and marks beyond ASCII, part two words", lines)
    lines = [
        "<p>⸠first⸡</p>",
        *(f"<!-- {'plain words ' * 8}-->" + f"<p id={number}></p>" for number in range(600)),
        "<p>⸠last⸡</p>",
    ]
    yield Pack("long-page", "WORD-TEXT", "A word after 70,000 characters of markup", lines, is_whole=True)


def words_of_alphabets() -> Iterator[Pack]:
    for name, alphabet in ALPHABETS.items():
        if name in UNSPACED:
            continue
        small = _small_letters(name)
        # Each letter stands first, inside and last.
        words = [letter + small[0] + letter + small[1] + letter for letter in small]
        lines = _paragraphs(" ".join(map(marked, words[start : start + 4])) for start in range(0, len(words), 4))
        yield Pack(name, "WORD-LETTERS", f"Each {name.title()} letter is part of a word", lines)
        if name in _CASED:
            capitals = [letter for letter in alphabet if letter != letter.lower() and letter not in _IRREGULAR]
            lines = _paragraphs(marked(word + small[0]) for word in in_words(capitals))
            yield Pack(f"{name}-capitals", "WORD-FORM", f"Each {name.title()} capital is lowered", lines)
    lines = _paragraphs(f"⸠ж{char}ж{char}⸡ ⸠да⸡" for char in EACH_LAST_BYTE[2])
    yield Pack("last-byte", "WORD-LETTERS", "Each last byte that a letter has in UTF-8", lines)


def references() -> Iterator[Pack]:
    named = {chr(point): name for point, name in sorted(codepoint2name.items())}
    letters = [char for char in named if char in ALPHABETS["latin"] + ALPHABETS["greek"] and char not in _IRREGULAR]
    gaps = [char for char in named if char in '"&<>\xa0¡«»¿×÷\u2002\u2003\u2009–—“”„†•…‹›€←→']
    spellings = {
        "name": "&{name};",
        "decimal": "&#{0};",
        "padded": "&#{0:05};",
        "hex": "&#x{0:x};",
        "capital-hex": "&#X{0:04X};",
    }
    for name, spelling in spellings.items():
        written = {char: spelling.format(ord(char), name=named[char]) for char in letters + gaps}
        lines = _paragraphs(marked(f"{written[char]}a{written[char] * 2}") for char in letters)
        yield Pack(f"letters-by-{name}", "WORD-ENTITY", f"Letters that are written as {spelling}", lines)
        lines = _paragraphs(f"⸠north⸡{written[char]}⸠south⸡" for char in gaps)
        yield Pack(f"marks-by-{name}", "WORD-ENTITY", f"Marks that are written as {spelling} part words", lines)


def elements() -> Iterator[Pack]:
    for case, spell in {"small": str.lower, "capital": str.upper}.items():
        lines = _paragraphs(f"⸠ot<{name}>t</{name}>er⸡" for name in spell(_INLINE).split())
        yield Pack(f"inline-{case}", "WORD-BREAK", f"No styling element parts a word, in {case} letters", lines)
        lines = [f"<div>⸠north⸡<{name}>⸠east⸡</{name}>⸠south⸡</div>" for name in spell(_BLOCKS).split()]
        yield Pack(f"block-{case}", "WORD-BREAK", f"Each block parts words, in {case} letters", lines)
    hiding = {
        "double-quotes": '<p class="a□b □">',
        "single-quotes": "<p class='a□b □'>",
        "comment": "<!-- a□b □ --><p>",
        "script": "<script>a□b □</script><p>",
        "style": "<style>a□b □</style><p>",
    }
    for name, frame in hiding.items():
        runs = [mark * length for mark in punctuation for length in (1, 2) if f"={mark}a" not in frame]
        lines = [frame.replace("□", run) + "⸠otter⸡</p>" for run in runs]
        yield Pack(f"marks-in-{name}", "WORD-TEXT", f"No mark ends the markup early in {frame}", lines)
    spaces = [" ", "\t", "\r", "\f", "  "]
    lines = [f"<p{one}id{other}={other}x{one}>⸠otter⸡</p{one}>" for one, other in product(spaces, ["", *spaces])]
    yield Pack("spaces-in-tags", "WORD-TEXT", "Each kind of white space at each place in a tag", lines)


def folding() -> Iterator[Pack]:
    for name in _CASED:
        for number, word in enumerate(in_words(_small_letters(name), 16), 1):
            lines = _paragraphs(f"else ⸠{form}⸡" for form in (word, word.upper(), word.capitalize()))
            for case, query in {"small": word, "capital": word.upper()}.items():
                why = f"A search for {query} finds it in any letter case"
                yield Pack(f"{name}-{number}-{case}", "WORD-FIND", why, lines, query=query)
    accented = defaultdict(list)
    for letter in ALPHABETS["latin"] + ALPHABETS["vietnamese"]:
        base, *accents = unicodedata.normalize("NFD", letter.lower())
        if accents and base in ascii_lowercase:
            accented[base].append(letter)
    for base, letters in sorted(accented.items()):
        lines = _paragraphs(f"⸠m{letter}mx⸡" for letter in letters)
        why = f"A plain {base} finds each {base} with accents"
        yield Pack(f"accents-on-{base}", "WORD-PLAIN", why, lines, needs=("accent-folding",), query=f"m{base}mx")


def queries() -> Iterator[Pack]:
    markup = '<p class="span" data-id=39>it&#039;s a &amp; b &#x27;c&#39; &quot;d&quot;&nbsp;&lt;e&gt; caf&eacute;</p>'
    for query in ("3", "39", "039", "x27", "amp", "quot", "nbsp", "lt", "eacute", "class", "span", "data", "p"):
        needs = ("digits",) if any(map(str.isdigit, query)) else ()
        needs += ("one-letter",) if len(query) == 1 else ()
        why = f"A search for {query} hits neither a reference nor a tag"
        # A target may look for places only in a page that has a true hit.
        lines = [markup, f"<p>⸠{query}⸡</p>"]
        yield Pack(f"not-in-markup-{query}", "WORD-FIND", why, lines, needs=needs, query=query, is_whole=True)
    for mark in '"$%&()*+./<?[\\]^{|':
        why = f"A {mark} in a query is no pattern's syntax"
        lines = ["<p>⸠otter⸡ and heron</p>", "<p>an ⸠otter⸡</p>"]
        yield Pack(f"mark-{ord(mark):02x}", "WORD-FIND", why, lines, query=f"{mark}otter{mark}")
    sides = [html.escape(mark, quote=False) for mark in [*punctuation.replace("_", ""), *"«»“”—…\xa0\u3000"]]
    lines = _paragraphs(f"an {side}⸠otter⸡{side} swims" for side in sides)
    yield Pack("marks-in-the-page", "WORD-FIND", "A word is found between any two marks", lines, query="otter")
    before = ["é", "中", "😀", "e\u0301", "İ", "ß", "ﬃ", "Ⱥ", "&amp;", "&#x1F600;", "\r", "<b></b>", "<!-- -->"]
    lines = _paragraphs(f"{text * 3} ⸠otter⸡" for text in before)
    yield Pack("offsets", "WORD-FIND", "Text before a hit does not shift its span", lines, query="otter")
    lines = [f"<p id={number}>{'plain words ' * 8}⸠otter⸡</p>" for number in range(150)]
    yield Pack("long-page", "WORD-FIND", "Each of 150 hits in 17,000 characters", lines, query="otter", is_whole=True)


def markup_around_links() -> Iterator[Pack]:
    """Yield pages for `autolink`. They have no marked answer: the output must keep the OUT rules."""
    places = {
        "paragraph": "<p>□</p>",
        "anchor": '<a href="/a">□</a>',
        "inside-an-anchor": '<a href="/a"><b>□</b> □</a>',
        "after-an-anchor": '<a href="/a">a</a>□<abbr>□</abbr>',
        "code": "<pre><code>□</code></pre>",
        "value": '<img alt="□">',
        "comment": "<!-- □ -->",
        "script": "<script>□</script>",
        "style": "<style>□</style>",
    }
    contents = {
        "references": ["a &amp; b &lt;c&gt; &quot;d&quot;", "a&nbsp;b &#39;c&#x27; caf&eacute; &amp;amp;"],
        "links": ["a https://example.com/?a=1&amp;b=2 b", "www.example.com&nbsp;é ann@example.com 😀"],
    }
    for (place, frame), (name, texts) in product(places.items(), contents.items()):
        lines = [f"{frame.replace('□', text)} https://example.net/{number}" for number, text in enumerate(texts)]
        yield Pack(f"{name}-{place}", "OUT-MARKUP", f"The {name} in {frame} come through whole", lines, needs=("tags",))
    tags = {
        "names": [f"<{name} □></{name}>" for name in ("h1", "x-y", "o:p", "abbr", "aside", "B")],
        "attribute-names": [f"<p {name}=1 □></p>" for name in ("data-a-b", "xml:lang", "a_b", "a.b", "@a", "é")],
        "no-values": ["<input disabled □>", "<input □ disabled>", '<input a="" □>', "<input a b □ c/>"],
        "self-closing": ["<img □/>", "<img □ />", "<br/><img □><br />"],
        "spaces": [f"<p{space}□{space}></p{space}>" for space in ("\t", "  ", "\f")],
        "marks": [f'<p id="a{mark}" □></p>' for mark in punctuation if mark not in '"&'],
        "line-breaks": [f"<p id={quote}a{gap}b{quote}{gap}□></p>" for quote in "\"'" for gap in ("\n", "\r\n")]
        + ['<p id="a\nhttps://example.com/b\n" □></p>'],
        "no-spaces": ['<p id="a"□></p>', "<p id='a'□></p>", '<p □id="a"></p>'],
        "unquoted-syntax": [f"<p id=a{marks}b □></p>" for marks in ("=", "?c=", "==", "`", "(", "+", "@", "!")],
        "comments": ["<!--□-->", "<!--- □ --->", "<!-- a -- □ -->", "<!----><p □></p>", "<!-- a\n□\n-->"],
        "declarations": ['<!DOCTYPE html PUBLIC "a" "https://example.com/a.dtd">', "<?xml □?>", "<!a □>"],
        "unquoted": [f"<p id=a{mark}b □></p>" for mark in "/:.-_#?%,;"],
    }
    for name, frames in tags.items():
        link = 'title="see https://example.com/a"'
        lines = [f"{frame.replace('□', link)} https://example.net/{number}" for number, frame in enumerate(frames)]
        why = f"Nothing is linked inside a tag, whatever its shape: {name}"
        yield Pack(
            f"tags-{name}", "OUT-MARKUP", why, lines, needs=("tags",), is_whole=any("\n" in line for line in lines)
        )
