"""Find and stream the user's own files. What cannot be read is counted and named, and stops nothing."""

import codecs
import io
import os
import stat
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import turbohtml
import webencodings

from linkproof.files import identity
from linkproof.model.errors import CannotRun

STDIN = "-"
STDIN_NAME = "(standard input)"
BLOCK_BYTES = 2**18
MOST_NAMED = 10

_MOST_KINDS = 20  # A target words some kinds of note, so their number needs a limit.
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_TOOL_FOLDERS = ("node_modules", "__pycache__")
# No decoder gives a lone surrogate, so one can stand for a bad byte until it is counted.
_BAD_BYTE = "\ud800"
codecs.register_error("linkproof.mark", lambda error: (_BAD_BYTE, getattr(error, "end", 0)))

BINARY = "Not read, as binary (or UTF-16 with no BOM)"
UNREADABLE = "Could not be read"
HIDDEN = "Left out as hidden or a tool's own (name one to read it)"
NOT_A_PAGE = "Left out, since words are found only in HTML files"
BAD_BYTES = "Files with bytes that are not valid text, read as U+FFFD"


class Notes:
    """How often each kind of event happened, and the first places at which it did."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, place: str, times: int = 1) -> None:
        if kind not in self.counts and len(self.counts) >= _MOST_KINDS and kind not in (BINARY, UNREADABLE):
            kind = "Other places with a remark"
        self.counts[kind] += times
        if len(self._places[kind]) < MOST_NAMED:
            self._places[kind].append(place)

    def sentences(self) -> list[str]:
        return [
            f"{kind}: {number:,} ({', '.join(self._places[kind])}{', …' if number > len(self._places[kind]) else ''})."
            for kind, number in self.counts.items()
        ]


class Document(NamedTuple):
    name: str  # Reports show this.
    path: Path | None  # None for standard input.
    size: int | None  # None for a pipe, which can be read only once.
    was_named: bool = False


class Corpus:
    """Files and folders to read. The files in `outputs` are not read, nor are those that we print to."""

    def __init__(self, paths: Sequence[str], outputs: Iterable[Path] = ()) -> None:
        for path in paths:
            try:
                if path != STDIN:
                    os.stat(path)  # noqa: PTH116  To Path, an empty name is this folder.
            except OSError as error:
                raise CannotRun(f"{path}: {error.strerror}") from None
        self.paths = list(dict.fromkeys(paths))
        self.notes = Notes()
        self.files_read = self.bytes_read = 0
        self._missed: set[str] = set()
        self._outputs = {identity(file) for file in chain[Path | int](outputs, [1, 2])}

    @property
    def files_not_read(self) -> int:
        return self.notes.counts[BINARY] + self.notes.counts[UNREADABLE]

    @property
    def files_missed(self) -> int:
        """The number of files and folders that could not be read. A binary file counts if it may hold text."""
        return len(self._missed)

    def size(self) -> int:
        """Return the size in bytes, without pipes."""
        return sum(document.size or 0 for document in self._documents(Notes()))

    def holds(self, path: Path) -> bool:
        """Return whether a run would read this file, were it no output, or would look into this folder."""
        if path.is_dir():
            return any(path.resolve().is_relative_to(Path(name).resolve()) for name in self.paths if name != STDIN)
        return identity(path) in self._identities

    @cached_property
    def _identities(self) -> set[object]:
        return {identity(document.path or 0) for document in self._documents(Notes(), with_outputs=True)}

    def texts(self, ops: Sequence[str]) -> Iterator[tuple[str, str, Iterator[str]]]:
        """Yield the operation, the name and the text, for each file and each operation that applies to it."""
        for document in self._documents(self.notes):
            is_page = document.name.lower().endswith(_PAGE_SUFFIXES) and document.size is not None
            own_ops = [op for op in ops if op == "links" or is_page or (document.was_named and len(ops) == 1)]
            if not own_ops:
                self.notes.add(NOT_A_PAGE, document.name)
            for op in own_ops:
                yield op, document.name, self._read(document, is_page or op == "words", counts=op == own_ops[0])

    def _documents(self, notes: Notes, *, with_outputs: bool = False) -> Iterator[Document]:
        """Walk depth first and by name. Each file and folder comes once, however many links lead to it."""
        seen = set() if with_outputs else set(self._outputs)
        waiting = [(path, True) for path in reversed(self.paths)]
        while waiting:
            name, was_named = waiting.pop()
            if name == STDIN and was_named:
                yield Document(STDIN_NAME, None, None, was_named)
                continue
            path = Path(name)
            try:
                status = path.stat()
                if identity(path) in seen:
                    continue
                if not was_named and _is_not_text_of_the_user(path, status):
                    notes.add(HIDDEN, str(path))
                    continue
                seen.add(identity(path))
                if stat.S_ISDIR(status.st_mode):
                    # Links go last, so that a file is reported by its own name.
                    entries = sorted(os.scandir(path), key=lambda entry: (entry.is_symlink(), entry.name))
                    waiting += [(entry.path, False) for entry in reversed(entries)]
                elif stat.S_ISREG(status.st_mode):
                    yield Document(shown(path), path, status.st_size, was_named)
                elif was_named:
                    yield Document(shown(path), path, None, was_named)
                else:
                    notes.add(UNREADABLE, f"{shown(path)}: not a regular file")
            except OSError as error:
                notes.add(UNREADABLE, f"{shown(path)}: {error.strerror}")
                self._missed.add(name)

    def _read(self, document: Document, is_page: bool, *, counts: bool) -> Iterator[str]:
        notes = self.notes if counts else Notes()
        try:
            with document.path.open("rb") if document.path else nullcontext(sys.stdin.buffer) as file:
                first = file.read(BLOCK_BYTES)
                encoding = _page_encoding(first) if is_page else "utf-8"
                blocks = chain([first], iter(lambda: file.read(BLOCK_BYTES), b""))
                texts = _decoded(map(self._counted, blocks) if counts else blocks, encoding)
                opening = next(texts, "")
                if "\0" in opening[:8000]:  # How git tells a binary file.
                    notes.add(BINARY, document.name)
                    # A log may hold a NUL.
                    may_be_text = _BAD_BYTE not in opening and ("\n" in opening or " " in opening)
                    if document.was_named or may_be_text:
                        self._missed.add(document.name)
                    if counts:
                        self.bytes_read -= len(first)
                    return
                if counts:
                    self.files_read += 1
                yield from _mended(chain([opening], texts), document.name, notes)
        except OSError as error:
            notes.add(UNREADABLE, f"{document.name}: {error.strerror}")
            self._missed.add(document.name)

    def _counted(self, block: bytes) -> bytes:
        self.bytes_read += len(block)
        return block


def _is_not_text_of_the_user(path: Path, status: os.stat_result) -> bool:
    if path.name.startswith("."):
        return True
    return stat.S_ISDIR(status.st_mode) and (path.name in _TOOL_FOLDERS or (path / "pyvenv.cfg").exists())


def shown(path: Path) -> str:
    """Name a file in this folder from here, so that a home folder's name stays out of reports."""
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    return os.fsencode(path).decode(errors="backslashreplace")


def _page_encoding(opening: bytes) -> str:
    """Return the encoding that a browser would use. The opening is cut at a tag, since it may end inside a character.

    One that is all ASCII gets a UTF-8 letter, so that UTF-8 is the answer unless the page declares another.
    """
    opening = opening[: opening.rfind(b">") + 1 or None] if len(opening) == BLOCK_BYTES else opening
    if opening.isascii():
        opening += "é".encode()
    return turbohtml.parse(opening).encoding or "utf-8"


def _decoded(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Decode by the BOM or else by `encoding`, and end every line in LF."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for text in webencodings.iter_decode(blocks, encoding, "linkproof.mark")[0]:
        yield line_ends.decode(text)
    yield line_ends.decode("", final=True)


def _mended(texts: Iterable[str], name: str, notes: Notes) -> Iterator[str]:
    line, is_mentioned = 1, False
    for text in texts:
        bad = text.find(_BAD_BYTE)
        if bad >= 0 and not is_mentioned:
            line, is_mentioned = line + text.count("\n", 0, bad), True
            notes.add(BAD_BYTES, f"{name}:{line}")
        yield text if bad < 0 else text.replace(_BAD_BYTE, "\ufffd")
        line += text.count("\n")
