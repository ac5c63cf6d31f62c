"""A run of `linkproof diff`, from its flags to its reports."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from linkproof.cli import outputs
from linkproof.cli.own_text import Reading, profiles_of, protect_from_vectors, reading, settings_and_paths
from linkproof.corpus.diffing import causes_of, summary_of
from linkproof.corpus.examples import NOT_REPEATED
from linkproof.corpus.tally import Tally
from linkproof.corpus.vectors import as_vector
from linkproof.model.case import Case
from linkproof.model.errors import CannotRun
from linkproof.model.text import count
from linkproof.reports.summary import diff_view
from linkproof.running.result import Comparison, Result
from linkproof.settings import REPORT_KEYS, Settings
from linkproof.status import Account, Gap
from linkproof.suite.adding import add_cases, stored_cases
from linkproof.suite.documents import Corpus
from linkproof.targets import TargetSpec
from linkproof.targets.pairs import are_versions, file_of, found_nothing, short_names, why_the_same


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
    # Of two libraries, one may give no urls. But one that gives them must not leave some out, or stop in a release.
    both_owe_urls = all(started.give_urls) or are_versions(ours, theirs)
    tally = Tally(ours.profile, corpus.notes, examples, both_owe_urls=both_owe_urls)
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
    other = f"{theirs.name} ({file_of(theirs)})" if file_of(theirs) else theirs.name
    summary = summary_of(tally, causes)
    return Result(
        ours.name,
        started.extent,
        {op: ours.profile(op) for op in ops},
        [verdict for one in causes for verdict in one.verdicts],
        notes=notes,
        file=file_of(ours),
        comparison=Comparison(", by ".join([other, *own_profiles]), causes, account, summary, figures, names, places),
    )


def _account(started: Reading, specs: Sequence[TargetSpec], tally: Tally, stopped: str) -> Account:
    """Count the places that were compared. Text with no link, on which both targets can find one, counts as one."""
    ours, theirs = pools = started.pools.for_text
    lacks_forms = "words" in tally.shared and not started.give_words_alike and are_versions(ours, theirs)
    gaps = [
        Gap(tally.skipped, "place", "its links cannot be placed"),
        Gap(started.corpus.files_missed, "file", "reading failed"),
        Gap(int(bool(stopped)), "run", f"{stopped} The counts are for the text so far"),
        Gap(int(lacks_forms), "part of the answers", "only one version gives the spans or the forms of words"),
    ]
    agreed = tally.shared.total() or int(tally.has_text and not tally.skipped)
    account = Account("place", agreed, tally.differences, tally.errors, gaps=gaps)
    if account.has_failed or stopped:
        return account
    if started.blind and not tally.shared.total():
        return account._replace(vacuous=found_nothing(next(pool for pool in pools if pool.name in started.blind)))
    return account._replace(vacuous=why_the_same(specs, pools, list(tally.shared)))


def _saved(started: Reading, result: Result, path: Path | None) -> list[str]:
    if not path or not result.verdicts:
        return []
    ours, theirs = started.pools.for_masked_text

    def vector(task: tuple[str, Case]) -> Case | None:
        title, case = task
        why = f"From {case.place}, where {ours.name} {title}. The answer is that of {theirs.name}, not judged."
        made = as_vector(theirs, case.op, "diff", case.input, why)
        if not isinstance(made, Case):
            return None
        return replace(made, answers={ours.profile(case.op): made.answers[theirs.profile(case.op)]})

    tasks = [
        (cause.title, one.case)
        for cause in result.causes
        for one in cause.verdicts
        if not one.is_withheld and one.note != NOT_REPEATED
    ]
    cases = list(filter(None, started.pools.run(tasks, vector)[0]))
    holding = ", which holds pieces of your text" if started.pools.is_verbatim else ""
    note = f"Added {count(add_cases(path, cases), 'case')} to {path}{holding}."
    if left_out := len(result.verdicts) - len(cases):
        note += f" For {left_out:,} more, there is no text or no answer that a vector can hold."
    return [note]
