"""reference/ builds as a distribution of its own, which agrees with linkproof's. `tox -e linkref` installs it."""

import ast
import re
import sys
import tarfile
import tomllib
import zipfile

import pytest

import linkproof
from conftest import ROOT

REFERENCE = ROOT / "reference"
ALONE, WHOLE = (
    tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"] for folder in (REFERENCE, ROOT)
)


def module_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].replace("-", "_")


def imported_packages():
    for path in (REFERENCE / "linkref").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_it_depends_on_just_what_it_imports():
    assert set(map(module_of, ALONE["dependencies"])) == set(imported_packages()) - sys.stdlib_module_names - {
        "linkref"
    }


def test_linkproof_asks_for_the_same_versions_and_never_for_linkref():
    assert set(ALONE["dependencies"]) <= set(WHOLE["dependencies"])
    assert ALONE["requires-python"] == WHOLE["requires-python"]
    assert ALONE["scripts"].items() <= WHOLE["scripts"].items()
    for requirements in (WHOLE["dependencies"], *WHOLE["optional-dependencies"].values()):
        assert "linkref" not in map(module_of, requirements)


def test_a_wheel_from_the_sdist_has_every_file_the_licence_and_linkproofs_version(tmp_path, monkeypatch):
    buildapi = pytest.importorskip("flit_core.buildapi")
    name = f"linkref-{linkproof.__version__}"
    monkeypatch.chdir(REFERENCE)
    with tarfile.open(tmp_path / buildapi.build_sdist(str(tmp_path))) as sdist:
        for member in filter(tarfile.TarInfo.isfile, sdist):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(sdist.extractfile(member).read())
    monkeypatch.chdir(tmp_path / name)
    with zipfile.ZipFile(tmp_path / buildapi.build_wheel(str(tmp_path))) as wheel:
        assert wheel.read(f"{name}.dist-info/licenses/LICENSE") == (ROOT / "LICENSE").read_bytes()
        shipped = {path for path in wheel.namelist() if not path.startswith(name)}
    sources = (path for path in (REFERENCE / "linkref").rglob("*.*") if "__pycache__" not in path.parts)
    assert shipped == {path.relative_to(REFERENCE).as_posix() for path in sources}
    assert "linkref/py.typed" in shipped
