"""A page is passed on, so a command in it must hold no path of the machine that built it."""

import os
import shlex
from pathlib import Path

from linkproof.suite.unicode_release import FILES, UNICODE


def portable(command: str, folder: Path = Path()) -> str:
    """Rewrite each absolute path in a `linkproof check` command, for a run in `folder`.

    A path near the folder becomes relative. Of one that shares nothing with it only the name is left, which is right
    for a program on the PATH. A test file of Unicode's becomes `unicode`, which anybody can download.
    """
    words = shlex.split(command)
    flags = ["", *words]
    return shlex.join(_word(flag, word, folder.resolve()) for flag, word in zip(flags, words, strict=False))


def _word(flag: str, word: str, folder: Path) -> str:
    if flag in ("--regex", "--against-regex", "-k"):
        return word
    if flag in ("--cmd", "--adapter", "--node", "--against-cmd", "--against-adapter"):
        for part in sorted(shlex.split(word), key=len, reverse=True):
            word = word.replace(part, _path(part, folder))
        return word
    is_unicodes = flag == "--suite" and Path(word).name in (file.name for file in FILES)
    if is_unicodes and not (folder / word).resolve().is_relative_to(folder):
        return UNICODE
    file, colon, function = word.rpartition(":")
    return f"{_path(file, folder)}:{function}" if colon and Path(file).suffix else _path(word, folder)


def _path(word: str, folder: Path) -> str:
    if not (word.startswith("/") and os.path.exists(word)):  # noqa: PTH110
        return word
    path = Path(word).parent.resolve() / Path(word).name  # A virtual environment's Python must stay a link.
    if path.parts[:2] != folder.parts[:2]:
        return path.name
    relative = os.path.relpath(path, folder)
    return relative if relative.startswith(".") else f"./{relative}"
