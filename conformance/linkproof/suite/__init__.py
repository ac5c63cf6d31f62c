"""Turn files into cases: our YAML, Unicode's test files, twitter-text's, and the user's own text."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import msgspec

from linkproof import __version__
from linkproof.files import read_text
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.text import some
from linkproof.suite.folders import Listing, list_folder
from linkproof.suite.strict_yaml import parse_yaml
from linkproof.suite.twitter import read_twitter_text
from linkproof.suite.unicode import read_unicode_test
from linkproof.suite.unicode_release import FILES, UNICODE, downloaded_files, version_notes
from linkproof.suite.vectors import read_vectors
from linkproof.suite.www import with_host_needs

BUILTIN = "builtin"
_VECTOR_FILE = re.compile(r"^cases:", re.MULTILINE)


class Suite(NamedTuple):
    names: list[str]
    cases: dict[str, Case]  # The key is the case's ID.
    files: Sequence[Path] = ()
    notes: Sequence[str] = ()
    by_source: Mapping[str, Sequence[Case]] = {}  # The key is what `--suite` named.
    near_misses: Sequence[Case] = ()  # Weigh as false links. Those that fail nobody are not among the `cases`.

    @property
    def version(self) -> str:
        """The version of linkproof, with a digest of the cases."""
        cases = map(self.cases.__getitem__, sorted(self.cases))
        content = msgspec.msgpack.encode([(one.id, one.input, one.query, one.options, one.answers) for one in cases])
        return f"{__version__}+{hashlib.sha256(content).hexdigest()[:8]}"


def load_suite(sources: Sequence[str] = (), root: Path = Path()) -> Suite:
    """Return the cases of each source: `builtin`, a file or a folder."""
    sources = sources or [BUILTIN]
    builtin = Path(str(files("linkproof_fixtures"))).resolve()
    paths: dict[Path, tuple[Path, str]] = {}  # A file that is named twice is read once.
    notes: list[str] = []
    for source in sources:
        path = builtin if source == BUILTIN else root / source
        if source == UNICODE and not any(path.rglob("*.y*ml")):  # A user's own folder of vectors keeps its name.
            listing = Listing(downloaded_files(), [])
            notes += [note for file in FILES for note in file.notes()]
        else:
            listing = list_folder(path) if path.is_dir() else Listing([path], [])
        paths.update((file.resolve(), (file, source)) for file in listing.files)
        if listing.others and source != BUILTIN:
            others = some([str(other.relative_to(path)) for other in listing.others], 3)
            notes.append(f"Not read as vectors, in {source}: {others}.")
    cases: dict[str, Case] = {}
    homes: dict[str, Path] = {}
    by_source = defaultdict(list)
    for path, source in paths.values():
        text = read_text(path)
        if is_unicode_test(text, path):
            notes += version_notes(text, path.name)
        for case in read_cases(text, path, is_builtin=path.resolve().is_relative_to(builtin)):
            if case.id in cases:
                raise CannotRun(f"{path}: case {case.id}: duplicate ID, first used in {homes[case.id]}")
            cases[case.id], homes[case.id] = with_host_needs(case), path
            if case.is_judged:
                by_source[source].append(cases[case.id])
    names = {source if source == BUILTIN else (root / source).resolve().name for source in sources}
    judged = {id: case for id, case in cases.items() if case.is_judged}
    near_misses = [case for case in cases.values() if case.false_links]
    return Suite(sorted(names), judged, list(paths), notes, by_source, near_misses)


def is_unicode_test(text: str, path: Path) -> bool:
    return path.suffix.lower() == ".txt" and not _VECTOR_FILE.search(text)


def read_cases(text: str, path: Path, *, is_builtin: bool = False) -> Iterator[Case]:
    try:
        if is_unicode_test(text, path):
            yield from read_unicode_test(text, path.name)
            return
        for document in parse_yaml(text) or [None]:
            if isinstance(document, dict) and "tests" in document and "op" not in document:
                yield from read_twitter_text(document, path.name)
            else:
                yield from read_vectors(document, path.name, is_builtin=is_builtin)
    except CannotRun as error:
        raise CannotRun(f"{path}: {error}") from None
