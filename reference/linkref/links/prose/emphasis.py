"""Leave out the marks that close emphasis which began before the link, as in `*see example.com/a*` (STOP-EMPHASIS)."""

import re
from functools import cache

from linkref.links import table

_MARKS = "*_~"
_MAY_FOLLOW_MARKS = table.SOFT + table.CLOSERS
_MAY_END_EMPHASIS = frozenset(_MARKS + _MAY_FOLLOW_MARKS)
_MOST_AFTER, _LONGEST_RUN = 4, 3
_REACH = 200


def before_closing_marks(text: str, link_start: int, start: int, end: int) -> int:
    """Return where the marks at the end of text[start:end] start, if they close emphasis. Otherwise return `end`."""
    if text[end - 1] not in _MAY_END_EMPHASIS:  # Only for speed.
        return end
    last = text[max(start, end - _MOST_AFTER) : end]
    run_end = end - len(last) + len(last.rstrip(_MAY_FOLLOW_MARKS))
    last = text[max(start, run_end - _LONGEST_RUN - 1) : run_end]
    run = last[len(last.rstrip(_MARKS)) :]
    if run in ("", "~") or len(run) > _LONGEST_RUN:
        return end
    is_open = _still_open(run[::-1]).search(text, max(link_start - _REACH, 0), link_start + 1)
    return run_end - len(run) if is_open else end


@cache
def _still_open(run: str) -> re.Pattern[str]:
    """Return a pattern for a run that opens emphasis, and that nothing closes before the end."""
    marks = re.escape(run)
    opening = rf"""(?<![A-Za-z0-9{_MARKS}]){marks}(?=[^\W_]|["{re.escape(table.OPENERS)}])"""
    return re.compile(rf"{opening}(?:[^{marks}\n]|(?<=[^\W_])[{marks}](?=[^\W_]))*+\Z")
