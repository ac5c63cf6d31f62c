"""Read and write a baseline: sorted JSON, with a line for each known failure and each group of IDs.

`read_document` and `write_document` serve the baseline of `growth` too.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from linkproof.files import read_text, write_text
from linkproof.gate.baseline import EMPTY, Baseline
from linkproof.model.errors import CannotRun, known_name, require_known
from linkproof.model.operations import FEATURES, OPERATIONS, PROFILES
from linkproof.model.text import to_json

FORMAT_VERSION = 3

Parsed = TypeVar("Parsed")


def read_document(path: Path, command: str, parse: Callable[[Any], Parsed], *, may_be_new: bool) -> Parsed | None:
    """Return the baseline of this command, or None if the file may be new, and is absent or empty."""
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        if may_be_new:
            return None
        advice = f"write one with `linkproof {command} --update-baseline`"
        raise CannotRun(f"{path}: there is no baseline here yet; {advice}")
    try:
        return parse(json.loads(text, object_pairs_hook=_without_duplicates))
    except (CannotRun, ValueError, RecursionError) as error:
        hint = "; resolve the merge conflict first" if "\n<<<<<<<" in text else ""
        raise CannotRun(f"{path}: not a valid baseline of `{command}`: {error}{hint}") from None


def write_document(path: Path, document: Mapping[str, Any], by_line: Collection[str]) -> None:
    """Write a line for each key, and for each entry under the keys `by_line`, so that a change is easy to review."""

    def written(key: str, value: Any) -> str:
        if key not in by_line:
            return to_json(value)
        if isinstance(value, list):
            return "[" + ",".join(f"\n    {to_json(entry)}" for entry in value) + "\n  ]"
        return "{" + ",".join(f"\n    {to_json(name)}: {to_json(entry)}" for name, entry in value.items()) + "\n  }"

    text = ",\n".join(f'  "{key}": {written(key, value)}' for key, value in document.items())
    write_text(path, f"{{\n{text}\n}}\n", atomically=True)


def read_baseline(path: Path, *, may_be_new: bool = False) -> Baseline:
    return read_document(path, "check", _parse, may_be_new=may_be_new) or EMPTY


def stored_profiles(name: str | None) -> dict[str, str]:
    """Return the profiles that a baseline pins, if there is one yet."""
    return read_baseline(Path(name), may_be_new=True).profiles if name else {}


def _parse(document: Any) -> Baseline:
    if not isinstance(document, dict) or not isinstance(document.get("version"), int):
        raise ValueError("it is no JSON object with a number as its `version`")
    if (version := document.pop("version")) not in range(1, FORMAT_VERSION + 1):
        raise ValueError(f"its format version {version} is not {FORMAT_VERSION}; upgrade linkproof")
    baseline = msgspec.convert({"edition": version, **document}, Baseline)  # Formats 1 and 2 had one each.
    if version > 1:
        baseline = msgspec.structs.replace(baseline, judged=_unpacked(baseline.judged))
    baseline = msgspec.structs.replace(
        baseline,
        profiles={key: known_name("profile", name, PROFILES.get(key, ())) for key, name in baseline.profiles.items()},
        features=[known_name("feature", name, FEATURES) for name in baseline.features],
    )
    for op in {*baseline.operations, *(id.partition("/")[0] for id in baseline.judged)}:
        require_known("op", op, OPERATIONS)
    return baseline


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError(f"duplicate key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r}")
    return mapping


def write_baseline(path: Path, baseline: Baseline) -> None:
    facts = {"version": FORMAT_VERSION, **_set_fields(baseline)}
    del facts["known"], facts["judged"]  # They are long, and so come last.
    known = {id: _set_fields(entry) for id, entry in baseline.known.items()}
    write_document(path, {**facts, "known": known, "judged": _packed(baseline.judged)}, by_line=("known", "judged"))


def _set_fields(struct: msgspec.Struct) -> dict[str, Any]:
    return {key: value for key, value in msgspec.structs.asdict(struct).items() if value is not None}


def _packed(digests: Mapping[str, str]) -> dict[str, str]:
    """Put the IDs that start alike on one line.

    `{"links/soft.a": "01", "links/soft.b": "02"}` gives `{"links/soft.": "a:01 b:02"}`.
    """
    groups = defaultdict(list)
    for id, digest in digests.items():
        cut = max(id.rfind("."), id.index("/")) + 1
        groups[id[:cut]].append(f"{id[cut:]}:{digest}")
    return {group: " ".join(members) for group, members in groups.items()}


def _unpacked(groups: Mapping[str, str]) -> dict[str, str]:
    members = ((group, member.partition(":")) for group, line in groups.items() for member in line.split())
    return {group + name: digest for group, (name, _, digest) in members}
