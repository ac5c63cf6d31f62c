"""Measure the figures for finding words in docs/measurements.md.

    python tools/benchmark_words.py

Rivals take turns within one run, and each counts at its least CPU time, so a ratio holds on a busy machine too.
"""

import gc
import re
import time
import tracemalloc
from collections.abc import Callable, Mapping
from functools import partial

from bs4 import BeautifulSoup

import corpora
import linkref

Finder = Callable[[str], object]

# What is repeated, from one to three parts in a row. Several take a parser that builds a tree quadratic time.
HOSTILE = [
    ["<div>a"],
    ["<b>a"],
    ["<a "],
    ["<noscript>a"],
    ["<div>", "<li></li>"],
    ["<b>", "<div>", "</b>"],
    ["<svg>", "</x>"],
    ["<table><td>"],
    ["&not"],
    ["a", "\u0301\u0323"],
    ["🇩"],
]


def least_seconds(finders: Mapping[str, Finder], pages: list[str], rounds: int) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in finders}
    for name in [*finders] * rounds:
        gc.collect()
        started = time.process_time()
        for page in pages:
            finders[name](page)
        seconds[name].append(time.process_time() - started)
    return {name: min(times) for name, times in seconds.items()}


def with_soup(parser: str, page: str) -> list[str]:
    return re.findall(r"\w+", BeautifulSoup(page, parser).get_text(" "))


OURS: dict[str, Finder] = {profile: partial(linkref.find_words, profile=profile) for profile in ("html", "uax29")}
SOUPS: dict[str, Finder] = {parser: partial(with_soup, parser) for parser in ("html.parser", "lxml")}


def speed() -> None:
    print("| pages | profile | find_words, s | × BeautifulSoup (html.parser) | × BeautifulSoup (lxml) |")
    print("|---|---|--:|--:|--:|")
    for language in ("en", "ja"):
        pages = [page.partition("?>")[2] for page in corpora.debian_reference_pages(language)]  # Soup warns of `<?xml`.
        best = least_seconds(OURS | SOUPS, pages, rounds=5)
        size = f"{language}, {sum(map(len, pages)) / 1e6:.1f} million characters"
        for profile in OURS:
            ratios = " | ".join(f"{best[parser] / best[profile]:.1f}" for parser in SOUPS)
            print(f"| {size} | {profile} | {best[profile]:.2f} | {ratios} |", flush=True)


def cost(page: str) -> tuple[float, int]:
    """Return the seconds and the peak bytes, for both profiles together."""
    seconds = sum(least_seconds(OURS, [page], rounds=3).values())
    tracemalloc.start()
    for find in OURS.values():
        find(page)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def growth() -> None:
    print("\n| input | characters | time at 10 × | memory at 10 × |\n|---|--:|--:|--:|")
    families = {"a Debian page": ([corpora.debian_reference_pages("en")[1][:50_000]], 1)}
    families |= {"".join(f"`{part}`… " for part in parts).strip(): (parts, 3000) for parts in HOSTILE}
    for name, (parts, times) in families.items():
        small, large = ("".join(part * times * scale for part in parts) for scale in (1, 10))
        ratios = " | ".join(f"{more / less:.1f}" for less, more in zip(cost(small), cost(large), strict=True))
        print(f"| {name} | {len(large):,} | {ratios} |", flush=True)


if __name__ == "__main__":
    speed()
    growth()
