"""Turn a target's answer into a case that the same target is sure to pass."""

from pathlib import Path

from linkproof.corpus.asking import ask
from linkproof.corpus.placing import place_links
from linkproof.judging.judge import judge
from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.placing import span_of
from linkproof.suite import read_cases
from linkproof.suite.foreign import Ids
from linkproof.suite.writer import to_vector_file
from linkproof.targets.pool import TargetPool


def id_for(op: str, prefix: str, text: str) -> str:
    return Ids(f"{op}/{prefix}").next_for(text if op == "links" else f"{op} {text}")


def as_vector(pool: TargetPool, op: str, prefix: str, text: str, why: str) -> Case | Fault:
    """Return the case as a vector file gives it back, or why there is none."""
    reply, profile = ask(pool, op, text), pool.profile(op)
    if isinstance(reply, Fault):
        return reply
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


def _as_written(op: str, text: str, reply: Reply) -> list[tuple[Item, ...]]:
    """Return the ways to write an answer, the fullest first."""
    assert isinstance(reply, tuple)
    if op == "links":
        return [tuple(Item(link.span) for link in sorted(place_links(text, reply), key=span_of))]
    return [reply, tuple(Item(None, word.text) for word in reply)]
