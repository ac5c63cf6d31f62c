"""A plain command, which is started once for each case and prints one result a line."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path

from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.operations import OPERATIONS, OPTIONS
from linkproof.targets.base import Abilities, Target, did_not_start
from linkproof.targets.batching import ask_together, html_of_each
from linkproof.targets.plain_text import split_text
from linkproof.targets.process import describe_exit
from linkproof.targets.spec import TargetSpec

_PLACEHOLDER = re.compile(r"\{(file|profile|query)\}")
# Python and node say this of a script that is not there. A shell says it with status 126 or 127.
_NO_SUCH_SCRIPT = re.compile("can't open file|No module named|Cannot find module")
_ADVICE = "Check its name, your PATH and the working directory."


class Command(Target):
    starts_a_process_a_case = True

    def __init__(self, argv: Sequence[str], label: str, spec: TargetSpec) -> None:
        super().__init__(spec)
        op = spec.single_op()
        self.returns = spec.for_single_op().returns or "links"
        self.takes = spec.takes or "text"
        self._argv = argv
        self._has_answered = False
        self._placeholders = {name for argument in argv for name in _PLACEHOLDER.findall(argument)}
        self.abilities = Abilities(label, (op,), without=OPTIONS)  # A command line has no place for options.
        self._offer_autolink()
        if not shutil.which(spec.cwd.absolute() / argv[0] if "/" in argv[0] else argv[0]):
            raise did_not_start(label, Fault("crashed", f"{argv[0]} is not found, or not executable"), _ADVICE)
        if OPERATIONS[op].takes_query and "query" not in self._placeholders:
            raise CannotRun(f"a command for {op} needs {{query}} among its arguments")

    def ask_many(self, questions: Sequence[tuple[Case, str]]) -> Iterator[Reply]:
        for (_, profile), group in groupby(questions, lambda question: (question[0].id, question[1])):
            lines, ask = [line for line, _ in group], partial(self.ask, profile=profile)
            replies: Sequence[Reply | None] = [None] * len(lines)
            if len(lines) > 1 and lines[0].is_by_line and self._gives_html(lines[0]):
                outputs = html_of_each(lines, ask)
                replies = list(map(self._read_html, outputs, lines)) or replies
            elif len(lines) > 1 and lines[0].is_by_line:
                replies = ask_together(lines, profile, ask)
            for line, reply in zip(lines, replies, strict=True):
                yield ask(line) if reply is None else reply

    def _ask(self, case: Case, profile: str) -> Reply:
        operation = OPERATIONS[case.op]
        values = {"profile": profile, "query": case.query or ""}
        stdin = self._input(case).encode()
        with ExitStack() as cleanup:
            if "file" in self._placeholders:
                folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="linkproof-")))
                file = folder / ("input.html" if operation.area == "words" else "input.txt")
                file.write_bytes(stdin)
                values["file"], stdin = str(file), b""
            process = self._spawn([_PLACEHOLDER.sub(lambda found: values[found[1]], arg) for arg in self._argv])
            output, status = process.run(stdin, self.timeout)
            process.close()
            self._process = None

        found_none = status == 1 and not output and not process.log  # How grep says so.
        if status != 0 and not found_none:
            if not self._has_answered and (status in (126, 127) or _NO_SUCH_SCRIPT.search(process.log)):
                raise did_not_start(self.abilities.name, Fault("crashed", describe_exit(status), process.log), _ADVICE)
            return Fault("crashed", describe_exit(status), process.log)
        self._has_answered = True
        try:
            text = output.decode("utf-8-sig")
        except UnicodeDecodeError:
            return Fault("raised", "its output is not UTF-8", process.log)
        if self._gives_html(case):
            return self._read_html(text if case.op == "autolink" else output.decode(), case)
        if self.gives_text(case):
            return split_text(text, profile)
        self._note_string(text, case)
        results = [result for line in text.split("\n") if (result := line.removesuffix("\r"))]
        return "\n".join(results) if operation.gives_string else tuple(Item(None, line) for line in results)
