"""A run of `linkproof record`, from its flags to its file."""

import shlex
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from linkproof.cli.own_text import profiles_of, protect_from_vectors, reading, settings_and_paths
from linkproof.corpus.asking import WHAT_HAPPENED
from linkproof.corpus.masking import Mask, mask_items, verbatim
from linkproof.corpus.origins import Origins
from linkproof.corpus.recording import Changes, cases_after, changes, replacements
from linkproof.corpus.sampling import Sampler
from linkproof.files import is_stream, locked, read_text, write_text
from linkproof.model.case import Case, Fault, Reply
from linkproof.model.errors import CannotRun
from linkproof.model.notation import render
from linkproof.model.operations import AREA_OF
from linkproof.model.text import count, some, spell
from linkproof.reports.terminal import say, say_facts
from linkproof.settings import Settings
from linkproof.suite import BUILTIN
from linkproof.suite.documents import Corpus
from linkproof.suite.recorded_file import RecordedFile
from linkproof.targets.pairs import file_of


def run_record(arguments: list[str], flags: dict[str, Any], output: Path, limit: int, show: int) -> bool:
    """Return whether the run went to the end."""
    is_verbatim = flags.pop("verbatim")
    settings, paths = settings_and_paths(arguments, flags)
    corpus = Corpus(paths, [output])
    protect_from_vectors(corpus, output)
    before = _read(output)
    pinned = {AREA_OF[profile]: profile for case in before.recorded.values() for profile in case.answers}
    profiles = profiles_of(settings, pinned)
    for area, profile in pinned.items():
        if profiles[area] != profile:
            raise CannotRun(f"{output} was recorded under {profile}; record {profiles[area]} in a file of its own")

    origins = Origins(output, corpus)
    with reading(corpus, settings, [(settings.target_spec(), profiles)], is_verbatim=is_verbatim) as started:
        pools, (side,) = started.pools, started.pools.for_text
        replaced, stopped = replacements(before, pools, started.ops)
        sampler = Sampler(pools, corpus.notes, origins, cases_after(before, replaced).values())
        stopped = stopped or started.run("record", sampler.take)
        if not stopped and started.blind and not sampler.found.total():
            raise started.nothing_done(
                f"{side.name} found nothing, here or in the simplest input; {output} is not written"
            )
        if not stopped and not sampler.snippets:
            raise started.nothing_done(f"no link and no near miss was found; {output} is not written")
        made = changes(before, replaced, sampler, limit, is_whole=not (stopped or corpus.has_gaps or sampler.has_gaps))
        stopped = stopped or made.stopped

    with locked(output):
        after, made = _write(output, made, masked=not is_verbatim)
    if not after.cases:
        raise started.nothing_done(f"{stopped or 'No answer could be recorded.'} {output} is not written")
    found = " and ".join(count(number, op.removesuffix("s")) for op, number in sampler.found.items())
    say(("target    ", "dim"), spell(f"{side.name} ({file_of(side)})" if file_of(side) else side.name))
    say(("text      ", "dim"), f"{started.extent}, by {' and '.join(map(side.profile, sampler.found))}: {found}")
    _print_changes(before, made, origins, pools.mask, show or None)
    say()
    for note in [*settings.notes, *started.notes]:
        say((spell(note), "dim"))
    _print_replaced(made, origins)
    _print_ending(output, after, made, stopped)
    say("To gate on it: ", (spell(_check_command(settings, profiles, list(sampler.found), output), 10_000), "bold"))
    return not stopped


def _read(path: Path) -> RecordedFile:
    if path.suffix.lower() not in (".yaml", ".yml") or is_stream(path):
        raise CannotRun(f"{path} cannot take the recording; name a .yaml file of its own")
    try:
        return RecordedFile(read_text(path) if path.exists() else "", path)
    except CannotRun as error:
        raise CannotRun(f"{error}\nIt is left as it was. Mend it, or name another file.") from None


def _write(path: Path, made: Changes, *, masked: bool) -> tuple[RecordedFile, Changes]:
    """The file is read anew, since a person may have edited it during the run."""
    now = _read(path)
    recorded = now.recorded
    made = made._replace(
        added=[case for case in made.added if not now.mentions(case.id)],
        changed=[(verdict, case) for verdict, case in made.changed if case.id in recorded],
        removed=[case for case in made.removed if case.id in recorded and now.may_remove(case.id)],
        replaced=[one for one in made.replaced if one.old.case.id in recorded],
    )
    if not _changes_the_file(made):
        return now, made
    edits: dict[str, Case | None] = {case.id: case for _, case in made.changed}
    edits |= {one.old.case.id: one.new for one in made.replaced}
    edits |= dict.fromkeys(case.id for case in made.removed)
    text = now.updated(edits, made.added, masked=masked)
    after = RecordedFile(text, path)
    if after.cases:
        write_text(path, text, atomically=True)
    return after, made


def _changes_the_file(made: Changes) -> bool:
    return bool(made.added or made.changed or made.removed or made.replaced)


def _print_changes(before: RecordedFile, made: Changes, origins: Origins, mask: Mask, most: int | None) -> None:
    """An old case may hold the user's words, so it is masked here. So is its ID, which is a digest of them."""

    def shown(case: Case, reply: Reply | None = None) -> str:
        answer = next(iter(case.answers.values()))[0] if reply is None else reply
        hide = verbatim if before.is_masked(case.id) or case.id not in before.cases else mask
        if isinstance(answer, Fault):
            return answer.message if hide is verbatim else WHAT_HAPPENED[answer.kind]
        assert not isinstance(answer, str)
        return render(replace(case, input=hide(case.input)), mask_items(hide, answer))

    changed = made.changed + [(one.old, one.new) for one in made.replaced if one.new and one.old.is_wrong]
    sections = {
        "Changed": [(new, [("was", shown(old.case)), ("now", shown(new))]) for old, new in changed],
        "Added": [(case, [("now", shown(case))]) for case in made.added] if before.cases else [],
        "Removed, as the text no longer holds them": [(case, [("was", shown(case))]) for case in made.removed],
        "Kept as they are, though the target fails them": [
            (old.case, [("expected", shown(old.case)), ("actual", shown(old.case, old.reply))]) for old in made.failing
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


def _print_replaced(made: Changes, origins: Origins) -> None:
    if made.replaced:
        say(f"Replaced {count(len(made.replaced), 'case')} that held your words. The masked ones have new IDs.")
    if lost := [origins.place_of(one.old.case) for one in made.replaced if one.is_lost]:
        say(
            (spell(f"Of those, dropped as the answer changes with filler: {len(lost):,} ({some(lost, 10)})."), "yellow")
        )


def _print_ending(path: Path, after: RecordedFile, made: Changes, stopped: str) -> None:
    if made.over_the_limit:
        say((f"Left out: {count(made.over_the_limit, 'rarer shape')}. Raise --limit to record them.", "yellow"))
    if stopped:
        say((spell(f"{stopped} The cases are for the text so far."), "bold red"))
    numbers = f"{len(made.added):,} added, {len(made.changed):,} changed, {len(made.removed):,} removed"
    if made.replaced:
        numbers += f", {len(made.replaced):,} replaced"
    if own := len(after.cases) - len(after.recorded):
        numbers += f"; {own:,} of your own kept"
    verb = "Wrote" if _changes_the_file(made) else "No change in"
    say((spell(f"{verb} {path}: {count(len(after.cases), 'case')} ({numbers})."), "bold"))
    if unmasked := sum(not after.is_masked(id) for id in after.cases):
        privacy = f"The text of {count(unmasked, 'case')} is not masked: read the file before you commit it."
    else:
        privacy = "Your words are replaced by filler (--verbatim keeps them)."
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
