"""Run many extractors on the suite and on real text, so that their estimates can be compared with what they do."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import correlation
from typing import NamedTuple

from linkproof.model.case import Case, Fault, Reply, Span
from linkproof.model.notation import spans_in_place
from linkproof.peers import ALL, BUILT_IN_NAMES, REGEX_PEERS
from linkproof.running.result import Result
from linkproof.running.run import Run
from linkproof.settings import Settings, load_settings
from linkproof.suite import load_suite
from linkproof.targets import start_target
from linkproof.targets.pool import TargetPool
from scoreboard import ROOT, build

_FINDING_WORDS = ("mkdocs", "beautifulsoup4", "html2text", "cheerio")
_EXAMPLES = ("go-xurls", "java-lucene", "perl-uri-find", "ruby-rinku", "rust-linkify")
# People write such extractors in a minute. They give the comparison its low end.
_REGEXES = {
    "to_the_space": r"https?://\S+",
    "trims_the_end": r"""https?://[^\s<>"]*[^\s<>".,;:!?)\]]""",
    "few_characters": r"(?a)https?://[\w./-]*[\w/]",
    "hosts_only": r"(?a)https?://[\w-]+(?:\.[\w-]+)+/?",
    "three_kinds": r"(?a)(?:(?:https?|ftp)://|www\.)[\w./?=&#%~:+-]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "old_tlds": r"(?a)(?:https?://|[\w.+-]+@)?(?:[\w-]+\.)+(?:com|org|net|edu|gov)\b(?:/(?:[^\s<>()]*[\w/])?)?",
    "every_dotted_word": r"""[^\s<>()"]*\w\.\w(?:[^\s<>()"]*[\w/])?""",
}


class Trial(NamedTuple):
    name: str
    result: Result  # On the suite.
    found: dict[str, list[list[Span]]]  # For each source, the links in each of its texts.


def trials(sources: Mapping[str, Sequence[str]]) -> Iterator[Trial]:
    suite = load_suite()
    for name, settings, folder in _extractors():
        with start_target(settings.target_spec(folder)) as target:
            result = Run(suite, target, settings).result()
            pool = TargetPool(target, {"links": "prose"})
            found = {}
            for source, texts in sources.items():
                replies = pool.ask_all([Case(source, "links", text) for text in texts])
                found[source] = list(map(_spans, texts, replies))
        yield Trial(name, result, found)


def _extractors() -> Iterator[tuple[str, Settings, Path]]:
    for name in BUILT_IN_NAMES:
        if name not in (*_FINDING_WORDS, *REGEX_PEERS):
            yield name, Settings(target=name + ALL, op=["links"]), ROOT
    for name in _EXAMPLES:
        build(folder := ROOT / "examples" / name)
        if (folder / "all").is_dir():
            folder /= "all"
        yield name, load_settings({}, folder), folder
    for name, pattern in _REGEXES.items():
        yield f"regex {name}", Settings(regex=pattern), ROOT


def _spans(text: str, reply: Reply) -> list[Span]:
    if isinstance(reply, Fault | str):
        return []
    return [item.span for item in reply if item.span] or list(spans_in_place(text, reply, search=True) or ())


def spearman(one: Sequence[float], other: Sequence[float]) -> float:
    return correlation(_ranks(one), _ranks(other))


def _ranks(values: Sequence[float]) -> list[float]:
    """Rank the values. Equal ones share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]
