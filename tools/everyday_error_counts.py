"""Count the traits of links in chat, and the near misses in chat and in manuals.

usage: python tools/everyday_error_counts.py FOLDER

It writes tools/everyday_chat_counts.tsv and tools/everyday_near_miss_counts.tsv. everyday_texts.py says how to make the
folder. The Debian packages in MANUALS must be installed.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from everyday_counts import MANUALS, write_counts
from everyday_texts import Labelled, chat, manual
from everyday_traits import chat_traits
from everyday_weights import CHAT_COUNTS, CHAT_MIXTURE, LINKS, NEAR_MISS_COUNTS


def count_traits(texts: Sequence[Labelled]) -> Counter[str]:
    return Counter(trait for one in texts for span in one.links for trait in chat_traits(one.text, *span))


def count_near_misses(texts: Sequence[Labelled]) -> Counter[str]:
    counts = Counter(shape for one in texts for shape in one.near_misses)
    counts[LINKS] = sum(len(one.links) for one in texts)
    return counts


def main(folder: Path) -> None:
    messages = chat(folder)
    sets = {name: [one for one in messages[name] if not one.is_held_out] for name in CHAT_MIXTURE}
    write_counts(CHAT_COUNTS, {name: count_traits(texts) for name, texts in sets.items()}, fewest=2)
    sets["manuals"] = [paragraph for package in MANUALS for paragraph in manual(package)]
    write_counts(NEAR_MISS_COUNTS, {name: count_near_misses(texts) for name, texts in sets.items()}, fewest=1)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
