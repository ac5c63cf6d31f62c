"""Lay out a case's input in YAML so that a reviewer can read it, with each of its lines on a line of the file."""

import re

from linkproof.model.text import is_invisible
from linkproof.suite.writer import quoted

WIDTH = 150  # In characters of the input.


def scalar(text: str, indent: str) -> str:
    """Return the text as a `|-` block if that hides nothing and has no long line, and else in double quotes."""
    lines = text.split("\n")
    if len(lines) > 1 and all(map(_fits_a_block, lines)):
        return "|-" + "".join(f"\n{indent}{line}" for line in lines)
    return folded(text, indent)


def _fits_a_block(line: str) -> bool:
    return 0 < len(line) <= WIDTH and line == line.strip() and not any(map(is_invisible, line))


def folded(text: str, indent: str) -> str:
    """Return the text in double quotes, continued by a backslash after each line break and within a long line."""
    lines = re.split("(?<=\n)", text)
    rows = [quoted(line[at : at + WIDTH])[1:-1] for line in lines for at in range(0, len(line), WIDTH)]
    # YAML would take a row's first space for indentation.
    rows[1:] = [f"\\{row}" if row.startswith(" ") else row for row in rows[1:]]
    return '"' + f"\\\n{indent}".join(rows) + '"'
