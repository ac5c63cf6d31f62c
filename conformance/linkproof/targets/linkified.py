"""Cut a linkifier's output at its anchors, and follow the rest of it along the input.

The output need not be valid HTML, since a tool that does not escape passes on any `<`, `&` or quote. The aim here is to
learn which links the tool meant, so the reading is lenient. Each `<a` is read as a tag, by model/markup.py, wherever it
stands: a link that the tool made inside a value or a comment is one too. html_rules judges what a browser makes of it.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from linkproof.model import markdown
from linkproof.model.markup import PLAIN_REFERENCE, PLAIN_TAG, Token, attributes, tag_at, unescape

_OPENING = re.compile(r"(?i)<a\s")
_CLOSING = re.compile(r"(?i)</a\s*>")
# An anchor that shows its own href can be told apart whatever quotes and tags the link holds.
_SAME_LINK_TWICE = re.compile(r"""<a href=(["'])(?:\w+:/*+)??(?P<link>\S+?)\1[^<>]{0,200}>(?P<inner>(?P=link))</a>""")
_TOKEN = re.compile(rf"(?P<space>\s+)|(?P<tag>{PLAIN_TAG.pattern})|{PLAIN_REFERENCE.pattern}|[^\s&<]+|.")
_SPACE = re.compile(r"\s*")


class Anchor(NamedTuple):
    href: str  # These two are as written.
    inner: str


def split_anchors(output: str) -> tuple[list[str], list[Anchor]]:
    """Return the gaps before, between and after the anchors, and the anchors.

    An anchor that is not closed before the next one opens stays in its gap.
    """
    gaps, anchors, reached = [], [], 0
    for start, limit in pairwise([*(found.start() for found in _OPENING.finditer(output)), len(output)]):
        if twice := _SAME_LINK_TWICE.match(output, start, limit):
            href = _href(output, Token("start tag", start, twice.start("inner"), "a"))
            inner, end = twice["inner"], twice.end()
        else:
            href, end_of_tag = start_tag_at(output, start, limit)
            if not (closing := _CLOSING.search(output, end_of_tag, limit)):
                continue
            inner, end = output[end_of_tag : closing.start()], closing.end()
        if href is not None:
            gaps.append(output[reached:start])
            anchors.append(Anchor(href, inner))
            reached = end
    return [*gaps, output[reached:]], anchors


def start_tag_at(source: str, start: int, limit: int) -> tuple[str | None, int]:
    """Return the href of the anchor that starts here, and where its start tag ends."""
    tag = tag_at(source, start, limit)
    return (_href(source, tag), tag.end) if tag else (None, start)


def _href(source: str, tag: Token) -> str | None:
    return next((source[start:end] for name, start, end in attributes(source, tag) if name == "href"), None)


def follow(source: str, at: int, piece: str) -> int | None:
    """Return where a piece of the output ends, if it repeats the source from `at` on.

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
        reference = PLAIN_REFERENCE.match(source, at)
        if reference and text.startswith(meant := unescape(reference[0]), done):
            at, done = reference.end(), done + len(meant)
        elif source.startswith(text[done], at):
            at, done = at + 1, done + 1
        elif source.startswith("\0", at):  # HTML and Markdown parsers drop it, or replace it.
            at, done = at + 1, done + (text[done] == "\ufffd")
        elif markdown.ESCAPE.match(source, at):
            at += 1
        elif done and (tag := PLAIN_TAG.match(source, at)):
            at = tag.end()
        else:
            return None
    return at


def skip_space(source: str, at: int) -> int:
    found = _SPACE.match(source, at)
    return found.end() if found else at


def skip_blank(source: str, at: int) -> int:
    """Step past one tag, or one run of white space."""
    tag = PLAIN_TAG.match(source, at)
    return tag.end() if tag else skip_space(source, at)
