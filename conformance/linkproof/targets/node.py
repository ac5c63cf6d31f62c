"""Start JavaScript targets, which all run in node_worker.mjs."""

import json
import re
import shutil
from pathlib import Path

from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS
from linkproof.peers import NODE_WORKER
from linkproof.targets.base import Target
from linkproof.targets.pipeline import Worker
from linkproof.targets.spec import TargetSpec, split_command

NPM = "npm:"
_FILE = re.compile(r"(?P<file>.+\.(?:[cm]?[jt]s|[jt]sx))(?::(?P<export>[\w$.]+))?")
_PACKAGE = re.compile(rf"{NPM}(?P<package>(?:@[\w.-]+/)?\w[\w.-]*)(?P<subpath>/[^:]+|)(?::(?P<export>[\w$.]+))?")
_DOTTED_MODULE = re.compile(r"[\w.]+\.[jt]s")


def is_javascript(name: str, cwd: Path) -> bool:
    """Return whether a target's name is that of a JavaScript file or package. `mylib.js` may be a Python module."""
    if found := _FILE.fullmatch(name):
        return not _DOTTED_MODULE.fullmatch(found["file"]) or (cwd / found["file"]).is_file()
    return name.startswith(NPM)


def start_javascript(name: str, spec: TargetSpec) -> Target:
    found = (_PACKAGE if name.startswith(NPM) else _FILE).fullmatch(name)
    if not found:
        raise CannotRun(f"{name!r} is no {NPM}PACKAGE:name. Give no version: the installed one is tested.")
    place = found.groupdict()
    export = place.pop("export")
    advice = (
        f"Name a function or a RegExp as {name.removesuffix(f':{export}')}:NAME, or the default export as :default."
    )
    if "package" in place:
        advice += "\nA pattern that it does not export can be pasted as --regex '/…/flags'."
        advice += f"\nIf the package is not installed in this folder, run: npm install {place['package']}"
    elif not (spec.cwd / place["file"]).is_file():
        raise CannotRun(f"there is no file {place['file']}. Check the name, and run from the folder that holds it.")
    elif not place["file"].endswith("js") and not spec.node:
        advice += "\nIf this Node cannot run the file by itself, add: --node 'npx tsx'"
    if export:
        return start_in_node(name, advice, spec.for_single_op(), exports={spec.single_op(): export}, **place)
    exports = {op: camel_case(row.function) for op, row in OPERATIONS.items()}
    return start_in_node(name, advice, spec, exports=exports, **place)


def camel_case(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def start_in_node(label: str, advice: str, spec: TargetSpec, **config: object) -> Target:
    """Start the worker. The opening of node_worker.mjs lists what `config` may hold."""
    if spec.node is None and not shutil.which("node"):
        raise CannotRun(f"{label} needs Node.js, and `node` is not on your PATH. Install it, or add --node COMMAND.")
    config |= {"installedFirst": spec.installed_first, "endOfLog": Worker.end_of_log}
    node = ["node"] if spec.node is None else split_command(spec.node)
    return Worker([*node, str(NODE_WORKER), json.dumps(config)], label, advice, spec)
