"""Read our own vector files, as docs/vectors.md describes them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from linkproof.model.case import LEVELS, TEXT_KINDS, Answer, Case, Item, Level, Takes, items_at
from linkproof.model.errors import CannotRun, known_name, require_known
from linkproof.model.notation import unmark
from linkproof.model.operations import FEATURES, OPERATIONS, PROFILES, Operation
from linkproof.model.rules import Rule, rules

FORMAT_VERSION = 1
_TAKES: tuple[Takes, ...] = ("text", "html")  # A Markdown target gets the cases of plain text.

_ID = re.compile(r"[\w.-]+")
_Spans = list[tuple[int, int]]
_OneOrMore = str | list[str]
_Words = list[_OneOrMore]
_COMMON_KEYS = {"id", "rule", "why", "needs", "options", "level", "weight"}
_KEYS_BY_SHAPE = {
    "stretches": {"marked", "input", "spans"},
    "prefix": {"marked", "input", "spans"},
    "words": {"marked", "input", "spans", "words"},
    "string": {"input", "output"},
    "html": {"input", "takes"},
}


class _File(msgspec.Struct):
    op: str
    cases: list[dict[str, Any]]
    version: int = FORMAT_VERSION
    family: str = ""


class _Vector(msgspec.Struct):
    id: str
    rule: str | None = None
    level: str | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    chat_weight: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    false_links: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1000)]] = {}
    judged: bool = True
    why: str | None = None
    needs: list[str] = []
    options: dict[str, Any] = {}
    query: str | None = None
    marked: _OneOrMore | dict[str, _OneOrMore] | None = None
    input: str | None = None
    spans: _Spans | dict[str, _Spans] | None = None
    output: _OneOrMore | dict[str, _OneOrMore] | None = None
    words: _Words | dict[str, _Words] | None = None
    urls: list[str] | None = None
    takes: str = "text"


def read_vectors(document: Any, source: str, *, is_builtin: bool = False) -> Iterator[Case]:
    if not isinstance(document, dict):
        raise CannotRun("a vector file is a mapping with the keys `op` and `cases`")
    if document.get("version", str(FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise CannotRun(f"format version {document['version']} is not {FORMAT_VERSION}; upgrade linkproof to read it")
    for key in document:
        require_known("key", key, _File.__struct_fields__)
    file: _File = _convert(document, _File)
    operation = OPERATIONS[known_name("op", file.op, OPERATIONS)]
    if not file.cases:
        raise CannotRun("the file has no cases")
    keys = _COMMON_KEYS | _KEYS_BY_SHAPE[operation.shape] | ({"query"} if operation.takes_query else set())
    if operation.name == "links":
        keys |= {"urls", "chat_weight", "false_links", "judged"}
    for number, fields in enumerate(file.cases, 1):
        try:
            case = _read_case(fields, operation, keys, source, is_builtin)
            yield _by_line(case) if file.family else case
        except (CannotRun, ValueError) as error:
            raise CannotRun(f"case {fields.get('id') or f'number {number}'}: {error}") from None


def _by_line(case: Case) -> Case:
    for answer in (answer for accepted in case.answers.values() for answer in accepted):
        if isinstance(answer, str) or (answer and not answer[0].span):
            raise ValueError("a `family` is judged line by line, so its answers must be marked links, words or hits")
    return replace(case, is_by_line=True)


def _convert(value: Any, model: Any) -> Any:
    try:
        return msgspec.convert(value, model, strict=False)
    except msgspec.ValidationError as error:
        raise CannotRun(str(error).replace("`$.", "`")) from None


def _read_case(fields: dict[str, Any], operation: Operation, keys: set[str], source: str, is_builtin: bool) -> Case:
    if None in fields.values() or not keys.issuperset(fields):
        for key, value in fields.items():
            require_known("key", key, keys)
            if value is None and key != "why":
                raise ValueError(f"`{key}` has no value; text that starts with # needs quotes")
    vector: _Vector = _convert(fields, _Vector)
    if not _ID.fullmatch(vector.id):
        raise ValueError("an ID is letters, digits, '.', '_' and '-'")
    if operation.takes_query and vector.query is None:
        raise ValueError("`query` is missing")
    options = {}
    for name, value in vector.options.items():
        require_known("option", name, operation.options)
        options[name] = _convert(value, operation.options[name])
    rule = None if vector.rule is None else rules()[known_name("rule", vector.rule, rules())]

    own_profiles = rule.word_profiles if rule and operation.area == "words" else ()
    text, answers = _read_answers(vector, operation, own_profiles or PROFILES[operation.area])
    if (urls := vector.urls) is not None:
        answers = {name: tuple(_with_urls(one, urls) for one in accepted) for name, accepted in answers.items()}
    if vector.false_links and answers.get("prose") != ((),):
        raise ValueError("a case with `false_links` holds no link under `prose`")
    if not (vector.judged or vector.false_links):
        raise ValueError("a case with `judged: false` counts only by its `false_links`, and has none")
    return Case(
        id=f"{operation.name}/{vector.id}",
        op=operation.name,
        input=text,
        answers=answers,
        rule=rule.id if rule else None,
        level=_level(vector, rule, is_builtin),
        weight=vector.weight,
        chat_weight=vector.chat_weight,
        false_links={known_name("kind of text", kind, TEXT_KINDS): n for kind, n in vector.false_links.items()},
        is_judged=vector.judged,
        why=vector.why or "",
        needs=_features((*vector.needs, *options)),
        options=options,
        query=vector.query,
        takes=known_name("takes", vector.takes, _TAKES),
        source=source,
    )


@lru_cache
def _features(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(known_name("feature", name, FEATURES) for name in names)


def _level(vector: _Vector, rule: Rule | None, is_builtin: bool) -> Level:
    if vector.level is not None:
        return known_name("level", vector.level, LEVELS)
    if rule is None:
        return "must"
    # A usual run leaves `may` cases out, but a user who writes a case wants it judged, whatever we think of its rule.
    return "should" if rule.level == "may" and not is_builtin else rule.level


def _with_urls(answer: Answer, urls: list[str]) -> Answer:
    if isinstance(answer, str) or len(answer) != len(urls):
        raise ValueError("`urls` lists one url for each link, in every answer")
    return tuple(item._replace(url=url) for item, url in zip(answer, urls, strict=True))


def _read_answers(
    vector: _Vector, operation: Operation, unnamed: tuple[str, ...]
) -> tuple[str, dict[str, tuple[Answer, ...]]]:
    """Return the input, and the acceptable answers by profile.

    An answer that names no profile holds for the profiles in `unnamed`.
    """
    if operation.shape == "html":
        if vector.input is None:
            raise ValueError("`input` is missing")
        return vector.input, dict.fromkeys(unnamed, ())
    if isinstance(vector.marked, str) and vector.input is None and vector.spans is None and vector.words is None:
        text, spans = unmark(vector.marked)
        return text, dict.fromkeys(unnamed, (_answer(operation, text, spans, None),))
    if (vector.marked is None) == (vector.input is None) or (vector.marked is not None and vector.spans is not None):
        raise ValueError(
            "`input` is missing" if operation.shape == "string" else "give `marked`, or `input` with `spans`"
        )
    given = [value for value in (vector.marked, vector.spans, vector.output, vector.words) if value is not None]
    if not given:
        raise ValueError(f"`{'output' if operation.shape == 'string' else 'spans'}` is missing")
    named = [list(value) for value in given if isinstance(value, dict)]
    if not all(named) or any(set(profiles) != set(named[0]) for profiles in named):
        raise ValueError("each mapping of answers must name the same profiles, and at least one")

    inputs = set() if vector.input is None else {vector.input}
    answers: dict[str, tuple[Answer, ...]] = {}
    for profile in named[0] if named else unnamed:
        require_known("profile", profile, PROFILES[operation.area])
        word_lists = _word_lists(_under(profile, vector.words))
        if vector.output is not None:
            answers[profile] = tuple(_alternatives(_under(profile, vector.output)))
        elif vector.marked is not None:
            unmarked = [unmark(marked) for marked in _alternatives(_under(profile, vector.marked))]
            inputs.update(text for text, _ in unmarked)
            answers[profile] = _answers(operation, unmarked, word_lists)
        elif vector.spans is not None:
            answers[profile] = _answers(operation, [(vector.input or "", _under(profile, vector.spans))], word_lists)
        else:
            answers[profile] = tuple(tuple(Item(None, word) for word in words) for words in word_lists)
    if len(inputs) > 1:
        raise ValueError("the answers differ in their input, once the marks are taken out")
    return inputs.pop(), answers


def _under(profile: str, value: Any) -> Any:
    return value[profile] if isinstance(value, dict) else value


def _alternatives(value: _OneOrMore) -> list[str]:
    if value == []:
        raise ValueError("a list of acceptable answers cannot be empty")
    return [value] if isinstance(value, str) else value


def _word_lists(words: Any) -> list[Any]:
    """Return the acceptable lists of index forms. `words` is one such list, or several."""
    nested = [isinstance(one, list) for one in words or ()]
    if any(nested) and not all(nested):
        raise ValueError("`words` is a list of words, or a list of such lists")
    return list(words) if any(nested) else [words]


def _answers(operation: Operation, marked: list[tuple[str, _Spans]], word_lists: list[Any]) -> tuple[Answer, ...]:
    """Pair each set of spans with each list of as many words. `_answer` refuses one that is left."""
    pairs = [(one, words) for one in marked for words in word_lists if words is None or len(words) == len(one[1])]
    if word_lists != [None]:
        pairs += [(one, word_lists[0]) for one in marked if all(one != pair[0] for pair in pairs)]
        pairs += [(marked[0], words) for words in word_lists if all(words != pair[1] for pair in pairs)]
    return tuple(_answer(operation, text, spans, words) for (text, spans), words in pairs)


def _answer(operation: Operation, text: str, spans: _Spans, words: list[str] | None) -> Answer:
    if operation.shape == "prefix":
        if len(spans) != 1 or spans[0][0] != 0 or not 0 <= spans[0][1] <= len(text):
            raise ValueError("mark one prefix: the part of the input that is kept")
        return text[: spans[0][1]]
    reached = 0
    for start, end in spans:
        if not reached <= start < end <= len(text):
            raise ValueError(f"the span [{start}, {end}] is empty, out of order or outside the input")
        reached = end
    if words is None:
        return items_at(spans)
    if len(words) != len(spans):
        raise ValueError(f"{len(spans)} spans are marked, but `words` lists {len(words)}")
    return tuple(map(Item, spans, words))
