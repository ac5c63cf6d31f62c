"""Read YAML strictly, so that a file cannot silently mean something other than it seems to.

Every scalar is a string, so the words `no` and `2024` stay words. The tree is built from the parser's events, which
lets the limits refuse a file before it costs time or memory.
"""

import re
from collections.abc import Iterable
from typing import Any

import yaml

from linkproof.files import MAX_FILE_BYTES
from linkproof.model.errors import CannotRun

MAX_NESTING = 32
MAX_ALIASED = MAX_FILE_BYTES  # All aliases together may expand to so many characters.
_NODE_WEIGHT = 16
# After any other key, ` #` may have been meant as text.
_MAY_HAVE_COMMENT = frozenset({"id", "rule", "op", "version", "needs", "options", "spans", "level", "weight"})
_COMMENT = re.compile("(?<![ \t])[ \t]+#")


class _Open:
    """A list or a mapping that is still being read."""

    __slots__ = ("anchor", "key", "value", "weight_before")

    def __init__(self, value: Any, anchor: str | None, weight_before: int) -> None:
        self.value = value
        self.anchor = anchor
        self.weight_before = weight_before
        self.key: str | None = None


class _Builder:
    def __init__(self, text: str) -> None:
        self.comments = {found.start() for found in _COMMENT.finditer(text)} if "#" in text else set()
        self.open = [_Open([], None, 0)]
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.weight = self.aliased = 0
        self.event: Any = None

    def read(self, events: Iterable[Any]) -> None:
        comments = self.comments
        for event in events:
            self.event, parent = event, self.open[-1]
            # Nearly every event is a key or a value with nothing to it, and a large file has a million.
            is_simple = type(event) is yaml.ScalarEvent and not (event.anchor or event.tag) and (value := event.value)
            if not is_simple or type(parent.value) is not dict or event.end_mark.index in comments:
                self._take(event)
                continue
            self.weight += _NODE_WEIGHT + len(value)
            if parent.key is not None:
                parent.value[parent.key], parent.key = value, None
            elif value in parent.value:
                raise ValueError(f"duplicate key {value!r}")
            else:
                parent.key = value

    def _take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) > MAX_NESTING:
                raise ValueError(f"nesting is deeper than the limit of {MAX_NESTING}")
            self.open.append(_Open({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor, self.weight))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self.open.pop()
            value = done.value
            if "<<" in value and isinstance(value, dict) and isinstance(value["<<"], dict):
                value = {**value.pop("<<"), **value}
            self._add(value, done.anchor, done.weight_before, 0)
        elif isinstance(event, yaml.ScalarEvent):
            self._add(self._scalar(event), event.anchor, self.weight, len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise ValueError(f"the alias *{event.anchor} has no anchor that ends before it")
            value, weight = self.anchors[event.anchor]
            self.aliased += weight
            if self.aliased > MAX_ALIASED:
                raise ValueError(f"aliases expand to more than the limit of {MAX_ALIASED // 2**20} MiB")
            self._add(value, None, self.weight, weight)

    def _scalar(self, event: Any) -> str | None:
        if event.tag:
            raise ValueError(f"YAML reads {event.tag} as a tag; put the text in quotes")
        is_plain = not event.style
        if is_plain and not event.value:
            return None
        is_cut = is_plain and event.end_mark.index in self.comments
        if is_cut and not any(collection.key in _MAY_HAVE_COMMENT for collection in self.open):
            raise ValueError(f"YAML cut the text {event.value!r} at ' #'; put it in quotes")
        return str(event.value)

    def _add(self, value: Any, anchor: str | None, weight_before: int, weight: int) -> None:
        self.weight += _NODE_WEIGHT + weight
        if anchor:
            self.anchors[anchor] = value, self.weight - weight_before
        parent = self.open[-1]
        if isinstance(parent.value, list):
            parent.value.append(value)
        elif parent.key is not None:
            parent.value[parent.key], parent.key = value, None
        elif not isinstance(value, str):
            raise ValueError("a key must be text")
        elif value in parent.value:
            raise ValueError(f"duplicate key {value!r}")
        else:
            parent.key = value

    def place(self, line: int) -> str:
        ids = [entry.value["id"] for entry in self.open if isinstance(entry.value, dict) and "id" in entry.value]
        return f"line {line + 1}" + (f", case {ids[0]}" if ids and isinstance(ids[0], str) else "")


def parse_yaml(text: str) -> list[Any]:
    """Return the documents in the text."""
    builder = _Builder(text)
    try:
        builder.read(iter(yaml.CSafeLoader(text).get_event, None))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        is_surrogate = "invalid Unicode character escape" in str(error.problem)
        hint = "; no input holds a lone surrogate, so write \\U0001F600 for an astral character" if is_surrogate else ""
        raise CannotRun(f"{builder.place(line)}: not valid YAML: {error.problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n")
        raise CannotRun(f"line {line + 1}: {error.reason}; write the character as an escape in double quotes") from None
    except ValueError as error:
        raise CannotRun(f"{builder.place(builder.event.start_mark.line)}: {error}") from None
    return [document for document in builder.open[0].value if document is not None]
