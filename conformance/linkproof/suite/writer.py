"""Write cases as a vector file."""

import re
from collections.abc import Iterable
from itertools import groupby

from linkproof.model.case import Answer, Case
from linkproof.model.notation import CLOSE, OPEN, mark
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import is_invisible

_NOT_PLAIN = re.compile(r'[^ -~]|["\\]')
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def to_vector_file(cases: Iterable[Case]) -> str:
    """Write one YAML document for each operation. Each case has one answer, for one profile."""
    lines = []
    for op, of_op in groupby(sorted(cases, key=lambda case: case.op), lambda case: case.op):
        lines += document_start(op)
        for case in of_op:
            lines += case_lines(case)
    return "".join(f"{line}\n" for line in lines)


def document_start(op: str) -> list[str]:
    return ["---", f"op: {op}", "cases:"]


def case_lines(case: Case, indent: str = "  ") -> list[str]:
    fields = [f"{indent}  {key}: {value}" for key, value in _fields(case).items()]
    return [f"{indent}- id: {case.id.partition('/')[2]}", *fields]


def _fields(case: Case) -> dict[str, str]:
    fields = {"rule": case.rule} if case.rule else {}
    fields["why"] = quoted(case.why)
    if case.needs:
        fields["needs"] = f"[{', '.join(sorted(case.needs))}]"
    if case.query is not None:
        fields["query"] = quoted(case.query)
    if OPERATIONS[case.op].shape == "html":
        if case.takes == "html":
            fields["takes"] = "html"
        fields["input"] = quoted(case.input)
        return fields
    ((profile, (answer, *_)),) = case.answers.items()
    for key, value in _answer_fields(case, answer).items():
        fields[key] = value if key == "input" else f"{{{profile}: {value}}}"
    return fields


def _answer_fields(case: Case, answer: Answer) -> dict[str, str]:
    shape = OPERATIONS[case.op].shape
    if isinstance(answer, str):
        if shape == "prefix":
            return _span_fields(case.input, [(0, len(answer))])
        return {"input": quoted(case.input), "output": quoted(answer)}
    spans = [item.span for item in answer if item.span]
    fields = _span_fields(case.input, spans) if len(spans) == len(answer) else {"input": quoted(case.input)}
    if shape == "words" and all(item.text for item in answer):
        fields["words"] = f"[{', '.join(quoted(item.text or '') for item in answer)}]"
    return fields


def _span_fields(text: str, spans: list[tuple[int, int]]) -> dict[str, str]:
    if OPEN in text or CLOSE in text:
        return {"input": quoted(text), "spans": str([list(span) for span in spans])}
    return {"marked": quoted(mark(text, spans))}


def quoted(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        char = found[0]
        if char in _ESCAPES or not is_invisible(char):
            return _ESCAPES.get(char, char)
        return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"

    return f'"{_NOT_PLAIN.sub(written, text)}"'
