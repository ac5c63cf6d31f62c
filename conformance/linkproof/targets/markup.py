"""Reading a linkifier's output, which need not be valid HTML: a tool that does not escape passes on any `<` or `&`."""

import html
import re
from html.entities import html5
from itertools import pairwise
from typing import NamedTuple

_OPENING = re.compile(r"(?i)<a\s")
TAG = re.compile(r"</?[a-zA-Z][\w-]*+(?:\s[^<>]*+)?/?>|<![^<>]*+>")

_START_TAG = r"""<a\s(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+>"""
_ANCHORS = [
    # The same link twice, whatever quotes and tags it holds.
    re.compile(r"""(?P<tag><a href=(["'])(?:\w+:/*+)??(?P<link>\S+?)\2[^<>]{0,200}>)(?P<inner>(?P=link))</a>"""),
    re.compile(rf"(?is)(?P<tag>{_START_TAG})(?P<inner>.*?)</a\s*>"),
]
_START_TAG_ALONE = re.compile(_START_TAG, re.IGNORECASE)
_HREF = re.compile(r"""(?i)[\s"']href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
_REFERENCE = re.compile(r"&#?\w{1,32};")
_TOKEN = re.compile(rf"(?P<space>\s+)|(?P<tag>{TAG.pattern})|{_REFERENCE.pattern}|[^\s&<]+|.")
_SPACE = re.compile(r"\s*")


class Anchor(NamedTuple):
    href: str  # These two are as written.
    inner: str


def split_anchors(output: str) -> tuple[list[str], list[Anchor]]:
    """The anchors, and the gaps before, between and after them."""
    gaps, anchors, reached = [], [], 0
    for start, limit in pairwise([*(found.start() for found in _OPENING.finditer(output)), len(output)]):
        found = _ANCHORS[0].match(output, start, limit) or _ANCHORS[1].match(output, start, limit)
        if found and (href := _href_in(found["tag"])) is not None:
            gaps.append(output[reached:start])
            anchors.append(Anchor(href, found["inner"]))
            reached = found.end()
    return [*gaps, output[reached:]], anchors


def start_tag_at(source: str, start: int, limit: int) -> tuple[str | None, int]:
    """The href of the anchor that starts here, and where its start tag ends."""
    found = _START_TAG_ALONE.match(source, start, limit)
    return (_href_in(found[0]), found.end()) if found else (None, start)


def _href_in(tag: str) -> str | None:
    found = _HREF.search(tag)
    return found[found.lastindex or 0] if found else None


def unescape(written: str) -> str:
    """As in an attribute, where the `&copy` of `?a&copy=1` is no reference."""
    return _REFERENCE.sub(_referent, written) if "&" in written else written


def _referent(found: re.Match[str]) -> str:
    return html.unescape(found[0]) if found[0][1] == "#" else html5.get(found[0][1:], found[0])


def follow(source: str, at: int, piece: str) -> int | None:
    """Where a piece of the output ends, if it repeats the source from `at` on.

    The tool may have escaped, kept or resolved each reference, and added or dropped tags and white space.
    """
    if source.startswith(piece, at):
        return at + len(piece)
    if source.startswith(text := unescape(piece), at):
        return at + len(text)
    for token in _TOKEN.finditer(piece):
        if token["space"]:
            at = skip_space(source, at)
        elif token["tag"]:
            at = _follow_word(source, skip_space(source, at), token[0]) or at
        else:
            while (end := _follow_word(source, at, token[0])) is None:
                if (further := skip_blank(source, at)) == at:
                    return None
                at = further
            at = end
    return at


def _follow_word(source: str, at: int, word: str) -> int | None:
    if source.startswith(word, at):
        return at + len(word)
    text, done = unescape(word), 0
    while done < len(text):
        reference = _REFERENCE.match(source, at)
        if reference and text.startswith(meant := _referent(reference), done):
            at, done = reference.end(), done + len(meant)
        elif source.startswith(text[done], at):
            at, done = at + 1, done + 1
        elif source.startswith("\0", at):  # HTML and Markdown parsers drop it, or replace it.
            at, done = at + 1, done + (text[done] == "\ufffd")
        elif done and (tag := TAG.match(source, at)):
            at = tag.end()
        else:
            return None
    return at


def skip_space(source: str, at: int) -> int:
    found = _SPACE.match(source, at)
    return found.end() if found else at


def skip_blank(source: str, at: int) -> int:
    """Past one tag, or one run of white space."""
    tag = TAG.match(source, at)
    return tag.end() if tag else skip_space(source, at)
