"""The result of a run, from which every report is made."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from linkproof.diagnosis.blame import Blame
from linkproof.diagnosis.causes import Cause, find_causes, rank_of
from linkproof.judging.judge import Verdict
from linkproof.judging.mismatches import mismatches
from linkproof.model.case import Fault
from linkproof.model.flaws import SAFETY_RULES
from linkproof.model.operations import OPTIONS
from linkproof.model.rules import in_spec_order
from linkproof.running.against import note_on_rulings
from linkproof.running.html_verdict import HtmlVerdict
from linkproof.scoring.scope import KINDS_OF_LINK, Omission, lack, widest
from linkproof.scoring.scores import Scores, everyday_weight, score
from linkproof.status import Account, Gap

# This gives the summary's key for each outcome.
TOTALS = {"passed": "passed", "failed": "failed", "error": "errors", "skipped": "skipped", "known": "known"}

Trend = Literal["better", "worse", "different"]


class Comparison(NamedTuple):
    """What `diff` found in the user's text, beyond the few examples that are its verdicts."""

    against: str
    causes: list[Cause]
    account: Account
    summary: str  # The counts of the last line.
    figures: dict[str, int]
    names: tuple[str, str]  # Short names for the target and for the other one.
    places: Sequence[Sequence[str]]  # The places of each cause, as file:line, up to a limit.


# Causes are numbered in this order. A failure is "out of scope" if it needs a feature that the target does not look
# for, and "explained" if the baseline gives a reason for it.
SectionKind = Literal["regressions", "changes", "failures", "known", "explained", "out of scope"]


class Section(NamedTuple):
    """The causes of the failures that a report treats alike."""

    kind: SectionKind
    causes: dict[int, Cause]  # The key is the number that `--cause` takes.


class Result(Struct, frozen=True, dict=True):
    target: str
    suite: str  # The suite's names and version.
    profiles: dict[str, str]  # The key is the area of operations.
    verdicts: list[Verdict]
    problems: list[str] = []  # How the run as a whole differs from the baseline.
    notes: list[str] = []
    bookkeeping: list[str] = []  # Notes that only the page and the JSON report hold.
    rerun: str = ""  # With `-k ID` added, this command runs one case again.
    patterns: list[str] = []  # The values of this run's own -k.
    file: str = ""  # This file holds the target's code.
    setup: str = ""  # The call and settings behind a built-in name.
    lacks: frozenset[str] = frozenset()  # The cases that need these features were skipped.
    omissions: dict[str, Omission] = {}  # The features that the answers seldom or never show.
    stopped: str = ""  # Why not every case was run.
    found_nothing: bool = False  # One of the targets found no link or word in any input.
    against: str = ""  # The target that gave the expected answers, if the suite did not.
    html: HtmlVerdict | None = None
    comparison: Comparison | None = None
    blames: dict[str, Blame] = {}  # By ID. A failure that has none is shown as unproved.
    near_misses: list[Verdict] = []  # The false links. They are no part of the gate or of a cause.
    # The failures that changed since the baseline. Those that got better have the answers that they had then.
    trends: dict[Trend, list[Verdict]] = {}

    @cached_property
    def account(self) -> Account:
        if self.comparison:
            return self.comparison.account
        changes = sum(bool(verdict.change) for verdict in self.verdicts) + len(self.problems)
        return account_of(self.verdicts)._replace(changes=changes)

    @property
    def is_ok(self) -> bool:
        return self.account.is_ok

    @property
    def has_nothing_new(self) -> bool:
        """Whether a baseline judged the run, and it has no new failure and checks no less."""
        is_new = any(verdict.change in ("new failure", "new case") for verdict in self.verdicts)
        is_whole = not (self.problems or self.account.not_judged)
        return bool(self.trends) and is_whole and not (is_new or self.trends["worse"])

    @cached_property
    def causes_by_trend(self) -> dict[Trend, list[Cause]]:
        """The largest cause of each trend comes first. Nobody can ask the earlier target, so no fix has a proof."""
        return {
            trend: sorted(
                find_causes(verdicts, {} if trend == "better" else self.blames, is_comparison=bool(self.against)),
                key=lambda cause: -len(cause.verdicts),
            )
            for trend, verdicts in self.trends.items()
            if verdicts
        }

    @cached_property
    def unsafe(self) -> list[str] | None:
        """The safety rules that the target's HTML breaks, known or not. It is None if no HTML was judged."""
        broken = {flaw.rule for verdict in self.verdicts for flaw in verdict.unsafe_flaws}
        is_judged = any(one.case.op == "autolink" and isinstance(one.reply, str) for one in self.verdicts)
        return [rule for rule in SAFETY_RULES if rule in broken] if broken or is_judged else None

    @property
    def never_shown(self) -> list[str]:
        return [feature for feature, omission in self.omissions.items() if omission.is_total]

    @property
    def not_looked_for(self) -> frozenset[str]:
        return self.lacks.union(self.omissions) - OPTIONS

    @cached_property
    def scores(self) -> Scores:
        if self.against:  # A score says how right the target is, and to agree with another is not that.
            return Scores(None, None)
        return score(self.verdicts, self.near_misses, self.not_looked_for)

    @cached_property
    def causes(self) -> list[Cause]:
        """The causes of every failure, known or not, in the order of the report."""
        if self.comparison:
            return self.comparison.causes
        not_run = find_causes((verdict for verdict in self.verdicts if verdict.was_not_run), {})
        return [*(cause for section in self.sections for cause in section.causes.values()), *not_run]

    @cached_property
    def sections(self) -> list[Section]:
        """The failures by section. Those that turned the gate red are grouped apart, so no known failure hides them."""
        failures = defaultdict(list)
        for verdict in self.verdicts:
            if verdict.fails and not verdict.was_not_run:
                failures[self.section_of(verdict)].append(verdict)
        sections: list[Section] = []
        for kind in get_args(SectionKind):
            if kind in failures:
                first = 1 + sum(len(section.causes) for section in sections)
                sections.append(Section(kind, dict(enumerate(self._causes_of(kind, failures[kind]), first))))
        return sections

    def section_of(self, failure: Verdict) -> SectionKind:
        if failure.change == "partly fixed":  # What is left of it is no news.
            return "known"
        if failure.change:
            return "regressions" if failure.change == "new failure" else "changes"
        if failure.outcome == "known" and failure.note:
            return "explained"
        if failure.case.id in self._lacks_by_id:
            return "out of scope"
        return "known" if failure.outcome == "known" else "failures"

    @cached_property
    def _lacks_by_id(self) -> dict[str, str]:
        return {id: feature for feature, omission in self.omissions.items() for id in omission.ids}

    def _causes_of(self, kind: SectionKind, failures: list[Verdict]) -> list[Cause]:
        if self.comparison:
            return self.comparison.causes
        if kind == "out of scope":
            return [
                Cause(
                    lack({name: self.omissions[name]}),
                    "missed",
                    own,
                    everyday_weight(own),
                    note=f"If on purpose, add --without {name}.",
                )
                for name, own in _by_feature(failures, lambda one: self._lacks_by_id[one.case.id]).items()
            ]
        pieces = _by_feature([one for one in failures if one.is_piece], lambda one: widest(one.case.lacking))
        others = [verdict for verdict in failures if not verdict.is_piece]
        causes = find_causes(others, self.blames, is_comparison=bool(self.against))
        if pieces:
            return sorted([*causes, *(_cause_of_pieces(name, own) for name, own in pieces.items())], key=rank_of)
        if self.against:
            return [cause._replace(note=note_on_rulings(cause.verdicts)) for cause in causes]
        return causes

    @cached_property
    def fixed(self) -> list[Verdict]:
        """The known failures that pass now."""
        return [verdict for verdict in self.verdicts if verdict.change == "unexpected pass"]

    @cached_property
    def judged(self) -> dict[str, Verdict]:
        """The verdict of each case that was not skipped, by its ID."""
        return {verdict.case.id: verdict for verdict in self.verdicts if verdict.outcome != "skipped"}

    @cached_property
    def judged_on(self) -> dict[str, str]:
        """What each operation was judged on: "spans" if every answer had them, or else "strings"."""
        kinds: dict[str, str] = {}
        for verdict in self.verdicts:
            if (kind := verdict.judged_on) and kinds.get(verdict.case.op) != "strings":
                kinds[verdict.case.op] = kind
        return kinds


def _by_feature(failures: list[Verdict], feature_of: Callable[[Verdict], str]) -> dict[str, list[Verdict]]:
    """Group the failures, with the commonest and shortest of each group first."""
    groups = defaultdict(list)
    for verdict in sorted(failures, key=lambda one: (-one.case.frequency, len(one.case.input))):
        groups[feature_of(verdict)].append(verdict)
    return groups


def _cause_of_pieces(feature: str, failures: list[Verdict]) -> Cause:
    symptom = mismatches(failures[0])[0].reported_symptom
    note = f"It lacks {feature}, so to find nothing there is as good as to find the whole link."
    return Cause(f"links pieces of {KINDS_OF_LINK[feature]}", symptom, failures, everyday_weight(failures), note=note)


def account_of(verdicts: Sequence[Verdict]) -> Account:
    numbers = totals(verdicts)
    gaps = Counter(verdict.note for verdict in verdicts if verdict.is_gap)
    return Account(
        "case",
        numbers["passed"],
        numbers["failed"],
        numbers["errors"],
        known=numbers["known"] - numbers["known_errors"],
        known_errors=numbers["known_errors"],
        ruled_out=numbers["skipped"] - gaps.total(),
        gaps=[Gap(number, "case", why) for why, number in gaps.items()],
    )


def totals(verdicts: Sequence[Verdict]) -> dict[str, int]:
    """Count the verdicts by outcome. `known_errors` counts those known failures that are errors."""
    outcomes: Counter[str] = Counter(verdict.outcome for verdict in verdicts)
    errors = sum(isinstance(verdict.reply, Fault) for verdict in verdicts if verdict.outcome == "known")
    return {**{key: outcomes[outcome] for outcome, key in TOTALS.items()}, "known_errors": errors}


def by_group(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    """Group the verdicts by rule, in the order of the spec."""
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.case.group].append(verdict)
    return {group: groups[group] for group in sorted(groups, key=in_spec_order)}
