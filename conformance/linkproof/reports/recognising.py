"""Tell a file that linkproof wrote from any other, so that no output replaces a user's file.

JSON is known by all its keys, Markdown by all its lines, and a page or JUnit file by how it starts. A statement in
Markdown ends in a digest of itself. Each is known as every release has written it. Baselines and vector files are of no
kind here: people write in them.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["json", "export", "junit", "html", "markdown"]


class _Keys(NamedTuple):
    kind: Kind
    always: str
    sometimes: str = ""


_JSON_FORMS = [
    _Keys(
        "json",
        "version ok target suite profiles judged_on summary problems notes cases",
        "never_shown file setup html unsafe scores causes against compared",
    ),
    _Keys("json", "version ok target summary findings"),  # Of `growth`.
    _Keys("json", "version ok error summary problems cases"),  # Of a run with no result.
    _Keys("json", "version ok standard target unicode linkproof command parts sweep_is_sample not_tested notes"),
    _Keys("json", "version ok suite targets"),  # Of `compare`.
    _Keys("export", "version suite rules cases"),
]
_JSON_START = re.compile(r'\{\s*"version": ?\d+,\s*"(ok|suite)":')
_STARTS: dict[Kind, re.Pattern[str]] = {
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
_FENCED = re.compile(r"^(`{3,})text\n.*?\n\1$", re.MULTILINE | re.DOTALL)
_MARKDOWN_TITLE = re.compile(r"## linkproof (diff|(OK|FAILED|INCOMPLETE): .+)")
_MARKDOWN_LINE = re.compile(
    r"### (What to do|Since the baseline|Fixed|Totals|Notes|Cases with no rule|[A-Z0-9]+(-[A-Z0-9]+)*|.+ causes? of .+)"
    r"|\| (level|---|must|should|may|all) \|.*|<details><summary>Failing cases</summary>|</details>"
    r"|[\d,]+ more are not shown\. .*|Known failures: [\d,]+ cases?\. .*|Nothing to fix: under uts58.*"
    r"|<!-- end of linkproof report (\w* )?-->|"
)
_OPENING = 4096
STATEMENT_TITLE = "## Conformance to UTS #58"


def signed(statement: str) -> str:
    """Add the last line of a statement in Markdown, which shows later whether anybody has written in it."""
    digest = hashlib.sha256(statement.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{statement}\n\n<!-- end of linkproof statement {digest} -->\n"


def kind_of(path: Path) -> Kind | None:
    """Return the kind of our output that the whole file is, or None."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_OPENING).lstrip()
            if not text.startswith(("{", "<", "## linkproof ", STATEMENT_TITLE)):
                return None
            text += file.read()
        if _JSON_START.match(text):
            return _kind_of_json(set(json.loads(text)))
    except (OSError, ValueError, RecursionError):
        return None
    if text.startswith(STATEMENT_TITLE):
        return "markdown" if signed(text.rstrip().rpartition("\n\n")[0]).rstrip() == text.rstrip() else None
    if _MARKDOWN_TITLE.match(text):
        lines = _FENCED.sub("", text).split("\n")
        is_ours = all(_MARKDOWN_TITLE.fullmatch(line) or _MARKDOWN_LINE.fullmatch(line) for line in lines)
        return "markdown" if is_ours else None
    return next((kind for kind, start in _STARTS.items() if start.match(text)), None)


def _kind_of_json(keys: set[str]) -> Kind | None:
    for kind, always, sometimes in _JSON_FORMS:
        if keys - set(sometimes.split()) == set(always.split()):
            return kind
    return None
