"""A page is passed on, so it must hold no path of the machine that built it."""

import html
import os
import re
import shlex
from pathlib import Path

from linkproof.suite.unicode_release import FILES, UNICODE

# What may be an absolute path, up to the end of its line or of its piece of HTML. A path may hold spaces.
_PATH = re.compile(r"""(?:(?<=file://)|(?<![\w./<…~-]))/(?=[\w.][^\s/<>"]*/)""")
_REST = re.compile(r"""[^<>"\n]{1,1000}""")
_END_OF_A_NAME = re.compile(r"/|(?=[^\w.-]|\.?$|\.\s)")


def without_paths(page: str, quoted: str = "") -> str:
    """Shorten each folder of this machine that the HTML names: to `.` if it is the working folder, and else to `…`.

    A path that stands in `quoted`, the text of the cases, is evidence and stays.
    """
    pieces, reached = [], 0
    for found in _PATH.finditer(page):
        rest = _REST.match(page, found.start())
        if found.start() < reached or not rest:
            continue
        names = (rest[0][: end.start()] for end in _END_OF_A_NAME.finditer(rest[0], 1))
        folders = [name for name in names if not name.endswith(("/", "/.")) and os.path.isdir(html.unescape(name))]  # noqa: PTH112
        if folders and html.unescape(rest[0].split()[0][: len(folders[-1]) + 2]) not in quoted:
            here = [name for name in folders if Path(html.unescape(name)).resolve() == Path.cwd()]
            pieces += [page[reached : found.start()], "." if here else "…"]
            reached = found.start() + len((here or folders)[-1])
    return "".join([*pieces, page[reached:]])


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
