"""A red report stands in a report's file while its run has no result."""

from html import escape

from linkproof.model.text import spell, to_json
from linkproof.reports import markdown
from linkproof.reports.portable import without_paths
from linkproof.reports.recognising import Kind


def in_place_of(kind: Kind | None, why: str) -> str | None:
    """Return a red report of the kind of the earlier file, or None if that is no report."""
    if kind == "markdown":
        return markdown.unfinished(why)
    if kind == "json":
        summary = dict.fromkeys(["passed", "failed", "errors", "skipped", "known", "known_errors"], 0)
        report = {"version": 1, "ok": False, "error": why, "summary": summary, "problems": [why], "cases": []}
        return to_json(report, indent=1) + "\n"
    why = escape(spell(why))
    if kind == "junit":
        numbers = 'tests="1" failures="0" errors="1" skipped="0"'
        return (
            f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {numbers}><testsuite name="linkproof" {numbers}>'
            f'<testcase classname="linkproof" name="run"><error message="{why}"/></testcase></testsuite></testsuites>\n'
        )
    if kind == "html":
        why = without_paths(why)
        return f'<!doctype html>\n<meta charset="utf-8">\n<title>linkproof: no result</title>\n<p>No result: {why}\n'
    return None
