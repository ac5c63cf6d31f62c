"""Does the everyday score predict real text? Compare it with exact recall on documents that gave no weights.

usage: python tools/everyday_score.py [DEBIAN_PACKAGE…]

It needs what tools/scoreboard.py needs, and the Debian packages in MANUALS and in HELD_OUT, or those that you name.

The weights were tuned on HELD_OUT after all. The published figure for unseen text comes from debian-policy, sphinx-doc,
cmake-doc, live-manual-html, debian-kernel-handbook, rsyslog-doc, zsh-doc and maxima-doc.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import correlation, fmean, median
from typing import NamedTuple

import everyday_regexes
from corpora import Marked, marked_paragraphs
from everyday_counts import MANUALS
from linkproof.model.case import Case, Fault, Reply
from linkproof.model.notation import spans_in_place
from linkproof.peers import BUILT_IN_NAMES
from linkproof.running.run import Run
from linkproof.settings import Settings, load_settings
from linkproof.suite import Suite, load_suite
from linkproof.targets import start_target
from linkproof.targets.pool import TargetPool
from scoreboard import ROOT, build

EXAMPLES = ("go-xurls", "java-lucene", "perl-uri-find", "ruby-rinku", "rust-linkify")
HELD_OUT = (
    "debian-edu-doc-en", "debian-faq", "debian-history", "debmake-doc", "developers-reference", "exim4-doc-html",
    "gettext-doc", "git-doc", "harden-doc", "installation-guide-amd64", "maint-guide", "octave-doc", "postfix-doc",
    "python-django-doc", "sqlite3-doc",
)  # fmt: skip


class Measured(NamedTuple):
    name: str
    everyday: float
    unweighted: float  # The share that it passes of the other link cases.
    recall: dict[str, float]  # By package.


def extractors() -> Iterator[tuple[str, Settings, Path]]:
    for name in BUILT_IN_NAMES:
        if name not in ("mkdocs", "beautifulsoup4", "html2text", "cheerio"):  # These find words.
            yield name, Settings(target=name, op=["links"]), ROOT
    for name in EXAMPLES:
        build(folder := ROOT / "examples" / name)
        yield name, load_settings({}, folder), folder
    for name in everyday_regexes.NAMES:
        yield f"regex {name}", Settings(target=f"{everyday_regexes.__file__}:{name}"), ROOT


def exact(paragraph: Marked, reply: Reply) -> int:
    """How many of the marked links the reply holds."""
    if isinstance(reply, Fault | str):
        return 0
    spans = {item.span for item in reply if item.span} or spans_in_place(paragraph.text, reply, search=True)
    return len(set(paragraph.spans).intersection(spans or ()))


def measure(name: str, settings: Settings, folder: Path, suite: Suite, texts: dict[str, list[Marked]]) -> Measured:
    with start_target(settings.target_spec(folder)) as target:
        result = Run(suite, target, settings).result()
        recall = {}
        for package, paragraphs in texts.items():
            cases = [Case(package, "links", paragraph.text) for paragraph in paragraphs]
            replies = TargetPool(target, {"links": "prose"}).ask_all(cases)
            recall[package] = sum(map(exact, paragraphs, replies)) / links_in(paragraphs)
    assert result.scores.everyday is not None, f"{name} has no everyday score"
    others = [v for v in result.verdicts if "/everyday." not in v.case.id and v.outcome != "skipped"]
    return Measured(name, result.scores.everyday, fmean(not verdict.fails for verdict in others), recall)


def links_in(paragraphs: list[Marked]) -> int:
    return sum(len(paragraph.spans) for paragraph in paragraphs)


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def agreement(predicted: Sequence[float], true: Sequence[float]) -> tuple[float, float]:
    """Spearman's coefficient, and the mean gap in points."""
    gap = fmean(abs(one - other) for one, other in zip(predicted, true, strict=True))
    return correlation(ranks(predicted), ranks(true)), 100 * gap


def print_agreement(rows: list[Measured], held_out: Sequence[str], sizes: dict[str, int]) -> None:
    def pooled(packages: Sequence[str]) -> list[float]:
        return [fmean([row.recall[name] for name in packages], [sizes[name] for name in packages]) for row in rows]

    everyday = [row.everyday for row in rows]
    each_alike = [fmean(row.recall[name] for name in held_out) for row in rows]
    by_package = [agreement(everyday, pooled([name])) for name in held_out]
    for label, (spearman, gap) in {
        "everyday score": agreement(everyday, each_alike),
        "  against all links pooled": agreement(everyday, pooled(held_out)),
        "  against one package (median)": tuple(map(median, zip(*by_package, strict=True))),
        "share of the other link cases passed": agreement([row.unweighted for row in rows], each_alike),
        "recall on the manuals that gave weights": agreement(pooled(MANUALS), each_alike),
    }.items():
        print(f"  {label:42} Spearman {spearman:.2f}, mean gap {gap:.1f} points")


def main(held_out: Sequence[str]) -> None:
    texts = {package: list(marked_paragraphs(package)) for package in (*held_out, *MANUALS)}
    sizes = {package: links_in(paragraphs) for package, paragraphs in texts.items()}
    suite = load_suite()
    rows = [measure(*extractor, suite, texts) for extractor in extractors()]
    print(f"{sum(sizes[name] for name in held_out):,} links in {len(held_out)} packages, which count alike")
    print(f"{'':24} everyday  recall")
    for row in sorted(rows, key=lambda row: -row.everyday):
        print(f"{row.name:24} {row.everyday:8.1%} {fmean(row.recall[name] for name in held_out):7.1%}")
    libraries = [row for row in rows if not row.name.startswith("regex ")]
    for label, chosen in {"extractors": rows, "of them that are no one-line regex": libraries}.items():
        print(f"{len(chosen)} {label}:")
        print_agreement(chosen, held_out, sizes)


if __name__ == "__main__":
    main(sys.argv[1:] or HELD_OUT)
