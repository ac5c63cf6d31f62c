"""Tests the vectors: each wrong extractor in mutant_table.py must answer some built-in vector wrongly.

Usage: python tools/mutants.py
"""

import importlib
import multiprocessing
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple
from unittest.mock import patch

from linkproof.judging.judge import judge
from linkproof.model.case import Answer, Case, Item
from linkproof.model.operations import OPERATIONS, PROFILES
from linkproof.suite import load_suite
from mutant_table import MUTANTS, Edit, Mutant, Recount

TIMEOUT_SECONDS = 20
EVERYWHERE = tuple((op.name, profile) for op in OPERATIONS.values() for profile in PROFILES[op.family])
# The control is an edit too, so that it takes the same road as the mutants.
CONTROL = Mutant("control", EVERYWHERE, "None: the reference.", ("links.terminate", "def shrink(", "def shrink("))


class BadMutant(Exception):
    """An entry of the table that cannot be tried, most likely because linkref's source has moved on."""


class Trial(NamedTuple):
    catchers: dict[tuple[str, str], list[str]]  # The IDs of the vectors answered wrongly, by operation and profile.
    crashes: int

    @property
    def missed_in(self) -> list[str]:
        return [f"{op}/{profile}" for (op, profile), ids in self.catchers.items() if not ids]

    @property
    def vectors(self) -> set[str]:
        return set().union(*self.catchers.values())


@cache
def _cases() -> list[Case]:
    return list(load_suite().cases.values())


@cache
def _warm_up() -> None:
    """Parse the vectors, compile the patterns and load IDNA's tables once, for every fork to inherit."""
    _trial_here(Mutant("unchanged", EVERYWHERE, "", len))


def trial(mutant: Mutant) -> Trial:
    """Judge a mutant in a process of its own, so that neither its edit nor a hang outlives it."""
    _warm_up()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(_trial_here, [mutant]).get(TIMEOUT_SECONDS)
        except multiprocessing.TimeoutError:
            raise BadMutant(f"{mutant.name}: it hangs") from None


def _trial_here(mutant: Mutant) -> Trial:
    if callable(mutant.change):
        linkref, recount = importlib.import_module("linkref"), mutant.change
    else:
        linkref, recount = _import_edited(mutant.name, mutant.change), len
    catchers: dict[tuple[str, str], list[str]] = {place: [] for place in mutant.wrong_in}
    crashes = 0
    for (op, profile), ids in catchers.items():
        for case in _cases():
            if case.op == op and profile in case.answers:
                try:
                    answer = _ask(linkref, case, profile, recount)
                except Exception:  # A crash says nothing of what the vector expects, so it is no catch.
                    crashes += 1
                    continue
                if judge(case, answer, profile).outcome == "failed":
                    ids.append(case.id)
    return Trial(catchers, crashes)


def _import_edited(name: str, edit: Edit) -> ModuleType:
    module, old, new = edit
    spec = find_spec(f"linkref.{module}")
    if not spec or not spec.origin:
        raise BadMutant(f"{name}: there is no linkref.{module}")
    source = Path(spec.origin).read_text(encoding="utf-8")
    if source.count(old) != 1:
        raise BadMutant(f"{name}: {old!r} stands {source.count(old)} times in linkref.{module}, not once")
    get_code = SourceFileLoader.get_code

    def get_edited_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        # Compiled here, an edit never reaches __pycache__.
        is_edited = fullname == spec.name
        return compile(source.replace(old, new), loader.path, "exec") if is_edited else get_code(loader, fullname)

    # pytest loads a plugin's whole distribution itself, to rewrite its asserts, and would pass the edit by.
    sys.meta_path[:] = [finder for finder in sys.meta_path if not type(finder).__module__.startswith("_pytest")]
    # All of linkref is imported anew, since its modules copy names from each other.
    for loaded in [loaded for loaded in sys.modules if loaded.partition(".")[0] == "linkref"]:
        del sys.modules[loaded]
    with patch.object(SourceFileLoader, "get_code", get_edited_code):
        try:
            return importlib.import_module("linkref")
        except Exception as error:
            raise BadMutant(f"{name}: it cannot be imported: {error!r}") from None


def _ask(linkref: ModuleType, case: Case, profile: str, recount: Recount) -> Answer:
    operation = OPERATIONS[case.op]
    query = [case.query] if operation.takes_query else []
    options = {} if case.op == "escape" else {"profile": profile, **case.options}
    result = getattr(linkref, operation.function)(case.input, *query, **options)
    if isinstance(result, str):
        return result
    return tuple(
        Item((recount(case.input[: found.start]), recount(case.input[: found.end])), getattr(found, "text", None))
        for found in result
    )


def main(mutants: Sequence[Mutant] = MUTANTS) -> int:
    control = trial(CONTROL)
    if control.vectors or control.crashes:  # Then every mutant would seem to be caught.
        print(f"The reference itself crashes {control.crashes} times, and fails {sorted(control.vectors)}")
        return 1
    print(f"{0:4}  {CONTROL.name:40} {CONTROL.mistake}")
    survivors = []
    for mutant in mutants:
        result = trial(mutant)
        print(f"{len(result.vectors):4}  {mutant.name:40} {mutant.mistake}")
        if result.missed_in:
            survivors.append(f"SURVIVED: {mutant.name} in {', '.join(result.missed_in)} ({result.crashes} crashes)")
    print(*survivors, f"{len(mutants) - len(survivors)} of {len(mutants)} wrong extractors are caught.", sep="\n")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
