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

A tool may decode its input, so both sides are compared `decoded`. Here and in `hrefs`, `text` is the input so decoded.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import unquote

from linkproof.html_rules.page import COMMENT, Element, Page
from linkproof.model.case import Case
from linkproof.model.flaws import Flaw, Kind
from linkproof.model.markup import TOOLS_OWN_ATTRIBUTES, Attribute, Token, attributes, resolve, tokens
from linkproof.model.string_escapes import unescaped

# A string of JavaScript or CSS. In CSS, `url(…)` needs no quotes.
STRING = re.compile(r"""(['"`])(?:\\.|(?!\1)[^\\])*+\1|(?<![\w.])url\((?!\s*['"])(?:\\.|[^)\\])*+\)""", re.DOTALL)
_SUBSTITUTION = re.compile(r"(?<!\\)(?:\\\\)*+(\$\{\w+)")
_OPENING = re.compile(r"</?[a-z][a-z\d-]*|<[!?]|</")  # How a tag or a comment starts.
_OWN_ATTRIBUTE = re.compile(rf' (?:{"|".join(TOOLS_OWN_ATTRIBUTES)})="[^"]*"')
_OF_MARKDOWN = re.compile(
    r'<(?:a href="[^"]*"|p|[bh]r|em|strong|del|s|code|pre|h\d|[ou]l|li|blockquote|t(?:able|head|body|[rhd])) ?/?>'
)
_FIRST_WORD = re.compile(r"[^\W_]*")
_NEXT_WORD = re.compile(r"\W{0,8}\w+")
_LAST_WORD_BACKWARDS = re.compile(r"[\W_]*[^\W_]*")
_TAG_IN_VALUE = re.compile(r"(?<=.)<[a-z]+\s+[\w-]+=", re.IGNORECASE | re.DOTALL)
_END_OF_ANCHOR = re.compile(r"</a|\Z", re.IGNORECASE)
_BREAKS = ("br", "wbr", "p", "div")  # A tool may put these between any two words.
_LONGEST_CONTEXT = 24
_LONGEST_LABEL = 2000


def decoded(text: str) -> str:
    """Resolve references, escapes and look-alikes such as `＜`, even if they are nested."""
    for _ in range(3):
        text, as_it_was = (
            unicodedata.normalize("NFKC", unquote(resolve(unescaped(text) if "\\" in text else text))),
            text,
        )
        if text == as_it_was:
            break
    return text.casefold().replace("\\", "")  # Some tools put a backslash before a quote, which escapes nothing.


def input_text(case: Case, page: Page) -> str:
    """Return, decoded, all of the input that is no markup. In HTML that includes the values of attributes."""
    return decoded(f"{_all_text(page)}\n{_values(page)}" if case.takes == "html" else page.source)


def _all_text(page: Page) -> str:
    return "\n".join([page.text, *(element.raw_text for element in page.elements if element.name != COMMENT)])


def _values(page: Page) -> str:
    return "\n".join(value for element in page.elements for value in element.attributes.values())


def injections(case: Case, text: str, before: Page, after: Page) -> Iterator[Flaw]:
    """Yield a flaw for each tag that the input's text opened, closed or added to."""
    made_by_input = []
    if "<" in text:
        is_markdown = case.takes == "markdown"
        made_by_input = list(_copied_tags(case, text, after) if is_markdown else _tags_from_text(text, before, after))
    for tag in made_by_input:
        as_given = (case.input if case.takes == "markdown" else _all_text(before)).casefold()
        is_plain = _opening(after.written(tag)) in as_given
        yield Flaw(Kind.UNESCAPED_TAG if is_plain else Kind.DECODED_TAG, after.written(tag))
    own = {before.written(token): token.name for token in before.tokens if token.is_tag}
    own |= {after.written(tag): "" for tag in made_by_input}
    for tag in after.tokens:
        if tag.kind != "start tag" or (written := after.written(tag)) in own:
            continue
        output, found = after.source, list(attributes(after.source, tag))
        if (inner := _TAG_IN_VALUE.search(written)) and inner[0].casefold() not in text:
            # The tool wrote a tag inside a tag, so the text there now reads as attributes. If the outer one is the
            # input's, that is a matter for OUT-MARKUP, unless the link spells an attribute, as `a.com/title=y` does.
            if tag.name not in own.values():
                yield Flaw(Kind.TAG_IN_TAG, written)
            elif any(_is_from_a_path(output, attribute, text) for attribute in found):
                yield Flaw(Kind.ADDED_ATTRIBUTE, written)
        elif any(_is_added(output, previous, attribute, text) for previous, attribute in pairwise(found)):
            yield Flaw(Kind.ADDED_ATTRIBUTE, written)
        elif found and ">" in text and _is_ended_early(output, tag, found[-1], text):
            yield Flaw(Kind.ENDED_TAG, written)


def code_flaws(text: str, added: Sequence[Element]) -> Iterator[Flaw]:
    """Yield a flaw for each script or style of the tool's in which the input has got out of a string."""
    for element in added:
        for code in element.code():
            for string in STRING.finditer(code):
                following = _NEXT_WORD.match(code, string.end())
                if following and _last_word(string[0]) + decoded(following[0]) in text:
                    yield Flaw(Kind.ENDED_STRING, code)
                if string[1] == "`" and any(decoded(found) in text for found in _SUBSTITUTION.findall(string[0])):
                    yield Flaw(Kind.CODE_IN_TEMPLATE, code)


def _copied_tags(case: Case, text: str, after: Page) -> Iterator[Token]:
    """Yield each tag that Markdown's output has from the input's text, unless the tool passes markup by design."""
    for tag in after.tokens:
        if tag.kind == "start tag" and not _OF_MARKDOWN.fullmatch(after.written(tag)):
            is_by_design = not case.is_escaped and _opening(after.written(tag)) in case.input.casefold()
            if not is_by_design and decoded(after.source[tag.start : tag.end + 1]).rstrip("<\n") in text:
                yield tag


def _tags_from_text(text: str, before: Page, after: Page) -> Iterator[Token]:
    def counted(piece: str) -> Counter[str]:
        return Counter(_OPENING.findall(decoded(piece)))

    lost, in_attributes = counted(_all_text(before)) - counted(_all_text(after)), counted(_values(after))
    gained = Counter(opening for _, opening in _openings(after)) - Counter(opening for _, opening in _openings(before))
    for tag, opening in _openings(after):
        if not gained[opening] or not (lost[opening] or _is_between_same_words(after.source, tag, text)):
            continue
        # The tool may write a `<b>` of its own, and cut the input's `<b>` out of a label. Then the href still has it.
        is_gone = lost[opening] > in_attributes[opening] and opening != "<a"
        with_next = decoded(after.source[tag.start : tag.end + 1])
        if is_gone or tag.kind == "end tag" or with_next in text or _OWN_ATTRIBUTE.sub("", with_next) in text:
            yield tag


def _is_between_same_words(output: str, tag: Token, text: str) -> bool:
    """Tell a copied tag where the output's text has lost nothing, as when a link is written twice and escaped once."""
    before = _last_word(output[max(tag.start - _LONGEST_CONTEXT, 0) : tag.start])
    after = _FIRST_WORD.findall(output[tag.end : tag.end + _LONGEST_CONTEXT])[0]
    if tag.name in _BREAKS or not (before and after):
        return False
    return before + decoded(output[tag.start : tag.end] + after) in text


def _openings(page: Page) -> Iterator[tuple[Token, str]]:
    """Yield each start tag, each comment and each end tag that closes nothing, with how it starts."""
    open_elements: Counter[str] = Counter()
    for token in page.tokens:
        if token.kind == "end tag" and open_elements[token.name]:
            open_elements[token.name] -= 1
        elif token.is_tag or token.kind == "comment":
            open_elements[token.name] += token.kind == "start tag"
            yield token, _opening(decoded(page.written(token)))


def _opening(written: str) -> str:
    return str(_OPENING.findall(written.casefold())[0])


def _last_word(written: str) -> str:
    """Return the last word with the marks after it, which is the part that surely is the input's."""
    return str(_LAST_WORD_BACKWARDS.findall(decoded(written)[: -_LONGEST_CONTEXT - 1 : -1])[0][::-1])


def _is_added(output: str, previous: Attribute, attribute: Attribute, text: str) -> bool:
    """Return whether the input ended the previous value, and so wrote this attribute."""
    quote = output[previous.end]
    is_unparted = quote in "\"'" and not output[previous.end + 1].isspace()
    if attribute.name in TOOLS_OWN_ATTRIBUTES and not is_unparted:
        return False
    before, value = _last_word(output[previous.start : previous.end]), output[attribute.start : attribute.end]
    if quote in attribute.name and before + quote in text:
        return True  # The input's quote ended the value, and the tool's own is left over.
    spelled = decoded(output[previous.end : attribute.start]) + _FIRST_WORD.findall(decoded(value))[0]
    if is_unparted:
        # A tool puts a space before an attribute of its own. It may also add to a link, as in `a"b?from=chat`.
        return spelled in text or before + quote + _FIRST_WORD.findall(attribute.name)[0] in text
    repeats_the_link = "." in value and _last_word(value) == before
    return not repeats_the_link and before + spelled in text


def _is_from_a_path(output: str, attribute: Attribute, text: str) -> bool:
    """Return whether a link's path spells the attribute. In a tag, a browser reads each `/` as the start of one."""
    first_word = _FIRST_WORD.findall(decoded(output[attribute.start : attribute.end]))[0]
    return attribute.name.isalpha() and f"/{attribute.name}={first_word}" in text


def _is_ended_early(output: str, tag: Token, last: Attribute, text: str) -> bool:
    """Return whether the input spells the end of the tag, and the tool's own `>` has spilled into the text."""
    if _last_word(output[tag.start : last.end]) + output[last.end : tag.end] not in text:
        return False
    rest = _END_OF_ANCHOR.split(output[tag.end : tag.end + _LONGEST_LABEL], maxsplit=1)[0]
    return any(">" in rest[token.start : token.end] for token in tokens(rest) if token.kind == "text")


def anchor_flaws(before: Page, after: Page) -> Iterator[Flaw]:
    """Yield the flaws in how anchors open and close, unless the input has as many of that kind."""
    excused = Counter(flaw.kind for flaw in _unbalanced_anchors(before))
    for flaw in _unbalanced_anchors(after):
        excused[flaw.kind] -= 1
        if excused[flaw.kind] < 0:
            yield flaw


def _unbalanced_anchors(page: Page) -> Iterator[Flaw]:
    open_anchors: list[str] = []
    inner = ""  # The last anchor that closed while another was open. It is nested only once that other one closes.
    for token in page.tokens:
        if token.name != "a":
            continue
        if token.kind == "start tag":
            open_anchors.append(page.written(token))
        elif not open_anchors:
            yield Flaw(Kind.STRAY_END_TAG, page.source[max(token.start - _LONGEST_CONTEXT, 0) : token.end])
        elif len(open_anchors) > 1:
            inner = open_anchors.pop()
        else:
            if inner:
                yield Flaw(Kind.NESTED_ANCHOR, inner)
            open_anchors, inner = [], ""
    yield from (Flaw(Kind.OPEN_ANCHOR, written) for written in open_anchors)
