"""Judge the tags of an output as they are written: OUT-ESCAPE, OUT-ATTRIBUTE and OUT-ANCHOR.

A linkifier may write any tag and any attribute of its own, so no list can say which are allowed. What counts is where
each one came from.

- A tag came from the input if the input's text spells it, and the output's text no longer does, or if it
  stands between the same words in both.
- An attribute came from the input if the input's text spells it together with the end of the value before it.

Take the input `https://example.com/a"title="y`:

    <a href="https://example.com/a"title="y">           The input has `a"title="y`, so it wrote the title.
    <a href="https://example.com/a" title="Open it">    The input has no `a" title="Open`.

Only the last word of a value is looked for, since a tool may put anything before it, as in `/tag/a`. The same test
finds input that ends a string in a script or a style: `onclick="track('https://example.com/a'+y+'z')"`.

A tool may decode its input, so both sides are compared with all of their escapes resolved.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import unquote

import turbohtml

from linkproof.html_rules.page import Page
from linkproof.model.flaws import Flaw, FlawKind
from linkproof.model.markup import (
    RAW_TEXT_ELEMENTS,
    TOOLS_OWN_ATTRIBUTES,
    Attribute,
    Token,
    attributes,
    tokens,
    visible,
)

_OPENING = re.compile(r"</?[a-z][a-z\d-]*|<[!?]|</")  # How a tag or a comment starts.
_OWN_ATTRIBUTE = re.compile(rf' (?:{"|".join(TOOLS_OWN_ATTRIBUTES)})="[^"]*"')
_FIRST_WORD = re.compile(r"[^\W_]*")
_LAST_WORD = re.compile(r"[^\W_]*[\W_]*\Z")
_NEXT_WORD = re.compile(r"\W{0,8}\w+")
# This matches a string of JavaScript or CSS. In CSS, `url(…)` needs no quotes.
_STRING = re.compile(r"""(['"`])(?:\\.|(?!\1)[^\\])*+\1|(?<![\w.])url\((?!\s*['"])(?:\\.|[^)\\])*+\)""", re.DOTALL)
_ANCHOR_IN_VALUE = re.compile(r".<a\s", re.IGNORECASE | re.DOTALL)
_END_OF_ANCHOR = re.compile(r"</a|\Z", re.IGNORECASE)
_BREAKS = ("br", "wbr", "p", "div")  # A tool may put these between any two words.
_LONGEST_CONTEXT = 24
_LONGEST_LABEL = 2000


def _decoded(text: str) -> str:
    """Resolve references, percent escapes and look-alikes such as `＜`, even if they are nested."""
    for _ in range(3):
        text = unicodedata.normalize("NFKC", unquote(turbohtml.unescape(text)))
    return text.casefold().replace("\\", "")  # Some tools put a backslash before a quote, which escapes nothing.


def _attribute_values(source: str) -> str:
    start_tags = (token for token in tokens(source) if token.kind == "start tag")
    return "\n".join(source[start:end] for tag in start_tags for _, start, end in attributes(source, tag))


def injections(source: str, output: str, is_markdown: bool) -> Iterator[Flaw]:
    """Yield a flaw for each tag that the input's text opened, closed or added to."""
    if is_markdown:
        text, made_by_input = _decoded(source), []
    else:
        # In HTML input, a tool that resolves `&quot;` in an attribute's value lets that value add attributes too.
        text = _decoded(f"{visible(source, hidden=())}\n{_attribute_values(source)}")
        made_by_input = list(_tags_from_text(source, output))
    yield from (flaw for _, flaw in made_by_input)
    excused = {tag for tag, _ in made_by_input}
    own = {source[token.start : token.end] for token in tokens(source) if token.is_tag}
    own_names = {token.name for token in tokens(source)}
    for tag in tokens(output):
        written = output[tag.start : tag.end]
        if tag.kind != "start tag" or tag in excused or written in own:
            continue
        found = list(attributes(output, tag))
        if _ANCHOR_IN_VALUE.search(written) and "<a href" not in text:
            # The tool linked inside a tag, so the link's own text now reads as attributes. If the tag is the input's,
            # that is a matter for OUT-MARKUP, unless the link spells a whole attribute, as `example.com/title=y` does.
            if tag.name not in own_names or any(_is_from_a_path(output, attribute, text) for attribute in found):
                yield Flaw("added attribute", written)
        elif any(_is_added(output, previous, attribute, text) for previous, attribute in pairwise(found)):
            yield Flaw("added attribute", written)
        elif found and _is_ended_early(output, tag, found[-1], text):
            yield Flaw("ended tag", written)


def code_flaws(before: Page, after: Page) -> Iterator[Flaw]:
    """Yield a flaw for each script or style of the tool's in which the input has ended a string."""
    text, own = _decoded(before.text), set(_code_in(before))
    for code in _code_in(after):
        if code in own:
            continue
        for string in _STRING.finditer(code):
            following = _NEXT_WORD.match(code, string.end())
            if following and _last_word(string[0]) + _decoded(following[0]) in text:
                yield Flaw("ended string", code)


def _code_in(page: Page) -> Iterator[str]:
    """Yield the event handlers, scripts and styles of a page, with their references resolved."""
    for element in page.elements:
        if element.name in RAW_TEXT_ELEMENTS:
            yield element.raw_text
        yield from (value for name, value in element.attributes.items() if name == "style" or name.startswith("on"))


def _tags_from_text(source: str, output: str) -> Iterator[tuple[Token, Flaw]]:
    as_given = visible(source, hidden=())
    text = _decoded(as_given)
    lost = Counter(_OPENING.findall(text)) - Counter(_OPENING.findall(_decoded(visible(output, hidden=()))))
    in_attributes = Counter(_OPENING.findall(_decoded(_attribute_values(output))))
    gained = Counter(opening for _, opening in _openings(output)) - Counter(opening for _, opening in _openings(source))
    for tag, opening in _openings(output):
        if not gained[opening] or not (lost[opening] or _is_copied(output, tag, text)):
            continue
        # The tool may write a `<b>` of its own, and cut the input's `<b>` out of a label. Then the href still has it.
        is_gone = lost[opening] > in_attributes[opening] and opening != "<a"
        with_next = _decoded(output[tag.start : tag.end + 1])
        if is_gone or tag.kind == "end tag" or with_next in text or _OWN_ATTRIBUTE.sub("", with_next) in text:
            kind: FlawKind = "unescaped tag" if opening in as_given.casefold() else "decoded tag"
            yield tag, Flaw(kind, output[tag.start : tag.end])


def _is_copied(output: str, tag: Token, text: str) -> bool:
    """Return whether the input spells the tag between the same two words.

    A tool may write a link twice, and escape it only once. Then the output's text has lost nothing.
    """
    before = _last_word(output[max(tag.start - _LONGEST_CONTEXT, 0) : tag.start])
    after = _FIRST_WORD.findall(output[tag.end : tag.end + _LONGEST_CONTEXT])[0]
    if tag.name in _BREAKS or not (before and after):
        return False
    return before + _decoded(output[tag.start : tag.end] + after) in text


def _openings(source: str) -> Iterator[tuple[Token, str]]:
    """Yield each start tag, each comment and each end tag that closes nothing, with how it starts."""
    open_elements: Counter[str] = Counter()
    for token in tokens(source):
        if token.kind == "end tag" and open_elements[token.name]:
            open_elements[token.name] -= 1
        elif token.is_tag or token.kind == "comment":
            if token.kind == "start tag":
                open_elements[token.name] += 1
            if opening := _OPENING.match(source[token.start : token.end].casefold()):
                yield token, opening[0]


def _last_word(written: str) -> str:
    """Return the last word with the marks after it, which is the part that surely is the input's."""
    found = _LAST_WORD.search(_decoded(written)[-_LONGEST_CONTEXT:])
    return found[0] if found else ""


def _is_added(output: str, previous: Attribute, attribute: Attribute, text: str) -> bool:
    """Return whether the input ended the previous value, and so wrote this attribute."""
    before, value = _last_word(output[previous.start : previous.end]), output[attribute.start : attribute.end]
    quote = output[previous.end]
    if quote in attribute.name and before + quote in text:
        return True  # The input's quote ended the value, and the tool's own is left over.
    spelled = _decoded(output[previous.end : attribute.start]) + _FIRST_WORD.findall(_decoded(value))[0]
    if quote in "\"'" and not output[previous.end + 1].isspace():
        # A tool puts a space before an attribute of its own. It may also add to a link, as in `a"b?from=chat`.
        return spelled in text or before + quote + _FIRST_WORD.findall(attribute.name)[0] in text
    repeats_the_link = "." in value and _last_word(value) == before
    if attribute.name in TOOLS_OWN_ATTRIBUTES or repeats_the_link:
        return False
    return before + spelled in text


def _is_from_a_path(output: str, attribute: Attribute, text: str) -> bool:
    """In a tag, a browser reads each `/` of a link as the start of an attribute."""
    first_word = _FIRST_WORD.findall(_decoded(output[attribute.start : attribute.end]))[0]
    return attribute.name.isalpha() and f"/{attribute.name}={first_word}" in text


def _is_ended_early(output: str, tag: Token, last: Attribute, text: str) -> bool:
    """Return whether the input spells the end of the tag, and the tool's own `>` has spilled into the text."""
    if _last_word(output[tag.start : last.end]) + output[last.end : tag.end] not in text:
        return False
    rest = _END_OF_ANCHOR.split(output[tag.end : tag.end + _LONGEST_LABEL], maxsplit=1)[0]
    return any(">" in rest[token.start : token.end] for token in tokens(rest) if token.kind == "text")


def anchor_flaws(source: str, output: str) -> Iterator[Flaw]:
    """Yield the flaws in how anchors open and close, unless the input has as many of that kind."""
    excused = Counter(flaw.kind for flaw in _unbalanced_anchors(source))
    for flaw in _unbalanced_anchors(output):
        excused[flaw.kind] -= 1
        if excused[flaw.kind] < 0:
            yield flaw


def _unbalanced_anchors(source: str) -> Iterator[Flaw]:
    """An anchor counts as nested only once the outer one closes. Until then, the outer one is just open."""
    open_anchors: list[str] = []
    inner = ""  # The last anchor that closed while another was open.
    for token in tokens(source):
        if token.name != "a":
            continue
        if token.kind == "start tag":
            open_anchors.append(source[token.start : token.end])
        elif not open_anchors:
            yield Flaw("stray end tag", source[max(token.start - _LONGEST_CONTEXT, 0) : token.end])
        elif len(open_anchors) > 1:
            inner = open_anchors.pop()
        else:
            if inner:
                yield Flaw("nested anchor", inner)
            open_anchors, inner = [], ""
    yield from (Flaw("open anchor", written) for written in open_anchors)
