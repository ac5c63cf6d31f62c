"""Word diagnoses as a title, such as "misses addresses that hold `+` in the local part".

A title has a verb from the symptom, a phrase from the culprit, and the conditions of its first diagnosis. It names only
the values that were proved under those conditions, and counts the others as "3 more". If the first diagnosis is not
general, it says "some" and names no condition. Every `match` on a type ends in `assert_never`, so a new symptom or kind
of trait fails the type check until it has words.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import assert_never

from linkproof.diagnosis.traits import IN_A_PAIR, LETTERS, OPEN_ENDED, Diagnosis, Trait, character, quoted
from linkproof.judging.mismatches import Symptom, mismatches

_NOUNS = {"words": "words", "search": "hits"}
_MOST_CONDITIONS = 2
_MOST_NAMED = 3


def title(op: str, diagnoses: Sequence[Diagnosis], *, is_comparison: bool = False) -> str:
    """The diagnoses have one symptom and one kind of culprit, and come weightiest first."""
    first = diagnoses[0]
    symptom, noun = first.mismatch.symptom, _noun(op, diagnoses)
    if symptom == "wrong html":
        return _verb(symptom, first.mismatch.detail)
    if symptom in ("not escaped", "left escaped"):
        return _verb(symptom, _either(character("holds", one.mismatch.detail).value for one in diagnoses))
    if first.culprit is None or symptom == "out of order":
        return f"errs: {first.mismatch.detail}" if symptom == "error" else _verb(symptom, noun, is_comparison)
    if first.culprit.kind == "offsets":
        return first.culprit.value.format(noun)

    lead = lead_of(diagnoses)
    assert lead.culprit
    is_hedged = not lead.is_general or len(_conditions(lead)) > _MOST_CONDITIONS or symptom == "repeated"
    conditions = [] if is_hedged else sorted(_conditions(lead))
    named = [lead, *(one for one in diagnoses if _is_proved(one, lead, is_hedged))]
    if lead.proof and symptom != "error" and _is_told_by_example(op, lead, is_hedged):
        return _verb(symptom, f"{_noun(op, ())}, as in {quoted(lead.proof.fails.case.input)}", is_comparison)

    culprit, values = lead.culprit, _values(named, diagnoses)
    if len({one.culprit.part for one in named if one.culprit}) > 1:
        culprit = culprit._replace(part="")
    if symptom == "error" and culprit.kind in ("earlier", "later"):
        return f"errs on text that holds {values}: {first.mismatch.detail}"
    parts = [trait for trait in conditions if trait.kind == "part"]
    if culprit.kind == "holds" and not culprit.part and parts:
        culprit = culprit._replace(part=parts[0].value)
        conditions.remove(parts[0])
    # One value may have been proved for bare hosts and for addresses, each by itself.
    twins = [one for one in diagnoses if one.proved == lead.proved and one.wording == lead.wording and one.is_general]
    is_one_value = len({one.culprit for one in named}) == 1
    noun = _noun(op, [lead, *twins] if is_one_value else [lead])
    is_plain = noun == _noun(op, ()) and not is_hedged and not conditions
    if is_hedged:
        noun = f"some {noun}"
    where = _joined(_phrase(trait, trait.value) for trait in conditions)

    if idiom := _idiom(op, named, culprit, values):
        return idiom if is_plain else f"{idiom} in {noun} {where}".strip()
    what = f"{noun} {_joined([_phrase(culprit, values), where])}".strip()
    return f"errs on {what}: {first.mismatch.detail}" if symptom == "error" else _verb(symptom, what, is_comparison)


def _is_told_by_example(op: str, lead: Diagnosis, is_hedged: bool) -> bool:
    """Some faults are put better by the proof than by its culprit."""
    assert lead.culprit
    if lead.mismatch.symptom == "spurious":
        # What makes a link false is seldom one of its own traits: `_` spoils some hosts and not others.
        is_inside = (
            lead.culprit.kind in ("holds", "ends in", "shape", "word", "after") or lead.culprit.group == "mailto"
        )
        return is_hedged or (is_inside and op not in _NOUNS)
    return is_hedged and lead.culprit.kind == "holds" and not lead.is_at_edge


def lead_of(diagnoses: Sequence[Diagnosis]) -> Diagnosis:
    """Pick the diagnosis that a title speaks for: the broadest one of the first proved culprit."""
    proved = [one for one in diagnoses if one.proved and one.proved == one.culprit] or diagnoses
    is_open_ended = proved[0].culprit is not None and proved[0].culprit.kind in OPEN_ENDED
    of_culprit = [one for one in proved if is_open_ended or one.culprit == proved[0].culprit]
    return min(of_culprit, key=lambda one: (not one.is_general, len(one.conditions)))


def _is_proved(one: Diagnosis, lead: Diagnosis, is_hedged: bool) -> bool:
    """Return whether what a title says of the lead's culprit is known to hold for this one's too."""
    if not one.culprit or not lead.proved:
        return not lead.proved
    if one.proved != one.culprit and one.culprit.kind not in OPEN_ENDED:
        return False
    return is_hedged or (one.is_general and one.conditions == lead.conditions)


def _values(named: Sequence[Diagnosis], diagnoses: Sequence[Diagnosis]) -> str:
    lead = named[0]
    assert lead.culprit
    if lead.culprit.kind == "size":
        return lead.wording
    if lead.followed_by:  # A list of these could not be read.
        return f"{lead.wording} before {lead.followed_by}"
    letters = defaultdict(set)
    for one in diagnoses:
        letters[one.culprit].add(one.letter)

    def name(one: Diagnosis) -> str:
        """A title names a whole script only if several of its letters are to blame."""
        if one.letter.isalpha() and len(letters[one.culprit]) <= 2 and not one.wording:
            return quoted(one.letter)
        return one.wording or (one.culprit.value if one.culprit else "")

    names = [name(one) for one in named if not one.followed_by]
    unnamed = {one.culprit.value for one in diagnoses if one.culprit}
    unnamed -= {one.culprit.value for one in named if one.culprit}
    values = _either(names, len(unnamed))
    if lead.culprit.kind == "tld" and (length := shortest_of_long_tlds(diagnoses)):
        return f"{values}, all of {length} letters or more"
    return values


def shortest_of_long_tlds(diagnoses: Iterable[Diagnosis]) -> int:
    """If many TLDs are to blame and none is short, as with a pattern's `{2,4}`, this returns their least length."""
    lengths = {one.culprit.value: len(one.culprit.value.strip("`.")) for one in diagnoses if one.culprit}
    return min(lengths.values()) if len(lengths) >= 5 and min(lengths.values()) > 3 else 0


def _verb(symptom: Symptom, what: str, is_comparison: bool = False) -> str:
    match symptom:
        case "missed":
            return f"misses {what}"
        case "spurious":
            # In a comparison nobody knows which target is right.
            return f"also finds {what}" if is_comparison else f"finds false {what}"
        case "repeated":
            return f"repeats all or part of {what}"
        case "too long":
            return f"runs past the end of {what}"
        case "too short":
            return f"truncates {what}"
        case "starts early":
            return f"takes in text before {what}"
        case "starts late":
            return f"leaves out the start of {what}"
        case "shifted":
            return f"gives shifted offsets for {what}"
        case "wrong url":
            return f"gives {'another' if is_comparison else 'a wrong'} url for {what}"
        case "wrong text":
            return f"gives {'another' if is_comparison else 'a wrong'} spelling of {what}"
        case "not in the input":
            return f"gives text that the input does not hold for {what}"
        case "out of order":
            return f"gives {what} {'in another order' if is_comparison else 'out of order'}"
        case "not escaped":
            return f"does not escape {what}"
        case "left escaped":
            return f"leaves {what} escaped"
        case "wrong html":
            return what
        case "error":
            return f"errs on {what}"
        case _:
            assert_never(symptom)


def _phrase(trait: Trait, values: str) -> str:
    where = f" in the {trait.part}" if trait.part else ""
    match trait.kind:
        case "kind" | "offsets":
            return ""  # The noun says it.
        case "scheme":
            return f"that start with {values}"
        case "tld":
            return f"under {values}"
        case "unknown tld":
            return f"under a TLD that IANA does not list, such as {values}"
        case "ip":
            return f"with the address {values}"
        case "port":
            return f"with the port {values}"
        case "part":
            return f"with a {values}"
        case "shape" | "size":
            return f"with {values}"
        case "capitals":
            return f"with capitals in {values}"
        case "holds":
            return f"that hold {values}{where}"
        case "ends in":
            return f"that end in {values}"
        case "word":
            return f"with the word {values}{where}"
        case "before":
            return f"directly after {values}"
        case "after":
            return f"directly before {values}"
        case "earlier" | "later":
            return f"with {values} {trait.kind} in the text"
        case "position":
            return values
        case "element" | "attribute":
            return values
        case "markup":
            return f"at or near {values}"
        case "query":
            return f"when the query is {values}"
        case "option":
            return f"under the option {values}"
        case _:
            assert_never(trait.kind)


def _idiom(op: str, diagnoses: Sequence[Diagnosis], culprit: Trait, values: str) -> str:
    """Return the usual words for a common fault, or "" if there are none."""
    symptom = diagnoses[0].mismatch.symptom
    if op == "words":
        return _idiom_for_words(diagnoses, culprit, values)
    if not all(one.is_at_edge for one in diagnoses) or op == "search":
        return ""
    bare_values = values.removeprefix("a ").removeprefix("an ")
    match symptom, culprit.kind:
        case "too long", "after" if diagnoses[0].followed_by:
            return f"keeps {values}"
        case "too long", "after":
            return f"keeps a final {bare_values}" if _keeps_only_marks(diagnoses) else f"runs on past {values}"
        case "too short", "holds":
            return f"stops at {values} in the {culprit.part}" if culprit.part else f"stops at {values}"
        case "too short", "ends in":
            return f"drops a final {bare_values}"
        case "too short", "part" | "shape":
            return f"drops the {bare_values}"
        case "starts early", "before":
            return f"takes in a leading {bare_values}"
        case "starts late", "holds":
            return f"starts after {values} in the {culprit.part}" if culprit.part else f"starts after {values}"
        case "starts late", "scheme":
            return f"leaves out {values}"
    return ""


def _idiom_for_words(diagnoses: Sequence[Diagnosis], culprit: Trait, values: str) -> str:
    symptom = diagnoses[0].mismatch.symptom
    if culprit.kind == "word":
        return _verb(symptom, f"the word {values}")
    if culprit.kind not in ("element", "markup", "holds", "after"):
        return ""
    names = _either(one.culprit.value for one in diagnoses if one.culprit) if culprit.kind == "element" else values
    involves_several = 2 * sum(one.mismatch.involves_several for one in diagnoses) > len(diagnoses)
    if symptom == "too long" and involves_several and culprit.kind != "holds":
        return f"joins words across {names}"
    if symptom == "too short" and culprit.kind != "after":
        return f"breaks words at {names}"
    return ""


def _keeps_only_marks(diagnoses: Sequence[Diagnosis]) -> bool:
    """Most of the failures must be too long by a mark or two, and every proof by nothing else."""

    def overrun(diagnosis: Diagnosis) -> int:
        expected, actual = diagnosis.mismatch.expected, diagnosis.mismatch.actual
        return actual[1] - expected[1] if expected and actual else 0

    is_of_marks = all(one.culprit and one.culprit.group not in ("letters", LETTERS) for one in diagnoses)
    needs_more_text = any(map(str.isalnum, diagnoses[0].wording + _kept_in_proof(diagnoses[0])[1:]))
    return is_of_marks and not needs_more_text and 2 * sum(overrun(one) <= 2 for one in diagnoses) > len(diagnoses)


def _kept_in_proof(diagnosis: Diagnosis) -> str:
    if diagnosis.proof is None:
        return ""
    verdict = diagnosis.proof.fails
    spans = [(one.expected[1], one.actual[1]) for one in mismatches(verdict) if one.expected and one.actual]
    return "".join(verdict.case.input[start:end] for start, end in spans)


def _noun(op: str, diagnoses: Sequence[Diagnosis]) -> str:
    """Name the kinds of link that the fault is limited to, if each diagnosis has one."""
    kinds = []
    for one in diagnoses:
        own = [trait.value for trait in (one.culprit, *one.conditions) if trait and trait.kind == "kind"]
        if not own:
            return _NOUNS.get(op, "links")
        kinds += own
    return " and ".join(dict.fromkeys(kinds)) or _NOUNS.get(op, "links")


def _conditions(diagnosis: Diagnosis) -> set[Trait]:
    """The noun says the kind of link, and a pair says what stands before it."""
    said = {"kind", "before"} if IN_A_PAIR in diagnosis.conditions else {"kind"}
    return {trait for trait in diagnosis.conditions if trait.kind not in said}


def _joined(phrases: Iterable[str]) -> str:
    text = ""
    for phrase in filter(None, phrases):
        if text.startswith("with ") and phrase.startswith("with "):
            text += f" and {phrase.removeprefix('with ')}"
        else:
            text += f", {phrase}" if text else phrase
    return text


def _either(repeating: Iterable[str], unnamed: int = 0) -> str:
    values = list(dict.fromkeys(repeating))
    most = 2 * _MOST_NAMED if all(len(value) < 6 for value in values[: 2 * _MOST_NAMED]) else _MOST_NAMED
    if len(values) > most + 1 or (unnamed and len(values) > most):
        values, unnamed = values[:most], unnamed + len(values) - most
    if unnamed and len(values) == 1:
        return f"{values[0]} (and {unnamed} more)"
    if unnamed:
        values.append(f"{unnamed} more")
    separator = " " if all(value.startswith("`") for value in values[:-1]) else ", "
    return " or ".join(filter(None, [separator.join(values[:-1]), values[-1]]))
