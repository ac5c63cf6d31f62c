"""Know the test files of the Unicode release that the rules follow, and keep the user's copies.

We tested copies from Unicode's development folder, and the released files may differ from them by a header or a
corrected line. So a download is accepted if it is well-formed, complete and of the right version. Its hash is saved
beside it, and is checked on every use. A file from anywhere else may have been edited, so a statement rests on it only
if it has the very cases that we tested.
"""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from linkproof.files import present_bytes, read_text, write_text
from linkproof.model.errors import CannotRun
from linkproof.suite.unicode import read_unicode_test

UNICODE = "unicode"  # The suite's name.
VERSION = "18.0.0"
URL = f"https://www.unicode.org/Public/{VERSION}/linkification/"

_HEADER = re.compile(
    r"\s*# *(?P<name>Link[A-Za-z]+Test)(-(?P<version>[0-9.]+[0-9]))?\S*\.txt(\s+# *Date: *(?P<date>[0-9-]{10}))?"
)
_LEAST_SHARE_OF_CASES = 0.9  # A release may drop a few.


class PinnedFile(NamedTuple):
    """What we know of the copy that we tested."""

    name: str
    date: str  # In its header, which names no version.
    sha256: str
    cases: int
    last_case: str  # The digest of its last case. The files have no end mark, so it stands in for one.
    all_cases: str = ""  # The digest of all its cases.

    @property
    def path(self) -> Path:
        from platformdirs import user_cache_path  # Most runs do not need it.

        return user_cache_path("linkproof") / f"unicode-{VERSION}" / self.name

    @property
    def _hash_path(self) -> Path:
        return self.path.with_name(f"{self.name}.sha256")

    def save(self, data: bytes) -> None:
        """Raise ValueError, and save nothing, unless the data is this file of the right release."""
        try:
            text = data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise ValueError("it is not UTF-8") from None
        self._require_sound(text)
        write_text(self._hash_path, f"{_sha256(data)}\n", atomically=True)
        write_text(self.path, data.decode(), atomically=True)

    def _require_sound(self, text: str) -> None:
        header = _HEADER.match(text)
        if not header or f"{header['name']}.txt" != self.name:
            raise ValueError(f"its first line does not name {self.name}")
        if sign := self.sign_of_other_version(header):
            raise ValueError(f"it is from another version of Unicode: {sign}")
        try:
            cases = list(read_unicode_test(text, self.name))
        except CannotRun as error:
            raise ValueError(f"it is cut off, or malformed: {error}") from None
        if len(cases) >= self.cases and text.endswith("\n"):
            return
        if len(cases) < self.cases * _LEAST_SHARE_OF_CASES or cases[-1].digest() != self.last_case:
            raise ValueError(f"it is cut off, after {len(cases)} of about {self.cases} cases")

    def copy_in(self, folder: Path) -> Path:
        """Return the folder's copy, or raise CannotRun unless it has the cases that we tested."""
        path = folder / self.name
        try:
            text = read_text(path)
            self._require_sound(text)
            digests = "".join(case.digest() for case in read_unicode_test(text, self.name))
            if _sha256(digests.encode())[:16] != self.all_cases:
                raise ValueError("its cases differ from those that linkproof was tested with")
        except (CannotRun, ValueError) as error:
            problem = error if isinstance(error, CannotRun) else f"{path}: {error}"
            raise CannotRun(
                f"{problem}.\nFor the files of Unicode {VERSION}, run `linkproof download unicode` and drop --files."
            ) from None
        return path

    def sign_of_other_version(self, header: re.Match[str]) -> str | None:
        """Return what shows that the file is of another release, if anything does.

        Unicode has one release a year, whose files are no older than the copies that we tested.
        """
        if header["version"]:
            return None if header["version"] == VERSION else f"it names {header['version']}"
        date = header["date"]
        if date and (date < self.date or date[:4] != self.date[:4]):
            return f"it is dated {date}"
        return None

    def problem(self) -> str | None:
        """Return why the saved copy cannot be used, if it cannot."""
        try:
            digest = _sha256(self.path.read_bytes())
        except FileNotFoundError:
            return f"Unicode's {self.name} is not downloaded yet"
        except OSError as error:
            return f"cannot read {self.path}: {error.strerror}"
        if digest == self.sha256 or digest.encode() == present_bytes(self._hash_path).strip():
            return None
        return f"{self.path} is damaged: its hash is wrong"

    def notes(self, copy: Path | None = None) -> list[str]:
        if _sha256(present_bytes(copy or self.path)) == self.sha256:
            return []
        return [f"{self.name} differs from the copy of {self.date} that linkproof was tested with."]


FILES = (
    PinnedFile(
        "LinkDetectionTest.txt",
        "2026-02-03",
        "9f39240bf8e2745537b7ba490b7a78ddf0fdc5bdaccc3a26c098a52b4b5d8efe",
        cases=344,
        last_case="168aeff9",
        all_cases="188a48c2b72e4b0d",
    ),
    PinnedFile(
        "LinkFormattingTest.txt",
        "2026-05-20",
        "fe5574cc7762aa6fd87344d7bbe8facb644b9711b21ba6bb0ce9fa280d528013",
        cases=55,
        last_case="c7a2bb29",
        all_cases="c62654d930ecb42a",
    ),
)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def downloaded_files() -> list[Path]:
    """Return the files of `--suite unicode`, checked by hash."""
    for file in FILES:
        if problem := file.problem():
            raise CannotRun(f"{problem}; run `linkproof download unicode`")
    return [file.path for file in FILES]


class Release(NamedTuple):
    """The two test files that a statement rests on."""

    paths: list[Path]
    hashes: dict[str, str]  # By name.
    notes: list[str]


def release_files(folder: Path | None) -> Release:
    """Return the files in the folder, or else the downloaded ones. Raise CannotRun unless both are sound."""
    if not folder and (problem := next(filter(None, (file.problem() for file in FILES)), None)):
        raise CannotRun(f"{problem}; run `linkproof download unicode`, or name a folder with both files in --files")
    paths = [file.copy_in(folder) if folder else file.path for file in FILES]
    hashes = {path.name: _sha256(present_bytes(path)) for path in paths}
    return Release(paths, hashes, [note for file, path in zip(FILES, paths, strict=True) for note in file.notes(path)])


def version_notes(text: str, source: str) -> list[str]:
    """Return what a report must say if the text is Unicode's test file of another version."""
    header = _HEADER.match(text)
    return [
        f"{source} is from another version of Unicode: {sign}, and the rules follow {VERSION}, "
        f"whose file is dated {file.date}. A right answer may fail it. For {VERSION}'s files, run "
        "`linkproof download unicode` and pass --suite unicode."
        for file in FILES
        if header and file.name == f"{header['name']}.txt" and (sign := file.sign_of_other_version(header))
    ]
