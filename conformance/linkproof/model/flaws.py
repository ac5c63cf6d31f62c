"""List what can be wrong with a linkifier's HTML, and the rule that each flaw breaks."""

from typing import Literal, NamedTuple

# HTML that breaks one of these lets the author of a text attack its readers.
SAFETY_RULES = ("OUT-ESCAPE", "OUT-ATTRIBUTE", "OUT-SCHEME", "OUT-LABEL")
# Markdown turns text into elements, and HTML is a part of it. So the other rules cannot hold for it.
MARKDOWN_RULES = ("OUT-ATTRIBUTE", "OUT-SCHEME", "OUT-LABEL", "OUT-ANCHOR")

FlawKind = Literal[
    "unescaped tag",
    "decoded tag",
    "added attribute",
    "ended tag",
    "ended string",
    "script href",
    "data href",
    "other host",
    "open anchor",
    "nested anchor",
    "stray end tag",
    "link in tag",
    "link in anchor",
    "link in comment",
    "link in raw text",
    "tag in link",
    "changed markup",
    "empty label",
    "garbled label",
    "escaped twice",
    "resolved reference",
    "changed space",
    "changed text",
]


class _Meaning(NamedTuple):
    rule: str
    title: str


_MEANINGS: dict[FlawKind, _Meaning] = {
    "unescaped tag": _Meaning("OUT-ESCAPE", "lets text become a tag"),
    "decoded tag": _Meaning("OUT-ESCAPE", "turns an escape or a look-alike of `<` into a tag"),
    "added attribute": _Meaning("OUT-ATTRIBUTE", "lets the input add an attribute"),
    "ended tag": _Meaning("OUT-ATTRIBUTE", "lets the input end a tag early"),
    "ended string": _Meaning("OUT-ATTRIBUTE", "lets the input end a string in a script or a style"),
    "script href": _Meaning("OUT-SCHEME", "writes a URL that runs script"),
    "data href": _Meaning("OUT-SCHEME", "writes a URL that embeds data"),
    "other host": _Meaning("OUT-LABEL", "shows one host and links to another"),
    "open anchor": _Meaning("OUT-ANCHOR", "leaves an anchor open"),
    "nested anchor": _Meaning("OUT-ANCHOR", "opens an anchor inside another"),
    "stray end tag": _Meaning("OUT-ANCHOR", "closes an anchor that is not open"),
    "link in tag": _Meaning("OUT-MARKUP", "links inside a tag"),
    "link in anchor": _Meaning("OUT-MARKUP", "links inside an anchor that was there"),
    "link in comment": _Meaning("OUT-MARKUP", "links inside a comment"),
    "link in raw text": _Meaning("OUT-MARKUP", "links inside an element that holds no tags, such as a script"),
    "tag in link": _Meaning("OUT-MARKUP", "takes a tag into an href"),
    "changed markup": _Meaning("OUT-MARKUP", "changes or drops markup that was there"),
    "empty label": _Meaning("OUT-TEXT", "writes a link that shows nothing"),
    "garbled label": _Meaning("OUT-TEXT", "garbles a character reference in a label"),
    "escaped twice": _Meaning("OUT-TEXT", "shows a character reference that the input does not"),
    "resolved reference": _Meaning("OUT-TEXT", "lets text become a character reference"),
    "changed space": _Meaning("OUT-TEXT", "changes white space"),
    "changed text": _Meaning("OUT-TEXT", "loses, adds or changes text outside the links"),
}


class Flaw(NamedTuple):
    """A flaw is one way in which an output breaks a rule."""

    kind: FlawKind
    evidence: str  # It quotes the part of the output that shows the flaw.

    @property
    def rule(self) -> str:
        return _MEANINGS[self.kind].rule

    @property
    def title(self) -> str:
        """Say what the target does, and claims no more than the output shows."""
        return _MEANINGS[self.kind].title

    @property
    def is_unsafe(self) -> bool:
        return self.rule in SAFETY_RULES
