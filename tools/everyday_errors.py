"""Compare each extractor's predicted wrong and false links with those in text that gave no weights.

usage: python tools/everyday_errors.py FOLDER

everyday_texts.py says how to make the folder. It also needs what tools/scoreboard.py needs, and the Debian packages in
HELD_OUT.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from pathlib import Path
from statistics import correlation, median
from typing import NamedTuple

from everyday_near_misses import DOTTED
from everyday_score import extractors, ranks
from everyday_texts import Labelled, Span, chat, manual, overlaps
from everyday_weights import CHAT_MIXTURE
from linkproof.model.case import Case, Fault, Reply, TextKind
from linkproof.model.notation import spans_in_place
from linkproof.running.run import Run
from linkproof.settings import Settings
from linkproof.suite import Suite, load_suite
from linkproof.targets import start_target
from linkproof.targets.pool import TargetPool

HELD_OUT = (
    "debian-faq", "debmake-doc", "developers-reference", "exim4-doc-html", "gettext-doc", "git-doc", "maint-guide",
    "postfix-doc", "python-django-doc", "sqlite3-doc",
)  # fmt: skip
FLOOR = 0.005  # Below 5 in 1,000 a few links decide the figure, so two such figures count as alike.


class Rates(NamedTuple):
    """Both are counted per true link."""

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


def spans_of(text: str, reply: Reply) -> list[Span]:
    if isinstance(reply, Fault | str):
        return []
    return [item.span for item in reply if item.span] or list(spans_in_place(text, reply, search=True) or ())


def rates(texts: Sequence[Labelled], replies: Sequence[Reply]) -> Rates:
    wrong = false = 0
    for one, reply in zip(texts, replies, strict=True):
        found = spans_of(one.text, reply)
        for start, end in one.links:
            starts = (start, start - len("mailto:"), start + len("mailto:")) if "@" in one.text[start:end] else (start,)
            wrong += not any((other, end) in found for other in starts)
        false += sum(not overlaps(span, one.links + one.ignored) for span in found)
    links = sum(len(one.links) for one in texts)
    return Rates(wrong / links, false / links)


def measure(name: str, settings: Settings, folder: Path, suite: Suite, texts: dict[str, list[Labelled]]) -> Measured:
    with start_target(settings.target_spec(folder)) as target:
        errors = Run(suite, target, settings).result().scores.errors
        pool = TargetPool(target, {"links": "prose"})
        real = {
            source: rates(of_source, pool.ask_all([Case(source, "links", one.text) for one in of_source]))
            for source, of_source in texts.items()
        }
    return Measured(name, {kind: Rates(one.wrong, one.false) for kind, one in errors.items()}, real)


def mixed(real: Mapping[str, Rates], parts: Mapping[str, float]) -> Rates:
    whole = fsum(parts.values())
    return Rates(*(fsum(part * real[name][index] for name, part in parts.items()) / whole for index in (0, 1)))


def agreement(pairs: Iterable[tuple[float, float]]) -> str:
    """Return how many predictions are within a factor of three, and give Spearman's coefficient."""
    predicted, real = zip(*pairs, strict=True)
    ratios = [max(one, FLOOR) / max(other, FLOOR) for one, other in zip(predicted, real, strict=True)]
    spearman = correlation(ranks(predicted), ranks(real))
    return f"{sum(1 / 3 <= ratio <= 3 for ratio in ratios)} | {median(ratios):.2f} | {spearman:.2f}"


def report(rows: Sequence[Measured], links: Mapping[str, int]) -> None:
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


def main(folder: Path) -> None:
    texts, suite = held_out_texts(folder), load_suite()
    rows = [measure(*extractor, suite, texts) for extractor in extractors()]
    report(rows, {name: sum(len(one.links) for one in of_source) for name, of_source in texts.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
