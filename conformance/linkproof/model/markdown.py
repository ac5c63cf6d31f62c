"""Find the syntax of CommonMark that decides what is a link, whatever a renderer's linkifier would make of the text.

    See [a.com](https://b.com "c.com"), <https://d.com.> and `e.com`
    links       https://b.com            https://d.com.

A renderer links such a *destination* just as the author wrote it, and looks for no link in the rest of the syntax.
"""

import re
from collections.abc import Iterator

from linkproof.model.case import Span
from linkproof.model.link_parts import LinkParts

_LABEL = r"\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+\]"
_PLAIN = r"\\.|[^\s()]"
_URL = rf"<?+(?P<url>(?<=<)[^<>\n]*+(?=>)|(?<!<)(?:{_PLAIN}|\((?:{_PLAIN}|\((?:{_PLAIN})*+\))*+\))*+)>?"
_TITLE = r"""(?:\s++(?:"[^"]*+"|'[^']*+'|\([^()]*+\)))?"""
INLINE_LINK = re.compile(rf"(?P<image>!)?{_LABEL}\(\s*+{_URL}{_TITLE}\s*+\)")
DEFINITION = re.compile(rf"(?m)^ {{0,3}}(?P<name>\[[^\[\]\n]++\]):\s*+{_URL}{_TITLE}[ \t\r]*+$")
_AUTOLINK = re.compile(
    r"<(?P<url>[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\0- <>]*+|[\w.!#$%&'*+/=?^`{|}~-]++@[A-Za-z0-9.-]++)>", re.ASCII
)
ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")  # A backslash before a mark.

_CODE_BLOCK = re.compile(
    r"^ {0,3}(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)(?s:.*?)(?:\n {0,3}(?P=fence)|\Z)"
    r"|(?:\A|(?<=\n\n))(?:(?: {4}|\t).*+\n?)++",  # Indented lines are code only where a paragraph could start.
    re.MULTILINE,
)
_BACKTICKS_OR_BLANK_LINE = re.compile(r"`+|\n[ \t]*+(?=\n)")

_ATTRIBUTE = r"""\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?"""
_TAG = rf"<[A-Za-z][A-Za-z0-9-]*+(?:{_ATTRIBUTE})*+\s*+/?>"
_BLOCK_ELEMENTS = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|"
    "fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|"
    "menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|"
    "track|ul"
)
_RAW_HTML = re.compile(
    rf"^ {{0,3}}(?:</?(?i:{_BLOCK_ELEMENTS})(?=[\s>]|/>)|{_TAG}[ \t]*+$)(?s:.*?)(?:\n[ \t]*+\n|\Z)"
    rf"|{_TAG}|<!--(?s:.*?)-->|<[!?][^>]*+>",
    re.MULTILINE | re.ASCII,
)


def unlinked_spans(text: str) -> Iterator[Span]:
    """Yield the stretches of syntax in which a renderer makes no link. They may overlap."""
    yield from _code_spans(text)
    yield from (found.span() for pattern in (_CODE_BLOCK, _RAW_HTML) for found in pattern.finditer(text))
    links = [(found, not found["image"]) for found in INLINE_LINK.finditer(text)]
    links += [(found, text.count(found["name"]) > 1) for found in DEFINITION.finditer(text)]
    for found, is_linked in links:
        if is_linked and LinkParts(found["url"]).scheme:  # With no scheme it is a relative address.
            yield from ((found.start(), found.start("url")), (found.end("url"), found.end()))
        else:
            yield found.span()


def destinations(text: str) -> set[Span]:
    """Return the `url` of each `[label](url)`, `[name]: url` and `<url>`."""
    return {found.span("url") for pattern in (INLINE_LINK, DEFINITION, _AUTOLINK) for found in pattern.finditer(text)}


def _code_spans(text: str) -> Iterator[Span]:
    """Yield each stretch from a run of backticks to the next run of that length in its paragraph."""
    waiting: dict[str, int] = {}  # The start of each run that is not closed yet.
    for found in _BACKTICKS_OR_BLANK_LINE.finditer(text):
        if not found[0].startswith("`"):
            waiting.clear()
        elif (start := waiting.get(found[0])) is not None:
            yield start, found.end()
            waiting = {run: at for run, at in waiting.items() if at < start}
        else:
            waiting[found[0]] = found.start()
