"""What `diff` and `record` share: their arguments, and a run over the user's text."""

import math
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from linkproof.corpus.asking import Answers, answer_batch, require_an_answer
from linkproof.corpus.pools import Pools
from linkproof.files import identity, refuse_baseline
from linkproof.gate.baseline_file import stored_profiles
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.peers import built_in
from linkproof.reports.terminal import progress_bar
from linkproof.settings import REPORT_KEYS, TARGET_KEYS, Settings, load_settings, stored_paths
from linkproof.status import Gap
from linkproof.suite.documents import STDIN, Corpus
from linkproof.suite.pieces import Batch, batches
from linkproof.targets import TargetSpec, start_target
from linkproof.targets.base import Target
from linkproof.targets.node import is_javascript
from linkproof.targets.pool import TargetPool, run_jobs

OPS = ("links", "words")
_MOST_JOBS_UNASKED = 8


def settings_and_paths(flags: dict[str, Any]) -> tuple[Settings, list[str]]:
    """Split the arguments. The first is the target, unless a flag or the settings name one."""
    paths = [argument for argument in (flags.pop("target"), *flags.pop("paths")) if argument is not None]
    is_named = paths and all(flags.get(key) is None for key in TARGET_KEYS)
    target = paths.pop(0) if is_named and not (stored_paths(*TARGET_KEYS) and _is_text(paths[0])) else None
    if target and _is_text(target) and (Path(target).is_file() or not paths) and not is_javascript(target, Path()):
        raise CannotRun(
            f"{target} is text; before it, name the target: a built-in name, pkg.mod:func, --cmd or --regex"
        )
    if (not paths and os.isatty(0)) or (sys.stdin is None and STDIN in (paths or [STDIN])):
        raise CannotRun("name the files or folders to read, or pipe text in")
    if unfit := [op for op in flags["op"] if op.lower() not in OPS]:
        raise CannotRun(f"--op {unfit[0]} does not run on whole files; use {' or '.join(OPS)}")
    settings = load_settings({**flags, "target": target})
    # The report files in the settings are those of `check`.
    own = {"op": [op for op in settings.op if op in OPS], **{key: flags.get(key) for key in REPORT_KEYS}}
    return replace(settings, **own), paths or [STDIN]


def _is_text(argument: str) -> bool:
    path = Path(argument)
    if built_in(argument) or argument in stored_paths("target") or path.suffix == ".py":
        return False
    is_package = os.path.isfile(path / "__init__.py") or (argument.isidentifier() and os.path.isfile(f"{argument}.py"))  # noqa: PTH113
    return argument == STDIN or (os.path.exists(argument) and not is_package)  # noqa: PTH110


def protect_from_vectors(corpus: Corpus, path: Path) -> None:
    """Refuse the path of an input or of a baseline, even of one that is not written yet."""
    refuse_baseline(path)
    if identity(path) in [identity(Path(name)) for name in stored_paths("baseline")]:
        raise CannotRun(f"{path} is the baseline; name another file")
    if identity(path) in [identity(0 if name == STDIN else Path(name)) for name in corpus.paths]:
        raise CannotRun(f"{path} is one of the files to read, and is left as it was; name another file")


def profiles_of(settings: Settings, pinned: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the profiles that are named, else `pinned`, else the baseline's, else the defaults."""
    return settings.profiles_given({**stored_profiles(settings.baseline), **(pinned or {})})


class Reading(NamedTuple):
    """The started targets, and the text that they are to read."""

    pools: Pools
    corpus: Corpus
    ops: list[str]

    def run(self, label: str, take: Callable[[Batch, list[Answers]], None]) -> str:
        """Read all of the text, and return why it stopped early, if it did."""
        sides, corpus, jobs = self.pools.for_text, self.corpus, self.pools.jobs
        with progress_bar(f"{label}, in kB") as progress:
            size = corpus.size() if progress else 0

            def take_and_show(batch: Batch, answers: list[Answers]) -> None:
                take(batch, answers)
                if progress:
                    progress(corpus.bytes_read // 1000, max(size, corpus.bytes_read) // 1000)

            has_command = self.pools.has_command
            stream = batches(corpus.texts(self.ops), growing=has_command)
            works = [partial(answer_batch, side) for side in sides]
            ahead = jobs if has_command else None  # A command's batches are large.
            return run_jobs(sides, jobs, stream, works, take_and_show, ahead=ahead)

    @property
    def extent(self) -> str:
        size = self.corpus.bytes_read
        amount = f"{size / 1e6:,.1f} MB" if size >= 1e5 else count(size, "byte")
        return f"{count(self.corpus.files_read, 'file')}, {amount}"

    @property
    def notes(self) -> list[str]:
        hints = [side.target.hint for side in self.pools.for_text if side.target.hint]
        return [*dict.fromkeys(hints), *self.corpus.notes.sentences()]

    def gaps(self, stopped: str) -> list[Gap]:
        """Return what was not read, given why the run stopped early, if it did."""
        return [
            Gap(self.corpus.files_missed, "file", "reading failed"),
            Gap(int(bool(stopped)), "run", f"{stopped} The results are for the text so far"),
        ]


@contextmanager
def reading(
    corpus: Corpus, settings: Settings, targets: Sequence[tuple[TargetSpec, Mapping[str, str]]], *, is_verbatim: bool
) -> Iterator[Reading]:
    """Start the targets, each of which comes with its profiles."""
    jobs = settings.jobs or min(os.cpu_count() or 1, _MOST_JOBS_UNASKED)
    sys.setswitchinterval(0.0005)  # A target is idle for as long as the thread that feeds it waits for its turn.
    with ExitStack() as running:

        def pool_of(target: Target, profiles: Mapping[str, str]) -> TargetPool:
            # The time lost to hangs is bounded for each batch, since a corpus may have any size.
            return running.enter_context(TargetPool(running.enter_context(target), profiles, max_seconds_lost=math.inf))

        sides = [pool_of(start_target(spec), profiles) for spec, profiles in targets]
        offered = [side.target.abilities.pick(settings.op) for side in sides]
        ops = [op for op in OPS if all(op in of_side for of_side in offered)]
        if not ops:
            does = "; ".join(f"{side.name} does {', '.join(side.target.abilities.ops)}" for side in sides)
            raise CannotRun(f"whole files are read for links or words, but {does}. --op says what a function does.")
        for op, side in product(ops, sides):
            require_an_answer(side, op)
        for_masked_text = sides if is_verbatim else [pool_of(side.target.twin(), side.profiles) for side in sides]
        yield Reading(Pools(sides, for_masked_text, jobs, is_verbatim), corpus, ops)
