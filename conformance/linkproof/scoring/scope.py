"""Tell what a target never looks for from what it gets wrong, so that a report can rank its bugs first.

A target that returns no address in any of 400 cases has no bug in its addresses: it does not look for them. One
address, even a wrong one, is enough to show that it does.
"""

from collections.abc import Iterable, Iterator, Sequence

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


def never_shown(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """Return each feature that no answer shows, with the failures that need it. No failure is listed twice."""
    judged = [one for one in verdicts if one.outcome != "skipped" and one.case.op != "autolink"]
    if not any(verdict.outcome == "passed" and verdict.reply for verdict in judged):
        return {}  # It is broken, and not narrow.
    others = sorted({need for verdict in judged for need in verdict.case.needs} - OPTIONS - KINDS_OF_LINK.keys())
    left = [one for one in judged if one.fails and isinstance(one.reply, tuple | str) and not one.flaws]
    found = {}
    for feature in (*KINDS_OF_LINK, *others):
        failures = [verdict for verdict in left if feature in verdict.case.needs]
        needing = (verdict for verdict in judged if feature in verdict.case.needs)
        if len(failures) >= _LEAST_CASES and not any(_shows(verdict, feature) for verdict in needing):
            found[feature] = failures
            left = [verdict for verdict in left if feature not in verdict.case.needs]
    return found


def lack(*features: str) -> str:
    """Return what a target that never shows these features does, as in "finds no e-mail addresses"."""
    kinds = [f"no {KINDS_OF_LINK[feature]}" for feature in features if feature in KINDS_OF_LINK]
    others = [feature for feature in features if feature not in KINDS_OF_LINK]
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
