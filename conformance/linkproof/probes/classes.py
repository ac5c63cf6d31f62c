"""Give a code point's Link_Term class, the rule by which `prose` overrides that, and its age."""

import re
from functools import cache
from importlib.resources import files

from linkref.links import table

CODE_POINTS = 0x110000
SURROGATES = range(0xD800, 0xE000)
BRACKETS = dict(zip(table.OPENERS, table.CLOSERS, strict=True))

_INCLUDE = re.compile(f"[{table.INCLUDE_CLASS}]")
_LISTED = {
    **dict.fromkeys(table.SOFT, "Soft"),
    **dict.fromkeys(table.OPENERS, "Open"),
    **dict.fromkeys(table.CLOSERS, "Close"),
}
_STOP_CHAR = frozenset("<>\\`|\u200b\ufeff" + table.BIDI_CONTROLS)
_STOP_WIDE = re.compile(f"[{table.WIDE_PUNCTUATION}｜]")
_STOP_PARTICLE = re.compile(f"[{table.HIRAGANA_CLASS}{table.HANGUL_CLASS}]")


def link_class(char: str) -> str:
    return _LISTED.get(char) or ("Include" if _INCLUDE.match(char) else "Hard")


def prose_stop(char: str) -> str | None:
    """Name the rule by which `prose` stops at the character, after a small letter in an ASCII path."""
    if char in _STOP_CHAR:
        return "STOP-CHAR"
    if _STOP_WIDE.match(char):
        return "STOP-WIDE"
    return "STOP-PARTICLE" if _STOP_PARTICLE.match(char) else None


@cache
def assigned_by_version() -> dict[str, list[range]]:
    """Return the code points that each Unicode version added, oldest version first."""
    rows = files("linkproof.probes").joinpath("ages.txt").read_text(encoding="ascii").splitlines()
    return {
        version: [range(int(first, 16), int(last, 16) + 1) for first, last in (span.split("-") for span in spans)]
        for version, *spans in (row.split() for row in rows if not row.startswith("#"))
    }
