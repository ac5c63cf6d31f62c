"""A run of `linkproof diff`, from its flags to its reports."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from linkproof.cli import outputs
from linkproof.cli.own_text import Reading, profiles_of, protect_from_vectors, reading, settings_and_paths
from linkproof.corpus.asking import ask
from linkproof.corpus.diffing import causes_of
from linkproof.corpus.examples import NOT_REPEATED
from linkproof.corpus.filler import filled
from linkproof.corpus.tally import Tally
from linkproof.corpus.vectors import as_vector, without_needless_tlds
from linkproof.diagnosis.causes import Cause
from linkproof.model.case import Case, Fault
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.reports.summary import diff_view
from linkproof.running.result import Comparison, Result
from linkproof.settings import REPORT_KEYS, Settings
from linkproof.status import Account, Gap
from linkproof.suite.adding import add_cases, stored_cases
from linkproof.suite.documents import Corpus
from linkproof.targets import TargetSpec
from linkproof.targets.pairs import are_versions, described, file_of, found_nothing, short_names, why_the_same


def run_diff(
    arguments: list[str], flags: dict[str, Any], examples: int, save: Path | None, show: int | None, cause: int | None
) -> int:
    """Return the exit status."""
    is_verbatim = flags.pop("verbatim")
    with outputs.withdrawing_earlier({key: flags[key] for key in REPORT_KEYS}):
        settings, paths = settings_and_paths(arguments, flags)
        specs = settings.target_spec(), _other_spec(settings)
        profiles = profiles_of(settings)
        targets = [(specs[0], profiles), (specs[1], settings.other_profiles(profiles))]
        reports = [Path(name) for name in outputs.report_paths(settings) if name]
        corpus = Corpus(paths, [*reports, *filter(None, [save])])
        outputs.protect_outputs([*corpus.paths, save], reports)
        if save:
            protect_from_vectors(corpus, save)
            stored_cases(save)
        with reading(corpus, settings, targets, is_verbatim=is_verbatim) as started:
            result = _compare(started, specs, examples)
            try:
                result = replace(result, notes=[*settings.notes, *result.notes, *_saved(started, result, save)])
            finally:
                outputs.report(diff_view(result), settings, show, cause)
    return result.account.exit_status


def _other_spec(settings: Settings) -> TargetSpec:
    if spec := settings.other_spec():
        return spec
    raise CannotRun(
        "name what to compare with: --against TARGET, --against-cmd, --against-adapter or --against-regex; "
        "or, for another version of the same target, --against-python EXE or --against-dir FOLDER"
    )


def _compare(started: Reading, specs: Sequence[TargetSpec], examples: int) -> Result:
    corpus, (ours, theirs) = started.corpus, started.pools.for_text
    tally = Tally(started.pools, corpus.notes, examples)
    stopped = started.run("diff", tally.take)
    account = _account(started, specs, tally, stopped)
    account.require_a_result(started.notes)
    names = short_names(ours, theirs)
    causes, not_shown, places = causes_of(tally, started.pools, names[1], hurried=bool(stopped))

    notes = started.notes
    if tally.characters_lost and not stopped:
        notes.append(f"Not compared, as a target gave no answer there: {count(tally.characters_lost, 'character')}.")
    if any("autolink" in pool.target.abilities.ops for pool in (ours, theirs)) and "links" in started.ops:
        notes.append("Only the links were compared, not the HTML, which may be unsafe. `linkproof check` judges it.")
    if causes and not started.pools.is_verbatim:
        hidden = f", and no text where filler hides the difference ({count(not_shown, 'place')})" if not_shown else ""
        notes.append(f"Examples have filler for your words{hidden}. --verbatim shows the text.")
    figures = {
        "files": corpus.files_read,
        "files_not_read": corpus.files_not_read,
        "bytes": corpus.bytes_read,
        "agreed": tally.shared.total(),
        "differences": tally.differences,
        "errors": tally.errors,
        "skipped": tally.skipped,
        "not_shown": not_shown,
    }
    ops = list(tally.shared) or started.ops
    own_profiles = [theirs.profile(op) for op in ops if theirs.profile(op) != ours.profile(op)]
    other = described(theirs)
    summary = _summary(tally, causes)
    return Result(
        ours.name,
        started.extent,
        {op: ours.profile(op) for op in ops},
        [verdict for one in causes for verdict in one.verdicts],
        notes=notes,
        file=file_of(ours),
        setup=ours.target.abilities.setup,
        comparison=Comparison(", by ".join([other, *own_profiles]), causes, account, summary, figures, names, places),
    )


def _summary(tally: Tally, causes: Sequence[Cause]) -> str:
    found = [f"they differ in {count(tally.differences, 'place')}" if tally.differences else "no difference"]
    if tally.errors:
        found.append(count(tally.errors, "error"))
    of_causes = f" ({count(len(causes), 'cause')})" if causes else ""
    agreed = " and ".join(count(number, op.removesuffix("s")) for op, number in tally.shared.items()) or "nothing"
    return f"{', '.join(found)}{of_causes}; they agree on {agreed}"


def _account(started: Reading, specs: Sequence[TargetSpec], tally: Tally, stopped: str) -> Account:
    """Count the places that were compared. A text in which neither target finds anything is one."""
    lacks_forms = "words" in tally.shared and not started.give_words_alike and are_versions(*started.pools.for_text)
    gaps = [
        Gap(tally.skipped, "place", "its links cannot be placed"),
        Gap(int(lacks_forms), "part of the answers", "only one version gives the spans or the forms of words"),
        *started.gaps(stopped),
    ]
    agreed = tally.shared.total() or int(tally.has_text and not tally.skipped)
    vacuous = "" if tally.differences or tally.errors or stopped else _why_vacuous(started, specs, tally)
    return Account("place", agreed, tally.differences, tally.errors, gaps=gaps, vacuous=vacuous)


def _why_vacuous(started: Reading, specs: Sequence[TargetSpec], tally: Tally) -> str:
    """Return why two targets that agree could not have differed, or ""."""
    if not tally.has_text:
        return "no text was read, so nothing was judged"
    if started.blind and not tally.shared.total():
        return found_nothing(started.blind[0])
    return why_the_same(specs, started.pools.for_text, list(tally.shared))


def _saved(started: Reading, result: Result, path: Path | None) -> list[str]:
    """Add the examples to the file that `--save` names, and return a note on that."""
    if not path or not result.verdicts:
        return []
    ours, theirs = pools = started.pools.for_masked_text

    def vector(task: tuple[Cause, Case]) -> Case | Fault:
        cause, case = task
        op, text = case.op, case.input
        why = f"From {case.place}, where {ours.name} {cause.title}. The answer is that of {theirs.name}, not judged."
        if not started.pools.is_verbatim:  # A target's name may be a command line, and a title may quote a TLD.
            name, _, line = case.place.rpartition(":")
            why = f"From {filled(name)}:{line} ({cause.symptom}). The answer is the other target's, not judged."
            text = without_needless_tlds(op, text, lambda text: [ask(pool, op, text) for pool in pools])
        return as_vector(op, "diff", text, ask(theirs, op, text), ours.profile(op), why)

    tasks = [
        (cause, one.case)
        for cause in result.causes
        for one in cause.verdicts
        if not one.is_withheld and one.note != NOT_REPEATED
    ]
    cases = [made for made in started.pools.run(tasks, vector)[0] if isinstance(made, Case)]
    holding = ", which holds pieces of your text" if started.pools.is_verbatim else ""
    note = f"Added {count(add_cases(path, cases), 'case')} to {path}{holding}."
    if left_out := len(result.verdicts) - len(cases):
        note += f" For {left_out:,} more, there is no text or no answer that a vector can hold."
    return [note]
