"""A long-lived process that speaks the protocol of docs/protocol.md."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from linkproof.model.case import Case, Fault, Reply
from linkproof.model.errors import CannotRun, require_known
from linkproof.model.offsets import Unit
from linkproof.model.operations import FEATURES, OPERATIONS
from linkproof.targets.base import Abilities, Target, did_not_start
from linkproof.targets.process import Broken, Process
from linkproof.targets.replies import read_result

PROTOCOL_VERSION = 1
MIN_START_SECONDS = 10


class _Greeting(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    version: str = ""
    ops: list[str] = msgspec.field(default_factory=lambda: ["links"])
    offsets: Unit = "codepoint"
    without: list[str] = []
    linkproof: int = PROTOCOL_VERSION


class Adapter(Target):
    def __init__(self, argv: Sequence[str], label: str, advice: str, cwd: Path, timeout: float) -> None:
        """Start it, or raise CannotRun with the `advice` on what to do next."""
        super().__init__(cwd, timeout)
        self._argv = argv
        self._last_id = 0
        try:
            greeting = self._start()[1]
            for op in greeting.ops:
                require_known("op", op, OPERATIONS)
            for feature in greeting.without:
                require_known("feature", feature, FEATURES)
        except BaseException as error:
            self.close(grace=0)
            if isinstance(error, Broken):
                raise did_not_start(label, error.fault, advice) from None
            if isinstance(error, CannotRun):
                raise CannotRun(f"{label} declares an {error}") from None
            raise
        self._unit = greeting.offsets
        name = f"{greeting.name or label} {greeting.version}".strip()
        self.abilities = Abilities(name, tuple(greeting.ops), frozenset(greeting.without))

    def _start(self) -> tuple[Process, _Greeting]:
        process = self._spawn(self._argv)
        greeting = _exchange(process, {"linkproof": PROTOCOL_VERSION}, max(self.timeout, MIN_START_SECONDS))
        if "error" in greeting:
            raise Broken(Fault(str(greeting["error"]), process.log, broke=True))
        try:
            if not greeting.keys() & {"name", "ops"}:
                raise msgspec.ValidationError("it has neither `name` nor `ops`")
            return process, msgspec.convert(greeting, _Greeting)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Broken(Fault(f"its greeting is not valid: {error}", process.log, broke=True)) from None

    def _ask(self, case: Case, profile: str | None) -> Reply:
        process = self._process or self._start()[0]
        self._last_id += 1
        request = {"id": self._last_id, "op": case.op, "input": case.input, "profile": profile, "options": case.options}
        if case.query is not None:
            request["query"] = case.query
        reply = _exchange(process, request, self.timeout)
        if reply.get("id") != self._last_id:
            detail = f"the request's id was {self._last_id}, and the reply was {reply!r:.200}"
            raise Broken(Fault("its reply does not carry the request's id", detail, broke=True))
        if reply.get("error") is not None:
            return Fault(str(reply["error"])[:500], process.log)
        if "result" not in reply:
            return Fault("its reply has neither `result` nor `error`", process.log)
        return read_result(reply["result"], case, self._unit)


def _exchange(process: Process, message: dict[str, Any], timeout: float) -> dict[str, Any]:
    # ASCII only, since some line readers also split at U+2028.
    line = process.ask_line(json.dumps(message).encode() + b"\n", timeout)
    try:
        reply = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        detail = f"stdout is for replies; write logs to stderr. The line was: {line[:200].decode(errors='replace')}"
        raise Broken(
            Fault("it printed a line that is not a JSON object", f"{detail}\n{process.log}".strip(), broke=True)
        )
    return reply
