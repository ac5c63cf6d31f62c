"""The command `linkproof record`."""

import shlex
import sys
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options
from linkproof.cli.own_text import Reading, profiles_of, protect_from_vectors, reading, settings_and_paths
from linkproof.corpus.asking import WHAT_HAPPENED
from linkproof.corpus.masking import Mask, mask_items, verbatim
from linkproof.corpus.origins import Origins
from linkproof.corpus.recording import Changes, Recorder, Update
from linkproof.corpus.sampling import Sampler
from linkproof.files import is_stream, locked, read_text, write_text
from linkproof.model.case import Case, Fault, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.notation import render
from linkproof.model.operations import AREA_OF
from linkproof.model.text import count, some, spell
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import Settings
from linkproof.status import Account, Gap
from linkproof.suite import BUILTIN
from linkproof.suite.documents import Corpus
from linkproof.suite.recorded_file import RecordedFile
from linkproof.targets.pairs import described


@click.command(short_help="Write a target's answers on your own files as vectors.")
@options.target_and_text
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .yaml file.",
)
@click.option("--limit", type=click.IntRange(1), default=1000, metavar="N", help="At most N cases (default: 1000).")
@click.option("--show", type=click.IntRange(0), default=10, metavar="N", help="Print N of each change; 0 prints all.")
@options.verbatim
def record(output: Path, limit: int, show: int, is_verbatim: bool, **flags: Any) -> None:
    """Run TARGET over files, folders or standard input, and write its answers for `check --suite FILE`.

    Only the shapes of links and near misses are kept, with filler for their words. Recording again shows what changed,
    and keeps the cases and comments that you wrote or edited. It exits 1 if any text was not read or got no answer.
    """
    settings, paths = settings_and_paths(flags)
    corpus = Corpus(paths, [output])
    protect_from_vectors(corpus, output)
    before = _read(output)
    pinned = {AREA_OF[profile]: profile for case in before.recorded.values() for profile in case.answers}
    profiles = profiles_of(settings, pinned)
    for area, profile in pinned.items():
        if profiles[area] != profile:
            raise CannotRun(f"{output} was recorded under {profile}; record {profiles[area]} in a file of its own")

    origins = Origins(output, corpus, is_verbatim=is_verbatim)
    with reading(corpus, settings, [(settings.target_spec(), profiles)], is_verbatim=is_verbatim) as started:
        pools, (side,) = started.pools, started.pools.for_text
        recorder = Recorder(before, pools, origins)
        updates, stopped = recorder.updates(started.ops)
        sampler = Sampler(pools, corpus.notes, origins, [one.new for one in updates if one.new])
        stopped = stopped or started.run("record", sampler.take)
        is_whole = not (stopped or corpus.files_missed or sampler.unanswered)
        made = recorder.changes(updates, sampler, limit, is_whole=is_whole)
    account = _account(started, sampler, made, stopped or made.stopped)
    account.require_a_result([*started.notes, f"{output} is not written."])

    with locked(output):
        after, made = _write(output, made, masked=not is_verbatim)
    found = " and ".join(count(number, op.removesuffix("s")) for op, number in sampler.found.items())
    say(("target    ", "dim"), spell(described(side)))
    say(("text      ", "dim"), f"{started.extent}, by {' and '.join(map(side.profile, sampler.found))}: {found}")
    _print_changes(before, made, origins, pools.mask, show or None)
    say()
    for note in [*settings.notes, *started.notes]:
        say((spell(note), "dim"))
    _print_ending(output, after, made, origins)
    say("To gate on it: ", (spell(_check_command(settings, profiles, list(sampler.found), output), 10_000), "bold"))
    if not account.is_ok:
        say((spell(account.last_line(f"{output} stands for only a part of the text")), "bold red"))
    sys.exit(account.exit_status)


def _account(started: Reading, sampler: Sampler, made: Changes, stopped: str) -> Account:
    gaps = [
        Gap(sampler.unanswered + made.unusable, "place", "the target gave no usable answer"),
        *started.gaps(stopped),
    ]
    cases = len(made.added) + sum(one.new is not None for one in made.updates)
    vacuous = "" if cases else f"no answer could be recorded. {stopped}".strip()
    (side,) = started.pools.for_text
    if not stopped and all(map(side.finds_nothing, started.ops)):
        vacuous = f"{side.name} found nothing, here or in the simplest input"
    elif not stopped and not sampler.snippets:
        vacuous = "no link and no near miss was found"
    return Account("case", cases, gaps=gaps, vacuous=vacuous)


def _read(path: Path) -> RecordedFile:
    if path.suffix.lower() not in (".yaml", ".yml") or is_stream(path):
        raise CannotRun(f"{path} cannot take the recording; name a .yaml file of its own")
    try:
        return RecordedFile(read_text(path) if path.exists() else "", path)
    except CannotRun as error:
        raise CannotRun(f"{error}\nIt is left as it was. Mend it, or name another file.") from None


def _write(path: Path, made: Changes, *, masked: bool) -> tuple[RecordedFile, Changes]:
    """Read the file anew, since a person may have edited it during the run, and make the changes that still apply."""
    now = _read(path)
    recorded = now.recorded
    made = made._replace(
        added=[case for case in made.added if not now.mentions(case.id)],
        updates=[one if one.old.id in recorded else Update(one.old, one.old, one.failure) for one in made.updates],
        removed=[case for case in made.removed if case.id in recorded and now.may_remove(case.id)],
    )
    if not _changes_the_file(made):
        return now, made
    edits = {one.old.id: one.new for one in made.updates if one.new != one.old}
    text = now.updated(edits | dict.fromkeys(case.id for case in made.removed), made.added, masked=masked)
    after = RecordedFile(text, path)
    write_text(path, text, atomically=True)
    return after, made


def _changes_the_file(made: Changes) -> bool:
    return bool(made.added or made.removed) or any(one.new != one.old for one in made.updates)


def _changed(made: Changes) -> list[tuple[Case, Case]]:
    """Return each case that gets another answer, as it was and as it is."""
    return [(old, new) for old, new, failure, _ in made.updates if failure and new and new.answers != old.answers]


def _print_changes(before: RecordedFile, made: Changes, origins: Origins, mask: Mask, most: int | None) -> None:
    """Print the changes. An old case may hold the user's words, so it is masked, and its ID left out."""

    def shown(case: Case, reply: Reply | None = None) -> str:
        answer = next(iter(case.answers.values()))[0] if reply is None else reply
        hide = verbatim if before.is_masked(case.id) or case.id not in before.cases else mask
        if isinstance(answer, Fault):
            return answer.message if hide is verbatim else WHAT_HAPPENED[answer.kind]
        assert not isinstance(answer, str)
        return render(replace(case, input=hide(case.input)), mask_items(hide, answer))

    failing = [failure for old, new, failure, _ in made.updates if failure and new and new.answers == old.answers]
    sections = {
        "Changed": [(new, [("was", shown(old)), ("now", shown(new))]) for old, new in _changed(made)],
        "Added": [(case, [("now", shown(case))]) for case in made.added] if before.cases else [],
        "Removed, as the text no longer holds them": [(case, [("was", shown(case))]) for case in made.removed],
        "Kept as they are, though the target fails them": [
            (old.case, [("expected", shown(old.case)), ("actual", shown(old.case, old.reply))]) for old in failing
        ],
    }
    hidden_ids = {case.id for case in made.removed if mask is not verbatim and not before.is_masked(case.id)}
    for title, entries in sections.items():
        if entries:
            say("\n", (f"{title}: {count(len(entries), 'case')}", "bold"))
        for case, facts in entries[:most]:
            say("  " if case.id in hidden_ids else spell(f"  {case.id}  "), (spell(origins.place_of(case)), "dim"))
            say_facts((label, spell(text)) for label, text in facts)
        if hidden := len(entries) - len(entries[:most]):
            say(f"  {hidden:,} more not shown (--show 0).")


def _print_ending(path: Path, after: RecordedFile, made: Changes, origins: Origins) -> None:
    if replaced := sum(one.is_replaced for one in made.updates):
        say(f"Replaced {count(replaced, 'case')} that held words, names or needless TLDs. A new text has a new ID.")
    if lost := [origins.place_of(one.old) for one in made.updates if one.is_lost]:
        dropped = f"Of those, dropped as the answer changes with filler: {len(lost):,} ({some(lost, 10)})."
        say((spell(dropped), "yellow"))
    if made.over_the_limit:
        say((f"Left out: {count(made.over_the_limit, 'rarer shape')}. Raise --limit to record them.", "yellow"))
    numbers = f"{len(made.added):,} added, {len(_changed(made)):,} changed, {len(made.removed):,} removed"
    if replaced:
        numbers += f", {replaced:,} replaced"
    if own := len(after.cases) - len(after.recorded):
        numbers += f"; {own:,} of your own kept"
    verb = "Wrote" if _changes_the_file(made) else "No change in"
    say((spell(f"{verb} {path}: {count(len(after.cases), 'case')} ({numbers})."), "bold"))
    if unmasked := sum(not after.is_masked(id) for id in after.cases):
        privacy = f"The text of {count(unmasked, 'case')} is not masked: read the file before you commit it."
    else:
        privacy = "Your words and file names are replaced by filler (--verbatim keeps them)."
    say(f"The answers are recorded, not judged. {privacy}")


def _check_command(settings: Settings, profiles: dict[str, str], ops: list[str], path: Path) -> str:
    usual = Settings().profiles_given({})
    unusual = [profiles[op] for op in ops if profiles[op] != usual[op] and profiles[op] not in settings.profile]
    # A baseline holds a run to the suites that it was made with.
    others = (settings.suite or [BUILTIN]) if settings.baseline else []
    is_in_settings = any(path.resolve().is_relative_to(Path(suite).resolve()) for suite in settings.suite)
    flags = [("--suite", suite) for suite in ([] if is_in_settings else [*others, str(path)])]
    flags += [("--profile", profile) for profile in unusual]
    return " ".join([settings.command, *map(shlex.join, flags)])
