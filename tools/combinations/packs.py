"""Turn packs of lines into the cases of a vector file."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linkproof.model.notation import unmark
from linkproof.model.text import is_invisible
from linkproof.suite.foreign import infer_needs

_MOST_LINES = 150
_HEADER = "# Built by tools/combinations: edit that. Each line of a case stands alone.\n"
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
    needs: tuple[str, ...] = ()  # For links, they are read from the lines.
    profile: str = ""  # If only this profile has these answers.
    query: str | None = None
    is_html: bool = False  # The case has the option `html`.
    most_lines: int = _MOST_LINES


def marked(text: str) -> str:
    return f"⸠{text}⸡"


def to_file(op: str, family: str, packs: Iterable[Pack]) -> str:
    cases = (case for pack in packs for case in _cases(op, family, pack))
    return f"{_HEADER}op: {op}\nfamily: {family}\ncases:\n" + "".join(cases)


def _cases(op: str, family: str, pack: Pack) -> Iterator[str]:
    """A target skips a case if it lacks one of its needs. So lines with other needs go into other cases."""
    groups: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for line in dict.fromkeys(pack.lines):
        groups[_variant(line) if op == "links" else ()].append(line)
    for variant, group in groups.items():
        for start in range(0, len(group), pack.most_lines):
            lines = group[start : start + pack.most_lines]
            suffixes = [*variant, str(start // pack.most_lines + 1)] if start else variant
            fields = {"id": "-".join([f"{family}.{pack.id}", *suffixes]), "rule": pack.rule}
            if pack.level or "either" in variant:
                fields["level"] = pack.level or "should"
            fields["why"] = _quoted(f"{pack.why} ({', '.join(suffixes)})." if suffixes else f"{pack.why}.")
            # Any target can be asked to leave ordinary text alone, so only links bring needs.
            needs = infer_needs("", [link for line in lines for link in _links(line)]) if op == "links" else pack.needs
            if needs:
                fields["needs"] = f"[{', '.join(sorted(needs))}]"
            if pack.is_html:
                fields["options"] = "{html: true}"
            if pack.query is not None:
                fields["query"] = _quoted(pack.query)
            fields |= _answers(op, pack, lines)
            yield "- " + "  ".join(f"{key}: {value}\n" for key, value in fields.items())


def _links(line: Line) -> list[str]:
    answers = map(unmark, line if isinstance(line, Either) else [line])
    return [text[start:end].removeprefix("//") for text, spans in answers for start, end in spans]


def _variant(line: Line) -> tuple[str, ...]:
    """These words end the ID of the line's case. They say what the line needs, and whether it has two answers."""
    links = _links(line)
    needs = infer_needs("", links)
    words = [suffix for need, suffix in _SUFFIXES.items() if need in needs]
    if bare := [link for link in links if "bare-host" in infer_needs("", [link])]:
        words.insert(0, "www" if all(link.lower().startswith("www.") for link in bare) else "bare")
    if isinstance(line, Either):
        words.append("either")
    return tuple(words)


def _answers(op: str, pack: Pack, lines: list[Line]) -> dict[str, str]:
    pairs = [line if isinstance(line, Either) else (line, line) for line in lines]
    one, other = ("\n".join(answers) for answers in zip(*pairs, strict=True))
    if op == "autolink":
        return {"takes": "html", "input": _quoted(one)}
    fields = {"marked": _quoted(one) if one == other else f"[{_quoted(one)}, {_quoted(other)}]"}
    if op == "words":
        text, spans = unmark(one)
        words = (html.unescape(re.sub("<[^>]*>", "", text[start:end])).lower() for start, end in spans)
        fields["words"] = f"[{', '.join(map(_quoted, words))}]"
    return {key: f"{{{pack.profile}: {value}}}" for key, value in fields.items()} if pack.profile else fields


def _quoted(text: str) -> str:
    def escaped(char: str) -> str:
        return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"

    written = json.dumps(text, ensure_ascii=False)
    return re.sub("[^ -~]", lambda found: escaped(found[0]) if is_invisible(found[0]) else found[0], written)
