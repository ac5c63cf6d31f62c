"""An adapter: a long-lived process that speaks the protocol of docs/protocol.md."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from linkproof.model.case import Case, Fault, Reply, Takes
from linkproof.model.errors import CannotRun, require_known
from linkproof.model.offsets import Unit
from linkproof.model.operations import FEATURES, OPERATIONS, OPTIONS
from linkproof.targets.base import Abilities, Target, did_not_start
from linkproof.targets.plain_text import split_text
from linkproof.targets.process import Broken, Process
from linkproof.targets.replies import abridged, bad, read_result
from linkproof.targets.spec import Returns, TargetSpec
from linkproof.targets.worker_calling import brief

PROTOCOL_VERSION = 1
MIN_START_SECONDS = 10

_MISFIT = (
    "{} is installed, but the built-in adapter does not work with that release. Upgrade it or, to test this one, "
    "call it from a function or an adapter of your own (docs/targets.md)."
)
_NO_RESULT = 'For no links, reply with "result": [] or null. Does its JSON encoder leave out empty fields?'


class _Greeting(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    version: str = ""
    file: str = ""
    call: str = ""
    ops: list[str] = msgspec.field(default_factory=lambda: ["links"])
    offsets: Unit = "codepoint"
    returns: Returns | None = None
    takes: Takes | None = None
    options: list[str] | None = None
    without: list[str] = []
    parameters: list[str] = []  # Only our worker sends this. It lists the options that a function's signature names.
    linkproof: int = PROTOCOL_VERSION

    def abilities(self, label: str, cwd: Path) -> Abilities:
        for op in self.ops:
            require_known("op", op, OPERATIONS)
        for feature in self.without:
            require_known("feature", feature, FEATURES)
        for option in self.options or ():
            require_known("option", option, OPTIONS)
        not_declared = OPTIONS.difference(self.options or (), self.parameters)
        in_doubt = [name for op in self.ops for name in OPERATIONS[op].options] if self.options is None else []
        file = Path(self.file)
        return Abilities(
            f"{self.name or label} {self.version}".strip(),
            tuple(self.ops),
            without=not_declared.union(self.without),
            undeclared=not_declared.intersection(in_doubt).difference(self.without),
            file=str(file.relative_to(cwd)) if file.is_relative_to(cwd) else self.file,
            call=self.call,
            version=self.version,
        )


class Adapter(Target):
    def __init__(self, argv: Sequence[str], label: str, advice: str, spec: TargetSpec) -> None:
        """Start the adapter, or raise CannotRun with the `advice` on what to do next."""
        super().__init__(spec)
        self._argv = argv
        self._advice = advice
        self._last_id = 0
        try:
            greeting = self._start()[1]
            self.abilities = greeting.abilities(label, spec.cwd.resolve())
        except BaseException as error:
            self.close(grace=0)
            if isinstance(error, Broken):
                raise did_not_start(label, error.fault, self._advice) from None
            if isinstance(error, CannotRun):
                raise CannotRun(f"{label} declares an {error}") from None
            raise
        self._unit = greeting.offsets
        self.returns = greeting.returns or spec.returns or "links"
        self.takes = greeting.takes or spec.takes or "text"
        self._offer_autolink()
        if self.returns == "text" and "words" not in self.abilities.ops:
            self.close()
            raise CannotRun(f"a target that returns text must do words; {label} does {', '.join(self.abilities.ops)}")

    def _start(self) -> tuple[Process, _Greeting]:
        process = self._spawn(self._argv)
        process.send([self._encode({"linkproof": PROTOCOL_VERSION})])
        line = _read_object(process, max(self.timeout, MIN_START_SECONDS))
        if error := _error_in(line):
            if release := line.get("misfit"):  # Only our own adapters say this.
                self._advice = _MISFIT.format(release)
            raise Broken(Fault("crashed", error, process.log))
        # Typed languages write every field of a record, set or not. But no options at all is a statement.
        greeting = {key: value for key, value in line.items() if value or (key, value) == ("options", [])}
        try:
            if not line.keys() & {"name", "ops"}:
                raise msgspec.ValidationError("it has neither `name` nor `ops`")
            return process, msgspec.convert(greeting, _Greeting)
        except (msgspec.ValidationError, UnicodeError) as invalid:
            raise Broken(Fault("crashed", f"its greeting is not valid: {invalid}", process.log)) from None

    def _idle_process(self) -> Process:
        if self._process and self._process.owed:  # Nobody waits for those replies any more.
            self.close(grace=0)
        return self._process or self._start()[0]

    def _ask(self, case: Case, profile: str) -> Reply:
        process = self._idle_process()
        process.send([self._request(case, profile)])
        return self._read_reply(process, case, profile, self._last_id)

    def _request(self, case: Case, profile: str) -> bytes:
        self._last_id += 1
        op = "links" if case.op == "autolink" and self.autolink_is_links else case.op
        options = case.options
        # A target that can read both text and HTML has to be told which it gets.
        if self._gets_html(case) and (op == "autolink" or "html" not in self.abilities.without):
            options = {**options, "html": True}
        request = {"id": self._last_id, "op": op, "input": self._input(case), "profile": profile, "options": options}
        if case.query is not None:
            request["query"] = case.query
        return self._encode(request)

    def _encode(self, message: dict[str, Any]) -> bytes:
        return json.dumps(message).encode()  # ASCII only, since some line readers also split at U+2028.

    def _read_reply(self, process: Process, case: Case, profile: str, id: int) -> Reply:
        reply = _read_object(process, self.timeout)
        if reply.get("id") != id:
            detail = f"the request's id was {id}, and the reply was {brief(reply)}"
            raise Broken(Fault("crashed", "its reply does not carry the request's id", detail))
        if error := _error_in(reply):
            return Fault("raised", abridged(error), process.log)
        if "result" not in reply:
            return Fault("raised", "its reply has neither `result` nor `error`", f"{_NO_RESULT}\n{process.log}".strip())
        result = reply["result"]
        if self._gives_html(case):
            if not isinstance(result, str):
                return bad(f"it returns HTML as one string, not {brief(result)}")
            return self._read_html(result, case)
        if self.gives_text(case):
            if not isinstance(result, str | None):
                return bad(f"it returns text as one string, not {brief(result)}")
            return split_text(result or "", profile)
        if isinstance(result, str):
            self._note_string(result, case)
        return read_result(result, case, self._unit)


def _error_in(reply: dict[str, Any]) -> str:
    """Return the reply's error, or "". Go writes no error as "", but an error value as {}."""
    error = reply.get("error")
    return "" if error is None or error is False else str(error)


def _read_object(process: Process, timeout: float) -> dict[str, Any]:
    line = process.read_line(timeout)
    try:
        try:
            reply = msgspec.json.decode(line)
        except ValueError:  # The slower reader also takes a BOM and lone surrogates.
            reply = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        detail = f"stdout is for replies; write logs to stderr. The line was: {abridged(line.decode(errors='replace'))}"
        raise Broken(
            Fault("crashed", "it printed a line that is not a JSON object", f"{detail}\n{process.log}".strip())
        )
    return reply
