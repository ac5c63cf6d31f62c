"""The one interface behind which every kind of target stands."""

import copy
import html
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from linkproof.model.case import Case, Fault, Reply, Takes
from linkproof.model.errors import CannotRun
from linkproof.model.markup import attribute_values, tokens
from linkproof.model.operations import OPERATIONS
from linkproof.peers.about import with_setup
from linkproof.targets.anchors import HTML_HINT, looks_like_html, read_anchors
from linkproof.targets.plain_text import TEXT_HINT
from linkproof.targets.process import Broken, Process, Watcher, end_strays
from linkproof.targets.spec import Returns, TargetSpec

# A tag that comes through shows by its `y`.
_RAW_MARKUP = "a <b>y</b> <i>y</i> <em>y</em> <span>y</span> <img src=y alt=y> https://example.com/a"


class Abilities(NamedTuple):
    name: str
    ops: tuple[str, ...]
    without: frozenset[str]  # It lacks these features, among which is every option that it does not declare.
    undeclared: frozenset[str] = frozenset()  # It neither declares these options nor rules them out.
    file: str = ""  # The code that is tested, where that is known.
    call: str = ""  # The call that writes its HTML, where the name does not say.
    version: str = ""  # The name ends in this.
    setup: str = ""  # The call and settings behind a built-in name.

    @property
    def described(self) -> str:
        return with_setup(self.name, self.setup)

    def pick(self, ops: Sequence[str]) -> tuple[str, ...]:
        """Return the operations that the user asked for, or else all that the target does."""
        if missing := [op for op in ops if op not in self.ops]:
            raise CannotRun(f"{self.name} does not do {missing[0]}; it does {', '.join(self.ops)}")
        return tuple(op for op in self.ops if op in ops or not ops)


def did_not_start(label: str, fault: Fault, advice: str) -> CannotRun:
    log = "".join(f"\n  | {line}" for line in fault.detail.splitlines())
    return CannotRun(f"{label} did not start: {fault.message}{log}\n{advice}")


class Target(ABC):
    abilities: Abilities
    returns: Returns = "links"
    takes: Takes = "text"  # It counts only for the operations that return HTML.
    passes_markup: bool | None = None  # None until `try_markup` has shown it.
    autolink_is_links = False  # Whether one call, which returns HTML, answers both operations.
    starts_a_process_a_case = False
    can_run_twice = False  # It is known to share no file or port with a copy of itself.
    end_of_log = ""  # It writes this to stderr before each reply.

    def __init__(self, spec: TargetSpec) -> None:
        self.spec = spec
        self.timeout = spec.timeout
        self._process: Process | None = None
        self._watcher: Watcher | None = None
        self._tag = secrets.token_hex(8)
        self.hints: list[str] = []  # Its twins share this.

    @property
    def hint(self) -> str:
        """Advice for the user, once an answer has shown that the target is run in the wrong way."""
        return " ".join(dict.fromkeys(self.hints))

    def ask(self, case: Case, profile: str) -> Reply:
        """Return the target's reply. If the target crashes or hangs, the reply is a Fault."""
        try:
            return self._ask(case, profile)
        except Broken as broken:
            self.close(grace=0)
            return broken.fault

    def ask_many(self, questions: Sequence[tuple[Case, str]]) -> Iterator[Reply]:
        """Yield the reply to each case, in order. Between two, the caller may `ask`, `close` or walk away."""
        for case, profile in questions:
            yield self.ask(case, profile)

    @abstractmethod
    def _ask(self, case: Case, profile: str) -> Reply: ...

    def _gives_html(self, case: Case) -> bool:
        return case.op == "autolink" or (self.returns == "html" and case.op == "links")

    def gives_text(self, case: Case) -> bool:
        return self.returns == "text" and case.op == "words"

    def _offer_autolink(self) -> None:
        """Add `autolink` if the target returns its links as HTML, even if it has never heard of that."""
        ops = self.abilities.ops
        if self.returns == "html" and "links" in ops and "autolink" not in ops:
            self.abilities = self.abilities._replace(ops=(*ops, "autolink"))
            self.autolink_is_links = True

    def confirm_autolink(self) -> None:
        """Drop a module's `autolink` unless it turns a URL into an anchor. The name has other uses."""
        reply = self.ask(Case("sample", "autolink", OPERATIONS["autolink"].sample), "")
        if not isinstance(reply, str) or "<a" not in reply.lower():
            self.abilities = self.abilities._replace(ops=tuple(op for op in self.abilities.ops if op != "autolink"))
            self.hints.append("Its `autolink` gave no anchor for a plain link, and is left out. --op autolink runs it.")
            self._offer_autolink()

    def try_markup(self, profile: str) -> None:
        """Learn whether a linkifier of HTML or Markdown passes the tags in its input on."""
        if self.takes == "text" or "autolink" not in self.abilities.ops:
            return
        sample = f'{_RAW_MARKUP} <a href="/y">y</a>' if self.takes == "html" else _RAW_MARKUP
        if isinstance(output := self.ask(Case("sample", "autolink", sample, takes=self.takes), profile), str):
            tags = [token for token in tokens(output) if token.kind == "start tag"]
            self.passes_markup = any(
                output.startswith("y", tag.end) or "y" in attribute_values(output, tag).values() for tag in tags
            )

    def adapt_case(self, case: Case) -> Case:
        """Return the case as this target is to be judged on it: with the input that it gets, for `autolink`."""
        if not self._gives_html(case) or case.takes != "text" or self.takes == "text":
            return case
        escapes = self.passes_markup is False
        # A target that takes HTML and yet escapes it gets raw markup too, and may show or drop that as Markdown may.
        if self.takes == "markdown" or (escapes and case.rule == "OUT-ESCAPE"):
            return replace(case, takes="markdown", is_escaped=escapes)
        # The spans of `links` count in the plain text, so its input is escaped only on the way to the target.
        return self.as_sent(case) if case.op == "autolink" else case

    def as_sent(self, case: Case) -> Case:
        """Return the case with the input that a linkifier gets for it."""
        is_html = case.takes == "text" and (self._gets_html(case) or case.options.get("html"))
        return replace(case, input=self._input(case), takes="html") if is_html else case

    def _gets_html(self, case: Case) -> bool:
        return self.takes == "html" and self._gives_html(case)

    def _input(self, case: Case) -> str:
        """Return the input to send. Plain text is escaped for a target that takes HTML."""
        is_plain = case.takes == "text" and not case.options.get("html")
        return html.escape(case.input, quote=False) if is_plain and self._gets_html(case) else case.input

    def _read_html(self, output: str, case: Case) -> Reply:
        return output if case.op == "autolink" else read_anchors(output, case)

    def _note_string(self, output: str, case: Case) -> None:
        """Note the `--returns` that an output of one string would fit."""
        if case.op == "words" and TEXT_HINT not in self.hints and not self.starts_a_process_a_case:
            self.hints.append(TEXT_HINT)
        if case.op == "links" and HTML_HINT not in self.hints and looks_like_html(output, case.input):
            self.hints.append(HTML_HINT)

    def _spawn(self, argv: Sequence[str]) -> Process:
        try:
            self._watcher = self._watcher or Watcher()
            self._process = Process(argv, self.spec.cwd, self._tag, self._watcher, self.end_of_log.encode())
        except (OSError, ValueError) as error:
            raise Broken(Fault("crashed", f"cannot run {argv[0]}: {getattr(error, 'strerror', error)}")) from None
        return self._process

    def twin(self) -> Self:
        """Return the same target with a process of its own, for another thread."""
        twin = copy.copy(self)
        twin._process, twin._watcher, twin._tag = None, None, secrets.token_hex(8)
        return twin

    def interrupt(self) -> None:
        """Make an `ask` that runs in another thread return now."""
        if process := self._process:
            process.kill()

    def close(self, grace: float = 0.5) -> None:
        """End the target's processes. A later `ask` starts a new one."""
        if self._process:
            self._process.close(0 if self._process.owed else grace)
            self._process = None
        if self._watcher:
            self._watcher.close()
            self._watcher = None
        end_strays(self._tag)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
