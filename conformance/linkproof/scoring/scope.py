"""Tell what a target never looks for from what it gets wrong, so that a report can rank its bugs first.

A target that returns no address in any of 400 cases has no bug in its addresses: it does not look for them. Nor does
one that returns a few by another route, as a Markdown renderer does for `<ann@example.com>`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from linkproof.judging.judge import Verdict
from linkproof.judging.matching import text_of
from linkproof.model.case import Answer, Reply
from linkproof.model.operations import OPTIONS
from linkproof.suite.www import needs_of_link

# The features that show in a link's own text, with what a report calls such links. A wider one comes first.
KINDS_OF_LINK = {
    "email": "e-mail addresses",
    "bare-host": "links without a scheme",
    "non-www-host": "links without a scheme or `www.`",
    "more-schemes": "ftp or WebSocket links",
    "idn": "hosts outside ASCII",
    "ip": "IP addresses",
}
_LEAST_CASES = 10  # Fewer say too little about a feature.
_SELDOM = 0.1  # A feature that is shown in a smaller share of its cases is not looked for.


class Omission(NamedTuple):
    """A feature that a target does not seem to look for."""

    ids: list[str]  # These cases fail for lack of it.
    is_total: bool  # No answer at all shows it.


def omissions(verdicts: Sequence[Verdict]) -> dict[str, Omission]:
    """Return each feature that the answers seldom or never show. No failure is listed twice."""
    in_scope = [verdict for verdict in verdicts if not verdict.case.lacking]
    judged = [one for one in in_scope if one.outcome != "skipped" and one.case.op != "autolink"]
    if not any(verdict.outcome == "passed" and verdict.reply for verdict in judged):
        return {}  # It is broken, and not narrow.
    others = sorted({need for verdict in judged for need in verdict.case.needs} - OPTIONS - KINDS_OF_LINK.keys())
    left = {one.case.id for one in judged if one.fails and isinstance(one.reply, tuple | str) and not one.flaws}
    found = {}
    for feature in (*KINDS_OF_LINK, *others):
        needing = [verdict for verdict in judged if feature in verdict.case.needs]
        ids = [verdict.case.id for verdict in needing if verdict.case.id in left]
        if len(ids) < _LEAST_CASES:
            continue
        enough = ceil(_SELDOM * len(needing)) if feature in KINDS_OF_LINK else 1
        shown = set(islice((one.case.id for one in needing if _shows(one, feature)), enough))
        if len(shown) < enough:
            found[feature] = Omission([id for id in ids if id not in shown], not shown)
            left.difference_update(found[feature].ids)
    return found


def widest(features: frozenset[str]) -> str:
    return next(feature for feature in KINDS_OF_LINK if feature in features)


def lack(omitted: Mapping[str, Omission]) -> str:
    """Return what a target with these omissions does, as in "finds no e-mail addresses"."""
    kinds = [
        f"{'no' if omission.is_total else 'few'} {KINDS_OF_LINK[feature]}"
        for feature, omission in omitted.items()
        if feature in KINDS_OF_LINK
    ]
    others = [feature for feature in omitted if feature not in KINDS_OF_LINK]
    phrases = [f"finds {', '.join(kinds)}"] if kinds else []
    if others:
        phrases.append(f"passes no case that needs {' or '.join(others)}")
    return ", and ".join(phrases)


def _shows(verdict: Verdict, feature: str) -> bool:
    if feature not in KINDS_OF_LINK:
        return verdict.outcome == "passed"
    for line in verdict.lines or [verdict]:
        expected = list(_links_with(feature, line, line.case.answers[line.profile]))
        given = _links_with(feature, line, [line.reply])
        if any(one in other or other in one for one in given for other in expected):
            return True
    return False


def _links_with(feature: str, verdict: Verdict, answers: Iterable[Answer | Reply | None]) -> Iterator[str]:
    for answer in answers:
        for item in answer if isinstance(answer, tuple) else ():
            link = text_of(item, verdict.case.input).lower()
            needs = needs_of_link(link)
            if link.startswith("www."):  # A target may take `www.ann@example.com` for a host.
                needs -= {"email"}
            if feature in needs:
                yield link
