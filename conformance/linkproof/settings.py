"""What a run is told: by linkproof.toml or pyproject.toml, and by flags."""

import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from linkproof.files import read_text
from linkproof.model.case import Level
from linkproof.model.errors import CannotRun, known_name, require_known
from linkproof.model.operations import FAMILY_OF, FEATURES, OPERATIONS
from linkproof.model.rules import rules
from linkproof.targets import DEFAULT_TIMEOUT, TargetSpec

_TARGET_KEYS = ("target", "cmd", "adapter")
_LIST_KEYS = ("suite", "op", "profile", "without", "ignore-rule")


class Settings(msgspec.Struct, frozen=True, rename="kebab"):
    """Each key is the flag of the same name."""

    target: str | None = None
    cmd: str | None = None
    adapter: str | None = None
    python: str | None = None
    suite: list[str] = []
    op: list[str] = []
    profile: list[str] = []
    level: Level = "should"
    without: list[str] = []
    ignore_rule: list[str] = []
    timeout: Annotated[float, msgspec.Meta(gt=0, le=86400)] = DEFAULT_TIMEOUT
    jobs: Annotated[int, msgspec.Meta(ge=1, le=128)] | None = None
    baseline: str | None = None
    json: str | None = None
    junit: str | None = None
    markdown: str | None = None
    html: str | None = None

    @property
    def profiles(self) -> dict[str, str]:
        """The profiles that the user chose, by family."""
        return {FAMILY_OF[profile]: profile for profile in self.profile}

    def target_spec(self, cwd: Path = Path()) -> TargetSpec:
        return TargetSpec(self.target, self.cmd, self.adapter, self.python, self.op, self.timeout, cwd)


def load_settings(flags: Mapping[str, Any], root: Path = Path()) -> Settings:
    """The settings in `root`, with each flag that was given in place of its key."""
    given, stored = given_flags(flags), _stored(root)
    named, configured = ({key: source[key] for key in _TARGET_KEYS if key in source} for source in (given, stored))
    if named and configured and named != configured:
        # The rest describes that other target. Above all, its baseline and reports must not be overwritten.
        print(
            f"linkproof: the settings are for {next(iter(configured.values()))!a}, so most do not apply",
            file=sys.stderr,
        )
        stored = {key: value for key, value in stored.items() if key in ("suite", "timeout", "jobs")}
    return checked_settings({**stored, **given})


def given_flags(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("_", "-"): value for key, value in flags.items() if value not in (None, (), [])}


def checked_settings(values: Mapping[str, Any]) -> Settings:
    for key in values:
        require_known("key", key, Settings.__struct_encode_fields__)
    listed = {key: [value] if key in _LIST_KEYS and isinstance(value, str) else value for key, value in values.items()}
    try:
        settings = msgspec.convert(listed, Settings)
    except msgspec.ValidationError as error:
        raise CannotRun(str(error).replace("`$.", "`")) from None
    settings = msgspec.structs.replace(
        settings,
        op=[known_name("op", name, OPERATIONS) for name in settings.op],
        profile=[known_name("profile", name, FAMILY_OF) for name in settings.profile],
        without=[known_name("feature", name, FEATURES) for name in settings.without],
        ignore_rule=[known_name("rule", name, rules()) for name in settings.ignore_rule],
    )
    if len(settings.profiles) < len(set(settings.profile)):
        raise CannotRun("a run is judged by one link profile and one word profile; make a run for each")
    return settings


def _stored(root: Path) -> dict[str, Any]:
    tables = {}
    for path in (root / "linkproof.toml", root / "pyproject.toml"):
        if not path.exists():
            continue
        try:
            document = tomllib.loads(read_text(path))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise CannotRun(f"{path}: not valid TOML: {error}") from None
        tool = document.get("tool")
        table = tool.get("linkproof") if isinstance(tool, dict) else None
        if path.name == "linkproof.toml" and (table is None or len(document) > 1):
            table = document
        if table is not None:
            tables[path] = table
    if len(tables) > 1:
        raise CannotRun("linkproof.toml and [tool.linkproof] in pyproject.toml both hold settings; keep one")
    for path, table in tables.items():
        try:
            if not isinstance(table, dict):
                raise CannotRun("tool.linkproof must be a table")
            checked_settings(table)
        except CannotRun as error:
            raise CannotRun(f"{path}: {error}") from None
    return next(iter(tables.values()), {})
