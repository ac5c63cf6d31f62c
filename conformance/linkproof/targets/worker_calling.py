"""The part of the worker that calls the user's function, and turns what it returns into the protocol's results."""

from __future__ import annotations

import inspect
import itertools
import operator
import re
import reprlib
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Mapping
from typing import Any

MAX_RESULTS = 1_000_000
_MAX_REPR = 80


class Function:
    def __init__(self, function: Callable[..., Any], sample: list[str]) -> None:
        """Wrap a function. `sample` holds arguments that no sound function chokes on."""
        self._function = function
        self._sample = sample
        self.parameters, self._takes_any = _keywords(function)
        self._surely_takes_profile = "profile" in _keywords(function, follow_wrapped=False)[0]
        self._takes_profile: dict[str, bool] = {}
        self._loop: Any = None

    def accepts(self, name: str) -> bool:
        return self._takes_any or name in self.parameters

    def answer(self, request: dict[str, Any]) -> object:
        """Call the function on a request, and return its result in the protocol's form."""
        arguments = [request["input"], request["query"]] if "query" in request else [request["input"]]
        options, profile = request["options"], request["profile"]
        if request["op"] == "autolink" and "html" not in self.parameters:
            options = {}  # It takes HTML without being told.
        if not (profile and self.accepts("profile") and self._takes_profile.get(profile, True)):
            return self._call(arguments, options)
        try:
            return self._call(arguments, {**options, "profile": profile})
        except Exception:
            if self._surely_takes_profile or profile in self._takes_profile:
                raise
            self._takes_profile[profile] = not self._refuses(profile)
            if self._takes_profile[profile]:
                raise
        return self._call(arguments, options)

    def _refuses(self, profile: str) -> bool:
        """Return whether a wrapper hands `profile` to a function that has none. The sample tells that from a bug."""
        error = self._error_on_sample(profile=profile)
        return (error.startswith("TypeError") or "profile" in error) and error != self._error_on_sample()

    def _error_on_sample(self, **options: str) -> str:
        try:
            self._call(self._sample, options)
        except Exception as error:
            return _repr(error)
        return ""

    def _call(self, arguments: list[str], options: dict[str, Any]) -> object:
        returned = self._function(*arguments, **options)
        if not isinstance(returned, (list, str)) and isinstance(returned, (Awaitable, AsyncIterable)):
            if self._loop is None:
                import asyncio

                self._loop = asyncio.new_event_loop()
            returned = self._loop.run_until_complete(_awaited(returned))
        return to_result(returned)


def matcher(pattern: str) -> Callable[..., Any]:
    """Return the target of `--regex`. A result is a whole match, whatever groups the pattern has."""
    compiled = re.compile(pattern)
    return lambda text: [found.span() for found in compiled.finditer(text) if found.end() > found.start()]


def _keywords(function: Callable[..., Any], follow_wrapped: bool = True) -> tuple[set[str], bool]:
    """Return the keywords that a function names, and whether it takes any other."""
    try:
        parameters = inspect.signature(function, follow_wrapped=follow_wrapped).parameters
    except ValueError:  # Some functions written in C have no signature.
        return set(), False
    # The first parameter gets the input, even if it is called `html`.
    rest = list(parameters.values())[1:]
    named = {each.name for each in rest if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    return named, any(each.kind is each.VAR_KEYWORD for each in rest)


async def _awaited(returned: Any) -> Any:
    if isinstance(returned, Awaitable):
        returned = await returned
    if not isinstance(returned, AsyncIterable):
        return returned
    results = []
    async for found in returned:
        results.append(found)
        if len(results) > MAX_RESULTS:
            break
    return results


def to_result(returned: Any) -> object:
    if returned is None or isinstance(returned, str):
        return returned
    if isinstance(returned, (set, frozenset, Mapping)) or not isinstance(returned, Iterable):
        raise TypeError(f"it returned a {type(returned).__name__}, not its results in order")
    items = list(map(to_item, itertools.islice(returned, MAX_RESULTS + 1)))
    if len(items) > MAX_RESULTS:
        raise ValueError(f"it gave more than {MAX_RESULTS:,} results")
    return items


def to_item(found: Any) -> object:
    if isinstance(found, str):
        return found
    text = url = None
    if isinstance(found, re.Match) or (hasattr(found, "re") and callable(getattr(found, "span", None))):
        start, end = found.span()
    elif getattr(found, "_fields", None) == ("url", "start", "end"):
        text, start, end = found
    elif hasattr(found, "start") and hasattr(found, "end"):
        start, end, text = found.start, found.end, getattr(found, "text", None)
        url = getattr(found, "href", None) or getattr(found, "url", None)
    elif isinstance(found, (tuple, list)) and len(found) == 2 and not isinstance(found[0], str):
        start, end = found
    elif isinstance(found, (tuple, list)) and len(found) == 3 and _is_triple(*found):
        text, start, end = found
    elif isinstance(found, (tuple, list)) and len(found) == 3 and _is_triple(*found[::-1]):
        start, end, text = found
    elif isinstance(found, Mapping):
        start, end, text, url = found["start"], found["end"], found.get("text"), found.get("href") or found.get("url")
    elif hasattr(found, "last_index"):  # linkify-it's Match, whose `text` is for display.
        start, end, url = found.index, found.last_index, found.url
    else:
        raise TypeError(
            f"it gave {brief(found)}: not a string, a (start, end) pair, a match, or a thing with start and end"
        )
    start, end, url = operator.index(start), operator.index(end), url if isinstance(url, str) else None
    if text is None and url is None:
        return start, end
    return {"start": start, "end": end, "text": text, "url": url}


def _is_triple(text: Any, *offsets: Any) -> bool:
    return isinstance(text, str) and all(hasattr(offset, "__index__") for offset in offsets)


class _Abridged(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxtuple, self.maxdict = 2, 3, 3, 5

    def repr_str(self, value: str, level: int) -> str:
        return repr(value if len(value) <= 60 else f"{value[:40]}…{value[-19:]}")

    def repr_instance(self, value: Any, level: int) -> str:
        return written if len(written := _repr(value)) <= _MAX_REPR else f"<{type(value).__name__}>"


def _repr(value: Any) -> str:
    return re.sub(r" at 0x[0-9a-f]+", "", repr(value))


def brief(value: Any) -> str:
    """Return a repr for a message. A long one loses whole parts, so that its brackets still close."""
    return written if len(written := _repr(value)) <= _MAX_REPR else _Abridged().repr(value)
