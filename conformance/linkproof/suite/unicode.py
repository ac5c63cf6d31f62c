"""Read Unicode's LinkDetectionTest.txt and LinkFormattingTest.txt, as they are published."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from linkproof.model.case import Case, items_at
from linkproof.model.errors import CannotRun
from linkproof.model.notation import OPEN, unmark
from linkproof.model.operations import PROFILES
from linkproof.suite.foreign import Ids, infer_needs

_STRUCTURE = re.compile(r"# \{(𝑺=.*)\}\s*")
_NO_CASE = re.compile(r"#|[0-9A-F]{4,6}(\.\.[0-9A-F]{4,6})? *;")  # A comment, or the data of some code points.
_FIELD = re.compile("([𝑺𝑯𝑷𝑸𝑽𝑭𝑫])=(.*?)(?= [𝑺𝑯𝑷𝑸𝑽𝑭𝑫]=|$)")
_DELIMITERS = {"𝑷": "/", "𝑸": "&", "𝑽": "=", "𝑭": "#", "𝑫": ":~:"}


def is_unicodes(case: Case) -> bool:
    return case.id.startswith(f"{case.op}/unicode.") and case.source.lower().endswith(".txt")


def has_unicode_cases(text: str) -> bool:
    """Return whether the text is one of the test files. Unicode's LinkTerm.txt has ⸠ too, but only in a comment."""
    return any(_STRUCTURE.fullmatch(line) or (OPEN in line and not _NO_CASE.match(line)) for line in text.split("\n"))


def read_unicode_test(text: str, source: str) -> Iterator[Case]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if any(_STRUCTURE.fullmatch(line) for _, line in lines):
        return _formatting_cases(lines, source)
    if not has_unicode_cases(text):
        raise CannotRun(
            f"a .txt file is read as one of Unicode's link test files, but no line marks a link with {OPEN}"
        )
    return _detection_cases(lines, source)


def _detection_cases(lines: list[tuple[int, str]], source: str) -> Iterator[Case]:
    ids = Ids("links/unicode")
    for number, line in lines:
        if line.startswith("#"):
            continue
        try:
            text, spans = unmark(line)
        except ValueError as error:
            raise CannotRun(f"line {number}: {error}") from None
        yield Case(
            id=ids.next_for(text),
            op="links",
            input=text,
            answers=dict.fromkeys(PROFILES["links"], (items_at(spans),)),
            why=f"Line {number} of {source}.",
            needs=infer_needs(text, [text[start:end] for start, end in spans]),
            source=source,
        )


def _formatting_cases(lines: list[tuple[int, str]], source: str) -> Iterator[Case]:
    ids = Ids("escape/unicode")
    entries = [(number, line) for number, line in lines if not line.startswith("#") or _STRUCTURE.fullmatch(line)]
    for index in range(0, len(entries), 3):
        (number, comment), *pair = entries[index : index + 3]
        structure = _STRUCTURE.fullmatch(comment)
        if not structure or len(pair) < 2 or any(line.startswith("#") for _, line in pair):
            raise CannotRun(f"line {number}: expected a '# {{𝑺=…}}' comment, a source line and a result line")
        url = _build_url(structure[1])
        yield Case(
            id=ids.next_for(url),
            op="escape",
            input=url,
            answers=dict.fromkeys(PROFILES["links"], (pair[1][1].strip(" \t"),)),
            why=f"Line {number} of {source}.",
            source=source,
        )


def _build_url(structure: str) -> str:
    """Build the fully escaped URL from the comment that gives its parts.

    The file's own source line will not do, since it writes some literal `/`, `&` and `#` as delimiters.
    """
    url = ""
    for kind, value in _FIELD.findall(structure):
        if kind not in _DELIMITERS:
            url += value
            continue
        delimiter = "?" if kind == "𝑸" and "?" not in url else _DELIMITERS[kind]
        if kind == "𝑫" and "#" not in url:
            delimiter = "#" + delimiter
        url += delimiter + quote(value, safe="=," if kind == "𝑫" else "")
    return url
