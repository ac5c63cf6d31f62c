"""Read and write users' files, with errors that name the file, and without losing what they hold."""

import codecs
import fcntl
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linkproof.model.errors import CannotRun
from linkref.atomic import replace_file

MAX_FILE_BYTES = 32 * 2**20
_NEVER_A_REPORT = (".py", ".js", ".mjs", ".toml", ".yaml", ".yml")
# This needs no parser, so a baseline with a merge conflict or a typo is still known for one.
_BASELINE_KEY = re.compile(rb'(?<!\\)"(known|judged|suites)"\s*:\s*[{\[]')


def read_text(path: Path) -> str:
    """Read UTF-8 with or without a BOM, and with any line ending."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CannotRun(f"{path}: the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise CannotRun(f"{path}: byte {error.start} is not UTF-8; save the file as UTF-8") from None
    except OSError as error:
        raise CannotRun(f"{path}: {error.strerror}") from None


def present_bytes(path: Path) -> bytes:
    """Return what writing to this path would replace, up to the limit on a file's size."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_FILE_BYTES)
    return b""


def is_blank(path: Path) -> bool:
    """Return whether the file is missing, or holds only white space. One that cannot be read may hold anything."""
    if not os.path.exists(path):  # noqa: PTH110
        return True
    content = present_bytes(path)
    return len(content) == path.stat().st_size and not content.removeprefix(codecs.BOM_UTF8).strip()


def protect(inputs: Iterable[str | Path | None], outputs: Iterable[str | Path | None]) -> None:
    """Refuse an output that is a baseline, an input, another output, or named like source code."""
    taken = {identity(Path(name)) for name in inputs if name}
    for path in (Path(name) for name in outputs if name):
        refuse_baseline(path)
        if is_stream(path):
            continue
        if os.path.isdir(path):  # noqa: PTH112
            raise CannotRun(f"cannot write {path}: it is a folder")
        if identity(path) in taken or path.suffix.lower() in _NEVER_A_REPORT:
            raise CannotRun(f"{path} is an input or another report, or is named like one; give the report its own file")
        taken.add(identity(path))


def refuse_baseline(path: Path) -> None:
    content = present_bytes(path).replace(b"\0", b"")  # Without its NULs, ASCII in UTF-16 reads as ASCII.
    if b'"judged"' in content and len(set(_BASELINE_KEY.findall(content))) == 3:
        raise CannotRun(f"{path} is a baseline, and is left as it was; give the report its own file")


def identity(file: Path | int) -> object:
    """Return what is the same for a file or a descriptor under each of its names, even before the file exists."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return file if isinstance(file, int) else os.path.realpath(file)
    return status.st_dev, status.st_ino


def _descriptor(path: Path) -> int | None:
    """Return the descriptor of ours that the path names, as /dev/stdout does."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    return next((descriptor for descriptor in (1, 2, *named) if identity(descriptor) == identity(path)), None)


def is_stream(path: Path) -> bool:
    """Return whether others write to the path too, so that it may only be added to."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if _descriptor(path) is not None or (summary and identity(path) == identity(Path(summary))):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113


def write_text(path: Path, text: str, *, atomically: bool = False) -> None:
    """Replace a file, or add to a stream."""
    if is_stream(path):
        append_text(path, text)
        return
    with _writing(path):
        if atomically:
            replace_file(path, text)
        else:
            path.write_text(text, encoding="utf-8")


def append_text(path: Path, text: str) -> None:
    """Add to a file or a stream. A file gets all of the text or, on a full disk, none of it."""
    # Opened anew, a redirected stdout would have an offset of its own, and one write would cover the other.
    descriptor = _descriptor(path)
    with _writing(path):
        size = path.stat().st_size if path.exists() else 0
        try:
            with path.open("ab") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file:
                file.write(text.encode())
        except BaseException:
            if path.exists() and not is_stream(path):
                os.truncate(path, size)
            raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let one process at a time read, change and write the file. The lock is on its folder, as files get replaced."""
    with _writing(path):
        folder = os.open(path.resolve().parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
