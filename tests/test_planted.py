"""Thirty single flaws, planted in linkref. Each should come out as one cause whose title names it.

"One cause" holds at least nine in ten of the failures. `pytest tests/test_planted.py -s` prints each title, so that it
can be held against the flaw's description.
"""

import re
from typing import NamedTuple

import pytest

from diagnosing import cases, causes_of
from mistakes import (
    HOST,
    Mistake,
    also_finds,
    cuts_at,
    drops,
    ends,
    misreads,
    misses,
    moves,
    raises_on,
    runs_back,
    runs_on,
    starts_after,
)


class Planted(NamedTuple):
    description: str
    mistake: Mistake
    named_by: str  # A title names the flaw if it matches this pattern.


def first_of_each_text(text, spans):
    return sorted({text[start:end]: (start, end) for start, end in reversed(spans)}.values())


def first_of_each_line(text, spans):
    return sorted({text.count("\n", 0, start): (start, end) for start, end in reversed(spans)}.values())


PLANTED = [
    Planted("a final comma or semicolon is not trimmed", runs_on("[,;](?!\\S)"), "`,`"),
    Planted("a closing quote is not trimmed", runs_on("[\"']"), "`[\"']`"),
    Planted("a closing bracket with no opener is taken in", runs_on(r"[)\]]"), r"`\)`"),
    Planted("`>` does not end a link", runs_on(r">\S*"), "`>`"),
    Planted("full-width punctuation does not end a link", runs_on(r"[。，、！？）]\S*"), "[。，、）]|outside ASCII"),
    Planted("a final `=` is trimmed", cuts_at(r"=+\Z"), "`=+`"),
    Planted("a final `)` is trimmed though it has an opener", cuts_at(r"\)\Z"), r"`\)`"),
    Planted("a final `-` or `_` is trimmed", cuts_at(r"[-_]+\Z"), "`[-_]`"),
    Planted("`~` is not among a path's characters", cuts_at("(?<=/)~"), "`/?~`"),
    Planted("a comma ends a link", cuts_at(","), "`,`"),
    Planted("square brackets are not among a query's characters", cuts_at(r"(?<=[\w=&?])\["), r"`\[`"),
    Planted("the fragment is left out", cuts_at("(?<=.)#"), "fragment|`#`"),
    Planted("a port ends the link", cuts_at(r"(?<=[a-zA-Z\]]):(?=\d+($|[/?#]))"), "port"),
    Planted("a path holds only ASCII", cuts_at(r"(?<=[/=#?_])[^\0-~]"), "ASCII|Han|accented"),
    Planted(
        "a TLD has two letters, so `.co` of `.com` matches", cuts_at(r"(?<=\.[a-z]{2})[a-z]+(?=$|[/:?#])"), "TLD|`.com`"
    ),
    Planted("a link has at most 100 characters", ends(lambda text, start, end: min(end, start + 100)), "100"),
    Planted("the scheme must be in lower case", misses("^(?=[a-zA-Z]+://)[a-z]*[A-Z]"), "capitals.*scheme"),
    Planted("`ftp` is not among the schemes", misses("(?i)^s?ftps?://"), "`ftp://`"),
    Planted("a host cannot be an IPv6 address", misses(r"^\w+://\["), "IPv6"),
    Planted("a host cannot hold `-`", misses(HOST + "-[^@]*$"), "`-`.*host"),
    Planted("a TLD has at most four letters", misses(HOST + r"\.[a-z]{5,}($|[/?#:])"), "TLD|under `"),
    Planted("a local part cannot hold `'`", starts_after("[^/@]*'(?=[^/]*@)"), "`'`"),
    Planted("a link must follow a space", drops(lambda text, start, end: text[:start][-1:].strip()), "after"),
    Planted("a link at the very end is lost", drops(lambda text, start, end: end == len(text)), "end of the text"),
    Planted("a link that comes twice is given once", moves(first_of_each_text), "twice"),
    Planted("only the first link of a line is found", moves(first_of_each_line), "after another link"),
    Planted("an opening bracket is taken in", runs_back(r"[(\[]"), r"`\(`"),
    Planted("any dotted name is a host, whatever its TLD", also_finds(r"(?<!\S)[a-z]+\.[a-z]{2,}(?!\S)"), "TLD"),
    Planted("a no-break space is taken for a letter", misreads("\u00a0", "a"), r"U\+00A0"),
    Planted("a backslash raises an error", raises_on(r"\\"), r"`\\`"),
]
# These come out as two or three causes. One that is found fails the test, until it is taken off the list.
NOT_FOUND = {
    "a path holds only ASCII",
    "any dotted name is a host, whatever its TLD",
    "a no-break space is taken for a letter",
}


@pytest.mark.parametrize("flaw", PLANTED, ids=lambda flaw: flaw.description)
def test_a_planted_flaw_is_one_cause_whose_title_names_it(flaw):
    causes = causes_of(flaw.mistake, cases("links"))
    sizes = [len(cause.verdicts) for cause in causes]
    print(f"\n{flaw.description}\n    {causes[0].title} ({sizes[0]} of {sum(sizes)} cases, {len(sizes)} causes)")
    is_found = sizes[0] >= 0.9 * sum(sizes) and re.search(flaw.named_by, causes[0].title) is not None
    assert is_found == (flaw.description not in NOT_FOUND)
