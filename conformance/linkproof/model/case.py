"""The cases that a suite holds, and the replies that a target gives."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct

Level = Literal["must", "should", "may"]
LEVELS: tuple[Level, ...] = get_args(Level)  # A run at one level also judges those before it.
Takes = Literal["text", "html", "markdown"]  # What a target that returns HTML expects.
TAKES: tuple[Takes, ...] = get_args(Takes)
TextKind = Literal["documents", "chat"]  # The everyday figures are given for each of these.
TEXT_KINDS: tuple[TextKind, ...] = get_args(TextKind)

Span = tuple[int, int]  # The span (start, end) stands for `text[start:end]`.


class Item(NamedTuple):
    """One link, word or hit. It has a span in code points, a text, or both."""

    span: Span | None
    text: str | None = None
    url: str | None = None  # Where a link leads, if the target says.


Items = tuple[Item, ...]
Answer = Items | str


class Anchors(tuple[Item, ...]):
    """The links that were read from a linkifier's `html`."""

    html: str


FaultKind = Literal[
    "raised",  # The target reported an error, and can go on.
    "bad answer",  # It did its work, but the result is not valid.
    "not placed",  # It did its work, but the result cannot be found in the input.
    "crashed",  # Its process died, or broke the protocol.
    "timed out",
    "too large",  # Its reply was over the limit.
    "not run",  # The run was stopped before this case.
]


class Fault(Struct, frozen=True):
    """Why a target gave no answer. Code decides by its `kind`; its `message` is only for people."""

    kind: FaultKind
    message: str  # It is the same on every run, since baselines store it.
    detail: str = ""
    span: Span | None = None  # This span made the answer bad. It is in the target's own units.
    html: str = ""  # What a linkifier wrote, if its links cannot be read from that.

    @property
    def broke(self) -> bool:
        """Whether the target's process had to be ended."""
        return self.kind in ("crashed", "timed out", "too large")

    @property
    def is_an_answer(self) -> bool:
        """Whether the target did its work, though we cannot use the result."""
        return self.kind in ("bad answer", "not placed")


def not_run(why: str = "") -> Fault:
    return Fault("not run", "not run", why)


Reply = Answer | Fault

RECORDED = "recorded"  # The ID of each case that `record` writes starts with this.

_to_json = json.JSONEncoder(sort_keys=True, check_circular=False).encode
_FIRST_PROFILES = frozenset({"prose", "uts58", "html", "crude"})


class Case(Struct, frozen=True):
    id: str
    op: str
    input: str
    answers: Mapping[str, tuple[Answer, ...]] = {}  # The acceptable answers under each profile.
    rule: str | None = None
    level: Level = "must"
    why: str = ""
    needs: frozenset[str] = frozenset()
    options: Mapping[str, Any] = {}
    query: str | None = None
    takes: Takes = "text"  # A target that returns HTML reads the input as this.
    is_escaped: bool = False  # It is Markdown for a target that escapes markup, and so must let none through.
    source: str = ""  # The file that holds the case.
    place: str = ""  # Where it stands in a user's own text, as file:line.
    weight: float = 0.0  # It stands for this share of the links in documents.
    chat_weight: float = 0.0  # It stands for this share of the links in chat.
    false_links: Mapping[TextKind, float] = {}  # It holds no link, and text has so many like it for each true link.
    is_judged: bool = True  # If no rule decides it, it only counts as a false link, and fails nobody.
    is_compared: bool = False  # Its answers are another target's, so any other url than theirs is a difference.
    lacking: frozenset[str] = frozenset()  # The target lacks these needs, so only a piece of such a link fails.
    is_by_line: bool = False  # Each line of it is an input of its own, and is asked alone.

    @property
    def group(self) -> str:
        """The heading that reports list it under: its rule, or else its file."""
        return self.rule or self.source

    def weight_in(self, kind: TextKind) -> float:
        return self.weight if kind == "documents" else self.chat_weight

    @property
    def frequency(self) -> float:
        """The sum of its weights, which says only which of two cases ordinary text meets more often."""
        return self.weight + self.chat_weight + sum(self.false_links.values())

    @property
    def is_recorded(self) -> bool:
        """Whether `record` made the case from an answer of the target."""
        return self.id.startswith(f"{self.op}/{RECORDED}.")

    @property
    def link_profiles_differ(self) -> bool:
        return self.answers.get("prose") != self.answers.get("uts58")

    def level_under(self, profile: str) -> Level:
        """Return its level under the profile. Where `prose` departs from `uts58`, its answer is a `should`."""
        if self.level != "must" or profile != "prose" or "uts58" not in self.answers:
            return self.level
        return "should" if self.link_profiles_differ else "must"

    def digest(self, profile: str = "") -> str:
        """Return a hash that changes with the question or its answers.

        Baselines store it. So that theirs stay valid, the answers of a newer profile count only under that profile.
        """
        answers = {
            name: [
                answer if isinstance(answer, str) else [item if item.url else (item.span, item.text) for item in answer]
                for answer in accepted
            ]
            for name, accepted in self.answers.items()
            if name in _FIRST_PROFILES or name == profile
        }
        content = _to_json([self.input, self.query, self.options, answers])
        return hashlib.sha256(content.encode()).hexdigest()[:8]


def items_at(spans: list[Span]) -> Items:
    return tuple(map(Item, spans))
