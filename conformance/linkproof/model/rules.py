"""The rules and their levels, read from docs/spec.md."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from linkproof.model.case import Level

_ROW = re.compile(r"^\| ([A-Z][A-Z0-9-]+) \| (must|should) \| (.+) \| (.+) \|$", re.MULTILINE)


class Rule(NamedTuple):
    id: str
    level: Level
    text: str
    examples: list[str]

    @property
    def word_profile(self) -> str | None:
        return {"WORD": "html", "CRUDE": "crude"}.get(self.id.partition("-")[0])


@cache
def rules() -> dict[str, Rule]:
    """By ID, in the order of the page."""
    page = files("linkproof_docs").joinpath("spec.md").read_text(encoding="utf-8")
    return {id: Rule(id, level, text, examples.split(" <br> ")) for id, level, text, examples in _ROW.findall(page)}


def in_spec_order(group: str) -> tuple[int, str]:
    """A sort key for Case.group. Files of cases with no rule come last."""
    order = list(rules())
    return order.index(group) if group in order else len(order), group
