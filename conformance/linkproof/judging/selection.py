"""Which cases a run is about."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from linkproof.model.case import LEVELS, Case, Level


class Filter(NamedTuple):
    ops: Sequence[str] = ()
    level: Level = "should"
    pattern: str = ""
    is_whole_id: bool = False  # Then the pattern picks that case alone, even if it is the start of another ID.

    def admits_id(self, id: str, rule: str | None = None) -> bool:
        if self.ops and id.partition("/")[0] not in self.ops:
            return False
        if self.is_whole_id:
            return id == self.pattern
        if not self.pattern:
            return True
        glob = f"*{self.pattern.lower()}*"
        return any(fnmatchcase(name.lower(), glob) for name in (id, rule or ""))

    def admits(self, case: Case, profile: str) -> bool:
        return self.admits_id(case.id, case.rule) and self.admits_level(case.level_under(profile))

    def admits_level(self, level: Level) -> bool:
        return level == "must" or LEVELS.index(level) <= LEVELS.index(self.level)
