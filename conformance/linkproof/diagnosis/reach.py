"""Name the links that a fault reaches, such as "addresses" or "links with a path"."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from linkproof.model.link_parts import LinkParts

NEARLY_ALL = 0.9

Start = Literal["scheme", "www", "host", "address"]
Tail = Literal["none", "path", "query", "fragment"]


class Form(NamedTuple):
    """How a link starts, and its last part. Most extractors treat each form in its own way."""

    start: Start
    tail: Tail


def form_of(link: LinkParts, culprit_at: int = -1) -> Form:
    """Return the link's form. If a culprit stands in its path, query or fragment, that counts as the last part."""
    tail: Tail = "none"
    for part in ("path", "query", "fragment"):
        start, end = link.spans.get(part, (0, 0))
        if start < culprit_at < end:
            tail = part
            break
        if start < end and "path" in link.spans:
            tail = part
    if link.kind == "bare host":
        return Form("www" if link.labels[0].lower() == "www" else "host", tail)
    return Form("scheme" if link.kind == "url" else "address", tail)


class Reach(NamedTuple):
    """Some forms of link, and the words for them."""

    noun: str = "{links}"
    starts: tuple[Start, ...] = get_args(Start)
    tails: tuple[Tail, ...] = get_args(Tail)
    has: str = ""  # As in "a path".
    lacks: tuple[str, ...] = ()
    is_partial: bool = False  # The fault spoils only some of these links.

    @property
    def phrase(self) -> str:
        """The words that narrow the noun, if they follow it at once."""
        words = {"with": self.has, "without": " or ".join(self.lacks)}
        return " and".join(f" {word} {parts}" for word, parts in words.items() if parts)

    @property
    def clause(self) -> str:
        """The same for the end of a title, since "links without a path under `.py`" could be misread."""
        lacks = " or ".join(part.removeprefix("a ") for part in self.lacks)
        parts = " and ".join(filter(None, [self.has, lacks and f"no {lacks}"]))
        return parts and f", if they have {parts}"

    def as_place(self) -> tuple["Reach", str]:
        """Return the reach without its tails, and the words for those as the place of a character: "in the path"."""
        parts = [tail for tail in self.tails if tail != "none"]
        place = f"in the {' or '.join(parts)}" if len(parts) in (1, 2) else ""
        lacks = tuple(part for part in self.lacks if not part.startswith("a "))
        return self._replace(tails=ALL.tails, has="", lacks=lacks), place

    def holds(self, form: Form) -> bool:
        return form.start in self.starts and form.tail in self.tails

    def holds_nearly_all(self, forms: Sequence[Form]) -> bool:
        return sum(map(self.holds, forms)) >= NEARLY_ALL * len(forms)

    def is_within(self, other: "Reach") -> bool:
        return {*self.starts} <= {*other.starts} and {*self.tails} <= {*other.tails}


ALL, SOME = Reach(), Reach(is_partial=True)

_OF_ONE_NOUN = [
    ALL,
    Reach("URLs", ("scheme",)),
    Reach("addresses", ("address",)),
    Reach("`www.` links", ("www",)),
    Reach("bare hosts", ("www", "host")),
]
_BY_START = [
    *_OF_ONE_NOUN,
    Reach("bare hosts", ("host",), lacks=("`www.`",)),
    Reach("URLs and `www.` links", ("scheme", "www")),
    Reach("URLs and bare hosts", ("scheme", "www", "host")),
    Reach("bare hosts and addresses", ("www", "host", "address")),
]
_PLAINEST_FIRST = [
    reach
    for one in _BY_START
    for reach in (
        one,
        one._replace(tails=("path", "query", "fragment"), has="a path"),
        one._replace(tails=("none",), lacks=(*one.lacks, "a path")),
        one._replace(tails=("query",), has="a query"),
        one._replace(tails=("fragment",), has="a fragment"),
        one._replace(tails=("query", "fragment"), has="a query or a fragment"),
        one._replace(tails=("none", "path"), lacks=(*one.lacks, "a query", "a fragment")),
        one._replace(tails=("none", "path", "fragment"), lacks=(*one.lacks, "a query")),
        one._replace(tails=("none", "path", "query"), lacks=(*one.lacks, "a fragment")),
    )
]


def widest(fails: Mapping[Form, bool], proved: Form, wanted: Form) -> Reach:
    """Return the widest reach that holds the proved form, and in which each form that was tried fails.

    If it can, it holds the wanted form too.
    """

    def tried(reach: Reach) -> Collection[bool]:
        return [has_failed for form, has_failed in fails.items() if reach.holds(form)]

    true = [reach for reach in _PLAINEST_FIRST if reach.holds(proved) and tried(reach) and all(tried(reach))]
    return max(true, key=lambda reach: (reach.holds(wanted), len(tried(reach))), default=SOME)


def narrowest(forms: Sequence[Form], shown: Iterable[Reach] = ()) -> Reach:
    """Return the narrowest noun that fits nearly all the forms, or a reach that was shown to lack a path."""
    named = (*_OF_ONE_NOUN, *(reach for reach in shown if reach.tails == ("none",)))
    true = [reach for reach in named if reach.holds_nearly_all(forms)]
    return min(true, key=lambda reach: len(reach.starts) * len(reach.tails))
