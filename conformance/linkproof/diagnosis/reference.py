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
    return tuple(Item((one.start, one.end), one.text if operation.shape == "words" else None) for one in found)
