"""Excuse a target that takes Markdown from linking in code or in an image, where Markdown makes no link."""

import re
from collections.abc import Iterator

from linkproof.model.case import Answer, Case, Span

_IMAGE = re.compile(r"!\[[^\[\]]*+\]\((?:[^()]++|\([^()]*+\))*+\)")
_CODE_BLOCK = re.compile(
    r"^ {0,3}(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)(?s:.*?)(?:\n {0,3}(?P=fence)|\Z)"
    r"|(?:\A|(?<=\n\n))(?:(?: {4}|\t).*+\n?)++",  # Indented lines are code only where a paragraph could start.
    re.MULTILINE,
)
_BACKTICKS_OR_BLANK_LINE = re.compile(r"`+|\n[ \t]*+(?=\n)")


def without_optional_links(case: Case, expected: Answer, actual: Answer) -> Answer:
    """Drop each expected link that stands in code or in an image, unless the target gave it."""
    if case.takes != "markdown" or isinstance(expected, str) or isinstance(actual, str):
        return expected
    blocks = (found.span() for pattern in (_IMAGE, _CODE_BLOCK) for found in pattern.finditer(case.input))
    optional = [*blocks, *_code_spans(case.input)]
    given = {item.span for item in actual}

    def is_optional(span: Span | None) -> bool:
        return span is not None and span not in given and any(start <= span[0] < end for start, end in optional)

    return tuple(item for item in expected if not is_optional(item.span))


def _code_spans(text: str) -> Iterator[Span]:
    """Yield each stretch from a run of backticks to the next run of that length in its paragraph."""
    waiting: dict[str, int] = {}  # The start of each run that is not closed yet.
    for found in _BACKTICKS_OR_BLANK_LINE.finditer(text):
        if not found[0].startswith("`"):
            waiting.clear()
        elif (start := waiting.get(found[0])) is not None:
            yield start, found.end()
            waiting = {run: at for run, at in waiting.items() if at < start}
        else:
            waiting[found[0]] = found.start()
