"""Running `linkproof` in a process forked from one that has already imported it, which saves most of a test's time."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([f"linkproof.cli.{name}" for name in ("check", "compare", "diff", "growth", "record")])


def can_run_with(env):
    """Python reads its own variables only when it starts."""
    own = {name for name in {*env, *os.environ} if name.startswith(("PYTHON", "LC_", "LANG"))}
    return all(env.get(name) == os.environ.get(name) for name in own - {"PYTHONDONTWRITEBYTECODE"})


def linkproof(arguments, cwd, env):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        process = _CONTEXT.Process(target=_run, args=(arguments, cwd, env, outputs))
        process.start()
        process.join(300)
        process.kill()
        return subprocess.CompletedProcess(arguments, process.exitcode, *(path.read_bytes() for path in outputs))


def _run(arguments, cwd, env, outputs):
    from linkproof.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    sys.argv = ["linkproof", *arguments]
    main()
