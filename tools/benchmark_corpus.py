"""`linkproof diff` and `record` on a large corpus: time as a ratio to the slower target's own, and peak memory.

    python tools/benchmark_corpus.py [MEGABYTES]

The corpus is Python's documentation, repeated with other hosts in each copy. A target's own time is that of one process
which reads the files and is called on 32 KB at a time; a command's is that of one process on all the files.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from typing import NamedTuple

from corpora import python_sources

OWN_LOOP = """
import sys
from functools import partial
from linkproof.peers.{peer}_peer import find_links
find = partial(find_links, **{options!r})
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as file:
        while lines := file.readlines(2**15):
            list(find("".join(lines)) or ())
"""
LINKREF = [sys.executable, "-m", "linkref", "links"]
GREP = ["grep", "-oE", "https?://[^ <>]+"]
GREP_NO_STOP = ["grep", "-oE", "https?://[^ <>]*[^ <>.]"]


def own(peer: str, **options: str) -> list[str]:
    return [sys.executable, "-c", OWN_LOOP.format(peer=peer, options=options)]


class Scenario(NamedTuple):
    name: str
    arguments: list[str]
    alone: list[list[str]]  # The commands that run each target by itself.
    share: float = 1  # Of the corpus. A slow target gets less.


SCENARIOS = [
    Scenario(
        "diff: linkref, `prose` and `uts58`",
        ["diff", "reference", "--against-profile", "uts58"],
        [own("reference"), own("reference", profile="uts58")],
    ),
    Scenario(
        "diff: linkify-it-py and linkref",
        ["diff", "linkify-it-py+all", "--against", "reference"],
        [own("linkify_it_py_all")],
        0.1,
    ),
    Scenario(
        "diff: the commands `linkref links` and grep",
        ["diff", "--cmd", shlex.join(LINKREF), "--against-cmd", shlex.join(GREP)],
        [LINKREF],
    ),
    Scenario(
        "diff: two greps",
        ["diff", "--cmd", shlex.join(GREP), "--against-cmd", shlex.join(GREP_NO_STOP)],
        [GREP, GREP_NO_STOP],
    ),
    Scenario("record: linkref", ["record", "reference", "-o", "recorded.yaml"], [own("reference")]),
]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float  # Of the largest process.


def measure(command: list[str], folder: Path) -> Usage:
    started = time.perf_counter()
    # Into /dev/null, grep would stop at its first match.
    with tempfile.TemporaryFile() as output, subprocess.Popen(command, cwd=folder, stdout=output) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in ((0, 1) if "diff" in command else (0,)):
        sys.exit(f"{shlex.join(command)[:200]} exited with {process.returncode}")
    (folder / "recorded.yaml").unlink(missing_ok=True)
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def write_corpus(folder: Path, megabytes: int) -> None:
    """Files of 1 MB."""
    text, rest, names = "\n".join(python_sources()), b"", (f"{number:05}.txt" for number in range(megabytes))
    for copy in count():
        rest += text.replace("://", f"://c{copy}.").encode()
        while len(rest) > 10**6:
            if not (name := next(names, None)):
                return
            end = rest.rindex(b"\n", 0, 10**6) + 1
            (folder / name).write_bytes(rest[:end])
            rest = rest[end:]


def row(scenario: Scenario, folder: Path) -> list[str]:
    files = sorted(path.name for path in folder.glob("*.txt"))
    files = files[: max(round(len(files) * scenario.share), 1)]
    alone = max(measure([*command, *files], folder) for command in scenario.alone)
    command = [sys.executable, "-m", "linkproof", *scenario.arguments]
    whole = measure([*command, *files], folder)
    tenth = measure([*command, *files[: len(files) // 10 + 1]], folder)
    return [
        scenario.name,
        f"{len(files):,} MB",
        f"{alone.seconds:.1f} s",
        f"{whole.seconds / alone.seconds:.2f}",
        f"{whole.cpu_seconds / alone.cpu_seconds:.2f}",
        f"{tenth.peak_megabytes:.0f} MB",
        f"{whole.peak_megabytes:.0f} MB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("megabytes", nargs="?", type=int, default=1000)
    parser.add_argument("-k", default="", metavar="TEXT", help="Only the runs whose name holds this.")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, and as many jobs.\n")
    print("| run | text | slower target alone | time ratio | CPU ratio | peak memory, on a tenth | on all |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(prefix="linkproof-") as name:
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_corpus, Path(name), arguments.megabytes).result()
        for scenario in SCENARIOS:
            if arguments.k in scenario.name:
                print(f"| {' | '.join(row(scenario, Path(name)))} |", flush=True)


if __name__ == "__main__":
    main()
