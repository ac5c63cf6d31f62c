"""A cause in a few words: what the target does, and at what."""

from collections import Counter
from collections.abc import Sequence

from linkproof.judging.diagnosis.difference import Difference, Symptom, Trait

# A flaw at a link's end cuts some links and splits others, so the two are one side of it.
SIDE: dict[Symptom, Symptom] = {"split": "too short", "merged": "too long"}

_VERBS = {
    "missed": "misses",
    "spurious": "finds false",
    "too short": "cuts short",
    "wrong url": "gives a wrong url for",
    "wrong text": "gives a wrong text for",
}
_PHRASES = {
    "kind": "",
    "with": "with {values}",
    "holds": "that hold {values}{place}",
    "scheme": "with the scheme {values}",
    "tld": "under {values}",
    "unknown tld": "whose TLD does not exist",
    "numbers": "in dotted numbers",
    "port": "with a port from {values}",
    "before": "directly after {values}",
    "after": "directly before {values}",
    "nothing before": "at the start of the text",
    "nothing after": "at the end of the text",
    "later": "after the first in a text",
    "later line": "after the first line",
    "first": "at the start of a page",
    "last": "at the end of a page",
    "repeat": "that the text holds twice",
    "option": "under the option {values}",
    "in": "in {values}",
    "rule": "against {values}",
}
_WHOLE_TITLES = {
    ("too long", "after"): "runs on past {values}",
    ("too long", "at"): "joins {subject} across {values}",
    ("too short", "holds"): "stops at {values}{place}",
    ("too short", "part"): "drops the {values}",
    ("too short", "at"): "breaks {subject} at {values}",
    ("starts wrong", "before"): "starts early, taking in {values}",
    ("starts wrong", "holds"): "starts {subject} late, after {values}",
    ("starts wrong", "at"): "starts {subject} wrongly at {values}",
    ("starts wrong", "scheme"): "leaves out {values}",
    ("starts wrong", "only"): "links only {values}",
    ("starts wrong", "shifted"): "gives shifted offsets",
    ("starts wrong", "one off"): "starts {subject} one character off",
    ("starts wrong", "unit"): "counts offsets in {values}",
    ("too long", "one off"): "ends {subject} one character late",
    ("too short", "one off"): "ends {subject} one character early",
    ("too short", "cap"): "cuts {subject} off after {values} characters",
    ("error", "unit"): "gives spans outside the text, as it counts offsets in {values}",
    ("spurious", "twice"): "reports a link twice, or a piece of it",
    ("spurious", "rule"): "finds {subject} that {values} refuses",
    ("missed", "rule"): "misses {subject} that {values} finds",
    ("wrong text", "left plain"): "does not escape {values}",
    ("wrong text", "left escaped"): "leaves {values} escaped",
    ("wrong text", "respelled"): "spells the URL otherwise",
    ("wrong text", "kept"): "keeps {values} in its words",
    ("wrong text", "form"): "gives words in another form",
    ("wrong text", "order"): "gives its results out of order",
    ("wrong text", "foreign"): "gives text that the input does not hold there",
    ("error", "error"): "errs: {values}",
}
_AT_THE_END = {("too long", "after"): "keeps a final {values}", ("too short", "holds"): "drops a final {values}"}


def title(blamed: Sequence[tuple[Difference, Trait]]) -> str:
    """The failures come worst first, and their traits are of one family."""
    difference, trait = blamed[0]
    key = SIDE.get(difference.symptom, difference.symptom), trait.family
    places = Counter(one.place or _part(blamed_trait) for one, blamed_trait in blamed)
    subjects = {one.subject for one, _ in blamed}
    values = _either(list(dict.fromkeys(blamed_trait.value for _, blamed_trait in blamed)))
    if "{}" in trait.group:  # Of several limits, the widest holds them all.
        limits = sorted({one.value for _, one in blamed}, key=lambda value: (len(value), value))
        values = limits[-1 if trait.group.startswith("under") else 0]
    if key in _AT_THE_END and places["end"] * 2 > len(blamed):
        return _AT_THE_END[key].format(values=values.removeprefix("a ").removeprefix("an "))
    template = _WHOLE_TITLES.get(key) or f"{_VERBS[key[0]]} {{subject}} {_PHRASES[trait.family]}"
    place = next(iter(places)) if len(places) == 1 else ""
    return template.format(
        values=values,
        subject=subjects.pop() if len(subjects) == 1 else "links",
        place="" if not place else " at the end" if place == "end" else f" in the {place}",
    ).strip()


def _part(trait: Trait) -> str:
    return trait.within if trait.family == "holds" else ""


def _either(values: list[str]) -> str:
    most = 6 if all(len(value) < 6 for value in values) else 3
    if len(values) > most + 1:
        values = [*values[:most], f"{len(values) - most} more"]
    separator = " " if all(value.startswith("`") for value in values[:-1]) else ", "
    return " or ".join(filter(None, [separator.join(values[:-1]), values[-1]]))
