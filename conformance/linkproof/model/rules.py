"""Read the rules and their levels from the pages of the spec, which are in docs/."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from linkproof.model.case import Level

PAGES = ["spec.md", "spec-prose.md", "spec-output.md", "spec-words.md"]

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
    text: str  # The first paragraph of its section, which is plain enough to stand beside a failure.
    examples: list[str]

    @property
    def word_profiles(self) -> tuple[str, ...]:
        """The profiles for which an answer holds that names none."""
        if self.id in ("WORD-SHAPE", "WORD-SPLIT", "WORD-SCRIPT"):  # The UAX29 rules take their place.
            return ("html",)
        return {"WORD": ("html", "uax29"), "UAX29": ("uax29",), "CRUDE": ("crude",)}.get(self.id.partition("-")[0], ())


@cache
def rules() -> dict[str, Rule]:
    """Return every rule by its ID, in the order of the spec."""
    spec = "\n".join(files("linkproof_docs").joinpath(page).read_text(encoding="utf-8") for page in PAGES)
    return {
        id: Rule(id, level, text.replace("\n", " ").strip(), _examples(rest))
        for id, level, text, rest in _SECTION.findall(spec)
    }


def _examples(section: str) -> list[str]:
    return [line.removeprefix("- ") for lines in _EXAMPLES.findall(section) for line in lines.split("\n") if line]


def in_spec_order(group: str) -> tuple[int, str]:
    """Return a sort key for Case.group. Files of cases with no rule come last."""
    order = list(rules())
    return order.index(group) if group in order else len(order), group
