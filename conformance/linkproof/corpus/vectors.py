"""Turn a target's answer into a case that the same target is sure to pass, and that is fit to be committed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from linkproof.corpus.filler import filled
from linkproof.corpus.masking import kept_tlds
from linkproof.judging.judge import judge
from linkproof.judging.matching import misleading, text_of
from linkproof.model.case import Case, Fault, Item, Items, Reply, items_at
from linkproof.model.errors import CannotRun
from linkproof.model.placing import place, span_of
from linkproof.suite import read_cases
from linkproof.suite.foreign import Ids
from linkproof.suite.writer import to_vector_file


def id_for(op: str, prefix: str, text: str) -> str:
    return Ids(f"{op}/{prefix}").next_for(text if op == "links" else f"{op} {text}")


def as_vector(op: str, prefix: str, text: str, reply: Reply, profile: str, why: str) -> Case | Fault:
    """Return the case as a vector file gives it back, or why there is none."""
    if isinstance(reply, Fault):
        return reply
    assert isinstance(reply, tuple)
    for answer in _as_written(op, text, reply):
        written = to_vector_file([Case(id_for(op, prefix, text), op, text, {profile: (answer,)}, why=why)])
        try:
            (case,) = read_cases(written, Path("recorded.yaml"))
        except CannotRun:
            continue
        verdict = judge(case, reply, profile)
        if verdict.outcome == "passed":
            return case
        if verdict.misleads:
            return Fault("bad answer", "its url does not lead where the link's text does")
    return Fault("bad answer", "its answer is not stretches of the text, in order and apart")


def _as_written(op: str, text: str, reply: Items) -> list[Items]:
    """Return the ways to write an answer, the fullest first."""
    if op == "links":
        return [items_at(sorted(map(span_of, place(op, text, reply))))]
    return [reply, tuple(Item(None, word.text) for word in reply)]


def essence(op: str, text: str, reply: Reply) -> object:
    """Return what of a reply can stay the same when letters of its text become filler."""
    if not isinstance(reply, tuple):
        return isinstance(reply, Fault) and reply.kind
    if op == "words":  # An index form has the shape of its word unless the target stems it, as it will not filler.
        return [filled(text_of(word, text)) for word in reply]
    return list(map(span_of, place(op, text, reply)))


def without_needless_tlds(op: str, text: str, ask: Callable[[str], Sequence[Reply]]) -> str:
    """Return a masked text with filler for each TLD on which none of the replies depends. Many TLDs are names."""

    def kept(text: str, reply: Reply) -> object:
        links = place(op, text, reply) if op == "links" and isinstance(reply, tuple) else ()
        astray = misleading(Case("", op, text), items_at(list(map(span_of, links))), links)
        return essence(op, text, reply), astray

    tlds = kept_tlds(text)
    wanted = [kept(text, reply) for reply in ask(text)] if tlds else []
    for start, end in tlds:
        hidden = text[:start] + filled(text[start:end]) + text[end:]
        if [kept(hidden, reply) for reply in ask(hidden)] == wanted:
            text = hidden
    return text
