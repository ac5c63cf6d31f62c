"""Cases and answers: what a suite holds and a target gives."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Level = Literal["must", "should"]


class Item(NamedTuple):
    """One link, word or hit: a span in code points, a text, or both."""

    span: tuple[int, int] | None
    text: str | None = None


Items = tuple[Item, ...]
Answer = Items | str


class Fault(Struct, frozen=True):
    """Why a target gave no answer."""

    message: str  # The same on every run, since baselines store it.
    detail: str = ""
    broke: bool = False  # The process hung or died.
    is_bad_answer: bool = False  # It did its work, but the result is not valid.


Reply = Answer | Fault

NOT_RUN = "not run"


class Case(Struct, frozen=True):
    id: str
    op: str
    input: str
    answers: Mapping[str, tuple[Answer, ...]] = {}  # The acceptable answers, by profile.
    rule: str | None = None
    level: Level = "must"
    why: str = ""
    needs: frozenset[str] = frozenset()
    options: Mapping[str, Any] = {}
    query: str | None = None
    source: str = ""  # The name of the file that holds it.

    @property
    def group(self) -> str:
        """What reports list the case under."""
        return self.rule or self.source

    @property
    def link_profiles_differ(self) -> bool:
        return self.answers.get("prose") != self.answers.get("uts58")

    def level_under(self, profile: str) -> Level:
        """Where `prose` departs from `uts58`, its answer is a `should`."""
        departs = profile == "prose" and "uts58" in self.answers and self.link_profiles_differ
        return "should" if departs else self.level

    def digest(self) -> str:
        """Changes when the question or its answers do."""
        content = json.dumps([self.input, self.query, self.options, self.answers], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:8]


def items_at(spans: list[tuple[int, int]]) -> Items:
    return tuple(map(Item, spans))
