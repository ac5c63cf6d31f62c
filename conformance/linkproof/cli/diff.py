"""The command `linkproof diff`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from linkproof.cli import options, outputs
from linkproof.cli.own_text import Reading, profiles_of, protect_from_vectors, reading, settings_and_paths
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
from linkproof.settings import Settings
from linkproof.status import Account, Gap
from linkproof.suite.adding import add_cases, stored_cases
from linkproof.suite.documents import Corpus
from linkproof.targets import TargetSpec
from linkproof.targets.pairs import are_versions, described, file_of, parts_of_words, short_names, why_vacuous

_NO_TEXT = "no text was read, so nothing was judged"


@click.command(cls=outputs.ReportingCommand, short_help="Show where two targets differ on your own files.")
@options.target_and_text
@options.against
@click.option("--examples", type=click.IntRange(1, 1000), default=5, metavar="N", help="Keep N a cause (default: 5).")
@click.option("--cause", type=click.IntRange(1), metavar="N", help="Print the examples of the report's Nth cause.")
@click.option("--show", type=click.IntRange(0), metavar="N", help="Print N examples in full; 0 prints all.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Add the examples to this vector file, with the other target's answers.",
)
@options.verbatim
@outputs.flags
def diff(
    examples: int, cause: int | None, show: int | None, save: Path | None, is_verbatim: bool, **flags: Any
) -> None:
    """Run TARGET and another target over files, folders or standard input, and show where they differ, by cause.

    If no --against… flag names one, the other target is TARGET itself, run as the other
    --against-… flags say. It exits 1 if they differ, or if any text could not be compared.

    \b
      linkproof diff mylib:find_links docs/ --against reference
      linkproof diff mylib:find_links docs/ --against-python released/bin/python
    """
    with outputs.withdrawing_earlier(flags):
        settings, paths = settings_and_paths(flags)
        profiles = profiles_of(settings)
        targets = [(settings.target_spec(), profiles), (_other_spec(settings), settings.other_profiles(profiles))]
        reports = [Path(name) for name in outputs.report_paths(settings) if name]
        corpus = Corpus(paths, [*reports, *filter(None, [save])])
        outputs.protect_outputs([*corpus.paths, save], reports)
        if save:
            protect_from_vectors(corpus, save)
            stored_cases(save)
        with reading(corpus, settings, targets, is_verbatim=is_verbatim) as started:
            result = _compare(started, examples)
            try:
                result = replace(result, notes=[*settings.notes, *result.notes, *_saved(started, result, save)])
            finally:
                outputs.report(diff_view(result), settings, show, cause)
    sys.exit(result.account.exit_status)


def _other_spec(settings: Settings) -> TargetSpec:
    if spec := settings.other_spec():
        return spec
    raise CannotRun(
        "name what to compare with: --against TARGET, --against-cmd, --against-adapter or --against-regex; "
        "or, for another version of the same target, --against-python EXE or --against-dir FOLDER"
    )


def _compare(started: Reading, examples: int) -> Result:
    corpus, (ours, theirs) = started.corpus, started.pools.for_text
    if "words" in started.ops and [{"span"}, {"text"}] == sorted(map(parts_of_words, (ours, theirs)), key=sorted):
        raise CannotRun("words cannot be compared when one target gives only spans and the other only strings")
    tally = Tally(started.pools, corpus.notes, examples)
    stopped = started.run("diff", tally.take)
    account = _account(started, tally, stopped)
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


def _account(started: Reading, tally: Tally, stopped: str) -> Account:
    """Count the places that were compared. A text in which neither target finds anything is one."""
    ours, theirs = started.pools.for_text
    give_other_parts = "words" in tally.shared and parts_of_words(ours) != parts_of_words(theirs)
    lacks_forms = give_other_parts and are_versions(ours, theirs)
    gaps = [
        Gap(tally.skipped, "place", "its links cannot be placed"),
        Gap(int(lacks_forms), "part of the answers", "only one version gives the spans or the forms of words"),
        *started.gaps(stopped),
    ]
    agreed = tally.shared.total() or int(tally.has_text and not tally.skipped)
    vacuous = ""
    if not (tally.differences or tally.errors or stopped):
        vacuous = why_vacuous(ours, theirs, list(tally.shared)) if tally.has_text else _NO_TEXT
    return Account("place", agreed, tally.differences, tally.errors, gaps=gaps, vacuous=vacuous)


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
            text = without_needless_tlds(op, text, lambda text: [pool.ask_text(op, text) for pool in pools])
        return as_vector(op, "diff", text, theirs.ask_text(op, text), ours.profile(op), why)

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
