"""Reading and writing users' files, with errors that name the file."""

from collections.abc import Iterable
from pathlib import Path

from linkproof.model.errors import CannotRun

MAX_FILE_BYTES = 32 * 2**20
_NEVER_A_REPORT = (".py", ".js", ".mjs", ".toml", ".yaml", ".yml")


def read_text(path: Path) -> str:
    """UTF-8 with or without a BOM, and with any line ending."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CannotRun(f"{path}: the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise CannotRun(f"{path}: byte {error.start} is not UTF-8; save the file as UTF-8") from None
    except OSError as error:
        raise CannotRun(f"{path}: {error.strerror}") from None


def protect(inputs: Iterable[str | None], outputs: Iterable[str | Path | None]) -> None:
    """Refuse to write a report over a run's input, another report, or what is surely source code or settings."""
    taken = {Path(name).resolve() for name in inputs if name}
    for path in (Path(name) for name in outputs if name):
        if path.resolve() in taken or path.suffix.lower() in _NEVER_A_REPORT:
            raise CannotRun(f"{path} is an input or another report, or is named like one; give the report its own file")
        taken.add(path.resolve())


def write_text(path: Path, text: str, *, atomically: bool = False) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if atomically:
            from linkref.atomic import replace_file  # Most runs need not load linkref.

            replace_file(path, text)
        else:
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
