"""A filter says which cases a run is about."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from linkproof.model.case import LEVELS, Case, Level


class Pattern(NamedTuple):
    """The value of one `-k`."""

    text: str
    is_whole_id: bool  # Then it picks that case alone, even if it is the start of another ID.

    def picks(self, id: str, rule: str | None) -> bool:
        if self.is_whole_id:
            return id == self.text
        glob = f"*{self.text.lower()}*"
        return any(fnmatchcase(name.lower(), glob) for name in (id, rule or ""))


def as_patterns(texts: Sequence[str], ids: Collection[str]) -> list[Pattern]:
    return [Pattern(text, text in ids) for text in texts]


class Filter(NamedTuple):
    ops: Sequence[str] = ()
    level: Level = "should"
    patterns: Sequence[Pattern] = ()  # A case needs only one of them to pick it.

    def admits_id(self, id: str, rule: str | None = None) -> bool:
        if self.ops and id.partition("/")[0] not in self.ops:
            return False
        return not self.patterns or any(pattern.picks(id, rule) for pattern in self.patterns)

    def admits(self, case: Case, profile: str) -> bool:
        return self.admits_id(case.id, case.rule) and self.admits_level(case.level_under(profile))

    def admits_level(self, level: Level) -> bool:
        return level == "must" or LEVELS.index(level) <= LEVELS.index(self.level)
