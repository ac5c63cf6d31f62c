"""Install an old release of a library, and starts it as a target."""

import shlex
import subprocess
import sys
from pathlib import Path

from linkproof.targets import TargetSpec, start_target
from linkproof.targets.base import Target

HERE = Path(__file__).parent
# For each Python library: what else its old releases import, and what it takes if it writes HTML.
PYTHON_LIBRARIES = {
    "bleach": (["html5lib", "packaging", "setuptools<81", "six", "webencodings"], "html"),
    "django": (["asgiref", "pytz"], "text"),
    "jinja2": (["markupsafe"], "text"),
    "urlextract": (["appdirs", "filelock", "idna", "platformdirs", "uritools"], None),
}


def start(library: str, version: str, work: Path) -> Target:
    folder = work / f"{library}-{version}"
    if not (folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(_install_command(library, version), cwd=folder, check=True, capture_output=True)
        (folder / "installed").touch()
    if library not in PYTHON_LIBRARIES:
        return start_target(
            TargetSpec(adapter=shlex.join(["node", str(HERE / "node_adapter.mjs"), library]), cwd=folder)
        )
    takes = PYTHON_LIBRARIES[library][1]
    name = f"{HERE / 'python_targets.py'}:{library}"
    return start_target(TargetSpec(name, cwd=folder, returns="html" if takes else None, takes=takes))


def _install_command(library: str, version: str) -> list[str]:
    """No script of a package is run: npm is told so, and pip takes only wheels."""
    if library in PYTHON_LIBRARIES:
        pip = [sys.executable, "-m", "pip", "install", "--only-binary", ":all:", "--no-deps", "--no-compile"]
        return [*pip, "--target", ".", f"{library}=={version}", *PYTHON_LIBRARIES[library][0]]
    npm = ["npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund", "--omit=optional"]
    packages = [library]
    if library == "linkify-html":  # It was a part of linkifyjs until 3.0.
        packages = ["linkifyjs"] if version.startswith("2.") else ["linkifyjs", library]
    return [*npm, *(f"{package}@{version}" for package in packages)]
