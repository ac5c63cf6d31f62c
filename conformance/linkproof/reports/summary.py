"""Build the view of a run (see view.py). `check_view` and `diff_view` choose every word of it."""

import shlex
from collections import Counter
from collections.abc import Iterable

from linkproof.diagnosis.causes import Cause
from linkproof.judging.judge import Verdict
from linkproof.model.case import LEVELS, Level
from linkproof.model.operations import OPERATIONS
from linkproof.model.rules import in_spec_order
from linkproof.model.text import count, spell
from linkproof.peers.about import with_setup
from linkproof.reports.shares import (
    FALSE,
    OF_OTHER_CASES,
    OF_THE_STANDARD,
    WRONG,
    Figure,
    Measure,
    errors_in_words,
    figures,
    harm_in_words,
    share_of_cases,
    worst_harm,
)
from linkproof.reports.view import CaseView, CauseView, RunView, SectionView
from linkproof.reports.wording import ADVICE, JUDGED, MATCHED, Fact, Terms, compared, status
from linkproof.running.against import note_on_rulings
from linkproof.running.html_verdict import HtmlVerdict
from linkproof.running.result import Result, totals
from linkproof.scoring.scope import lack
from linkproof.scoring.scores import EVERYDAY_METHOD, needs_an_option
from linkproof.suite.www import needs_of_answer

_MEANINGS = {"spans": "spans", "strings": "strings (text and order, not position)"}
# Against another target, a link is not known to be wrong or false. These words stand for those two.
_DIFFERING = ("differing", "disputed")
_CAUSES_A_TREND = 5
_SECTION_TITLES = {
    "regressions": "Regressions",
    "changes": "Other changes from the baseline",
    "failures": "Fix first",
    "known": "Fix first, of the known failures",
    "explained": "Known failures that have a reason",
    "out of scope": "What it does not look for",
}
_NEWS = ("regressions", "changes", "failures")


def check_view(result: Result, *, ranks_known: bool = False) -> RunView:
    """Return the view of a check. With `ranks_known`, even a short report lists the known failures to fix."""
    failures = [verdict for verdict in result.verdicts if verdict.fails and not verdict.was_not_run]
    sections = []
    for section in result.sections:
        causes = [cause_view(result, cause, number) for number, cause in section.causes.items()]
        size = count(sum(len(cause.cases) for cause in causes), "case")
        is_news = section.kind in _NEWS or (ranks_known and section.kind == "known")
        sections.append(SectionView(_SECTION_TITLES[section.kind], size, causes, is_news))
    judged = f"; judged {judged_on(result)}" if result.judged_on else ""
    headline = spell(result.account.last_line())
    return RunView(
        result,
        _terms(result),
        title=headline,
        headline=headline,
        tone="good" if result.is_ok else "bad",
        subject=_facts(target=with_setup(result.target, result.setup), against=result.against),
        details=_facts(file=result.file, suite=result.suite, profiles=_profiles(result), judged=judged_on(result)),
        opening=_facts(
            target=_target_and_file(result), against=result.against, suite=_suite_and_profiles(result) + judged
        ),
        alerts=alerts(result),
        scores=_agreement(result) if result.against else _score_lines(result),
        all_clear=_all_clear(result),
        sections=sections,
        the_rest=("See a cause with --cause N, or all with", "--html report.html"),
        asides=[*_scope(result), *_known(result)],
        trends=_trends(result),
        to_do=_to_do(result),
        notes=[spell(note) for note in result.notes],
        bookkeeping=[*_method(result), *_skips(result), *map(spell, result.bookkeeping)],
        problems_of="baseline",
        totals=_totals_by_level(result),
        filters={
            "level": list(levels_of(failures)),
            "rule": sorted({verdict.case.group for verdict in failures}, key=in_spec_order),
            "feature": sorted({need for verdict in failures for need in features_of(verdict)}),
        },
    )


def diff_view(result: Result) -> RunView:
    """Return the view of a diff, whose verdicts are a few examples of each cause."""
    assert result.comparison
    ours, theirs = result.comparison.names
    terms = compared(ours, theirs)
    other = {"with": result.comparison.against}
    causes: list[CauseView] = []
    places = 0
    for cause, listed in zip(result.comparison.causes, result.comparison.places, strict=True):
        places += cause.places or 0
        examples = [CaseView(verdict, terms, verdict.case.place) for verdict in cause.verdicts]
        causes.append(CauseView(cause, len(causes) + 1, count(cause.places or 0, "place"), examples, places=listed))
    name = spell(f"Where {ours} differs from {theirs}")
    section = SectionView(name, count(places, "place"), causes, caption=_what_is_listed(causes, places))
    return RunView(
        result,
        terms,
        title="diff",
        headline=spell(result.account.last_line(result.comparison.summary, failure="DIFFERENT")),
        tone="good" if result.is_ok else "differs",
        subject=_facts(compared=with_setup(result.target, result.setup), **other, text=result.suite),
        details=_facts(file=result.file, profiles=_profiles(result), judged=judged_on(result)),
        opening=_facts(compared=_target_and_file(result), **other, text=_suite_and_profiles(result)),
        sections=[section] if causes else [],
        the_rest=("For every cause, with more examples, add", "--show 0"),
        to_do=_to_do(result),
        notes=[spell(note) for note in result.notes],
        problems_of="run",
        holds_every_failure=False,
    )


def _what_is_listed(causes: list[CauseView], places: int) -> str:
    listed = sum(len(cause.places) for cause in causes)
    which = "Every place is" if listed == places else f"Each of the first {listed:,} places, which is the limit, is"
    examples = sum(len(cause.cases) for cause in causes)
    shown = f" The text is shown for {examples:,} of them; --examples N shows more." if examples < places else ""
    return f"{which} listed under its cause, by file and line.{shown}"


def _agreement(result: Result) -> list[Fact]:
    """Return the lines that take the place of the scores, against another target."""
    judged = [verdict for verdict in result.verdicts if verdict.case.op != "autolink"]
    if not judged:
        return []
    same = sum(verdict.outcome == "passed" for verdict in judged)
    lines = [("agree", f"on {same:,} of {count(len(judged), 'case')}")]
    if harm := harm_in_words([verdict for verdict in judged if verdict.fails], *_DIFFERING):
        lines.append(("everyday", harm))
    if sides := note_on_rulings([verdict for verdict in judged if verdict.fails]):
        lines.append(("right", sides))
    return lines


def cause_view(result: Result, cause: Cause, number: int) -> CauseView:
    size = count(len(cause.verdicts), "case")
    harm = harm_in_words(cause.verdicts, *(_DIFFERING if result.against else ()))
    extent, brief = ("; ".join(filter(None, [cost, size])) for cost in (harm, worst_harm(cause.verdicts)))
    cases = [_case_view(result, verdict) for verdict in cause.verdicts]
    return CauseView(cause, number, extent, cases, " and ".join(levels_of(cause.verdicts)), brief_extent=brief)


def _case_view(result: Result, verdict: Verdict) -> CaseView:
    case = verdict.case
    level_and_rule = f"{verdict.level}, {case.rule}" if case.rule else verdict.level
    tags = f"{verdict.level}, {case.group}"
    if case.needs:
        tags += f", needs {', '.join(sorted(case.needs))}"
    if status(verdict) != "failed":
        tags += f"; {status(verdict)}"
    rerun = f"{result.rerun} -k {shlex.quote(case.id)}" if result.rerun else ""
    return CaseView(verdict, _terms(result), case.id, spell(f"{case.id} ({level_and_rule})"), tags, rerun)


def _terms(result: Result) -> Terms:
    return MATCHED if result.against else JUDGED


def features_of(verdict: Verdict) -> frozenset[str]:
    """Return the features that a case needs, and those of the links that the target or the case gives for it."""
    case = verdict.case
    if case.op != "links":
        return case.needs
    answers = [*case.answers.get(verdict.profile, ()), verdict.reply]
    of_rule = ["email"] if case.group.startswith("MAIL-") else []
    return case.needs.union(of_rule, *(needs_of_answer(case, one) for one in answers if isinstance(one, tuple)))


def levels_of(verdicts: Iterable[Verdict]) -> list[Level]:
    return sorted({verdict.level for verdict in verdicts}, key=LEVELS.index)


def _facts(**texts: str) -> list[Fact]:
    return [(label, spell(text)) for label, text in texts.items() if text]


def _whole(command: str) -> str:
    return spell(command, 10_000)


def _target_and_file(result: Result) -> str:
    name = with_setup(result.target, result.setup)
    return f"{name} ({result.file})" if result.file else name


def _suite_and_profiles(result: Result) -> str:
    return f"{result.suite}, by {' and '.join(result.profiles.values())}"


def _profiles(result: Result) -> str:
    return ", ".join(f"{profile} ({area})" for area, profile in result.profiles.items())


def judged_on(result: Result) -> str:
    kinds = set(result.judged_on.values())
    if len(kinds) == 1:
        return f"on {_MEANINGS[kinds.pop()]}"
    return ", ".join(f"{op} on {_MEANINGS[kind]}" for op, kind in result.judged_on.items())


def alerts(result: Result) -> list[Fact]:
    """Give the verdict on the HTML, and name each safety rule that it breaks, even if the baseline holds that."""
    lines = [("html", html_in_words(result.html))] if result.html else []
    for rule in result.unsafe or ():
        titles = [
            own
            for verdict in result.verdicts
            if (own := [flaw.title for flaw in verdict.unsafe_flaws if flaw.rule == rule])
        ]
        commonest = Counter(own[0] for own in titles).most_common(1)[0][0]
        lines.append(("unsafe", f"it {commonest} ({rule}, {count(len(titles), 'case')})"))
    return lines


def html_in_words(verdict: HtmlVerdict) -> str:
    call = spell(verdict.call)
    advice = "escape its input or sanitise its output."
    if not verdict.is_whole:
        advice += " Not all cases of HTML were judged, so it may be unsafe too."
    return {
        "escapes": f"escapes: text from strangers may go straight into {call}. We found no way to harm a reader.",
        "passes markup": f"passes markup: {call} lets tags through by design, so {advice}",
        "unsafe": f"unsafe: through {call}, the author of a text can harm its readers.",
        None: f"no verdict on {call}, since cases of HTML were left out, erred or lost their text.",
    }[verdict.name]


def _score_lines(result: Result) -> list[Fact]:
    """Return a line for each measure, with the figure that the scoreboard gives each operation."""
    ops = {verdict.case.op for verdict in result.verdicts}
    by_op = {op: figures(result, op) for op in OPERATIONS if op in ops}
    links = by_op.get("links", {})
    lines: list[Fact] = [
        (kind, errors_in_words(links[WRONG[kind]], links.get(FALSE[kind]))) for kind in result.scores.errors
    ]
    lines += _lines_of_shares((*OF_THE_STANDARD, *OF_OTHER_CASES), by_op)
    with_options = list(filter(needs_an_option, result.verdicts))
    if any(verdict.outcome != "skipped" for verdict in with_options):
        figure = share_of_cases(with_options)
        lines.append(("options", f"{figure.detail} cases with an option pass ({figure.text})"))
    counted = [verdict for verdict in result.verdicts if not needs_an_option(verdict)]
    in_scope = [verdict for verdict in counted if verdict.case.needs.isdisjoint(result.not_looked_for)]
    if in_scope and len(in_scope) < len(counted):  # It is no score, since a target can raise it by doing less.
        lines.append(("in scope", f"{share_of_cases(in_scope).detail} cases pass"))
    return lines


def _lines_of_shares(measures: Iterable[Measure], by_op: dict[str, dict[Measure, Figure]]) -> list[Fact]:
    lines = []
    for measure in measures:
        if found := {op: of_op[measure] for op, of_op in by_op.items() if measure in of_op}:
            lines.append((measure.label, _score_line(measure, found)))
    return lines


def _score_line(measure: Measure, by_op: dict[str, Figure]) -> str:
    """Return the fraction and its percentage, and then those of each operation unless all pass."""
    counted = [verdict for figure in by_op.values() for verdict in figure.verdicts]
    whole = share_of_cases(counted)
    line = f"{whole.detail} {measure.counts} pass ({whole.text})"
    if skipped := sum(verdict.outcome == "skipped" for verdict in counted):
        line += f", {skipped:,} skipped"
    if len(by_op) > 1 and any(verdict.outcome != "passed" for verdict in counted):
        line += ": " + ", ".join(f"{op} {figure.detail} ({figure.text})" for op, figure in by_op.items())
    return line


def _method(result: Result) -> list[str]:
    """Explain the figures for documents and chat, and the false links for which no cause is shown."""
    if not result.scores.errors:
        return []
    note = EVERYDAY_METHOD
    if result.profiles.get("links") == "uts58":
        note += " They go by the answers of prose."
    undecided = [
        verdict for verdict in result.near_misses if not verdict.case.is_judged and verdict.outcome == "failed"
    ]
    if undecided:
        example = max(undecided, key=lambda verdict: verdict.case.frequency)
        note += f" No rule decides {harm_in_words(undecided)}, so those fail no case: {spell(example.actual or '')}"
    return [note]


def _all_clear(result: Result) -> str:
    """Say that nothing is left to fix under `uts58`, where even a perfect target has everyday links wrong."""
    if result.against:
        return ""
    if result.profiles.get("links") != "uts58" or not result.is_ok or any(one.fails for one in result.verdicts):
        return ""
    sentence = "Nothing to fix: under uts58, every case that was judged passes."
    if result.scores.everyday is not None:
        sentence += " Where an everyday link is wrong, so is the standard."
    return sentence


def _totals_by_level(result: Result) -> dict[str, dict[str, int]]:
    by_level = {level: [v for v in result.verdicts if v.level == level] for level in LEVELS}
    rows: dict[str, list[Verdict]] = {
        **{level: found for level, found in by_level.items() if found},
        "all": result.verdicts,
    }
    return {level: _apart(totals(verdicts)) for level, verdicts in rows.items()}


def _apart(numbers: dict[str, int]) -> dict[str, int]:
    errors = numbers.pop("known_errors")
    return {**numbers, "known": numbers["known"] - errors, "known errors": errors}


def _skips(result: Result) -> list[str]:
    reasons = Counter(verdict.note for verdict in result.verdicts if verdict.outcome == "skipped")
    skipped = ", ".join(f"{number:,} ({reason})" for reason, number in reasons.most_common())
    return [spell(f"Skipped: {skipped}.", 10_000)] if skipped else []


def _scope(result: Result) -> list[str]:
    """Return the one line on the features that the target does not look for, while their failures have no reason."""
    waiting = {one.case.id for one in result.verdicts if one.fails and result.section_of(one) == "out of scope"}
    features = {feature: one for feature, one in result.omissions.items() if waiting.intersection(one.ids)}
    flags = " ".join(f"--without {feature}" for feature in features)
    if flags and any(verdict.outcome == "known" for verdict in result.verdicts):
        flags += ", and update the baseline"
    return [f"It {lack(features)} ({count(len(waiting), 'case')}). If that is on purpose, add {flags}"] if flags else []


def _known(result: Result) -> list[str]:
    """Return the one line on known failures, whose causes are not proved unless someone asks to see them."""
    known = [verdict for verdict in result.verdicts if verdict.outcome == "known"]
    explained = sum(bool(verdict.note) for verdict in known)
    size = count(len(known), "case") + (f", {explained:,} with a reason" if explained else "")
    return [f"Known failures: {size}. To see them, add --show N or --html FILE."] if known else []


def _trends(result: Result) -> list[Fact]:
    """Return what got better, worse and only different since the baseline, with a line for each of the main causes."""
    lines: list[Fact] = []
    for trend, causes in result.causes_by_trend.items():
        lines.append((trend, count(len(result.trends[trend]), "case")))
        for cause in causes[:_CAUSES_A_TREND]:
            lines.append(("", spell(f"{len(cause.verdicts):>5,}  {cause.title}, as in {cause.example.case.id}")))
        if rest := len(result.trends[trend]) - sum(len(cause.verdicts) for cause in causes[:_CAUSES_A_TREND]):
            lines.append(("", f"{rest:>5,}  in other ways"))
    return lines


def _to_do(result: Result) -> list[str]:
    """List each way in which the run differs from its baseline, and what to do about it."""
    changes = Counter(verdict.change for verdict in result.verdicts if verdict.change)
    # While there is a regression, an update would be refused, and what looks like a fix may be a part of it.
    kinds = [kind for kind in ADVICE if kind in changes and (kind == "new failure" or "new failure" not in changes)]
    advice = [f"{change.capitalize()}, {count(changes[change], 'case')}: {ADVICE[change]}" for change in kinds]
    if result.account.gaps and not result.comparison:
        advice.append("What was not judged does not pass. Leave it out, or accept it with --update-baseline.")
    return advice + [spell(problem) for problem in result.problems]
