"""Tell which cases need the feature `non-www-host`.

Many linkifiers find `www.example.com` and, on purpose, no other bare host. A vector says only that it needs
`bare-host`. Whether such a linkifier can be judged on it follows from its links, so no vector has to say that too.
"""

from msgspec.structs import replace

from linkproof.model.case import Answer, Case
from linkproof.model.link_parts import LinkParts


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
    return all(any(has_only_www(case, answer) for answer in accepted) for accepted in case.answers.values())


def has_only_www(case: Case, answer: Answer) -> bool:
    """Return whether each bare host in the answer starts with `www.`."""
    if isinstance(answer, str):
        texts = [answer] if answer else []
    else:
        texts = [case.input[slice(*item.span)] if item.span else item.text or "" for item in answer]
    bare = [text for text in texts if LinkParts(text.removeprefix("//")).kind == "bare host"]
    return all(text.lower().startswith("www.") for text in bare)
