"""Weigh the everyday cases.

The cases with a trait add up to the share of real links that have it. A case with a near miss weighs as many near
misses of its shape as real text has for each link.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from math import fsum
from pathlib import Path

from everyday.traits import KINDS

COUNTS = Path(__file__).with_name("counts") / "documents.tsv"
CHAT_COUNTS = COUNTS.with_name("chat.tsv")
NEAR_MISS_COUNTS = COUNTS.with_name("near_misses.tsv")
LINKS = "links"  # This row of the near misses' counts holds the number of true links.

# Each kind of text's part in "ordinary text". It is a choice: manuals count most, since their authors marked the
# links, where in the others linkref found them. Hrefs stand in no text, and nobody writes a log, so those two only show
# which traits need a case.
MIXTURE = {"manuals": 0.7, "mail": 0.12, "markdown": 0.08, "changelogs": 0.05, "translations": 0.05}
# These parts are a choice too. Tweets have the most links and the least part, as a machine wrote nearly all of those.
CHAT_MIXTURE = {"irc": 0.35, "thai": 0.3, "sms": 0.2, "portuguese": 0.15}
NEAR_MISS_MIXTURES = {"documents": {"manuals": 1.0}, "chat": CHAT_MIXTURE}

_ROUNDS = 300
_HEAD_START = 100  # Of a usual case over the others, which thus get only what their own trait calls for.
_DECIMALS = 5


def real_shares(
    mixture: Mapping[str, float] = MIXTURE, path: Path = COUNTS, all_links: Collection[str] = KINDS
) -> dict[str, float]:
    """Return how often each trait occurs for one link. The rows in `all_links` add up to the links."""
    (_, *sources), *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    counts = {trait: dict(zip(sources, map(int, numbers), strict=True)) for trait, *numbers in rows}
    links = {source: sum(counts[row][source] for row in all_links) for source in sources}
    return {
        trait: share
        for trait, row in counts.items()
        if (share := fsum(part * row[source] / links[source] for source, part in mixture.items()))
    }


def real_near_misses(kind: str) -> dict[str, float]:
    """Return how many near misses of each shape a kind of text has for one link."""
    shares = real_shares(NEAR_MISS_MIXTURES[kind], NEAR_MISS_COUNTS, [LINKS])
    return {shape: share for shape, share in shares.items() if shape != LINKS}


def near_miss_weights(shapes: Collection[str], kind: str) -> dict[str, float]:
    """Give each real near miss to the longest of the shapes that its own starts with."""
    weights: dict[str, float] = defaultdict(float)
    for real, share in real_near_misses(kind).items():
        if fitting := [shape for shape in shapes if f"{real} ".startswith(f"{shape} ")]:
            weights[max(fitting, key=len)] += share
    return weights


def fit_weights(
    traits_by_id: Mapping[str, frozenset[str]], usual: set[str], shares: Mapping[str, float]
) -> dict[str, float]:
    """Return the weight of each case that gets one.

    Of cases with the same traits the first gets the weight. One with a trait that was never seen gets none.
    """
    first: dict[frozenset[str], str] = {}
    for id, traits in traits_by_id.items():
        if traits <= shares.keys():
            first.setdefault(traits, id)
    weights: dict[str, float] = {}
    for kind in KINDS:
        cases = {id: traits - {kind} for traits, id in first.items() if kind in traits}
        within_kind = {trait: share / shares[kind] for trait, share in shares.items()}
        raked = _rake(cases, {id: _HEAD_START if id in usual else 1.0 for id in cases}, within_kind)
        weights |= {id: round(weight * shares[kind], _DECIMALS) for id, weight in raked.items()}
    heaviest = max(weights, key=weights.__getitem__)
    weights[heaviest] = round(weights[heaviest] + 1 - fsum(weights.values()), _DECIMALS)
    return {id: weight for id, weight in weights.items() if weight}


def _rake(
    cases: Mapping[str, frozenset[str]], weights: dict[str, float], shares: Mapping[str, float]
) -> dict[str, float]:
    """Scale the cases that have each trait to its share, over and over (iterative proportional fitting)."""
    having = defaultdict(list)
    for id, traits in cases.items():
        for trait in traits:
            having[trait].append(id)
    # Where the cases cannot meet every share, the commonest traits have the last word.
    order = sorted(having, key=lambda trait: (shares[trait], trait))
    for _ in range(_ROUNDS):
        total = fsum(weights.values())
        for trait in order:
            held = fsum(weights[id] for id in having[trait])
            wanted = (total - held) * shares[trait] / (1 - shares[trait])
            for id in having[trait]:
                weights[id] *= wanted / held
            total += wanted - held
        weights = {id: weight / total for id, weight in weights.items()}
    return weights
