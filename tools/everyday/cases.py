"""Build the files of fixtures/everyday from the tables and the counts. No extractor has a say in an answer."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from everyday.traits import chat_traits, traits
from everyday.weights import CHAT_COUNTS, CHAT_MIXTURE, NEAR_MISS_MIXTURES, fit_weights, near_miss_weights, real_shares
from linkproof.model.notation import CLOSE, OPEN, unmark
from linkproof.model.rules import rules
from linkproof.suite.foreign import infer_needs
from linkproof.suite.strict_yaml import parse_yaml
from linkproof.suite.writer import quoted
from yaml_text import WIDTH, folded

SHAPES = Path(__file__).with_name("shapes.yaml")
NEAR_MISSES = SHAPES.with_name("near_misses.yaml")
FOLDER = Path(__file__).parents[2] / "fixtures" / "everyday"
HEADER = "# Built from tools/everyday/{}: edit that.\nop: links\ncases:\n"

SLOT, WIDER_OPEN, WIDER_CLOSE = "□", "⟦", "⟧"
_KINDS_OF_NEAR_MISS = {
    "number": "A number",
    "version": "A version",
    "file": "A file's name",
    "identifier": "A name from source code",
    "missing-space": "The end of a sentence with no space after it",
    "list": "A numbered item",
    "abbreviation": "An abbreviation",
    "handle": "A handle",
    "ticker": "A ticker",
}
_HAS_PART = re.compile(r"(?<!/)[/?#](?!/)")


class Vector(NamedTuple):
    id: str
    rule: str
    level: str
    why: str
    meant: str  # The text, with the links that its writer meant marked.
    standard: str | None  # The same with UTS #58's links, if the table says.
    is_usual: bool
    may_be_linked: str  # Under `prose`, to link this too is as good.


def vectors_of(table: dict[str, Any]) -> Iterator[Vector]:
    values = table["values"]
    if isinstance(values, str):
        values = {value.replace(".", "-"): value for value in values.split()}
    for dimension_name, dimension in table["dimensions"].items():
        for name, given in values.items():
            value = given if isinstance(given, dict) else {"text": given}
            settings = table | dimension | value
            text = _cross(dimension | {"text": value.get("frame", dimension["text"])}, value["text"])
            meant = text.replace(WIDER_OPEN, "").replace(WIDER_CLOSE, "")
            rule = _rule(settings, meant)
            yield Vector(
                f"everyday.{table.get('prefix', '')}{dimension_name}.{name}",
                rule,
                settings.get("level", rules()[rule].level),
                f"{table.get('where', '')} {dimension['what']}: {name.replace('-', ' ')}.".lstrip(),
                meant,
                None if "prose_only" in table else _standard(text),
                "usual" in table,
                value.get("may_be_linked", ""),
            )


def _cross(dimension: dict[str, str], value: str) -> str:
    frame = dimension["text"]
    if "each" in dimension:
        return dimension["each"].join(frame.replace(SLOT, one) for one in value.split())
    if "fill" in dimension:
        value = (dimension["fill"] * int(value))[: int(value) - 1] + "s"
    elif "repeat" in dimension:
        value = "".join(dimension["repeat"].replace("#", str(number)) for number in range(int(value)))
    return value.replace(SLOT, frame) if SLOT in value else frame.replace(SLOT, value)


def _links(marked: str) -> list[str]:
    text, spans = unmark(marked)
    return [text[start:end] for start, end in spans]


def _rule(settings: dict[str, Any], meant: str) -> str:
    """Return the case's rule. The END rules speak of a walk, and no walk follows a host that ends its link."""
    if "mail_rule" in settings and "@" in _links(meant)[0]:
        return str(settings["mail_rule"])
    return str(settings.get("host_rule", settings["rule"]) if settings["rule"].startswith("END") else settings["rule"])


def _standard(text: str) -> str:
    """Move the marks to where UTS #58 starts and ends the link."""
    if WIDER_OPEN in text or WIDER_CLOSE in text:
        (link,) = _links(text)
        # A `?` is taken only where it starts a query; anything else only by a walk that has begun.
        runs_on = not re.search("[?#@]", link) if CLOSE + "?" in text else _HAS_PART.search(link)
        if WIDER_CLOSE in text and runs_on:
            text = text.replace(CLOSE, "").replace(WIDER_CLOSE, CLOSE)
        if WIDER_OPEN in text and "@" in link:
            text = text.replace(OPEN, "").replace(WIDER_OPEN, OPEN)
    return text.replace(WIDER_OPEN, "").replace(WIDER_CLOSE, "")


def _quoted(text: str) -> str:
    return folded(text, "    ") if len(text) > WIDTH else quoted(text)


def _line(vector: Vector, weight: float | None, chat_weight: float | None) -> str:
    links = _links(vector.meant)
    fields = {"id": vector.id, "marked": _quoted(vector.meant), "rule": vector.rule}
    if vector.may_be_linked:
        linked = vector.meant.replace(vector.may_be_linked, OPEN + vector.may_be_linked + CLOSE)
        fields["marked"] = f"{{prose: [{fields['marked']}, {_quoted(linked)}], uts58: {fields['marked']}}}"
    elif vector.standard is None:
        fields["marked"] = f"{{prose: {fields['marked']}}}"
    elif vector.standard != vector.meant:
        fields["marked"] = f"{{prose: {fields['marked']}, uts58: [{_quoted(vector.standard)}, {fields['marked']}]}}"
    if vector.level != rules()[vector.rule].level:
        fields["level"] = vector.level
    # Any target can be asked to leave ordinary text alone.
    if links and (needs := infer_needs("", links)):
        fields["needs"] = f"[{', '.join(sorted(needs))}]"
    if weight:
        fields["weight"] = f"{weight:.5f}"
    if chat_weight:
        fields["chat_weight"] = f"{chat_weight:.5f}"
    fields["why"] = _quoted(vector.why)
    return _as_yaml(fields)


def _as_yaml(fields: Mapping[str, str]) -> str:
    return f"- {{{', '.join(f'{key}: {value}' for key, value in fields.items())}}}\n"


def _weights(
    vectors: Sequence[Vector], traits_of: Callable[[str, int, int], frozenset[str]], shares: Mapping[str, float]
) -> dict[str, float]:
    """Weigh the cases that have one link, and an answer under both profiles."""
    traits_by_id = {}
    for vector in vectors:
        text, spans = unmark(vector.meant)
        if vector.standard and len(spans) == 1:
            traits_by_id[vector.id] = traits_of(text, *spans[0])
    return fit_weights(traits_by_id, {vector.id for vector in vectors if vector.is_usual}, shares)


def near_misses() -> dict[str, tuple[str, str | None]]:
    """Return the text of each near miss's case, and the rule that decides it if any does, by shape."""
    cases = {}
    for row in parse_yaml(NEAR_MISSES.read_text(encoding="utf-8"))[0]:
        for ending in row.get("endings", "").split() or [""]:
            cases[f"{row['shape']} {ending.lower()}".strip()] = row["text"].replace(SLOT, ending), row.get("rule")
    return cases


def _near_miss_lines() -> Iterator[str]:
    cases = near_misses()
    weights = {kind: near_miss_weights(cases, kind) for kind in NEAR_MISS_MIXTURES}
    for shape, (text, rule) in cases.items():
        kind, *rest = shape.split()
        fields = {"id": ".".join(["everyday.false", kind, "-".join(rest) or "any"]), "marked": _quoted(text)}
        if rule not in ("HOST-TLD", "SCHEME", "MAIL-HANDLE"):  # UTS #58 links what the other rules refuse.
            fields["marked"] = f"{{prose: {fields['marked']}}}"
        if rule:
            fields |= {"rule": rule, "level": "may" if rules()[rule].level == "may" else "should"}
        else:
            fields["judged"] = "false"
        if weighed := [f"{name}: {of_kind[shape]:.5f}" for name, of_kind in weights.items() if shape in of_kind]:
            fields["false_links"] = f"{{{', '.join(weighed)}}}"
        fields["why"] = _quoted(
            f"{_KINDS_OF_NEAR_MISS[kind]} is no link: {', '.join(rest).replace('-', ' ') or 'any'}."
        )
        if rule or weighed:
            yield _as_yaml(fields)


def build() -> dict[str, str]:
    """Return the text of each file, by name."""
    shapes = parse_yaml(SHAPES.read_text(encoding="utf-8"))[0]
    files = {name: [vector for table in tables for vector in vectors_of(table)] for name, tables in shapes.items()}
    others = [vector for name, file in files.items() if name != "chat" for vector in file]
    weights = _weights(others, traits, real_shares())
    # What is usual in documents gets no head start in chat.
    for_chat = [*files["chat"], *(vector._replace(is_usual=False) for vector in others)]
    chat_weights = _weights(for_chat, chat_traits, real_shares(CHAT_MIXTURE, CHAT_COUNTS))
    built = {
        f"{name}.yaml": HEADER.format(SHAPES.name)
        + "".join(_line(vector, weights.get(vector.id), chat_weights.get(vector.id)) for vector in file)
        for name, file in files.items()
    }
    return built | {"false.yaml": HEADER.format(NEAR_MISSES.name) + "".join(_near_miss_lines())}
