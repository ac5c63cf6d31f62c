"""Turn packs of lines into the cases of a vector file."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linkproof.model.link_parts import LinkParts
from linkproof.model.notation import unmark
from linkproof.suite.foreign import infer_needs
from linkproof.suite.writer import quoted
from yaml_text import scalar

_MOST_LINES = 150
_HEADER = "# Built by tools/combinations: edit that.\n"
_SUFFIXES = {"more-schemes": "schemes", "email": "mail", "idn": "idn", "ip": "ip"}


class Either(NamedTuple):
    """A line with two right answers."""

    one: str
    other: str


Line = str | Either


class Pack(NamedTuple):
    id: str
    rule: str
    why: str
    lines: Iterable[Line]
    level: str = ""  # By default it is the rule's.
    either_level: str = "should"  # That of the lines with two answers, unless the pack has a level.
    needs: tuple[str, ...] = ()  # For links, they are read from the lines.
    profile: str = ""  # If only this profile has these answers.
    query: str | None = None
    is_html: bool = False  # The case has the option `html`.
    most_lines: int = _MOST_LINES
    is_whole: bool = False  # The lines test something only together, so they are one input.
    variant: tuple[str, ...] = ()  # The ending of a released ID, where it is not what `_variant` gives.


def marked(text: str) -> str:
    return f"⸠{text}⸡"


def to_file(op: str, family: str, packs: Iterable[Pack]) -> str:
    """Return a document for the family, and another for the packs that must be asked whole."""
    documents: dict[str, list[str]] = defaultdict(list)
    for pack in packs:
        kind = "# Each case is one input." if pack.is_whole else f"# Each line is one input.\nfamily: {family}"
        documents[f"---\nop: {op}\n{kind}\ncases:\n"] += _cases(op, family, pack)
    return _HEADER + "".join(opening + "".join(cases) for opening, cases in documents.items())


def _cases(op: str, family: str, pack: Pack) -> Iterator[str]:
    """Yield a case for each set of needs, since a target skips a whole case if it lacks one of them."""
    groups: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for line in dict.fromkeys(pack.lines):
        if "\n" in "".join(line) and not pack.is_whole:
            raise ValueError(f"{family}.{pack.id} has a line break inside an input, so it needs `is_whole`")
        groups[(pack.variant or _variant(line)) if op == "links" else ()].append(line)
    for variant, group in groups.items():
        size = len(group) if pack.is_whole else pack.most_lines
        for start in range(0, len(group), size):
            lines = group[start : start + size]
            suffixes = [*variant, str(start // size + 1)] if start else variant
            fields = {"id": "-".join([f"{family}.{pack.id}", *suffixes]), "rule": pack.rule}
            if pack.level or "either" in variant:
                fields["level"] = pack.level or pack.either_level
            fields["why"] = quoted(f"{pack.why} ({', '.join(suffixes)})." if suffixes else f"{pack.why}.")
            # Any target can be asked to leave ordinary text alone, so only links bring needs.
            needs = infer_needs("", [link for line in lines for link in _links(line)]) if op == "links" else pack.needs
            if needs:
                fields["needs"] = f"[{', '.join(sorted(needs))}]"
            if pack.is_html:
                fields["options"] = "{html: true}"
            if pack.query is not None:
                fields["query"] = quoted(pack.query)
            fields |= _answers(op, pack, lines)
            yield "- " + "  ".join(f"{_entry(key, value)}\n" for key, value in fields.items())


def _links(line: Line) -> list[str]:
    answers = map(unmark, line if isinstance(line, Either) else [line])
    return [html.unescape(text[start:end]) for text, spans in answers for start, end in spans]


def _variant(line: Line) -> tuple[str, ...]:
    """Return the words that end the ID of the line's case: what it needs, and whether it has two answers."""
    links = _links(line)
    needs = infer_needs("", links)
    words = [suffix for need, suffix in _SUFFIXES.items() if need in needs]
    if bare := [link for link in links if "bare-host" in infer_needs("", [link])]:
        words.insert(0, "www" if all(LinkParts(link).labels[0].lower() == "www" for link in bare) else "bare")
    if isinstance(line, Either):
        words.append("either")
    return tuple(words)


def _answers(op: str, pack: Pack, lines: list[Line]) -> dict[str, str]:
    pairs = [line if isinstance(line, Either) else (line, line) for line in lines]
    one, other = ("\n".join(answers) for answers in zip(*pairs, strict=True))
    indent = " " * (6 if pack.profile else 4)
    if op == "autolink":
        return {**({"takes": "html"} if pack.rule == "OUT-MARKUP" else {}), "input": scalar(one, indent)}
    if one == other:
        fields = {"marked": scalar(one, indent)}
    else:
        fields = {"marked": "".join(f"\n{indent}- {scalar(answer, indent + '  ')}" for answer in (one, other))}
    if op == "words":
        rows = (", ".join(map(quoted, words)) for line in one.split("\n") if (words := _words(line)))
        fields["words"] = "[" + "".join(f"\n{indent}{row}," for row in rows) + f"\n{indent}]"
    if pack.profile:
        return {key: f"\n    {_entry(pack.profile, value)}" for key, value in fields.items()}
    return fields


def _words(line: str) -> list[str]:
    text, spans = unmark(line)
    return [html.unescape(re.sub("<[^>]*>", "", text[start:end])).lower() for start, end in spans]


def _entry(key: str, value: str) -> str:
    return f"{key}:{value}" if value.startswith("\n") else f"{key}: {value}"
