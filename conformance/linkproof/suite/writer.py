"""Cases, written as a vector file."""

from collections.abc import Iterable
from itertools import groupby

from linkproof.model.case import Answer, Case
from linkproof.model.notation import mark
from linkproof.model.operations import OPERATIONS
from linkproof.model.text import is_invisible


def to_vector_file(cases: Iterable[Case]) -> str:
    """One YAML document for each operation. Each case has one answer, for one profile."""
    lines = []
    for op, of_op in groupby(sorted(cases, key=lambda case: case.op), lambda case: case.op):
        lines += ["---", f"op: {op}", "cases:"]
        for case in of_op:
            lines.append(f"  - id: {case.id.partition('/')[2]}")
            lines += [f"    {key}: {value}" for key, value in _fields(case).items()]
    return "".join(f"{line}\n" for line in lines)


def _fields(case: Case) -> dict[str, str]:
    fields = {"rule": case.rule} if case.rule else {}
    fields["why"] = _quoted(case.why)
    if case.needs:
        fields["needs"] = f"[{', '.join(sorted(case.needs))}]"
    if case.query is not None:
        fields["query"] = _quoted(case.query)
    ((profile, (answer, *_)),) = case.answers.items()
    for key, value in _answer_fields(case, answer).items():
        fields[key] = value if key == "input" else f"{{{profile}: {value}}}"
    return fields


def _answer_fields(case: Case, answer: Answer) -> dict[str, str]:
    shape = OPERATIONS[case.op].shape
    if isinstance(answer, str):
        if shape == "prefix":
            return {"marked": _quoted(mark(case.input, [(0, len(answer))]))}
        return {"input": _quoted(case.input), "output": _quoted(answer)}
    spans = [item.span for item in answer if item.span]
    fields = (
        {"marked": _quoted(mark(case.input, spans))} if len(spans) == len(answer) else {"input": _quoted(case.input)}
    )
    if shape == "words" and all(item.text for item in answer):
        fields["words"] = f"[{', '.join(_quoted(item.text or '') for item in answer)}]"
    return fields


def _quoted(text: str) -> str:
    def written(char: str) -> str:
        if is_invisible(char):
            return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"
        return f"\\{char}" if char in '"\\' else char

    return f'"{"".join(map(written, text))}"'
