r"""Keep the `n` of `"cc:\nann@example.org"` from starting an address or a host (TEXT-ESCAPE)."""

import re

_LONGEST_STRING = 200
# `\n`, `\r` and `\t` also start Windows names. They count in a string that has no drive and no unknown escape.
_SPACE_IN_A_STRING = re.compile(r"""["'](?![A-Za-z]:\\)(?:[^"'\\\n]|\\[nrtux\\])*\\[nrt]\Z""")


def after_string_escape(text: str, start: int) -> int:
    """Step over the letter at `start`, if that is the letter of such an escape."""
    if text.endswith("\\", 0, start) and _SPACE_IN_A_STRING.search(text, max(start - _LONGEST_STRING, 0), start + 1):
        return start + 1
    return start
