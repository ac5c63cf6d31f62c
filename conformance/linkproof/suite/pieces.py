"""Cut text where no link is, and gather the pieces into batches.

A piece is what a function or an adapter is asked about: some 32 KB of one file, which ends at a blank line if it can. A
batch is the unit of work of one thread, and what a command gets in one process.

    files     a.md (1 KB)   b.md (2 KB)   book.txt (300 KB)
    pieces    [a]           [b]           [book 1] [book 2] … [book 10]
    batches   [a, b, book 1 … book 8]     [book 9, book 10]

The cuts depend on the text alone, so the results do not depend on how the text arrives or on the number of jobs.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

# These count characters. Many extractors are quadratic, so a piece of text is small. A page is whole if it can be.
PIECE_SIZES = {"links": 2**15, "words": 2**20}
LONGEST_UNBROKEN = 2**18
BATCH_SIZE = 2**17
LARGEST_BATCH = 2**23
_PARTS = 8
_SHORT_WORD = 200

# Text may be cut where one of these ends; the coarsest comes first.
_BREAKS = {
    "links": [re.compile(pattern) for pattern in ("\n\n+", "\n", "[ \t]+")],
    "words": [
        re.compile(pattern, re.IGNORECASE)
        for pattern in (r"(?=<(?:p|div|h\d|li|tr|section)[\s>])", r"\s+(?=<)", r"\s+")
    ],
}
# These serve text with no spaces, such as Chinese or minified JSON.
_LAST_RESORTS = [re.compile(pattern) for pattern in (r'[\s。、，！？；"<>]', "[^\0-\x7f]{8}(?=[^\0-\x7f]{8})")]


class Piece(NamedTuple):
    """A stretch of a batch that comes from one file."""

    start: int
    end: int
    name: str
    line: int


class Batch(NamedTuple):
    """A page, or pieces of text with a blank line between files."""

    op: str
    text: str
    pieces: list[Piece]

    def piece_at(self, offset: int) -> Piece:
        return self.pieces[bisect_right(self.pieces, offset, key=lambda piece: piece.start) - 1]

    def line_at(self, offset: int) -> tuple[str, int]:
        piece = self.piece_at(offset)
        return piece.name, piece.line + self.text.count("\n", piece.start, min(offset, piece.end))

    def place(self, offset: int) -> str:
        name, line = self.line_at(offset)
        return f"{name}:{line}"


def batches(texts: Iterable[tuple[str, str, Iterable[str]]], *, growing: bool = False) -> Iterator[Batch]:
    """Yield the batches. With `growing`, for a target that is started for each, they get larger as the text goes on."""
    parts: list[str] = []
    pieces: list[Piece] = []
    passed = 0

    def gathered() -> Batch:
        batch = Batch("links", "".join(parts), pieces.copy())
        parts.clear()
        pieces.clear()
        return batch

    for op, name, blocks in texts:
        line = 1
        for index, text in enumerate(cut(blocks, op)):
            # A batch ends with a file where it can, since a command may read a file's text as a whole.
            size = (_grown_size(passed) if growing else BATCH_SIZE) + (BATCH_SIZE if index else 0)
            if pieces and pieces[-1].end >= size:
                passed += pieces[-1].end
                yield gathered()
            if op == "words":
                yield Batch(op, text, [Piece(0, len(text), name, line)])
            else:
                between = "\n\n" if pieces and not index else ""
                start = pieces[-1].end + len(between) if pieces else 0
                parts += [between, text]
                pieces.append(Piece(start, start + len(text), name, line))
            line += text.count("\n")
    if pieces:
        yield gathered()


def _grown_size(passed: int) -> int:
    """Start small, to share a small corpus among the jobs. Only a huge corpus is worth the largest batches."""
    return min(max(passed, 2 * BATCH_SIZE), LARGEST_BATCH // (1 if passed > 16 * LARGEST_BATCH else 2))


def cut(blocks: Iterable[str], op: str) -> Iterator[str]:
    """Yield the same text in pieces."""
    text, enough = "", PIECE_SIZES[op] + LONGEST_UNBROKEN
    for block in blocks:
        text, start = text + block, 0
        while len(text) - start > enough:
            end = _piece_end(text, start, op)
            yield text[start:end]
            start = end
        text = text[start:]
    while text:
        end = _piece_end(text, 0, op)
        yield text[:end]
        text = text[end:]


def _piece_end(text: str, start: int, op: str) -> int:
    size = PIECE_SIZES[op]
    if len(text) - start <= size:
        return len(text)
    limit = start + size + LONGEST_UNBROKEN
    coarse, fine, finest = _BREAKS[op]
    for pattern, reach in [(coarse, start + size + size // 4), (fine, start + 2 * size), (finest, limit)]:
        if found := pattern.search(text, start + size, reach):
            return found.end()
        if reach >= len(text):
            return len(text)
    unbroken = text[start:limit]
    return start + (_breaks_outside_links(unbroken, size, len(unbroken) - size // 4) or [len(unbroken)])[-1]


def _breaks_outside_links(text: str, start: int, end: int) -> list[int]:
    """Find breaks outside links or, if all of the text is one link, where a link is least likely."""
    import linkref  # Most text has spaces, and need not load it.

    links = [(link.start, link.end) for link in linkref.iter_links(text)]
    edges = [0, *(edge for link in links for edge in link), len(text)]
    outside = [(max(left, start), min(right, end)) for left, right in zip(edges[::2], edges[1::2], strict=True)]
    for stretches in (outside, [(start, end)]):
        for pattern in _LAST_RESORTS:
            if breaks := [found.end() for stretch in stretches for found in pattern.finditer(text, *stretch)]:
                return breaks
    return []


def split(text: str, op: str, *, lines_stay_whole: bool = False) -> list[tuple[int, int]]:
    """Return a few parts of a text, at its coarsest breaks. There is only one if it is a single word."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    breaks: list[int] = []
    for pattern in _BREAKS[op][: 2 if lines_stay_whole else None]:
        breaks = breaks or [found.end() for found in pattern.finditer(text, start + 1, end)]
    if not breaks and end - start > _SHORT_WORD and not lines_stay_whole:
        breaks = _breaks_outside_links(text, start, end - 1)
    step = len(breaks) // _PARTS + 1
    return list(pairwise([0, *breaks[step - 1 :: step], len(text)]))
