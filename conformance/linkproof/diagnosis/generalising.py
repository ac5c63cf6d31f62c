"""Try a culprit on ordinary links, to learn what a title may claim.

A proof shows a fault on one input. So the culprit is moved from there, with nothing else, into a link of each form:

    https://example.com/a.                            the proof: the target keeps the `.`
    See https://quillmere.com. now                    it is right here
    See https://quillmere.com/docs/first-steps. now   and wrong here
    See www.quillmere.com/docs/first-steps. now       and here

That fault reaches "links with a path". If it needs more than the culprit and a form, it reaches only "some links".
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.kinds import suspects_of
from linkproof.diagnosis.link_suspects import tail_of
from linkproof.diagnosis.reach import ALL, SOME, Form, Reach, form_of, widest
from linkproof.diagnosis.shrinking import Edit, Variant
from linkproof.diagnosis.traits import A_WORD, PAIRS, Suspect, Trait, mark_in


class _Link(NamedTuple):
    head: str
    host: str = "quillmere.com"
    tail: str = ""


_PATH = "/docs/first-steps"
_ORDINARY = {
    Form("scheme", "none"): _Link("https://"),
    Form("scheme", "path"): _Link("https://", tail=_PATH),
    Form("scheme", "query"): _Link("https://", tail="/find?q=maps"),
    Form("scheme", "fragment"): _Link("https://", tail="/docs#setup"),
    Form("www", "none"): _Link("www."),
    Form("www", "path"): _Link("www.", tail=_PATH),
    Form("host", "none"): _Link(""),
    Form("host", "path"): _Link("", tail=_PATH),
    Form("address", "none"): _Link("ann@"),
}
_FOLDER = _Link("https://", tail="/docs/")
_OTHER_HOST = "blog.quillmere.io"
_SLASH, _STARTS_A_WORD = re.compile("/"), re.compile("/[A-Za-z0-9]")


def reach_of(experiments: Experiments, blame: Blame, original: Form) -> Reach:
    """Return the links that a fault reaches. The blame is of a simplified failure, whose original had this form."""
    small = blame.failure
    fails: dict[Form, bool] = {}
    for variant in _trials(experiments, blame):
        effect, form = experiments.of_variant(small, variant), _form(variant, blame)
        # Many marks are a part of an address that they touch, which says nothing of the target.
        if effect.keeps_answer or (effect.is_cured and form.start != "address"):
            # A false link needs no case to vouch for it here, since it can only keep a title from saying less.
            has_failed = not effect.is_cured if small.mismatch.symptom == "spurious" else bool(effect.stays)
            if fails.setdefault(form, has_failed) != has_failed and effect.keeps_answer:
                return SOME
    if not fails:
        return SOME if blame.conditions else ALL
    return widest(fails, blame.form, original)


def _trials(experiments: Experiments, blame: Blame) -> Iterator[Variant]:
    """Yield the culprit in each ordinary link that the target finds. In its own form, try a few more things."""
    small = blame.failure
    if small.case.op not in ("links", "shrink"):
        return
    alone = _culprit_alone(blame)
    if "host" not in small.edited(alone).link.spans:
        return
    for link in (*_ORDINARY.values(), _FOLDER):
        if not (variants := _moved_into(link, alone, blame)):
            continue
        moved, form = small.edited(variants[0]).link, _form(variants[0], blame)
        if moved.kind == "bare host" and "user" in moved.spans:  # An address cannot take a path.
            continue
        is_own = link == _ORDINARY.get(blame.form)
        if is_own or any(experiments.is_right_on("".join(one), small) for one in (_ORDINARY.get(form, link), link)):
            yield variants[0]
            if form == blame.form:
                yield from variants[1:]
                yield from _moved_into(link._replace(host=_OTHER_HOST), alone, blame)[:1]
                yield _with_partner(variants[0], blame)


def _culprit_alone(blame: Blame) -> Variant:
    """Undo all else that the fault may need, but for the words that a link runs on into."""
    small, variant = blame.failure, Variant(blame.failure.text)
    # What simplifying keeps goes first. It is known by its spelling, which another undo may change.
    for other in sorted(suspects_of(small), key=lambda suspect: suspect.simplifies):
        is_symptom = other.trait.value == A_WORD.value and other.at in small.overrun
        is_needed = (other.simplifies or other.trait in blame.conditions) and not is_symptom
        if is_needed and (suspect := _suspect(other.trait, variant, blame)) and suspect.undo:
            undone = variant.edited(suspect.undo[0].edits)
            variant = undone if _culprit(undone, blame) else variant
    return variant


def _moved_into(link: _Link, source: Variant, blame: Blame) -> list[Variant]:
    """Give the source's link all the parts of another, but for the least that holds the culprit.

    Return that in a sentence and alone, as far as these have the culprit.
    """
    if not (culprit := _culprit(source, blame)):
        return []
    old = blame.failure.edited(source).link
    tail_start, _ = tail_of(old) or (old.end, old.end)
    spans = pairwise([old.start, old.spans["host"][0], tail_start, old.end])
    head, host, tail = (Edit(*span, text) for span, text in zip(spans, link, strict=True))

    # The culprit's segment goes on from the other tail's last word, since simplifying has made it too short.
    segment = max(old.source.rfind("/", tail_start, max(culprit.at, 0)), tail_start)
    joint = _SLASH if link.tail.endswith("/") else _STARTS_A_WORD
    is_joined = link.tail and joint.match(old.source, segment, old.end)
    before_segment = tail._replace(end=segment + 1 if is_joined else tail_start)
    under_name = host._replace(start=max(old.source.rfind(".", host.start, host.end) + 1, host.start))

    choices = [head, host, tail], [head, host, before_segment], [head, under_name, tail], [head, tail], [host, tail]
    for edits in choices:
        alone = source.edited(edits)
        in_sentence = alone.edited([Edit(0, 0, "See "), Edit(len(alone.text), len(alone.text), " now")])
        variants = [in_sentence, alone] if blame.failure.case.op == "links" else [alone]
        if variants := [variant for variant in variants if _culprit(variant, blame)]:
            return variants
    return []


def _with_partner(variant: Variant, blame: Blame) -> Variant:
    """Put the other half of a bracket or a quote on the link's other side, where real text has it."""
    assert blame.culprit
    (start, end), culprit = variant.moved(blame.failure.focus), (blame.culprit.kind, mark_in(blame.culprit.value))
    for opener, closer in PAIRS:
        if culprit == ("after", closer) and variant.text.endswith(" ", 0, start):
            return variant.edited([Edit(start - 1, start, f" {opener}")])
        if culprit == ("before", opener) and variant.text.startswith(" ", end):
            return variant.edited([Edit(end, end + 1, f"{closer} ")])
    return variant


def _form(variant: Variant, blame: Blame) -> Form:
    culprit = _culprit(variant, blame)
    return form_of(blame.failure.edited(variant).link, culprit.at if culprit else -1)


def _culprit(variant: Variant, blame: Blame) -> Suspect | None:
    return blame.culprit and _suspect(blame.culprit, variant, blame)


def _suspect(trait: Trait, variant: Variant, blame: Blame) -> Suspect | None:
    """Return the suspect with this trait in a variant of the blame's input, unless that is within the limit."""
    for suspect in suspects_of(blame.failure.edited(variant), [trait.kind]):
        if suspect.trait == trait and not (suspect.size and suspect.size.now <= (blame.limit or 0)):
            return suspect
    return None
