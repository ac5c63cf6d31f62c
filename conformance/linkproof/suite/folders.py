"""List the vector files in a folder."""

import os
from pathlib import Path
from typing import NamedTuple

from linkproof.files import present_bytes
from linkproof.model.errors import CannotRun
from linkproof.suite.unicode import has_unicode_cases


class Listing(NamedTuple):
    files: list[Path]
    others: list[Path]


def list_folder(folder: Path) -> Listing:
    """List the files under a folder. Linked folders are entered, each once, and hidden files are left out."""

    def refuse(error: OSError) -> None:
        raise CannotRun(f"{error.filename}: {error.strerror}")

    listing, entered = Listing([], []), set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders.sort()
        if os.path.realpath(parent) in entered:
            folders.clear()
            continue
        entered.add(os.path.realpath(parent))
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if not path.exists():
                raise CannotRun(f"{path}: the link leads nowhere, so cases may be missing")
            (listing.files if _holds_cases(path) else listing.others).append(path)
    if not listing.files:
        raise CannotRun(f"{folder}: the folder holds no .yaml or .yml file, and none of Unicode's test files")
    return Listing(sorted(listing.files), sorted(listing.others))


def _holds_cases(path: Path) -> bool:
    if path.suffix.lower() == ".txt":
        text = present_bytes(path).decode("utf-8-sig", errors="replace")
        return "\ncases:" in text or has_unicode_cases(text)
    return path.suffix.lower() in (".yaml", ".yml")
