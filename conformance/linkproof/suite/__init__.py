"""Where cases come from: our YAML, Unicode's test files, and twitter-text's."""

import hashlib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from linkproof import __version__
from linkproof.files import read_text
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.suite.strict_yaml import parse_yaml
from linkproof.suite.twitter import read_twitter_text
from linkproof.suite.unicode import read_unicode_test
from linkproof.suite.vectors import read_vectors

BUILTIN = "builtin"


class Suite(NamedTuple):
    names: list[str]
    cases: dict[str, Case]  # By ID.

    @property
    def version(self) -> str:
        """linkproof's version, and a digest of the cases."""
        content = "".join(f"{id} {case.digest()}" for id, case in sorted(self.cases.items()))
        return f"{__version__}+{hashlib.sha256(content.encode()).hexdigest()[:8]}"


def load_suite(sources: Sequence[str] = (), root: Path = Path()) -> Suite:
    """The cases of each source: `builtin`, a file or a folder."""
    sources = sources or [BUILTIN]
    paths = [Path(str(files("linkproof_fixtures"))) if source == BUILTIN else root / source for source in sources]
    cases: dict[str, Case] = {}
    homes: dict[str, Path] = {}
    each_once = {file.resolve(): file for path in paths for file in _files_in(path)}
    for path in each_once.values():
        for case in _read(path):
            if case.id in cases:
                raise CannotRun(f"{path}: case {case.id}: duplicate ID, first used in {homes[case.id]}")
            cases[case.id], homes[case.id] = case, path
    names = {source if source == BUILTIN else (root / source).resolve().name for source in sources}
    return Suite(sorted(names), cases)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() in (".yaml", ".yml"))
    if not found:
        raise CannotRun(f"{path}: the folder holds no .yaml or .yml file")
    return found


def _read(path: Path) -> Iterator[Case]:
    text = read_text(path)
    try:
        if path.suffix.lower() == ".txt":
            yield from read_unicode_test(text, path.name)
            return
        for document in parse_yaml(text) or [None]:
            is_twitter_text = isinstance(document, dict) and "tests" in document and "op" not in document
            yield from (read_twitter_text if is_twitter_text else read_vectors)(document, path.name)
    except CannotRun as error:
        raise CannotRun(f"{path}: {error}") from None
