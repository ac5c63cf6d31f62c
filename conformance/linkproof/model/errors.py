"""The one error that users see, and the checks of the names that they write."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import TypeVar, cast

from linkproof.model.text import spell

Name = TypeVar("Name", bound=str)


class CannotRun(Exception):
    """The run could not be made. The message says why, and what to do. The command exits 2."""

    def for_user(self) -> str:
        return "linkproof: " + "\n".join(map(spell, str(self).split("\n")))


def require_known(kind: str, name: str, known: Collection[str], otherwise: str = "") -> None:
    if name in known:
        return
    by_folded_name = {candidate.lower(): candidate for candidate in known}
    if close := get_close_matches(name.lower(), by_folded_name, n=1):
        hint = f"did you mean {by_folded_name[close[0]]!r}?"
    else:
        hint = otherwise or (f"use one of {', '.join(sorted(known))}" if known else "there is none to use here")
    raise CannotRun(f"unknown {kind} {name!r}; {hint}")


def known_name(kind: str, name: str, known: Collection[Name]) -> Name:
    """Return the known spelling of a name that a user wrote in any letter case."""
    name = next((spelling for spelling in (name, name.lower(), name.upper()) if spelling in known), name)
    require_known(kind, name, known)
    return cast(Name, name)
