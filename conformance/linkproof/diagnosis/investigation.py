"""Find the culprit of one failure, in the steps that the package's docstring shows.

1. Simplify (simplifying.py): drop the context, and undo each suspect that the fault does not need.
2. Conclude (concluding.py): of the suspects left, the first whose undoing makes the target right is the culprit.
3. Confirm: undo the culprit in the original. That must cure the symptom there too.

If step 3 fails, simplifying led to another bug, or the original has two. The culprit is then ruled out, and the steps
are taken again.
"""

import re

from linkproof.diagnosis.concluding import Finding, conclude, undo
from linkproof.diagnosis.experiments import Experiments, Failure
from linkproof.diagnosis.page_suspects import page_pieces
from linkproof.diagnosis.simplifying import shrunk, simplify
from linkproof.diagnosis.suspects import is_of_a_page, suspects_of
from linkproof.diagnosis.traits import Trait

_MOST_ATTEMPTS = 3


def investigate(experiments: Experiments, failure: Failure) -> Finding | None:
    """Return None if no culprit can be found and confirmed."""
    if failure.mismatch.span is None:
        failure = _with_a_focus(experiments, failure)
    ruled_out: set[Trait] = set()
    for _ in range(_MOST_ATTEMPTS):
        finding = conclude(experiments, simplify(experiments, failure, ruled_out))
        if finding is None:
            return None
        culprit = next((suspect for suspect in suspects_of(failure) if suspect.trait == finding.culprit), None)
        if culprit:
            effects = undo(experiments, failure, culprit, finding.limit)
            if any(effect.is_cured for effect in effects):
                return finding
            without_it = next((effect.stays for effect in effects if effect.stays), None)
            if without_it is None:
                return None
            failure = without_it
        ruled_out.add(finding.culprit)
    return None


def _with_a_focus(experiments: Experiments, failure: Failure) -> Failure:
    """An error does not say where it arose. So the text is cut down first, and the focus is put on what is left."""
    if is_of_a_page(failure):
        failure = shrunk(experiments, failure, lambda shrinker: shrinker.drop(page_pieces(shrinker.best.text, (0, 0))))
    else:
        words = [word.span() for word in re.finditer(r"\S+\s*|\s+", failure.case.input)]
        failure = shrunk(experiments, failure, lambda shrinker: shrinker.drop(words))
    return with_first_focus(failure)


def with_first_focus(failure: Failure) -> Failure:
    """Put the focus on the first right result or, if there is none, on the longest word."""
    words = [word.span() for word in re.finditer(r"\S+", failure.case.input)]
    longest = max(words, key=lambda word: word[1] - word[0], default=(0, 0))
    return failure._replace(focus=next(iter(failure._replace(focus=(0, 0)).others), longest))
