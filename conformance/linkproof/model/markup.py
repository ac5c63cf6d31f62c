"""The harness's one reader of HTML.

`tokens` cuts a source into pieces, as a browser's tokenizer does, and says where each piece stands:

    <p title="a>b">caf&eacute;<!-- c --></p>
    ├─start tag───┤├─┤├──────┤├comment─┤├──┤
                  text reference        end tag

It builds no tree, so it does not know that `<p>` closes an open `<p>`. As in a browser, a tag, a comment or a script
that is never closed runs to the end of the source. So no stretch is searched again and again for an end that is not
there, and the time is linear whatever the source holds.
"""

import html
import re
from collections.abc import Collection, Iterator
from html.entities import html5
from typing import Literal, NamedTuple

TokenKind = Literal[
    "text",
    "reference",  # Such as `&amp;` or `&#38;`.
    "start tag",
    "end tag",
    "comment",  # A doctype and `<?…>` count as comments.
    "raw text",  # The content of a script or the like, which holds no tags and no references.
]

RAW_TEXT_ELEMENTS = ("script", "style")
_WITH_REFERENCES = ("textarea", "title")
# A browser finds no tags in these.
TEXT_ONLY_ELEMENTS = (*RAW_TEXT_ELEMENTS, *_WITH_REFERENCES, "xmp", "iframe", "noembed", "noframes")
RUBY_READINGS = ("rt", "rp", "rtc")
TOOLS_OWN_ATTRIBUTES = ("rel", "target", "class")  # A linkifier may add these to any anchor, as in `rel="nofollow"`.


class Token(NamedTuple):
    """One piece of a source: `source[start:end]`."""

    kind: TokenKind
    start: int
    end: int
    name: str = ""  # For a tag or raw text, this is the element's name in lower case.

    @property
    def is_tag(self) -> bool:
        return self.kind in ("start tag", "end tag")


class Attribute(NamedTuple):
    """An attribute's value is `source[start:end]`, without the quotes and with references as written."""

    name: str  # In lower case.
    start: int
    end: int


# A quote opens a value only after `=`, and only if another follows. Inside a quoted value, `>` does not end the tag.
_INSIDE_TAG = r"""(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|=\s*+[^\s>]*+|[^>])*+"""
_TAG_NAME = r"[a-zA-Z][^\s/>]*+"
# Browsers also know about a hundred names without the semicolon, such as `&amp` and `&copy`.
_OLD_NAMES = "|".join(sorted((name for name in html5 if not name.endswith(";")), key=len, reverse=True))
_NUMBER_OR_NAME = r"#\d{1,32};?|#[xX][\da-fA-F]{1,32};?|[a-zA-Z\d]{1,32};"
_REFERENCE = re.compile(rf"(?P<reference>&(?:{_NUMBER_OR_NAME}|{_OLD_NAMES}))", re.ASCII)
_REFERENCE_IN_VALUE = re.compile(rf"&(?:{_NUMBER_OR_NAME}|[a-zA-Z\d]++(?!=))", re.ASCII)
_MARKUP = re.compile(
    rf"<(?P<slash>/?)(?P<name>{_TAG_NAME}){_INSIDE_TAG}>?"
    r"|(?P<comment><!--(?:-?>|.*?(?:--!?>|\Z))|<(?:[!?]|/(?!\Z))[^>]*+>?)"
    rf"|{_REFERENCE.pattern}",
    re.DOTALL | re.ASCII,
)
_END_OF = {name: re.compile(rf"(?ai)</{name}[\s/>]|\Z") for name in (*TEXT_ONLY_ELEMENTS, "noscript")}
_ATTRIBUTE = re.compile(r"""(?P<name>[^\s/>][^\s/>=]*+)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""", re.ASCII)
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.0-9])")

# These two are for text that need not be HTML, such as the output of a linkifier that does not escape. There a `<` or
# a `&` often stands for itself, so they match only what cannot well be anything but a tag or a reference.
PLAIN_TAG = re.compile(r"</?[a-zA-Z][\w-]*+(?:\s[^<>]*+)?/?>|<![^<>]*+>")
PLAIN_REFERENCE = re.compile(r"&#?\w{1,32};")


def tokens(source: str, *, with_scripts: bool = False) -> Iterator[Token]:
    """Yield the tokens of a source, in order. Together they cover all of it.

    A browser that runs scripts finds no tags in `<noscript>`.
    """
    reached = text_only_to = 0
    is_in_svg = False  # There, `<title>` is an element like any other.
    while found := _REFERENCE.search(source, reached, text_only_to) or _MARKUP.search(
        source, max(reached, text_only_to)
    ):
        if reached < found.start():
            yield Token("text", reached, found.start())
        token = _token(found)
        yield token
        name, reached = token.name, token.end
        if name == "svg":
            is_in_svg = token.kind == "start tag"
        holds_tags = (name == "title" and is_in_svg) or (name == "noscript" and not with_scripts)
        if name in _END_OF and token.kind == "start tag" and not holds_tags:
            text_only_to = next(_END_OF[name].finditer(source, reached)).start()
            if name not in _WITH_REFERENCES and reached < text_only_to:
                yield Token("raw text", reached, text_only_to, name)
                reached = text_only_to
    if reached < len(source):
        yield Token("text", reached, len(source))


def _token(found: re.Match[str]) -> Token:
    if found.lastgroup == "name":
        return Token("end tag" if found["slash"] else "start tag", *found.span(), found["name"].lower())
    return Token("comment" if found.lastgroup == "comment" else "reference", *found.span())


def tag_at(source: str, start: int, limit: int) -> Token | None:
    """Return the tag that starts at `start`, if there is one and it is closed before `limit`."""
    found = _MARKUP.match(source, start, limit)
    if found and found["name"] and found[0].endswith(">"):
        return _token(found)
    return None


def attributes(source: str, tag: Token) -> Iterator[Attribute]:
    """Yield the attributes of a start tag, in order. One with no value has an empty one."""
    for found in _ATTRIBUTE.finditer(source, tag.start + len(f"<{tag.name}"), tag.end):
        has_value = found.lastindex and found.lastgroup is None  # The groups of the value have no names.
        start, end = found.span(found.lastindex or 0) if has_value else (found.end(), found.end())
        yield Attribute(found["name"].lower(), start, end)


def attribute_values(source: str, tag: Token) -> dict[str, str]:
    """Return the attributes of a start tag as a browser has them. Of two with one name, the first counts."""
    values: dict[str, str] = {}
    for name, start, end in attributes(source, tag):
        values.setdefault(name, _REFERENCE_IN_VALUE.sub(_referent, source[start:end]).replace("\0", "\ufffd"))
    return values


def visible(source: str, hidden: Collection[str] = RAW_TEXT_ELEMENTS) -> str:
    """Return what a reader sees: the text, with its references resolved, and with no tag or comment.

    The text that stands directly in one of the `hidden` elements is left out. White space stays as it is written.
    """
    pieces, is_hidden = [], False
    for token in tokens(source):
        if token.is_tag:
            is_hidden = token.kind == "start tag" and token.name in hidden
        elif token.kind != "comment" and not is_hidden:
            written = source[token.start : token.end]
            pieces.append(html.unescape(written) if token.kind == "reference" else written)
    return "".join(pieces)


def without_unseen(source: str) -> str:
    """Leave out scripts, styles, and the elements that their attributes hide (TEXT-SEEN).

    Each is left out as far as the next end tag of its name.
    """
    pieces, unseen = [], None
    for token in tokens(source):
        if token.kind == "start tag" and unseen is None and _is_unseen(source, token):
            unseen = token.name
        elif token.kind == "end tag" and token.name == unseen:
            unseen = None
        elif unseen is None:
            pieces.append(source[token.start : token.end])
    return "".join(pieces)


def _is_unseen(source: str, tag: Token) -> bool:
    if tag.name in (*RAW_TEXT_ELEMENTS, "template"):
        return True
    values = attribute_values(source, tag)
    return "hidden" in values or _HIDING_STYLE.search(values.get("style", "")) is not None


def resolve(text: str) -> str:
    """Resolve the references as a browser does in text."""
    return _REFERENCE.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def unescape(written: str) -> str:
    """Resolve the references that end in a semicolon. So the `&copy` of `?a&copy=1` stays as it is."""
    return PLAIN_REFERENCE.sub(_referent, written) if "&" in written else written


def _referent(found: re.Match[str]) -> str:
    return html.unescape(found[0]) if found[0][1] == "#" else html5.get(found[0][1:], found[0])
