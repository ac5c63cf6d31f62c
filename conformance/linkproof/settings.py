"""Read a run's settings from linkproof.toml or pyproject.toml, and let flags override them."""

import shlex
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from linkproof.files import present_bytes, read_text
from linkproof.model.case import LEVELS, TAKES, Level, Takes
from linkproof.model.errors import CannotRun, known_name, require_known
from linkproof.model.operations import AREA_OF, FEATURES, OPERATIONS, PROFILES
from linkproof.model.rules import rules
from linkproof.peers import ALL, NODE_PEERS
from linkproof.targets import DEFAULT_TIMEOUT, TargetSpec
from linkproof.targets.node import is_javascript
from linkproof.targets.spec import RETURNS, Returns

REPORT_KEYS = ("json", "junit", "markdown", "html")
TARGET_KEYS = ("target", "cmd", "adapter", "regex")
_HOW_TO_CALL = (*TARGET_KEYS, "python", "node", "returns", "takes", "op")
_OTHER_TARGET_KEYS = ("against", "against-cmd", "against-adapter", "against-regex")
_LIST_KEYS = ("suite", "op", "profile", "against-profile", "without", "ignore-rule")
_FOR_ANY_TARGET = ("suite", "timeout", "jobs")
_FILE_NAMES = ("linkproof.toml", "pyproject.toml")


class _Keys(msgspec.Struct, frozen=True, rename="kebab"):
    """Each key is the flag of the same name."""

    target: str | None = None
    cmd: str | None = None
    adapter: str | None = None
    regex: str | None = None
    python: str | None = None
    node: str | None = None
    returns: Returns | None = None
    takes: Takes | None = None
    against: str | None = None
    against_cmd: str | None = None
    against_adapter: str | None = None
    against_regex: str | None = None
    against_python: str | None = None
    against_dir: str | None = None
    against_returns: Returns | None = None
    against_takes: Takes | None = None
    against_profile: list[str] = []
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


class Settings(_Keys, frozen=True):
    command: str = ""  # This `linkproof check` makes the same run, and writes nothing.
    stored_for: str = ""  # If stored settings were set aside, this names the other target that they describe.

    @property
    def profiles(self) -> dict[str, str]:
        """The profiles that the user chose, by area."""
        return {AREA_OF[profile]: profile for profile in self.profile}

    def profiles_given(self, pinned: Mapping[str, str]) -> dict[str, str]:
        """Give each area the profile that is named, or else the baseline's, or else the default."""
        return {**{area: names[0] for area, names in PROFILES.items()}, **pinned, **self.profiles}

    @property
    def notes(self) -> list[str]:
        if not self.stored_for:
            return []
        return [f"The settings are for {self.stored_for!r}, so only their {', '.join(_FOR_ANY_TARGET)} apply here."]

    @property
    def target_arguments(self) -> list[str]:
        """The arguments that name the target and say how to call it, whether they were given or stored."""
        return _arguments(given_flags({key: getattr(self, key) for key in _HOW_TO_CALL}))

    def target_spec(self, cwd: Path = Path()) -> TargetSpec:
        return TargetSpec(
            self.target,
            self.cmd,
            self.adapter,
            self.python,
            self.op,
            self.timeout,
            cwd,
            self.returns,
            takes=self.takes,
            regex=self.regex,
            node=self.node,
        )

    def other_spec(self, root: Path = Path()) -> TargetSpec | None:
        """Return the target to compare with, if any. Unless one is named, it is the same target, run otherwise."""
        names = [name or None for name in (self.against, self.against_cmd, self.against_adapter, self.against_regex)]
        how = self.against_python, self.against_dir, self.against_returns, self.against_takes, self.against_profile
        if not any([*names, *how]):
            return None
        if len(list(filter(None, names))) > 1:
            raise CannotRun("give only one of --against, --against-cmd, --against-adapter and --against-regex")
        spec = self.target_spec(root / (self.against_dir or ""))
        if not spec.cwd.is_dir():
            raise CannotRun(f"--against-dir: there is no folder {spec.cwd}")
        if any(names):
            target, cmd, adapter, regex = names
            spec = spec._replace(
                target=target, cmd=cmd, adapter=adapter, regex=regex, python=None, returns=None, takes=None
            )
        if self.against_python:
            if (
                spec.target is None
                or spec.target.removesuffix(ALL) in NODE_PEERS
                or is_javascript(spec.target, spec.cwd)
            ):
                raise CannotRun(
                    "--against-python is for a Python target; use --against-cmd, --against-adapter or --against-dir"
                )
            spec = spec._replace(python=self.against_python, installed_first=not self.against_dir)
        if spec.python and "/" in spec.python:
            spec = spec._replace(python=str((root / spec.python).absolute()))
        if self.returns == "text" and not spec.ops:  # A function or a command does what the target does.
            spec = spec._replace(ops=["words"])
        return spec._replace(returns=self.against_returns or spec.returns, takes=self.against_takes or spec.takes)

    def other_profiles(self, profiles: Mapping[str, str]) -> dict[str, str]:
        """Return the other target's profiles, which are the target's unless it is given its own."""
        return {**profiles, **{AREA_OF[name]: name for name in self.against_profile}}


def load_settings(flags: Mapping[str, Any], root: Path = Path()) -> Settings:
    """Return the settings in `root`, with each flag that was given in place of its key."""
    given, stored, stored_for = given_flags(flags), _stored(root), ""
    named, configured = ({key: source[key] for key in TARGET_KEYS if key in source} for source in (given, stored))
    if named and configured and named != configured:
        # The rest describes that other target. Above all, its baseline and reports must not be overwritten.
        if stored.keys() - {*given, *TARGET_KEYS, *_FOR_ANY_TARGET}:
            stored_for = next(iter(configured.values()))
        stored = {key: value for key, value in stored.items() if key in _FOR_ANY_TARGET}
    if any(given[key] != stored.get(key) for key in _OTHER_TARGET_KEYS if key in given):
        stored = {key: value for key, value in stored.items() if not key.startswith("against")}
    return replace(checked_settings({**stored, **given}), command=_command(given), stored_for=stored_for)


def settings_folder(start: Path) -> Path | None:
    """Return the nearest folder, from this one up, that holds settings."""
    return next((folder for folder in (start, *start.parents) if _tables(folder)), None)


def stored_paths(*keys: str) -> list[str]:
    """Return the files that these keys name in this folder's settings.

    It does so whichever target the settings are for, and even if their other keys are wrong.
    """
    try:
        tables = list(_tables(Path()).values())
    except CannotRun:  # Even a file that is no TOML says, line by line, which reports are now stale.
        lines = (line for name in _FILE_NAMES for line in present_bytes(Path(name)).splitlines())
        tables = [_line_as_table(line) for line in lines]
    return [name for table in tables for key in keys if isinstance(name := table.get(key), str)]


def _line_as_table(line: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(line.decode("utf-8-sig"))
    return {}


def given_flags(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("_", "-"): value for key, value in flags.items() if value not in (None, (), [])}


def checked_settings(values: Mapping[str, Any]) -> Settings:
    for key in values:
        require_known("key", key, _Keys.__struct_encode_fields__)
    listed = {key: [value] if key in _LIST_KEYS and isinstance(value, str) else value for key, value in values.items()}
    choices = {"level": LEVELS, "returns": RETURNS, "takes": TAKES, "against-returns": RETURNS, "against-takes": TAKES}
    for key, known in choices.items():
        if isinstance(name := listed.get(key), str):
            listed[key] = known_name(key, name, known)
    try:
        keys = msgspec.convert(listed, _Keys)
    except msgspec.ValidationError as error:
        raise CannotRun(str(error).replace("`$.", "`")) from None
    settings = replace(
        Settings(**msgspec.structs.asdict(keys)),
        op=[known_name("op", name, OPERATIONS) for name in keys.op],
        profile=[known_name("profile", name, AREA_OF) for name in keys.profile],
        against_profile=[known_name("profile", name, AREA_OF) for name in keys.against_profile],
        without=[known_name("feature", name, FEATURES) for name in keys.without],
        ignore_rule=[known_name("rule", name, rules()) for name in keys.ignore_rule],
        command=_command(values),
    )
    if len(settings.profiles) < len(set(settings.profile)):
        raise CannotRun("a run is judged by one link profile and one word profile; make a run for each")
    if len(settings.other_profiles({})) < len(set(settings.against_profile)):
        raise CannotRun(f"--against-profile names {' and '.join(settings.against_profile)}; give one of them")
    return settings


def _command(values: Mapping[str, Any]) -> str:
    return shlex.join(["linkproof", "check", *_arguments(values)])


def _arguments(values: Mapping[str, Any]) -> list[str]:
    words = []
    for key in _Keys.__struct_encode_fields__:
        if key in values and key not in REPORT_KEYS:
            for value in values[key] if isinstance(values[key], list | tuple) else [values[key]]:
                words += [str(value)] if key == "target" else [f"--{key}", str(value)]
    return words


def _tables(root: Path) -> dict[Path, dict[str, Any]]:
    tables = {}
    for path in (root / name for name in _FILE_NAMES):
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
        if isinstance(table, dict):
            tables[path] = table
        elif table is not None:
            raise CannotRun(f"{path}: tool.linkproof must be a table")
    return tables


def _stored(root: Path) -> dict[str, Any]:
    tables = _tables(root)
    if len(tables) > 1:
        raise CannotRun("linkproof.toml and [tool.linkproof] in pyproject.toml both hold settings; keep one")
    for path, table in tables.items():
        try:
            checked_settings(table)
        except CannotRun as error:
            raise CannotRun(f"{path}: {error}") from None
    return next(iter(tables.values()), {})
