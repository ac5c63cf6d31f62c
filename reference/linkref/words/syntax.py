"""Tokenize HTML with patterns, in a source whose line breaks have been made spaces.

A library's tokenizer will not do: what `<style>` or `<![CDATA[` starts depends on the open elements.
"""

import re
from collections.abc import Iterator

_SPACE = r" \t\f"
_ATTRIBUTE_NAME = rf"[^{_SPACE}/>][^{_SPACE}/>=]*"
_EQUALS = rf"[{_SPACE}]*=[{_SPACE}]*"
_VALUE = rf""""[^"]*"?|'[^']*'?|[^{_SPACE}>]*"""
_ATTRIBUTE = re.compile(f"({_ATTRIBUTE_NAME})(?:{_EQUALS}({_VALUE}))?")
_ATTRIBUTES = rf"(?:[{_SPACE}/]+|{_ATTRIBUTE_NAME}(?:{_EQUALS}(?:{_VALUE}))?)*"
_USUAL_ATTRIBUTES = '(?: [a-z-]+="[^"]*")*'  # Only for speed.

_TAG = rf"(?P<slash>/?)(?P<name>[A-Za-z][^{_SPACE}/>]*){_USUAL_ATTRIBUTES}(?:>|{_ATTRIBUTES}(?:>|(?P<cut_off>\Z)))"
_COMMENT = r"!--(?:-?>|.*?(?:--!?>|\Z))"
_LIKE_A_COMMENT = r"(?:[!?]|/(?!\Z))[^>]*>?"  # A doctype, `<?xml…>`, `</>`, and CDATA in HTML.
# Each kind runs to the end of the source if it is not closed, so nothing is scanned twice.
MARKUP = re.compile(f"<(?:{_TAG}|{_COMMENT}|{_LIKE_A_COMMENT})")

CDATA_START, CDATA_END = "<![CDATA[", "]]>"
# No entity has a name of more than 32 characters. With no semicolon, only a start of the name may be one.
REFERENCE = re.compile("&(?:#[0-9]+|#[xX][0-9A-Fa-f]+|[A-Za-z0-9]{2,32});?")

# In a RAW element no tag counts but its own end tag. An ESCAPABLE one still decodes references.
ESCAPABLE = frozenset({"title", "textarea"})
RAW = ESCAPABLE | {"script", "style", "xmp", "iframe", "noembed", "noframes", "plaintext"}
_END_TAGS = {name: re.compile(f"(?ai)</{name}[{_SPACE}/>]") for name in RAW}
_SCRIPT_MARKS = re.compile(f"(?ai)<!(?=--)|-->|</?script(?=[{_SPACE}/>])")


def meta_tags(page: str) -> Iterator[str]:
    """Yield each <meta> of a page, and skip what only looks like one, as in a comment or a script."""
    source, position = page.replace("\r", " ").replace("\n", " "), 0
    while tag := MARKUP.search(source, position):
        position = tag.end()
        name = "" if tag["slash"] else (tag["name"] or "").lower()
        if name == "meta" and tag["cut_off"] is None:
            yield tag[0]
        elif name in RAW:
            position = raw_text_end(source, position, name)


def raw_text_end(source: str, start: int, element: str) -> int:
    if element == "script":
        return _script_end(source, start)
    found = None if element == "plaintext" else _END_TAGS[element].search(source, start)
    return found.start() if found else len(source)


def _script_end(source: str, start: int) -> int:
    """Find where a script ends. Between `<!--` and `-->`, a `<script>` takes the next `</script>` for itself."""
    in_comment = in_inner_script = False
    for found in _SCRIPT_MARKS.finditer(source, start):
        match found[0].lower():
            case "<!":
                in_comment = True
            case "-->":
                in_comment = in_inner_script = False
            case "<script":
                in_inner_script = in_comment
            case _ if in_inner_script:
                in_inner_script = False
            case _:
                return found.start()
    return len(source)


def value_span(tag: re.Match[str], name: str) -> tuple[int, int] | None:
    """Find the value of a tag's attribute, without its quotes. The first of two wins."""
    for found in _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end()):
        if found[1].lower() == name:
            start, end = found.span(2) if found[2] else (found.end(), found.end())
            return (start + 1, end - 1) if tag.string.startswith(("'", '"'), start, end) else (start, end)
    return None


def keyword(tag: re.Match[str], name: str) -> str | None:
    """Return an attribute's value in lower case."""
    span = value_span(tag, name)
    return span and tag.string[slice(*span)].lower()


def is_self_closing(tag: re.Match[str]) -> bool:
    """Return whether the tag ends in `/>`, with a slash that is no part of an unquoted value."""
    attributes = _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end())
    return tag[0].endswith("/>") and all(found.end() < tag.end() - 1 for found in attributes)
