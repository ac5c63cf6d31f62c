"""Start built-in names, functions and modules, and regular expressions."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from linkproof import __version__
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.peers import (
    ALL,
    BUILT_IN_NAMES,
    COMMAND_PEERS,
    NODE_PEERS,
    PYTHON_PEERS,
    REGEX_PEERS,
    built_in,
    peer_path,
)
from linkproof.peers.about import ABOUT
from linkproof.targets.base import Target
from linkproof.targets.command import Command
from linkproof.targets.dialects import check_pattern, javascript_literal, pattern_notes
from linkproof.targets.node import is_javascript, start_in_node, start_javascript
from linkproof.targets.pipeline import PythonWorker
from linkproof.targets.spec import TargetSpec
from linkproof.targets.worker_loading import module_file

INSTALLED = "installed:"
_LONGEST_PATTERN_IN_NAME = 48
_PYTHON_TARGET = re.compile(r"(?P<location>.+\.py|[^\s:]*/[^\s:]*|[\w.]+)(?::(?P<function>[\w.]+))?")


def start_named(name: str, spec: TargetSpec) -> Target:
    if name.startswith(INSTALLED):
        name, spec = name.removeprefix(INSTALLED), spec._replace(installed_first=True)
    if not (known := built_in(name)):
        return _start_users(name, spec)
    if not spec.installed_first:
        _require_one_meaning(name, spec.cwd)
    target = _start_built_in(known, spec._replace(returns=None))  # Each knows what it returns.
    label = f"{known} {target.abilities.version}".strip()
    target.abilities = target.abilities._replace(name=label, setup=ABOUT[known].setup)
    target.can_run_twice = True
    return target


def _start_built_in(name: str, spec: TargetSpec) -> Target:
    library = name.removesuffix(ALL)
    if library in NODE_PEERS:
        advice = (
            f"Install it in this folder with: npm install {NODE_PEERS[library]}\n"
            f"In its own source folder, build it first, or write {INSTALLED}{name}."
        )
        return start_in_node(name, advice, spec, package=library, isBuiltIn=True, findsAll=name != library)
    if name in REGEX_PEERS:
        return _start_worker(name, "", spec, ["links"], pattern=REGEX_PEERS[name])
    return _start_command_peer(name, spec) if name in COMMAND_PEERS else _start_python_peer(name, spec)


def start_regex(pattern: str, spec: TargetSpec) -> Target:
    """Run the pattern in a worker, since only another process can be stopped when it stalls."""
    check_pattern(pattern)
    op = spec.single_op()
    if op not in ("links", "words") or spec.for_single_op().returns not in (None, "links"):
        raise CannotRun("each match of a regex is a link or, with --op words, a word. It takes no --returns")
    shown = pattern
    if len(pattern) > _LONGEST_PATTERN_IN_NAME:  # The digest keeps two long patterns that start alike apart.
        shown = f"{pattern[:36]}… ({hashlib.sha256(ascii(pattern).encode()).hexdigest()[:8]})"
    if literal := javascript_literal(pattern):
        advice = "A pattern between slashes is read as JavaScript. For Python's syntax, give only what is between them."
        target = start_in_node(f"regex {shown}", advice, spec, op=op, **literal)
    else:
        target = _start_worker(f"regex {shown}", "", spec, [op], pattern=pattern)
    target.hints += pattern_notes(pattern)
    return target


def _own_file(cwd: Path, module: str) -> Path | None:
    return module_file(cwd, module) or module_file(cwd / "src", module)


def _require_one_meaning(name: str, cwd: Path) -> None:
    file = _own_file(cwd, name)
    is_that_library = name in PYTHON_PEERS and PYTHON_PEERS[name].package == name
    if file and not (is_that_library and file.name == "__init__.py"):
        own = (file.parent if file.name == "__init__.py" else file).relative_to(cwd)
        raise CannotRun(
            f"{name} could be the built-in name or your {own}. "
            f"Write ./{own} for yours, or {INSTALLED}{name} for the built-in one."
        )


def _start_command_peer(name: str, spec: TargetSpec) -> Target:
    peer = COMMAND_PEERS[name]
    built = None if spec.installed_first else shutil.which(spec.cwd.absolute() / "build" / "src" / name)
    if not (program := built or shutil.which(name)):
        raise CannotRun(f"{name} is not on your PATH. On Debian, install it with: apt-get install {name}")
    target = Command([program, *peer.arguments], name, spec._replace(returns="html", takes=peer.takes, ops=()))
    about = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    version = "(working copy)" if built else about.partition(" - ")[0].removeprefix(name).strip()
    target.abilities = target.abilities._replace(
        version=version,
        without=target.abilities.without.union(peer.without),
        file=program,
        call=shlex.join([name, *peer.arguments]),
    )
    return target


def _start_python_peer(name: str, spec: TargetSpec) -> Target:
    library = name.removesuffix(ALL)
    peer = PYTHON_PEERS[library]
    file = None if spec.installed_first else _own_file(spec.cwd, peer.package)
    has_working_copy = file is not None and file.name == "__init__.py"
    if file and has_working_copy:
        folder = file.parent.relative_to(spec.cwd)
        advice = (
            f"{name} means the working copy in {folder}/, which needs its dependencies and its build. "
            f"Write {INSTALLED}{name} for the installed copy, or ./{folder} for a module of your own."
        )
    else:
        install = shlex.join([spec.python or sys.executable, "-m", "pip", "install", *peer.requirements])
        advice = f"Install it with: {install}" if peer.requirements else ""
    facts = {"library": peer.package, "has_working_copy": has_working_copy, "name": library}
    facts["version"] = "" if peer.requirements else __version__
    return _start_worker(name, advice, spec, list(OPERATIONS), location=str(peer_path(name)), function=None, **facts)


def _start_users(name: str, spec: TargetSpec) -> Target:
    target = start_javascript(name, spec) if is_javascript(name, spec.cwd) else _start_python(name, spec)
    has_own_autolink = "autolink" in target.abilities.ops and not target.autolink_is_links
    if has_own_autolink and len(target.abilities.ops) > 1 and not spec.ops:
        try:
            target.confirm_autolink()
        except BaseException:
            target.close(grace=0)
            raise
    call = f"{name}:autolink" if has_own_autolink and not target.autolink_is_links else name
    target.abilities = target.abilities._replace(call=target.abilities.call or call)
    return target


def _is_other_file(location: str, cwd: Path) -> bool:
    """Return whether this names a file that is not Python's. A bare word names a module, whatever files there are."""
    if location.endswith(".py") or not os.path.isfile(cwd / location):  # noqa: PTH113
        return False
    return "/" in location or ("." in location and not module_file(cwd, location))


def _start_python(name: str, spec: TargetSpec) -> Target:
    names = f"The built-in names are {', '.join(BUILT_IN_NAMES)}. Each may end in {ALL}."
    names += " A Node package is named as npm:PACKAGE:name."
    found = _PYTHON_TARGET.fullmatch(name)
    if not found or _is_other_file(found["location"], spec.cwd):
        raise CannotRun(
            f"{name!r} is no Python or JavaScript target, such as pkg.mod:func, file.py:func or file.mjs:name. "
            f"For a program use --cmd, and for a library in another language --adapter (docs/targets.md).\n{names}"
        )
    advice = "Check the name, and run from the folder that holds it. --python EXE picks another environment."
    if not found["function"] and "." not in name:
        advice += f"\n{names}"
    if not spec.installed_first and module_file(spec.cwd / "src", found["location"].partition(".")[0]):
        advice += f"\nThe copy in src/ is tested unless the same is installed. For that one write {INSTALLED}{name}."
    if found["function"]:
        return _start_worker(name, advice, spec.for_single_op(), [spec.single_op()], library=None, **found.groupdict())
    return _start_worker(name, advice, spec, list(OPERATIONS), library=None, **found.groupdict())


def _start_worker(label: str, advice: str, spec: TargetSpec, ops: list[str], **config: object) -> Target:
    operations = {}
    for op, row in OPERATIONS.items():
        if op in ops:
            sample = [row.sample, row.sample] if row.takes_query else [row.sample]
            operations[op] = {"function": row.function, "options": list(row.options), "sample": sample}
    config |= {"operations": operations, "installed_first": spec.installed_first, "end_of_log": PythonWorker.end_of_log}
    argv = [spec.python or sys.executable, str(Path(__file__).with_name("worker.py")), json.dumps(config)]
    return PythonWorker(argv, label, advice, spec)
