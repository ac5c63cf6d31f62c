"""Say how often real pages hold what a case of `words` or `search` holds. Causes are ranked by that.

    traits_of("a<br>b&amp;c")   # {"<br>", "&amp;"}

page_traits.txt lists the share of pages that have each trait. tools/page_traits.py counts it with this same function.
A page meets a case only if it has all of the case's traits, so the rarest one decides.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from linkproof.model.case import Case
from linkproof.model.markup import Token, attributes, tokens
from linkproof.model.operations import OPERATIONS

TABLE = "page_traits.txt"
_MARK_IN_A_WORD = re.compile(r"(?<=[^\W_])[!-/:-@\[-`{-~](?=[^\W_])")
_COMMENTS = {"a comment": r"(?s)<!--.*-->", "a doctype": r"(?is)<!doctype.*>", "an XML declaration": r"<\?xml.*>"}
_ATTRIBUTES_THAT_MATTER = ("alt", "content", "hidden", "title", "placeholder", "aria-label")
_INLINE = ("a", "b", "code", "em", "i", "span", "strong")


def share_of_pages(case: Case) -> float:
    """Return 0 for a case of links, and for faulty markup, which the count cannot tell from sound."""
    if OPERATIONS[case.op].area != "words" or case.rule == "WORD-REPAIR":
        return 0.0
    return min((_shares().get(trait, 0.0) for trait in traits_of(case.input)), default=1.0)


def traits_of(page: str) -> set[str]:
    return {trait for token in tokens(page) for trait in _traits(page, token)}


def _traits(page: str, token: Token) -> Iterator[str]:
    written = page[token.start : token.end]
    if token.is_tag:
        yield from _of_tag(page, token)
    elif token.kind == "comment":
        yield next((name for name, form in _COMMENTS.items() if re.fullmatch(form, written)), "an odd comment")
    elif token.kind == "reference":
        yield "a numeric reference" if written.startswith("&#") else written
        if not written.endswith(";"):
            yield "a reference with no semicolon"
        if written.lower() in ("&shy;", "&#173;", "&#xad;"):
            yield _of_character("\u00ad")
    elif token.kind == "raw text":
        yield from (f"{mark} in a {token.name}" for mark in ("<", "<!--", "<script") if mark in written)
    else:
        yield from (f"a bare {mark}" for mark in "&<" if mark in written)
        yield from (f"{mark} in a word" for mark in _MARK_IN_A_WORD.findall(written))
        yield from (_of_character(char) for char in set(written) if not char.isascii())


def _of_tag(page: str, tag: Token) -> Iterator[str]:
    yield f"<{tag.name}>"
    if tag.name in _INLINE and page[tag.start - 1 : tag.start].isalpha() and page[tag.end : tag.end + 1].isalpha():
        yield "a tag in a word"
    if tag.kind == "start tag":
        for name, start, end in attributes(page, tag):
            if name in _ATTRIBUTES_THAT_MATTER:
                yield f"<{tag.name} {name}>"
            if ">" in page[start:end]:
                yield "> in a value"


def _of_character(char: str) -> str:
    """Name a letter by its script, which starts its Unicode name, and any other character by its category."""
    if char.isalpha():
        return f"a letter: {unicodedata.name(char, 'unnamed').split()[0]}"
    return f"a character: {unicodedata.category(char)}"


@cache
def _shares() -> dict[str, float]:
    lines = files("linkproof.scoring").joinpath(TABLE).read_text(encoding="utf-8").splitlines()
    rows = (line.partition(" ") for line in lines if not line.startswith("#"))
    return {trait: float(share) for share, _, trait in rows}
