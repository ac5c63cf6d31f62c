"""Tell which cases need the feature `non-www-host`.

Many linkifiers find `www.example.com` and, on purpose, no other bare host. A vector says only that it needs
`bare-host`. Whether such a linkifier can be judged on it follows from its links, so no vector has to say that too.
"""

from msgspec.structs import replace

from linkproof.model.case import Answer, Case
from linkproof.suite.foreign import infer_needs


def with_host_needs(case: Case) -> Case:
    """Add the needs that follow from `bare-host` or `non-www-host`. To lack the first is to lack both."""
    if "non-www-host" in case.needs:
        return replace(case, needs=case.needs | {"bare-host"})
    # HTML must be safe whichever links it has.
    if "bare-host" in case.needs and case.op != "autolink" and not _is_fair_to_www_only(case):
        return replace(case, needs=case.needs | {"non-www-host"})
    return case


def _is_fair_to_www_only(case: Case) -> bool:
    # A target that never finds `example.com` proves nothing by refusing `README.md`.
    if "www." not in case.input.lower():
        return False
    return all(
        any("non-www-host" not in needs_of_answer(case, answer) for answer in accepted)
        for accepted in case.answers.values()
    )


def needs_of_answer(case: Case, answer: Answer) -> frozenset[str]:
    """Return the features that it takes to find the links of an answer."""
    if isinstance(answer, str):
        texts = [answer] if answer else []
    else:
        texts = [case.input[slice(*item.span)] if item.span else item.text or "" for item in answer]
    return frozenset(feature for text in texts for feature in needs_of_link(text))


def needs_of_link(text: str) -> frozenset[str]:
    needs = infer_needs("", [text])
    return needs | {"non-www-host"} if "bare-host" in needs and not text.lower().startswith("www.") else needs
