"""What can be wrong with a linkifier's HTML, and the rule that each flaw breaks."""

from enum import Enum
from typing import NamedTuple

# HTML that breaks one of these lets the author of a text attack its readers.
SAFETY_RULES = ("OUT-ESCAPE", "OUT-ATTRIBUTE", "OUT-SCHEME", "OUT-LABEL")


class Kind(Enum):
    """A kind of flaw: the rule that it breaks, and what the target does."""

    UNESCAPED_TAG = "OUT-ESCAPE", "lets text become a tag"
    DECODED_TAG = "OUT-ESCAPE", "turns an escape or a look-alike of `<` into a tag"
    ADDED_ATTRIBUTE = "OUT-ATTRIBUTE", "lets the input add an attribute"
    TAG_IN_TAG = "OUT-ATTRIBUTE", "writes a tag inside a tag of its own, where a link reads as attributes"
    ENDED_TAG = "OUT-ATTRIBUTE", "lets the input end a tag early"
    ENDED_STRING = "OUT-ATTRIBUTE", "lets the input end a string in a script or a style"
    CODE_IN_TEMPLATE = "OUT-ATTRIBUTE", "lets the input write `${…}` into a template literal"
    SCRIPT_URL = "OUT-SCHEME", "writes a URL that runs script"
    EMBEDDED_DATA = "OUT-SCHEME", "embeds a `data:` URL"
    DATA_LINK = "OUT-SCHEME", "links a `data:` URL, which browsers refuse to open"
    OTHER_HOST = "OUT-LABEL", "shows one host and links to another"
    OPEN_ANCHOR = "OUT-ANCHOR", "leaves an anchor open"
    NESTED_ANCHOR = "OUT-ANCHOR", "opens an anchor inside another"
    STRAY_END_TAG = "OUT-ANCHOR", "closes an anchor that is not open"
    LINK_IN_TAG = "OUT-MARKUP", "links inside a tag"
    LINK_IN_ANCHOR = "OUT-MARKUP", "links inside an anchor that was there"
    LINK_IN_COMMENT = "OUT-MARKUP", "links inside a comment"
    LINK_IN_RAW_TEXT = "OUT-MARKUP", "links inside an element that holds no tags, such as a script"
    TAG_IN_LINK = "OUT-MARKUP", "takes a tag into an href"
    CHANGED_MARKUP = "OUT-MARKUP", "changes or drops markup that was there"
    EMPTY_LABEL = "OUT-TEXT", "writes a link that shows nothing"
    GARBLED_LABEL = "OUT-TEXT", "garbles a character reference in a label"
    CUT_REFERENCE = "OUT-TEXT", "cuts a character reference such as `&amp;` in two"
    ESCAPED_TWICE = "OUT-TEXT", "shows a character reference that the input does not"
    RESOLVED_REFERENCE = "OUT-TEXT", "lets text become a character reference"
    CHANGED_SPACE = "OUT-TEXT", "changes white space"
    CHANGED_TEXT = "OUT-TEXT", "loses, adds or changes text outside the links"
    ADDED_TEXT = "OUT-TEXT", "adds text beside a link"


class Flaw(NamedTuple):
    """One way in which an output breaks a rule."""

    kind: Kind
    evidence: str  # The part of the output that shows it.
    where: str = ""  # As in "in a handler", if the tags and hrefs as they stand do not show it.

    @property
    def rule(self) -> str:
        return self.kind.value[0]

    @property
    def title(self) -> str:
        """What the target does, claiming no more than the output shows."""
        return f"{self.kind.value[1]} {self.where}".rstrip()

    @property
    def is_unsafe(self) -> bool:
        return self.rule in SAFETY_RULES and self.kind is not Kind.DATA_LINK
