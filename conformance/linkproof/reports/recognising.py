"""These functions tell a file that linkproof wrote from any other, so that no output replaces a user's file.

A file is known by how it starts, as every release since 0.1.0 has written it. A new kind of output needs a pattern in
`_STARTS`, unless it is JSON whose first keys are `version`, `ok` and `target`. Baselines and vector files have no
pattern: people write in them, so no report may replace them.
"""

import re
from typing import Literal

Kind = Literal["json", "export", "junit", "html", "markdown"]

_STARTS: dict[Kind, re.Pattern[str]] = {
    "json": re.compile(r'\{\s*"version": ?\d+,\s*"ok": ?(true|false),\s*"(target|error)":'),
    "export": re.compile(r'\{\s*"version": ?\d+,\s*"suite": ?"[^"]+\+[0-9a-f]{8}",\s*"rules":'),
    "junit": re.compile(
        r'<\?xml [^>]*>\s*<testsuites[^>]*>\s*<testsuite name="linkproof'
        r'(: |"[^>]*><testcase classname="linkproof" name="run">)'
        r"(?!.*<testsuite )",  # A file into which other tests' results were merged is no longer ours.
        re.DOTALL,
    ),
    "html": re.compile(
        r'<!doctype html>\n(<html lang="en">\n<head>\n)?<meta charset="utf-8">\n'
        r'(<meta name="viewport"[^>]*>\n'
        r"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'[^>]*>"""
        r"\n<title>linkproof(: | scoreboard<)|<title>linkproof: no result</title>)"
    ),
}
# The Markdown report of 0.1.0 had no end mark, and always was a whole file.
_MARKDOWN = re.compile(
    r"^<!-- end of linkproof report \w* -->$|\A## linkproof (OK|FAILED): [\d,]+ of [\d,]+ passed", re.MULTILINE
)


def kind_of(content: bytes) -> Kind | None:
    """Return the kind of our output that the file is or, for Markdown, holds among other text."""
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").lstrip()
    for kind, start in _STARTS.items():
        if start.match(text):
            return kind
    return "markdown" if _MARKDOWN.search(text) else None
