"""Read and write a baseline: sorted JSON, with a line for each known failure and each group of IDs."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from linkproof.files import read_text, write_text
from linkproof.gate.baseline import EMPTY, Baseline
from linkproof.model.errors import CannotRun, known_name, require_known
from linkproof.model.operations import FEATURES, OPERATIONS, PROFILES
from linkproof.model.text import to_json

FORMAT_VERSION = 3


def read_baseline(path: Path, *, may_be_new: bool = False) -> Baseline:
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        if may_be_new:
            return EMPTY
        raise CannotRun(f"{path}: there is no baseline here yet; write one with `linkproof check --update-baseline`")
    try:
        return _parse(text)
    except (CannotRun, ValueError, RecursionError) as error:
        hint = "; resolve the merge conflict first" if "\n<<<<<<<" in text else ""
        raise CannotRun(f"{path}: not a valid baseline: {error}{hint}") from None


def stored_profiles(name: str | None) -> dict[str, str]:
    """Return the profiles that a baseline pins, if there is one yet."""
    return read_baseline(Path(name), may_be_new=True).profiles if name else {}


def _parse(text: str) -> Baseline:
    document = json.loads(text, object_pairs_hook=_without_duplicates)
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
    def lines(mapping: Mapping[str, object]) -> str:
        return "{" + ",".join(f"\n    {to_json(key)}: {to_json(value)}" for key, value in mapping.items()) + "\n  }"

    facts = {"version": FORMAT_VERSION, **msgspec.structs.asdict(baseline)}
    if not baseline.against:
        del facts["against"]
    written = {key: to_json(value) for key, value in facts.items() if key not in ("known", "judged")}
    written["known"] = lines(
        {
            id: {key: value for key, value in msgspec.structs.asdict(entry).items() if value is not None}
            for id, entry in baseline.known.items()
        }
    )
    written["judged"] = lines(_packed(baseline.judged))
    text = ",\n".join(f'  "{key}": {value}' for key, value in written.items())
    write_text(path, f"{{\n{text}\n}}\n", atomically=True)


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
