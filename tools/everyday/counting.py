"""Count the traits of real links and the shapes of real near misses, and write the files of counts/."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from corpora import Marked
from everyday.documents import MANUALS, documents
from everyday.labelled import Labelled, chat, manual
from everyday.traits import chat_traits, traits
from everyday.weights import CHAT_COUNTS, CHAT_MIXTURE, COUNTS, LINKS, NEAR_MISS_COUNTS


def count_documents(folder: Path) -> None:
    _write(COUNTS, {name: _document_traits(paragraphs) for name, paragraphs in documents(folder).items()}, fewest=3)


def count_chat(folder: Path) -> None:
    messages = chat(folder)
    sets = {name: [one for one in messages[name] if not one.is_held_out] for name in CHAT_MIXTURE}
    _write(CHAT_COUNTS, {name: _chat_traits(texts) for name, texts in sets.items()}, fewest=2)
    sets["manuals"] = [paragraph for package in MANUALS for paragraph in manual(package)]
    _write(NEAR_MISS_COUNTS, {name: _near_misses(texts) for name, texts in sets.items()}, fewest=1)


def _document_traits(paragraphs: Iterable[Marked]) -> Counter[str]:
    """Count a link once for each way in which it is set in its text, however often that is repeated."""
    distinct = {(text[start:end], traits(text, start, end)) for text, spans, _ in paragraphs for start, end in spans}
    return Counter(trait for _, found in distinct for trait in found)


def _chat_traits(texts: Sequence[Labelled]) -> Counter[str]:
    return Counter(trait for one in texts for span in one.links for trait in chat_traits(one.text, *span))


def _near_misses(texts: Sequence[Labelled]) -> Counter[str]:
    counts = Counter(shape for one in texts for shape in one.near_misses)
    counts[LINKS] = sum(len(one.links) for one in texts)
    return counts


def _write(path: Path, columns: Mapping[str, Counter[str]], fewest: int) -> None:
    """Write a row for each trait that all the columns together have `fewest` times or more."""
    if empty := [name for name, counts in columns.items() if not counts]:
        sys.exit(f"No link was found in: {', '.join(empty)}. --help says what this command reads.")
    totals = sum(columns.values(), Counter())
    rows = [["trait", *columns]]
    rows += [
        [trait, *(str(one[trait]) for one in columns.values())] for trait in sorted(totals) if totals[trait] >= fewest
    ]
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
