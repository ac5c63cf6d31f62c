"""Write and read the `why` of a recorded case, which names the file and the line that it came from.

A case is removed only if its own file was read and no longer holds it. So a name must mean the same file from whatever
folder `record` is run. It is relative to the root of the project that holds the recording or, outside any project, to
the recording's own folder.
"""

import os
from functools import cache, lru_cache
from pathlib import Path

from linkproof.model.case import Case
from linkproof.suite.documents import STDIN, STDIN_NAME, Corpus

_WHY = "Recorded from "
_MARKS_OF_A_ROOT = (".git", "linkproof.toml", "pyproject.toml")


class Origins:
    def __init__(self, recording: Path, corpus: Corpus) -> None:
        folder = recording.resolve().parent
        roots = (one for one in (folder, *folder.parents) if any((one / mark).exists() for mark in _MARKS_OF_A_ROOT))
        self._root = next(roots, folder)
        self._corpus = corpus
        self.stored_name = lru_cache(2**10)(self._stored_name)
        self._was_named = cache(self._is_among_the_paths)

    def why(self, name: str, line: int) -> str:
        return f"{_WHY}{self.stored_name(name)}:{line}."

    def place_of(self, case: Case) -> str:
        """Return the `file:line` of a recorded case, or "" for a case that a person wrote."""
        return case.why.removeprefix(_WHY).removesuffix(".") if case.why.startswith(_WHY) else ""

    def file_of(self, case: Case) -> str:
        return self.place_of(case).rpartition(":")[0]

    def was_named(self, case: Case) -> bool:
        """Return whether this run reads the case's file, or reads the folder from which that file is gone."""
        return self._was_named(self.file_of(case))

    def _stored_name(self, name: str) -> str:
        """`name` is the file's name in this run."""
        path = Path(name).parent.resolve() / Path(name).name
        home = Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home raises if there is none.
        would_name_the_user = path.is_relative_to(home) and not self._root.is_relative_to(home)
        return name if name == STDIN_NAME or would_name_the_user else os.path.relpath(path, self._root)

    def _is_among_the_paths(self, stored: str) -> bool:
        if stored == STDIN_NAME:
            return STDIN in self._corpus.paths
        path = self._root / stored
        if os.path.lexists(path):
            return self._corpus.holds(path)
        if os.path.lexists(stored):
            return False  # The name is from some other folder, as in a recording of 0.2.0, so it may mean any file.
        folders = [Path(name).resolve() for name in self._corpus.paths if name != STDIN]
        return any(path.resolve().is_relative_to(folder) for folder in folders)
