"""Install the lowest version of each dependency that pyproject.toml allows. `tox -e lowest` then runs the tests."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
requirements = [*project["dependencies"], *project["optional-dependencies"]["pytest"]]
bounds = (re.match(r"([\w-]+)>=([\w.]+)", requirement) for requirement in requirements)
pins = [f"{bound[1]}=={bound[2]}" for bound in bounds if bound]
print(*pins)
sys.exit(subprocess.run([sys.executable, "-m", "pip", "install", "-q", *pins], check=False).returncode)
