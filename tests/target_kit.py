"""Starting targets in the test's own process, which is much quicker than a run of `linkproof`."""

import shlex
import sys

from linkproof.model.case import Case
from linkproof.targets import TargetSpec, start_target

PYTHON = shlex.quote(sys.executable)
BARE_PYTHON = f"{PYTHON} -S"  # For scripts that import nothing installed: it starts sooner.


def start(project, target=None, **spec):
    return start_target(TargetSpec(target, cwd=project.path, **spec))


def question(text, profile="prose", op="links", **options):
    return Case("c", op, text, options=options), profile


def replies(project, texts, target=None, **spec):
    with start(project, target, **spec) as started:
        return list(started.ask_many([question(text) for text in texts]))


def abilities(project, target=None, **spec):
    with start(project, target, **spec) as started:
        return started.abilities


def scripted(project, *lines):
    """Write an adapter that replies with these lines."""
    project.write("replies.txt", "\n".join([*lines, ""]).encode())
    return """sh -c 'while read -r _ && read -r line <&3; do printf "%s\\n" "$line"; done 3<replies.txt'"""
