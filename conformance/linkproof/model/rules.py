"""The rules and their levels, read from docs/spec.md."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from linkproof.model.case import Level

_SECTION = re.compile(
    r"^### (?P<id>[A-Z][A-Z0-9-]+)\n\n"
    r"\*\*(?P<level>must|should|may)\.\*\* (?P<text>(?:.+\n)+)"
    r"(?P<rest>(?:(?!#+ ).*\n)*)",
    re.MULTILINE,
)
_EXAMPLES = re.compile(r"^Examples:\n\n((?:- .+\n)+)", re.MULTILINE)


class Rule(NamedTuple):
    id: str
    level: Level
    text: str  # The first paragraph of its section.
    examples: list[str]

    @property
    def word_profiles(self) -> tuple[str, ...]:
        """Those for which an answer holds if it names none."""
        if self.id in ("WORD-SHAPE", "WORD-SPLIT", "WORD-SCRIPT"):  # The UAX29 rules take their place.
            return ("html",)
        return {"WORD": ("html", "uax29"), "UAX29": ("uax29",), "CRUDE": ("crude",)}.get(self.id.partition("-")[0], ())


@cache
def rules() -> dict[str, Rule]:
    """By ID, in the order of the page."""
    page = files("linkproof_docs").joinpath("spec.md").read_text(encoding="utf-8")
    return {
        id: Rule(id, level, text.replace("\n", " ").strip(), _examples(rest))
        for id, level, text, rest in _SECTION.findall(page)
    }


def _examples(section: str) -> list[str]:
    return [line.removeprefix("- ") for lines in _EXAMPLES.findall(section) for line in lines.split("\n") if line]


def in_spec_order(group: str) -> tuple[int, str]:
    """A sort key for Case.group. Files of cases with no rule come last."""
    order = list(rules())
    return order.index(group) if group in order else len(order), group
