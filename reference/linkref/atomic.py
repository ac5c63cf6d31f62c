"""Replace a file so that a reader, or a crash, finds the old text or the new one and never a part.

The text goes into a draft beside the file, named `.NAME.PID.tmp`, which then takes the file's name. A process that is
killed in between leaves its draft behind, so each write first removes the drafts of processes that are gone.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, text: str) -> None:
    path = path.resolve()
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(path: Path) -> None:
    name = re.compile(rf"\.{re.escape(path.name)}\.(?P<pid>[0-9]{{1,9}})\.tmp")
    with suppress(OSError):  # Tidying up is no reason to fail a write.
        for neighbour in path.parent.iterdir():
            if (draft := name.fullmatch(neighbour.name)) and _is_gone(int(draft["pid"])):
                neighbour.unlink()


def _is_gone(pid: int) -> bool:
    if os.name == "nt":  # There the signal 0 is Ctrl-C, and a draft that is still open cannot be removed anyway.
        return True
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
