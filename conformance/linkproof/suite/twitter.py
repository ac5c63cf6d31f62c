"""Read the URL sections of twitter-text's conformance/extract.yml."""

from collections.abc import Iterator
from typing import Any

import msgspec

from linkproof.model.case import Case, Item
from linkproof.model.errors import CannotRun
from linkproof.model.operations import PROFILES
from linkproof.suite.foreign import Ids, infer_needs


class _Placed(msgspec.Struct):
    url: str
    indices: tuple[int, int]


class _Test(msgspec.Struct):
    description: str
    text: str
    expected: list[str | _Placed]


def read_twitter_text(document: dict[str, Any], source: str) -> Iterator[Case]:
    try:
        sections = msgspec.convert(document["tests"], dict[str, Any])
        of_urls = {name: tests for name, tests in sections.items() if "urls" in name.split("_")}
        tests_by_section = msgspec.convert(of_urls, dict[str, list[_Test]], strict=False)
    except msgspec.ValidationError as error:
        raise CannotRun(f"a file with `tests` is read as twitter-text's extract.yml: {error}") from None
    if not tests_by_section:
        raise CannotRun("a file with `tests` is read as twitter-text's extract.yml, but it has no URL section")
    for section, tests in tests_by_section.items():
        ids = Ids(f"links/twitter.{section}")
        for test in tests:
            items = tuple(_item(test.text, expected) for expected in test.expected)
            yield Case(
                id=ids.next_for(test.text),
                op="links",
                input=test.text,
                answers=dict.fromkeys(PROFILES["links"], (items,)),
                level="should",
                why=test.description,
                needs=infer_needs(test.text, [item.text or "" for item in items]),
                source=source,
            )


def _item(text: str, expected: str | _Placed) -> Item:
    if isinstance(expected, str):
        return Item(None, expected)
    start, end = expected.indices
    if text[start:end] != expected.url:
        raise CannotRun(f"the indices {[start, end]} do not hold {expected.url!r}")
    return Item((start, end), expected.url)
