"""Tell how two targets that are compared are related."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from linkproof.model.case import Items
from linkproof.model.operations import OPERATIONS
from linkproof.peers import built_in
from linkproof.targets.names import INSTALLED
from linkproof.targets.node import NPM, camel_case, is_javascript
from linkproof.targets.pool import TargetPool

_LONGEST_NAME = 28
_FOLDERS = re.compile(r"\S*/")
_VERSION = re.compile(r" (?:v?\d\S*|\(working copy\))\Z")


def without_version(name: str) -> str:
    return _VERSION.sub("", name)


def file_of(pool: TargetPool) -> str:
    """Return the file that holds a target's code, or "" if that is not known."""
    file = pool.target.abilities.file
    return file and str(pool.target.spec.cwd / file)


def described(pool: TargetPool) -> str:
    """Name a target with its call and settings, and its file."""
    name = pool.target.abilities.described
    return f"{name} ({file_of(pool)})" if file_of(pool) else name


def short_names(ours: TargetPool, theirs: TargetPool) -> tuple[str, str]:
    """Name two targets as briefly as tells them apart, for the labels of their answers."""
    for names in ([without_version(pool.name) for pool in (ours, theirs)], [ours.name, theirs.name]):
        first, second = map(_without_middle, names)
        if first != second:
            return first, second
    return f"{first} (1st)", f"{second} (2nd)"


def _without_middle(name: str) -> str:
    """Shorten a long name there, since versions, and commands that run one program, differ at their ends."""
    return name if len(name) <= _LONGEST_NAME else f"{name[:10]}…{name[11 - _LONGEST_NAME :]}"


def are_versions(ours: TargetPool, theirs: TargetPool) -> bool:
    """Return whether the targets have one name, but for folders and versions, as `old/lib.py` and `lib.py` do."""
    first, second = (_FOLDERS.sub("", without_version(pool.name)) for pool in (ours, theirs))
    return first == second


def gives_spans(pool: TargetPool, op: str) -> bool:
    return any(item.span for item in _sample_items(pool, op))


def parts_of_words(pool: TargetPool) -> set[str]:
    """Return what a target gives of a word: its "span", its "text", or both."""
    return {part for word in _sample_items(pool, "words") for part in ("span", "text") if getattr(word, part)}


def _sample_items(pool: TargetPool, op: str) -> Items:
    reply = pool.sample(op)
    return reply if isinstance(reply, tuple) else ()


def both_owe_urls(ours: TargetPool, theirs: TargetPool) -> bool:
    """Return whether a link with no url differs from one that has it.

    Of two libraries, one may give no urls. But one that gives them must not leave some out, or stop in a release.
    """
    if not all("links" in pool.target.abilities.ops for pool in (ours, theirs)):
        return False
    links = (_sample_items(pool, "links") for pool in (ours, theirs))
    return are_versions(ours, theirs) or all(any(link.url for link in own) for own in links)


def why_vacuous(ours: TargetPool, theirs: TargetPool, ops: Sequence[str], differing: Collection[str] = ()) -> str:
    """Return why a comparison could not have shown a difference, or "". `differing` are the operations that did."""
    if any(theirs.finds_nothing(op) for op in ops if op not in differing):
        return f"{theirs.name} found nothing, here or in the simplest input, so nothing was compared"
    if differing or not ops or _identity(ours, ops) != _identity(theirs, ops):
        return ""
    return (
        f"both sides ran {file_of(ours) or ours.name} with the same settings and gave the same answers, "
        "so nothing was compared.\nInstall the other version, and not this one, in the other environment. "
        "If that file only wraps the library, copy it to another folder and add --against-dir FOLDER."
    )


def _identity(pool: TargetPool, ops: Sequence[str]) -> object:
    """Return the code that a target runs, as far as that is known, and its settings."""
    spec = pool.target.spec
    code = Path(file_of(pool) or spec.cwd).resolve()
    entry = spec.cmd or spec.adapter or spec.regex or _functions(spec.target or "", spec.cwd, ops)
    return code, entry, pool.target.returns, pool.target.takes, [pool.profile(op) for op in ops]


def _functions(target: str, cwd: Path, ops: Sequence[str]) -> list[str]:
    """Name the functions that a target calls, which are the same for `lib`, `lib.py` and `lib:find_links`."""
    target = target.removeprefix(INSTALLED)
    if name := built_in(target):  # Two of them may use one library in two ways.
        return [name]
    default = camel_case if is_javascript(target, cwd) else str
    return [target.removeprefix(NPM).partition(":")[2] or default(OPERATIONS[op].function) for op in ops]
