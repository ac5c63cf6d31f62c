"""Give linkref's answer to any case, in the harness's own process."""

from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.operations import OPERATIONS


def reference_answer(case: Case, profile: str) -> Reply:
    import linkref  # A run with no failure does not need it.

    operation = OPERATIONS[case.op]
    arguments = [case.input] if case.query is None else [case.input, case.query]
    keywords = case.options if case.op == "escape" else {**case.options, "profile": profile}
    try:
        found = getattr(linkref, operation.function)(*arguments, **keywords)
    except ValueError as error:  # A user's own case may set an option that linkref refuses.
        return Fault("raised", str(error))
    if isinstance(found, str):
        return found
    if _pins_urls(case):
        return tuple(Item((link.start, link.end), None, link.url) for link in found)
    return tuple(Item((one.start, one.end), one.text if operation.shape == "words" else None) for one in found)


def _pins_urls(case: Case) -> bool:
    """Only a case that gives its links' urls has them judged strictly."""
    answers = (answer for accepted in case.answers.values() for answer in accepted if not isinstance(answer, str))
    return case.op == "links" and any(item.url for answer in answers for item in answer)
