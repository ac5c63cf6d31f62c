"""Run every built-in name and every folder of examples/, and write the page. `tox -e scoreboard` installs the names.

python tools/scoreboard.py [FILE] [--no-time] [flags of `linkproof compare`]

The examples need the Debian packages in their packages.txt. Unicode's LinkDetectionTest.txt is taken from
$LINK_DETECTION_TEST, or from ../shared, or from where `linkproof download unicode` saved it.
"""

import os
import subprocess
import sys
from pathlib import Path

from linkproof.peers.about import ABOUT

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = sorted(settings.parent for settings in ROOT.glob("examples/*/linkproof.toml"))


def build(example: Path) -> None:
    """Build an example. A second build is quick, since each keeps its work in its build/."""
    script = example / "build.sh"
    if script.exists() and subprocess.run(["sh", script], cwd=example, check=False).returncode:
        sys.exit(f"{script} failed. Are npm, and the Debian packages in examples/*/packages.txt, installed?")


def unicodes_file() -> str:
    shared = ROOT.parent / "shared" / "unicode-18" / "LinkDetectionTest.txt"
    return os.environ.get("LINK_DETECTION_TEST") or (str(shared) if shared.exists() else "unicode")


def main(*flags: str) -> None:
    page, flags = (flags[0], flags[1:]) if flags and not flags[0].startswith("-") else ("scoreboard.html", flags)
    Path(page).unlink(missing_ok=True)
    for example in EXAMPLES:
        build(example)
    suites = [] if "--suite" in flags else ["--suite", "builtin", "--suite", unicodes_file()]
    folders = [*EXAMPLES, *sorted(ROOT.glob("examples/*/all"))]
    targets = [*ABOUT, *map(os.path.relpath, folders)]
    flags = tuple(flag for flag in flags if flag != "--no-time") if "--no-time" in flags else ("--time", *flags)
    command = [sys.executable, "-m", "linkproof", "compare", *targets, *suites, *flags, "--html", page]
    status = subprocess.run(command, check=False).returncode
    if status > 1 or not Path(page).exists():  # Status 1 only says that some library fails some case.
        sys.exit(status or 1)
    print(f"Wrote {page}")


if __name__ == "__main__":
    main(*sys.argv[1:])
