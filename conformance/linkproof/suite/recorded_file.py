"""Read and update a vector file that `record` writes and people edit.

The first line of each recorded case ends in a sum of its lines:

    - id: recorded.ab7ab9fd11  # sum bdab6b, masked

If the sum is still right, no person has touched the case, and it may be changed or removed. The file is edited line by
line and never written anew, so comments and all other cases stay byte for byte.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from linkproof.model.case import RECORDED, Case
from linkproof.model.errors import CannotRun
from linkproof.suite.adding import cases_in, is_no_content
from linkproof.suite.writer import case_lines, document_start

HEADER = [
    "# The cases with a `sum` are from `linkproof record`. Their answers are recorded, not judged: some may be wrong.",
    "# A `masked` case has filler for its words. Any other holds pieces of your own text: read it before you share it.",
    "# Recording again keeps your comments, and each case that you add or edit. To drop a case for good, delete it",
    "# and leave its ID in a comment.",
]
_ID = re.compile(rf"{RECORDED}\.[0-9a-f]{{10}}")
_FIRST_LINE = re.compile(
    rf"(?P<indent> *)- id: (?P<id>{_ID.pattern}) +# sum (?P<sum>[0-9a-f]{{6}})(?P<masked>, masked)?\s*"
)


class _Block(NamedTuple):
    """The lines of a case that is as it was recorded."""

    start: int
    end: int
    indent: str
    has_comment: bool  # A comment stands next to it, and so may be about it.
    is_masked: bool


class RecordedFile:
    def __init__(self, text: str, path: Path) -> None:
        self.path = path
        self._lines = text.removesuffix("\n").split("\n") if text else []
        self.cases = cases_in(text, path)
        self._mentioned = set(_ID.findall(text))
        by_name = {id.partition("/")[2]: id for id in self.cases}
        self._blocks = {by_name[name]: block for name, block in self._intact_blocks() if name in by_name}

    @property
    def recorded(self) -> dict[str, Case]:
        """The cases that no person has touched."""
        return {id: self.cases[id] for id in self._blocks}

    def mentions(self, id: str) -> bool:
        """Return whether the ID stands anywhere in the file, be it in a comment."""
        return id.partition("/")[2] in self._mentioned

    def is_masked(self, id: str) -> bool:
        """Return whether a case is unedited and has filler for its words. Those of 0.2.0 and `--verbatim` have none."""
        return id in self._blocks and self._blocks[id].is_masked

    def may_remove(self, id: str) -> bool:
        return not self._blocks[id].has_comment

    def _intact_blocks(self) -> Iterable[tuple[str, _Block]]:
        lines = self._lines
        for start, line in enumerate(lines):
            if not (first := _FIRST_LINE.fullmatch(line)):
                continue
            end = after = start + 1
            while after < len(lines) and (is_no_content(lines[after]) or _is_inside(lines[after], first["indent"])):
                after += 1
                end = end if is_no_content(lines[after - 1]) else after
            if first["sum"] == _sum([first["id"], *lines[start + 1 : end]]):
                above = next((lines[index] for index in range(start - 1, -1, -1) if lines[index].strip()), "")
                below = [line for line in lines[end:after] if line.strip() and _is_inside(line, first["indent"])]
                has_comment = is_no_content(above) or bool(below)
                yield first["id"], _Block(start, end, first["indent"], has_comment, bool(first["masked"]))

    def updated(self, changed: Mapping[str, Case | None], added: Iterable[Case], *, masked: bool) -> str:
        """Return the text with recorded cases replaced, or removed where None, and new ones after the last."""
        edits: list[tuple[int, int, list[str]]] = []
        for id, case in changed.items():
            block = self._blocks[id]
            edits.append(
                (block.start, block.end, _recorded_lines(case, block.indent, masked or block.is_masked) if case else [])
            )
        appended = []
        for op, cases in groupby(sorted(added, key=lambda case: case.op), lambda case: case.op):
            last = max((block for id, block in self._blocks.items() if self.cases[id].op == op), default=None)
            new = [line for case in cases for line in _recorded_lines(case, last.indent if last else "  ", masked)]
            if last:
                edits.append((last.end, last.end, new))
            else:
                appended += [*document_start(op), *new]
        lines = list(self._lines)
        for start, end, replacement in sorted(edits, reverse=True):
            lines[start:end] = replacement
        if appended and not self._blocks and HEADER[0] not in lines:
            lines += HEADER
        lines += appended
        lines = _without_empty_documents(lines)
        text = "".join(f"{line}\n" for line in lines)
        after = cases_in(text, self.path)
        if lost := [id for id, case in self.cases.items() if id not in changed and after.get(id) != case]:
            raise CannotRun(f"{self.path} is left as it was, since {lost[0]} would change; put its text in quotes")
        return text


def _is_inside(line: str, indent: str) -> bool:
    return line.startswith(f"{indent} ")


def _sum(lines: Iterable[str]) -> str:
    """Hash the lines without blank ones and indentation, so that an editor may tidy them."""
    return hashlib.sha256("\n".join(filter(None, map(str.strip, lines))).encode()).hexdigest()[:6]


def _recorded_lines(case: Case, indent: str, masked: bool) -> list[str]:
    first, *rest = case_lines(case, indent)
    comment = f"sum {_sum([case.id.partition('/')[2], *rest])}"
    return [f"{first}  # {comment}, masked" if masked else f"{first}  # {comment}", *rest]


def _without_empty_documents(lines: list[str]) -> list[str]:
    content = [(index, line.rstrip()) for index, line in enumerate(lines) if not is_no_content(line)]
    empty: set[int] = set()
    for at in range(len(content)):
        if content[at][1] == "---":
            indexes, texts = zip(*content[at : at + 4], strict=True)
            if texts[2:] in (("cases:",), ("cases:", "---")) and texts[1].startswith("op: "):
                empty.update(indexes[:3])
    return [line for index, line in enumerate(lines) if index not in empty]
