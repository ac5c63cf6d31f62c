"""Write fixtures/combined. Baselines name cases by ID, so refuse to drop one or change its input."""

import sys
from collections.abc import Mapping
from pathlib import Path

from combinations import build
from linkproof.suite import read_cases

FOLDER = Path(__file__).parents[2] / "fixtures" / "combined"


def changed_ids(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """List the cases of the old files that the new files drop, or give another input."""

    def questions(files: Mapping[str, str]) -> dict[str, tuple[str, str | None]]:
        cases = (case for name, text in files.items() for case in read_cases(text, Path(name)))
        return {case.id: (case.input, case.query) for case in cases}

    now = questions(new)
    return [id for id, question in questions(old).items() if now.get(id) != question]


def committed() -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.yaml")}


if __name__ == "__main__":
    files = build()
    if changed := changed_ids(committed(), files):
        sys.exit(f"These cases would change or go; put new lines into a new pack: {', '.join(changed)}")
    FOLDER.mkdir(exist_ok=True)
    for name, text in files.items():
        (FOLDER / name).write_text(text, encoding="utf-8")
