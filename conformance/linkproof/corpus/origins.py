"""Write and read the `why` of a recorded case, which says from which file and line it came.

A case is removed only if its own file was read and no longer holds it. So a name must mean the same file from whatever
folder `record` is run. It is relative to the root of the project that holds the recording or, outside any project, to
the recording's own folder.

A name is masked, and nothing is stored from which it could be guessed, such as a hash. Names in one folder that look
alike are told apart by their order:

    mail/ann.txt   is   zzzz/zzz.zzz (1 of 2)
    mail/bob.txt   is   zzzz/zzz.zzz (2 of 2)

Once the folder has more such names, this one may mean any of them. Once it has fewer, the file may be gone.
"""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

from linkproof.corpus.filler import filled
from linkproof.model.case import Case
from linkproof.suite.documents import STDIN, STDIN_NAME, Corpus, shown

_WHY = re.compile(r"Recorded from (?P<name>[^\0]+):(?P<line>\d+)\.")
_PART = re.compile(r"(?P<shape>.*?)(?: \((?P<rank>[1-9]\d*) of (?P<total>[1-9]\d*)\))?", re.DOTALL)
_MARKS_OF_A_ROOT = (".git", "linkproof.toml", "pyproject.toml")


def absolute(name: str | Path) -> Path:
    """Return a file's path with its folders resolved. A link to a file keeps its own name."""
    return Path(name).parent.resolve() / Path(name).name


class Origins:
    def __init__(self, recording: Path, corpus: Corpus, *, is_verbatim: bool) -> None:
        folder = recording.resolve().parent
        roots = (one for one in (folder, *folder.parents) if any((one / mark).exists() for mark in _MARKS_OF_A_ROOT))
        self._root = next(roots, folder)
        self._corpus, self._is_verbatim = corpus, is_verbatim
        self._by_shape = cache(_names_by_shape)
        self._meanings = cache(self._paths_meant_by)

    def why(self, name: str, line: int) -> str:
        """Return the `why` of a case from the file that this run calls `name`."""
        path, home = absolute(name), Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home raises if there is none.
        would_name_the_user = path.is_relative_to(home) and not self._root.is_relative_to(home)
        if name != STDIN_NAME and not self._is_verbatim:
            name = self._masked(path)
        elif name != STDIN_NAME and not would_name_the_user:
            name = os.path.relpath(path, self._root)
        return f"Recorded from {name}:{line}."

    def masked_why(self, case: Case) -> str:
        """Return a case's `why` with no real name in it."""
        found = _WHY.fullmatch(case.why)
        return f"Recorded from {self._as_masked(found['name'])}:{found['line']}." if found else case.why

    def paths_of(self, case: Case) -> list[Path]:
        """Return the files that a case may have come from, or the folder from which its file is gone."""
        found = _WHY.fullmatch(case.why)
        return self._meanings(found["name"]) if found else []

    def place_of(self, case: Case) -> str:
        """Return the `file:line` of a recorded case, by the file's real name if that can be told."""
        if not (found := _WHY.fullmatch(case.why)):
            return ""
        path, *others = self.paths_of(case)
        return f"{shown(path) if path.is_file() and not others else found['name']}:{found['line']}"

    def was_named(self, case: Case) -> bool:
        """Return whether this run reads the case's file, whichever that is, or the folder from which it is gone."""
        paths = self.paths_of(case)
        if paths == [absolute(STDIN_NAME)]:
            return STDIN in self._corpus.paths
        return bool(paths) and all(map(self._corpus.holds, paths))

    def _masked(self, path: Path) -> str:
        parts, folder = [], self._root
        for name in Path(os.path.relpath(path, folder)).parts:
            alike = sorted({name, *self._by_shape(folder).get(filled(name), ())})
            parts.append(filled(name) + (f" ({alike.index(name) + 1} of {len(alike)})" if alike[1:] else ""))
            folder /= name
        return "/".join(parts)

    def _as_masked(self, stored: str) -> str:
        """Mask a name that `--verbatim` or an earlier release stored. Some of those are relative to where it ran."""
        if stored == STDIN_NAME or all(filled(shape) == shape for shape, _, _ in map(_read, stored.split("/"))):
            return stored
        is_from_here = os.path.lexists(stored) and not os.path.lexists(self._root / stored)
        return self._masked(absolute(stored if is_from_here else self._root / stored))

    def _paths_meant_by(self, stored: str) -> list[Path]:
        if stored == STDIN_NAME:
            return [absolute(STDIN_NAME)]
        return self._below(self._root, self._as_masked(stored).split("/"))

    def _below(self, path: Path, parts: list[str]) -> list[Path]:
        if not parts:
            return [path]
        if parts[0] == "..":
            return self._below(path.parent, parts[1:])
        shape, rank, total = _read(parts[0])
        names = self._by_shape(path).get(shape, [])
        if len(names) < max(rank, total):
            return [path]
        meant = [names[rank - 1]] if len(names) == total else names
        paths = [found for name in meant for found in self._below(path / name, parts[1:])]
        return [one for one in paths if one.is_file()] or paths


def _read(part: str) -> tuple[str, int, int]:
    found = _PART.fullmatch(part)
    assert found  # Every group may be empty.
    return found["shape"], int(found["rank"] or 1), int(found["total"] or 1)


def _names_by_shape(folder: Path) -> dict[str, list[str]]:
    names = defaultdict(list)
    with suppress(OSError):
        for name in sorted(entry.name for entry in folder.iterdir()):
            names[filled(name)].append(name)
    return names
