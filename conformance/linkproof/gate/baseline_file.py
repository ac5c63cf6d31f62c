"""A baseline on disk: sorted JSON with one fact a line."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from linkproof.files import read_text, write_text
from linkproof.gate.baseline import EMPTY, FORMAT_VERSION, Baseline
from linkproof.model.errors import CannotRun, require_known
from linkproof.model.operations import FEATURES, OPERATIONS, PROFILES
from linkproof.model.text import to_json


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


def _parse(text: str) -> Baseline:
    document = json.loads(text, object_pairs_hook=_without_duplicates)
    if isinstance(document, dict) and document.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise ValueError(f"its format version {document['version']} is not {FORMAT_VERSION}; upgrade linkproof")
    baseline = msgspec.convert(document, Baseline)
    for family, profile in baseline.profiles.items():
        require_known("profile", profile, PROFILES.get(family, ()))
    for feature in baseline.features:
        require_known("feature", feature, FEATURES)
    for op in {*baseline.operations, *(id.partition("/")[0] for id in baseline.judged)}:
        require_known("op", op, OPERATIONS)
    return baseline


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError(f"duplicate key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r}")
    return mapping


def write_baseline(path: Path, baseline: Baseline) -> None:
    document = msgspec.structs.asdict(baseline)
    document["known"] = {
        id: {key: value for key, value in msgspec.structs.asdict(entry).items() if value is not None}
        for id, entry in baseline.known.items()
    }
    write_text(path, to_json(document, indent=2) + "\n", atomically=True)
