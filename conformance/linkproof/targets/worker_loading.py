"""The part of the worker that imports the code that the user means, and finds the functions that it offers.

The danger is to test an installed release when the user means the code that they are editing. So the working copy goes
first on `sys.path`, unless the name starts with `installed:`.

    mylib:find    ./mylib, or else ./src/mylib, or else the installed package
    ./shim.py     that very file
    urlextract    our wrapper in peers/, around the working copy of that library if this folder holds one

A package in src/ gives way to an installed copy with the same content, which also has whatever its build adds.

Of a module, only the functions that it offers are tested. One that it imports for its own use, such as `html.escape`,
is not taken for the operation of that name.
"""

from __future__ import annotations

import functools
import importlib
import importlib.util
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

_ALIAS = "linkproof_target"
# Many libraries have a function of one of these names, for quite another job.
_COMMON_NAMES = ("autolink", "escape", "search")


class Misfit(Exception):
    """An installed release of a library, on which its built-in adapter fails. The error is the `__cause__`."""


def module_file(folder: Path, name: str) -> Path | None:
    """Return the file in the folder that holds the module or package of this dotted name."""
    path = folder.joinpath(*name.split("."))
    return next((file for file in (path / "__init__.py", Path(f"{path}.py")) if file.is_file()), None)


def load_target(config: dict[str, Any]) -> tuple[ModuleType, dict[str, str]]:
    """Import the target. Return the module, and what the greeting can say of it unasked."""
    location, library, installed_first = config["location"], config["library"], config["installed_first"]
    folders = [] if library and not config["has_working_copy"] else _working_folders(library or location)
    if installed_first:
        sys.path += map(str, folders)
    else:
        sys.path[:0] = map(str, folders[:1])
        # src/ is not meant to be imported from, and could hide the standard library. So it goes after that.
        installed = (n for n, entry in enumerate(sys.path) if n and entry.endswith("-packages"))
        place = next(installed, len(sys.path))
        sys.path[place:place] = map(str, folders[1:])

    if library:
        try:
            return _load_peer(config, folders)
        except Exception as error:
            if config["has_working_copy"] or config["version"] or _is_missing_package(error):
                raise
            raise Misfit(f"{config['name']} {_installed_version(config['name'])}") from error
    if location.endswith(".py") or "/" in location:
        module = _import_path(location, installed_first)
    else:
        module = _import(location, [] if installed_first else folders)
    return module, {"file": getattr(module, "__file__", None) or ""}


def _load_peer(config: dict[str, Any], folders: list[Path]) -> tuple[ModuleType, dict[str, str]]:
    library = config["library"]
    tested = Path(_import(library, [] if config["installed_first"] else folders).__file__ or "")
    is_working_copy = any(module_file(folder, library) == tested for folder in folders)
    version = "(working copy)" if is_working_copy else config["version"] or _installed_version(config["name"])
    peer = _run_file(Path(config["location"]), _ALIAS)
    if not is_working_copy and hasattr(peer, "find_links"):  # An old release may load, and then fail on every call.
        peer.find_links(*config["operations"]["links"]["sample"])
    return peer, {"name": config["name"], "version": version, "file": str(tested)}


def _is_missing_package(error: Exception) -> bool:
    """Return False if only a module inside an installed package is missing."""
    return isinstance(error, ModuleNotFoundError) and "." not in (error.name or "")


def _installed_version(distribution: str) -> str:
    from importlib.metadata import version

    return version(distribution)


def _working_folders(target: str) -> list[Path]:
    """Return the working directory, and its src/ unless that very code is installed."""
    here = Path.cwd()
    source = here / "src"
    if not source.is_dir() or (source / "__init__.py").exists():
        return [here]
    names = {entry.stem for entry in source.iterdir() if entry.stem.isidentifier()}
    files = {name: module_file(source, name) for name in names}
    if files.get(top := target.partition(".")[0]):
        files = {top: files[top]}
    is_current = all(_is_installed(name, file) for name, file in files.items() if file)
    return [here] if is_current and any(files.values()) else [here, source]


def _is_installed(name: str, file: Path) -> bool:
    spec = None if name in sys.modules else importlib.util.find_spec(name)
    if not (spec and spec.has_location and spec.origin):
        return False
    installed = Path(spec.origin)
    if installed.resolve() == file.resolve():
        return True
    files = file.parent.rglob("*") if file.name == "__init__.py" else [file]
    copies = {own: installed.parent / own.relative_to(file.parent) for own in files if own.suffix != ".pyc"}
    # A build may leave out other files, but no Python.
    return all(
        own.read_bytes() == copy.read_bytes() if copy.is_file() else own.suffix != ".py"
        for own, copy in copies.items()
        if own.is_file()
    )


def _import(name: str, folders: list[Path]) -> ModuleType:
    """Import a module. If one of the folders holds it, import that one and no other."""
    found = next(((folder, file) for folder in folders if (file := module_file(folder, name))), None)
    if not found:
        return importlib.import_module(name)
    folder, file = found
    top = name.partition(".")[0]
    spec = getattr(sys.modules[top], "__spec__", None) if top in sys.modules else importlib.util.find_spec(top)
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    if any(Path(place).parent == folder or Path(place).resolve() == (folder / top).resolve() for place in places):
        return importlib.import_module(name)
    if file == folder / f"{name}.py":
        return _run_file(file, _ALIAS)
    raise ImportError(
        f"{name} could be {file}, or a part of {spec and spec.origin}, which Python finds first. "
        f"Write ./{file.relative_to(Path.cwd())} for yours, or installed:{name} for the other"
    )


def _import_path(location: str, installed_first: bool) -> ModuleType:
    path = Path(location).resolve()
    if path.is_dir():
        path /= "__init__.py"
    if not path.is_file():
        raise ImportError(f"there is no file {location}" if location.endswith(".py") else f"{location} is no package")
    root = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    package = ".".join(path.parent.relative_to(root).parts)
    # With its root, a file in a package imports the rest of that very package.
    folders = [str(root)] if path.name == "__init__.py" else [str(path.parent), str(root)]
    place = len(sys.path) if installed_first else 0
    sys.path[place:place] = folders
    if path.name == "__init__.py":
        return _run_file(path, _ALIAS if package in sys.modules else package)
    if package:
        return _run_file(path, f"{package}.{_ALIAS}")
    return _run_file(path, _ALIAS if installed_first or path.stem in sys.modules else path.stem)


def _run_file(path: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def offered_functions(module: ModuleType, config: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    names = {op: operation["function"] for op, operation in config["operations"].items()}
    if config["function"]:
        function: Any = functools.reduce(getattr, config["function"].split("."), module)
        return dict.fromkeys(names, function)
    found = {name: function for name in names.values() if callable(function := getattr(module, name, None))}
    # A shim takes several functions from one library.
    packages = {"linkref", module.__name__.partition(".")[0]}
    packages.update(_package_of(function) for name, function in found.items() if name not in _COMMON_NAMES)
    own = {name for name, function in found.items() if _package_of(function) in packages or _is_meant(module, name)}
    if not own:
        raise ImportError(
            f"it has none of the functions {', '.join(names.values())}; name yours as {config['location']}:FUNCTION"
            + "".join(f". It only imports {name}; list that in __all__ to have it tested" for name in found)
        )
    return {op: found[name] for op, name in names.items() if name in own}


def _package_of(function: Any) -> str:
    return str(getattr(function, "__module__", "")).partition(".")[0]


def _is_meant(module: ModuleType, name: str) -> bool:
    """Return whether the module offers a function from elsewhere, and does not just import it for its own use."""
    import ast

    if name in getattr(module, "__all__", ()):
        return True
    function, file = getattr(module, name), getattr(module, "__file__", None) or ""
    if _package_of(function) in ("html", "re", "glob", "xml") or not file.endswith(".py"):
        return False
    if isinstance(getattr(function, "__self__", None), re.Pattern):
        return False
    tree = ast.parse(Path(file).read_bytes())
    mentions = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == name]
    if any(isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name == name for node in tree.body):
        return True
    if mentions:
        return any(isinstance(node.ctx, ast.Store) for node in mentions)
    # It is imported and never used, so it is there to be offered, if it is the project's own.
    home = Path(getattr(sys.modules.get(_package_of(function)), "__file__", None) or "/")
    return Path.cwd() in home.parents and not any(part.endswith("-packages") for part in home.parts)
