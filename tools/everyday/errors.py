"""Compare each extractor's predicted wrong and false links with those in text that gave no weights."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from pathlib import Path
from statistics import median
from typing import NamedTuple

from everyday.extractors import Trial, spearman, trials
from everyday.labelled import Labelled, chat, manual
from everyday.near_misses import DOTTED
from everyday.weights import CHAT_MIXTURE
from linkproof.model.case import Span, TextKind

HELD_OUT = (
    "debian-faq", "debmake-doc", "developers-reference", "exim4-doc-html", "gettext-doc", "git-doc", "maint-guide",
    "postfix-doc", "python-django-doc", "sqlite3-doc",
)  # fmt: skip
FLOOR = 0.005  # Below 5 in 1,000 a few links decide the figure, so two such figures count as alike.


class Rates(NamedTuple):
    """Wrong and false links for each true link."""

    wrong: float
    false: float


class Measured(NamedTuple):
    name: str
    predicted: dict[TextKind, Rates]
    real: dict[str, Rates]  # By the name of the text.


def held_out_texts(folder: Path) -> dict[str, list[Labelled]]:
    sets = chat(folder)
    for name in CHAT_MIXTURE:
        sets[name] = [message for message in sets[name] if message.is_held_out]
    sets |= {package: manual(package) for package in HELD_OUT}
    return {name: [one for one in texts if one.links or DOTTED.search(one.text)] for name, texts in sets.items()}


def rates(texts: Sequence[Labelled], found: Sequence[Sequence[Span]]) -> Rates:
    wrong = [span for one, spans in zip(texts, found, strict=True) for span in one.missed(spans)]
    false = [span for one, spans in zip(texts, found, strict=True) for span in one.false_links(spans)]
    links = sum(len(one.links) for one in texts)
    return Rates(len(wrong) / links, len(false) / links)


def measure(trial: Trial, texts: Mapping[str, Sequence[Labelled]]) -> Measured:
    predicted = {kind: Rates(one.wrong, one.false) for kind, one in trial.result.scores.errors.items()}
    return Measured(trial.name, predicted, {name: rates(texts[name], found) for name, found in trial.found.items()})


def mixed(real: Mapping[str, Rates], parts: Mapping[str, float]) -> Rates:
    whole = fsum(parts.values())
    return Rates(*(fsum(part * real[name][index] for name, part in parts.items()) / whole for index in (0, 1)))


def agreement(pairs: Iterable[tuple[float, float]]) -> str:
    """Return three cells: the predictions within a factor of three, their median ratio, and Spearman's coefficient."""
    predicted, real = zip(*pairs, strict=True)
    ratios = [max(one, FLOOR) / max(other, FLOOR) for one, other in zip(predicted, real, strict=True)]
    return f"{sum(1 / 3 <= ratio <= 3 for ratio in ratios)} | {median(ratios):.2f} | {spearman(predicted, real):.2f}"


def report(folder: Path) -> None:
    texts = held_out_texts(folder)
    rows = [measure(trial, texts) for trial in trials({name: [one.text for one in texts[name]] for name in texts})]
    links = {name: sum(len(one.links) for one in texts[name]) for name in texts}
    unseen = {name: links[name] for name in links if name not in (*CHAT_MIXTURE, *HELD_OUT)}
    mixtures: dict[str, tuple[TextKind, Mapping[str, float]]] = {
        "chat, the held-out thirds": ("chat", CHAT_MIXTURE),
        "chat, the other sets": ("chat", unseen),
        "documents": ("documents", {name: links[name] for name in HELD_OUT}),
    }
    print("Wrong / false links per 1,000, as predicted and then as measured:")
    print("| extractor |", " | ".join(f"predicted | {title}" for title in mixtures), "|")
    for row in rows:
        cells = [one for kind, parts in mixtures.values() for one in (row.predicted[kind], mixed(row.real, parts))]
        print(f"| {row.name} |", " | ".join(f"{1000 * one.wrong:.0f} / {1000 * one.false:.0f}" for one in cells), "|")
    mixtures |= {name: ("documents" if name in HELD_OUT else "chat", {name: 1}) for name in links}
    print(f"\nOf {len(rows)} extractors, for wrong and then for false links:")
    print("| text | links |", "within 3x | median predicted / measured | Spearman | " * 2)
    for title, (kind, parts) in mixtures.items():
        wrong, false = (agreement((row.predicted[kind][i], mixed(row.real, parts)[i]) for row in rows) for i in (0, 1))
        print(f"| {title} | {sum(links[name] for name in parts):,} | {wrong} | {false} |")
