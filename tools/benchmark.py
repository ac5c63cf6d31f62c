"""Measure how fast linkref finds links (docs/measurements.md), and how fast the harness runs.

    python tools/benchmark.py [links] [worst] [linear] [harness] [stream]

Rivals take turns within one run and each counts at its fastest, so a ratio holds on a busy machine too.
"""

import gc
import json
import os
import platform
import shlex
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Mapping
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path

from django.utils.html import urlize

import corpora
import linkref
from linkproof.peers import linkify_it_py_all_peer, turbohtml_all_peer, urlextract_all_peer
from linkproof.suite import load_suite
from linkref.links import tlds, validate

UNICODE_TEST = Path(os.environ.get("LINK_DETECTION_TEST", "../shared/unicode-18/LinkDetectionTest.txt"))
CHAT = Path(os.environ.get("CHAT_EXCERPTS", "../shared/informal-text/irc.jsonl"))
PIECE = 4000
MESSAGE = 10_000
# A message repeats one unit, with new letters each time for `{han}` and `{latin}`, so that no cache helps.
SLOW_UNITS = (
    *("{latin}.com ", "{latin}.de ", "{han}.com ", "{han}.中国 ", "{han}.РФ ", "{han}。中国 ", "{han}.{han} "),
    *(
        "{han}.中国•",
        "{han}.中国。",
        "{latin}.de。",
        "a.de•{latin}•",
        "http://{latin}.com ",
        "a@{latin}.de ",
        "a.de ",
        "a@",
        "@",
    ),
    " http://a." + "A{han}" * 120,
    " http://" + "{han}。" * 500,
)
LINKPROOF = [sys.executable, "-m", "linkproof"]

Job = Callable[[], object]


def race(jobs: Mapping[str, Job], rounds: int = 5) -> dict[str, float]:
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            gc.collect()
            started = time.process_time()
            job()
            best[name] = min(best[name], time.process_time() - started)
    return best


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run(*command: str) -> tuple[float, float]:
    """Return a command's seconds and peak MiB. A fresh parent keeps our own memory out of the count."""
    meter = (
        "import resource, subprocess, sys, time; t = time.perf_counter(); "
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
        "print(time.perf_counter() - t, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    seconds, mebibytes = subprocess.check_output([sys.executable, "-c", meter, *command]).split()
    return float(seconds), float(mebibytes)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def each(function: Callable[[str], object], texts: list[str]) -> Job:
    return lambda: [function(text) for text in texts]


def cold(job: Job) -> Job:
    """Return the job, run with linkref's caches of hosts empty."""
    return lambda: (validate.to_ascii.cache_clear(), tlds.label_to_ascii.cache_clear(), job())


def pieces_to_time(text: str) -> list[str]:
    pieces = [text[start : start + PIECE] for start in range(0, len(text), PIECE)]
    return pieces[:: len(pieces) // 200 + 1]


def links() -> None:
    texts = {
        "English: Python's docs": "".join(corpora.python_sources()),
        "English: Debian Reference": corpora.debian_reference_text("en"),
        "Japanese": corpora.debian_reference_text("ja"),
        "Chinese": corpora.debian_reference_text("zh-cn"),
    }
    if UNICODE_TEST.exists():
        texts["Unicode's test lines"] = "\n".join(case.input for case in load_suite([str(UNICODE_TEST)]).cases.values())
    else:
        print(f"{UNICODE_TEST} is missing; set LINK_DETECTION_TEST to measure link-dense text")
    pieces_of = {name: pieces_to_time(text) for name, text in texts.items()}
    if CHAT.exists():
        lines = CHAT.read_text(encoding="utf-8").split("\n")
        pieces_of["One-line chat messages"] = [json.loads(line)["text"] for line in lines if line]
    else:
        print(f"{CHAT} is missing; set CHAT_EXCERPTS to measure chat messages")
    rivals = {
        "linkify-it-py": linkify_it_py_all_peer,
        "urlextract": urlextract_all_peer,
        "turbohtml": turbohtml_all_peer,
    }
    heading("text", "linkref, µs a piece", *(f"× {name}" for name in rivals), "× linkify-it-py, hosts seen before")
    for name, pieces in pieces_of.items():
        warm = each(linkref.find_links, pieces)

        best = race(
            {"cold": cold(warm), "warm": warm, **{key: each(peer.find_links, pieces) for key, peer in rivals.items()}}
        )
        ratios = (f"{best[rival] / best['cold']:.2f}" for rival in rivals)
        row(name, f"{best['cold'] / len(pieces) * 1e6:.0f}", *ratios, f"{best['linkify-it-py'] / best['warm']:.2f}")


def message_of(unit: str) -> str:
    pairs = product("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćĉċčďđēĕėęěĝğġģ", repeat=2)
    units = (unit.format(han=chr(ord("一") + number), latin="".join(pair)) for number, pair in enumerate(pairs))
    return "".join(islice(cycle("".join(units)), MESSAGE))


def worst() -> None:
    """Compare the slowest message of linkref with the slowest of Django, which may be another one."""
    linkifiers = {"linkref": linkref.autolink, "Django": partial(urlize, autoescape=True)}
    heading(f"{MESSAGE:,} characters of", *(f"{name}, ms" for name in linkifiers))
    times = []
    for unit in SLOW_UNITS:
        times.append(race({name: cold(partial(link, message_of(unit))) for name, link in linkifiers.items()}))
        row(f"`{unit[:24]}`", *(f"{seconds * 1000:.1f}" for seconds in times[-1].values()))
    ours, theirs = (max(best[name] for best in times) for name in linkifiers)
    print(f"\nlinkref's worst message takes {ours / theirs:.1f} times as long as Django's worst.")


def linear() -> None:
    url, line = "https://example.com/", "GET https://example.com/a?b=c from 192.0.2.1, and then some plain words. "
    families = [
        *((linkref.find_links, "", unit, 20_000) for unit in ("a.", ".com", "a.com,", "a@", ".")),
        *((linkref.find_links, url, unit, 20_000) for unit in ("(", "()", ".")),
        (linkref.find_links, "", line, 10**6 // len(line)),
    ]
    heading("function", "input", "characters", "time at 10 ×", "memory at 10 ×")
    for function, head, unit, times in families:
        jobs = {size: partial(function, head + unit * times * scale) for size, scale in (("small", 1), ("large", 10))}
        best = race(jobs, rounds=3)
        name = "one log line" if unit is line else f"`{head}{unit}{unit}…`"
        memory = peak_bytes(jobs["large"]) / peak_bytes(jobs["small"])
        row(
            function.__name__,
            name,
            f"{len(unit) * times * 10:,}",
            f"{best['large'] / best['small']:.1f}",
            f"{memory:.1f}",
        )


def harness() -> None:
    heading("run", "seconds", "peak MiB")

    def check(name: str, *arguments: str, rounds: int = 1) -> float:
        seconds, mebibytes = min(run(*LINKPROOF, "check", *arguments) for _ in range(rounds))
        row(name, f"{seconds:.2f}", f"{mebibytes:.0f}")
        return seconds

    check("the whole suite on the reference", "reference", rounds=5)
    same_cases = ["--op", "links", "-k", "END-", "--jobs", "1"]
    adapter = check("the END cases of links, through an adapter", "reference", *same_cases, rounds=5)
    command = check(
        "the same, one process a case", "--cmd", shlex.join([sys.executable, "-m", "linkref", "links"]), *same_cases
    )
    with tempfile.TemporaryDirectory() as folder:
        for number in (10_000, 100_000):
            path = Path(folder, "many.yaml")
            cases = (f'  - {{id: c{n}, marked: "See ⸠https://example.com/{n}⸡."}}\n' for n in range(number))
            path.write_text("op: links\ncases:\n" + "".join(cases), encoding="utf-8")
            check(f"{number:,} cases", "reference", "--suite", str(path), rounds=3)
    print(f"\nThe adapter is {command / adapter:.0f} times as fast as one process a case.")


def stream() -> None:
    heading("`linkref links` on a log", "seconds", "peak MiB")
    plain = "2030-01-01 12:00:00 INFO worker 7 finished its batch of records in 15 ms with no retries at all\n"
    block = ((plain * 19 + "2030-01-01 12:00:01 WARN slow reply from https://example.com/a?b=c\n") * 1000).encode()
    for size in (10**7, 10**9):
        with tempfile.NamedTemporaryFile() as log:
            log.writelines([block] * (size // len(block) + 1))
            log.flush()
            seconds, mebibytes = run(sys.executable, "-m", "linkref", "links", log.name)
        row(f"{size // 10**6:,} MB", f"{seconds:.1f}", f"{mebibytes:.0f}")


if __name__ == "__main__":
    sections = {section.__name__: section for section in (links, worst, linear, harness, stream)}
    if unknown := set(sys.argv[1:]) - set(sections):
        sys.exit(f"unknown section {min(unknown)!r}; use {', '.join(sections)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or sections:
        sections[name]()
