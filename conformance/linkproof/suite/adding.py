"""Add cases to a vector file, which may hold cases that a person wrote."""

from collections.abc import Iterable
from pathlib import Path

from linkproof.files import append_text, is_stream, locked, read_text, refuse_baseline
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.suite import is_unicode_test, read_cases
from linkproof.suite.writer import to_vector_file


def stored_cases(path: Path) -> dict[str, Case]:
    """Return the file's cases by ID. It raises CannotRun if cases cannot be added to the file."""
    refuse_baseline(path)
    return cases_in(_text(path), path)


def add_cases(path: Path, cases: Iterable[Case]) -> int:
    """Append the cases whose IDs are new, and return how many they are. No old byte changes."""
    with locked(path):
        before = _text(path)
        stored = cases_in(before, path)
        new = {case.id: case for case in cases if case.id not in stored}
        if new:
            addition = ("\n" if before and not before.endswith("\n") else "") + to_vector_file(new.values())
            after = cases_in(before + addition, path)
            if any(after[id] != case for id, case in stored.items()):
                raise CannotRun(f"{path}: a line break at its end would change its last case; put that text in quotes")
            append_text(path, addition)
    return len(new)


def _text(path: Path) -> str:
    return read_text(path) if path.exists() and not is_stream(path) else ""


def cases_in(text: str, path: Path) -> dict[str, Case]:
    """Return the cases by ID. Unlike a suite, a file that is to take cases may hold none yet."""
    if all(map(is_no_content, text.split("\n"))):
        return {}
    if is_unicode_test(text, path):
        raise CannotRun(f"{path} is no vector file, and is left as it was; name a .yaml file")
    cases: dict[str, Case] = {}
    for case in read_cases(text, path):
        if cases.setdefault(case.id, case) is not case:
            raise CannotRun(f"{path}: case {case.id}: duplicate ID")
    return cases


def is_no_content(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")
