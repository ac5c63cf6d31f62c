"""Serve `--returns text`: the target turns HTML into plain text, and the harness splits that into words.

Such a target is judged only on how it reads HTML. The splitting is ours, so a case about splitting is left out: to
pass it would be no merit of the target's, and to fail it no fault.
"""

import re

from linkproof.model.case import Case, Item, Items
from linkproof.model.errors import CannotRun
from linkproof.model.rules import rules

TEXT_HINT = "The target returns one string. If that is the page's plain text, add: --returns text"
_RULES_OF_READING = (
    *("WORD-TEXT", "WORD-REPAIR", "WORD-NOTE", "WORD-UNSEEN", "WORD-BREAK", "WORD-APART"),
    *("WORD-ATTR", "WORD-OTHER-ATTR", "WORD-ENTITY", "WORD-SHY"),
)


def split_text(text: str, profile: str) -> Items:
    """Return the index forms of the words of a plain text."""
    from linkref.words.boundaries import SPLITTERS  # Most runs need not load linkref.
    from linkref.words.forms import index_forms

    if profile not in SPLITTERS:
        raise CannotRun(f"the profile {profile} does not read HTML as text; use {' or '.join(SPLITTERS)}")
    return tuple(Item(None, word) for word in index_forms(SPLITTERS[profile](text)[1::2]))


def is_about_reading(case: Case, profile: str) -> bool:
    """Return whether a case of `words` can be passed by the right text, and failed by a wrong one."""
    if case.rule in rules():
        is_about_markup = "<" in case.input or "&" in case.input
        if case.rule not in _RULES_OF_READING or not is_about_markup:
            return False
    answers = [answer for answer in case.answers[profile] if not isinstance(answer, str)]
    return case.is_recorded or any(_is_split_our_way(case, answer, profile) for answer in answers)


def _is_split_our_way(case: Case, answer: Items, profile: str) -> bool:
    """Return False for a user's own case that asks for `C++` as one word, or for `well-known` as two."""
    words = [item.text for item in answer if item.text]
    if len(split_text(" ".join(words), profile)) != len(words):
        return False
    wanted = {item.text for item in split_text(" ".join(words), profile)}
    if not {word.lower() for word in words if word.isascii()} <= wanted:
        return False
    for item in split_text(case.input, profile):
        parts = re.split(r"['’.,_-]", item.text or "")
        if item.text not in wanted and len(parts) > 1 and wanted.issuperset(parts):
            return False
    return True
