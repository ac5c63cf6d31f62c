"""The test files of the Unicode release that the rules follow: what they are, and where the user's copies are kept."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from linkproof.model.errors import CannotRun

UNICODE = "unicode"  # The suite's name.
VERSION = "18.0.0"
URL = f"https://www.unicode.org/Public/{VERSION}/linkification/"

_HEADER = re.compile(r"\s*# *(?P<name>Link[A-Za-z]+Test)\S*\.txt\s+# *Date: *(?P<date>[0-9-]{10})")


class PinnedFile(NamedTuple):
    name: str
    date: str  # In its header, which names no version.
    sha256: str

    @property
    def path(self) -> Path:
        from platformdirs import user_cache_path  # Most runs do not need it.

        return user_cache_path("linkproof") / f"unicode-{VERSION}" / self.name

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256

    def problem(self) -> str | None:
        """Why the saved copy cannot be used."""
        try:
            return None if self.matches(self.path.read_bytes()) else f"{self.path} is damaged: its hash is wrong"
        except FileNotFoundError:
            return f"Unicode's {self.name} is not downloaded yet"
        except OSError as error:
            return f"cannot read {self.path}: {error.strerror}"


FILES = (
    PinnedFile(
        "LinkDetectionTest.txt", "2026-02-03", "9f39240bf8e2745537b7ba490b7a78ddf0fdc5bdaccc3a26c098a52b4b5d8efe"
    ),
    PinnedFile(
        "LinkFormattingTest.txt", "2026-05-20", "fe5574cc7762aa6fd87344d7bbe8facb644b9711b21ba6bb0ce9fa280d528013"
    ),
)


def downloaded_files() -> list[Path]:
    """The files of `--suite unicode`, checked by hash."""
    for file in FILES:
        if problem := file.problem():
            raise CannotRun(f"{problem}; run `linkproof download unicode`")
    return [file.path for file in FILES]


def version_notes(text: str, source: str) -> list[str]:
    """What a report must say if the text is one of Unicode's test files, but of another version."""
    header = _HEADER.match(text)
    return [
        f"{source} is from another version of Unicode: it is dated {header['date']}, and the rules follow {VERSION}, "
        f"whose file is dated {file.date}. A right answer may fail it. For {VERSION}'s files, run "
        "`linkproof download unicode` and pass --suite unicode."
        for file in FILES
        if header and file.name == f"{header['name']}.txt" and file.date != header["date"]
    ]
