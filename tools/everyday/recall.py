"""Compare each extractor's everyday score with its exact recall on the links that authors marked in manuals.

The published figure for unseen text comes from debian-policy, sphinx-doc, cmake-doc, live-manual-html,
debian-kernel-handbook, rsyslog-doc, zsh-doc and maxima-doc.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from corpora import Marked, marked_paragraphs
from everyday.documents import MANUALS
from everyday.extractors import Trial, spearman, trials

# These gave no counts, but the weights were tuned on them.
TUNED_ON = (
    "debian-edu-doc-en", "debian-faq", "debian-history", "debmake-doc", "developers-reference", "exim4-doc-html",
    "gettext-doc", "git-doc", "harden-doc", "installation-guide-amd64", "maint-guide", "octave-doc", "postfix-doc",
    "python-django-doc", "sqlite3-doc",
)  # fmt: skip


class Measured(NamedTuple):
    name: str
    everyday: float
    unweighted: float  # The share that it passes of the other link cases.
    recall: dict[str, float]  # By package.


def measure(trial: Trial, texts: Mapping[str, list[Marked]]) -> Measured:
    recall = {}
    for package, found in trial.found.items():
        exact = (set(one.spans).intersection(spans) for one, spans in zip(texts[package], found, strict=True))
        recall[package] = sum(map(len, exact)) / links_in(texts[package])
    everyday = trial.result.scores.everyday
    assert everyday is not None, f"{trial.name} has no everyday score"
    others = [v for v in trial.result.verdicts if "/everyday." not in v.case.id and v.outcome != "skipped"]
    return Measured(trial.name, everyday, fmean(not verdict.fails for verdict in others), recall)


def links_in(paragraphs: list[Marked]) -> int:
    return sum(len(paragraph.spans) for paragraph in paragraphs)


def agreement(predicted: Sequence[float], true: Sequence[float]) -> tuple[float, float]:
    """Return Spearman's coefficient, and the mean gap in points."""
    gap = fmean(abs(one - other) for one, other in zip(predicted, true, strict=True))
    return spearman(predicted, true), 100 * gap


def print_agreement(rows: list[Measured], held_out: Sequence[str], sizes: dict[str, int]) -> None:
    def pooled(packages: Sequence[str]) -> list[float]:
        return [fmean([row.recall[name] for name in packages], [sizes[name] for name in packages]) for row in rows]

    everyday = [row.everyday for row in rows]
    each_alike = [fmean(row.recall[name] for name in held_out) for row in rows]
    by_package = [agreement(everyday, pooled([name])) for name in held_out]
    for label, (coefficient, gap) in {
        "everyday score": agreement(everyday, each_alike),
        "  against all links pooled": agreement(everyday, pooled(held_out)),
        "  against one package (median)": tuple(map(median, zip(*by_package, strict=True))),
        "share of the other link cases passed": agreement([row.unweighted for row in rows], each_alike),
        "recall on the manuals that gave weights": agreement(pooled(MANUALS), each_alike),
    }.items():
        print(f"  {label:42} Spearman {coefficient:.2f}, mean gap {gap:.1f} points")


def report(held_out: Sequence[str]) -> None:
    texts = {package: list(marked_paragraphs(package)) for package in (*held_out, *MANUALS)}
    sizes = {package: links_in(paragraphs) for package, paragraphs in texts.items()}
    rows = [measure(trial, texts) for trial in trials({name: [one.text for one in texts[name]] for name in texts})]
    print(f"{sum(sizes[name] for name in held_out):,} links in {len(held_out)} packages, which count alike")
    print(f"{'':24} everyday  recall")
    for row in sorted(rows, key=lambda row: -row.everyday):
        print(f"{row.name:24} {row.everyday:8.1%} {fmean(row.recall[name] for name in held_out):7.1%}")
    libraries = [row for row in rows if not row.name.startswith("regex ")]
    for label, chosen in {"extractors": rows, "of them that are no one-line regex": libraries}.items():
        print(f"{len(chosen)} {label}:")
        print_agreement(chosen, held_out, sizes)
