"""What stands in a report's file while its run has no result."""

import re
from html import escape

from linkproof.model.text import spell, to_json

_JSON = re.compile(rb'\s*\{\s*"version": 1,\s*"ok": (true|false),')
_JUNIT = re.compile(rb'<\?xml [^>]*>\s*<testsuites[^>]*>\s*<testsuite name="linkproof')
_HTML = re.compile(rb"<!doctype html>.{0,2000}<title>linkproof", re.DOTALL)


def is_our_report(content: bytes) -> bool:
    return content.lstrip().startswith(b"## linkproof ") or in_place_of(content, "") is not None


def in_place_of(earlier: bytes, why: str) -> str | None:
    """A red report in the format of the earlier one. None if that is no report of ours."""
    if _JSON.match(earlier):
        summary = dict.fromkeys(["passed", "failed", "errors", "skipped", "known", "known_errors"], 0)
        report = {"version": 1, "ok": False, "error": why, "summary": summary, "problems": [why], "cases": []}
        return to_json(report, indent=1) + "\n"
    why = escape(spell(why))
    if _JUNIT.match(earlier):
        numbers = 'tests="1" failures="0" errors="1" skipped="0"'
        return (
            f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {numbers}><testsuite name="linkproof" {numbers}>'
            f'<testcase classname="linkproof" name="run"><error message="{why}"/></testcase></testsuite></testsuites>\n'
        )
    if _HTML.match(earlier):
        return f'<!doctype html>\n<meta charset="utf-8">\n<title>linkproof: no result</title>\n<p>No result: {why}\n'
    return None
