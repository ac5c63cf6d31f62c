"""Rank several results. Targets meet on a board for each operation and profile, with the same cases.

A board of links answers "which library should I ship?". It ranks by wrong and false links together, once for chat and
once for documents. A target that writes unsafe HTML or that stalls comes after all that do not, since no number of
right links makes up for that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import NamedTuple

from msgspec import Struct

from linkproof.diagnosis.causes import find_causes, rank_of
from linkproof.growth.families import MESSAGE_SIZE
from linkproof.growth.search import Worst
from linkproof.judging.judge import Verdict
from linkproof.model.case import TEXT_KINDS, TextKind
from linkproof.model.operations import OPERATIONS, OPTIONS, PROFILES
from linkproof.model.text import count, some, spell
from linkproof.peers import ALL
from linkproof.peers.about import About
from linkproof.reports.portable import without_paths
from linkproof.reports.shares import (
    OF_ERRORS,
    OF_OTHER_CASES,
    OF_THE_STANDARD,
    WRONG,
    Figure,
    Measure,
    figures,
    harm_in_words,
)
from linkproof.reports.summary import alerts, cause_view, judged_on
from linkproof.reports.view import CauseView
from linkproof.reports.wording import Fact
from linkproof.running.looks_for import LooksFor
from linkproof.running.result import Result
from linkproof.scoring.scores import EVERYDAY_METHOD, harm, needs_an_option
from linkproof.targets.names import INSTALLED
from linkproof.targets.pairs import without_version

STALL = 0.1  # A target stalls if one message can hold it for this many seconds, which is a pause that people notice.

HTML = Measure(
    "html",
    "HTML",
    "HTML",
    "Whether its own HTML call escapes markup, passes it on by design, or is unsafe. A dash: no verdict.",
)
TIME = Measure(
    "time",
    "10 KB",
    "worst 10 KB",
    f"Its time on the slowest message of 10 KB that a short search found. From {STALL} s on, it stalls. "
    "No answer: it hangs, or its time grows exponentially.",
)
_LOOKS_FOR = "Which links it finds besides those with a scheme: none, `www.` hosts, or bare hosts under so many TLDs."
_RISKS = (HTML, TIME)
# The merit of each, and what it means.
_HTML_VERDICTS = {
    "unsafe": (-2, "the author of a text can harm its readers"),
    "passes markup": (-1, "escape its input or sanitise its output yourself"),
    "escapes": (0, "text from strangers may go straight in"),
}
_COLUMNS = (*OF_THE_STANDARD, *OF_ERRORS, *_RISKS, *OF_OTHER_CASES)

_TITLES = {
    "links": "Finding links",
    "autolink": "Writing HTML",
    "shrink": "Ending links",
    "escape": "Escaping URLs",
    "words": "Finding words",
}


class Entrant(NamedTuple):
    result: Result
    given: str  # The user named it so.
    rerun: str  # This command ends in `-k ID`, or in `-k ID)`.
    about: About = About()
    looks_for: LooksFor | None = None
    worst: Worst | None = None  # Its slowest message, if it was timed.
    name: str = ""  # No two are alike.
    key: str = ""  # Its part in an address. It holds no version, so that a link outlives a release.
    short_name: str = ""  # The name without its version, where that tells it apart.

    @property
    def setup(self) -> str:
        """The call and settings that were judged, and the features that it is declared to lack."""
        html, lacks = self.result.html, sorted(self.result.lacks - OPTIONS)
        parts = [
            self.about.setup,
            f"HTML from `{html.call}`" if html else "",
            f"declared to lack {', '.join(f'`{feature}`' for feature in lacks)}" if lacks else "",
        ]
        return "; ".join(filter(None, parts))

    @property
    def judged_on(self) -> str:
        return judged_on(self.result)

    @property
    def is_ours(self) -> bool:
        return self.given.removeprefix(INSTALLED) == "reference"

    @property
    def stalls(self) -> bool:
        return self.worst is not None and self.worst.cost.seconds >= STALL

    @property
    def warnings(self) -> list[str]:
        """The words that stand beside its name, so that nobody picks it by its rank alone."""
        return [word for word, applies in (("unsafe", self.result.unsafe), ("stalls", self.stalls)) if applies]

    @property
    def slowest_message(self) -> str:
        return self.worst.family.text(self.worst.family.repeats_in(MESSAGE_SIZE)) if self.worst else ""

    @property
    def slowest_in_words(self) -> str:
        if not self.worst:
            return ""
        cost, family = self.worst
        time = f"{cost}, since it hangs or its time grows exponentially," if cost.seconds == inf else cost
        return f"{time} on {family.name}, with n = {family.repeats_in(MESSAGE_SIZE):,}"


class Lack(NamedTuple):
    """A feature that a target does not have, and that costs it more links than any cause does."""

    title: str
    extent: str


class Standing(Struct, frozen=True, dict=True):
    entrant: Entrant
    verdicts: list[Verdict]  # The verdicts of its board.
    figures: dict[Measure, Figure]
    skipped: list[Verdict]  # These skips count against it.

    def as_installed(self, others: Sequence["Standing"]) -> "Standing | None":
        """Return the standing of NAME, if this is that of NAME+all."""
        return next((one for one in others if one.entrant.short_name + ALL == self.entrant.short_name), None)

    @cached_property
    def causes(self) -> list[CauseView]:
        result = self.entrant.result
        causes = find_causes(self.verdicts, result.blames)
        return [cause_view(result, cause, number) for number, cause in enumerate(causes, 1)]

    @cached_property
    def lacks(self) -> dict[str, list[Verdict]]:
        """Its skips, by the feature that they need. The one that ordinary text needs most is first."""
        skips = defaultdict(list)
        for verdict in self.skipped:
            for feature in sorted(verdict.case.needs & self.entrant.result.lacks):
                skips[feature].append(verdict)
        return dict(sorted(skips.items(), key=lambda pair: (-harm(pair[1]), -len(pair[1]))))

    def causes_for(self, kind: TextKind | None) -> list[CauseView]:
        return sorted(self.causes, key=lambda view: rank_of(view.cause, [kind] if kind else TEXT_KINDS))

    def leading_lack(self, kind: TextKind | None) -> Lack | None:
        feature, skips = max(self.lacks.items(), key=lambda pair: _harm(pair[1], kind), default=("", []))
        if _harm(skips, kind) <= max((_harm(view.cause.verdicts, kind) for view in self.causes), default=0):
            return None
        return Lack(f"lacks {feature}", f"{harm_in_words(skips, 'missed')}; {count(len(skips), 'skipped case')}")

    @property
    def unsafe_elsewhere(self) -> str:
        """What makes its HTML unsafe, if no case of this board shows that."""
        if any(verdict.unsafe_flaws for verdict in self.verdicts):
            return ""
        return next((f"unsafe HTML: {text}" for label, text in alerts(self.entrant.result) if label == "unsafe"), "")

    def fix_first(self, kind: TextKind | None) -> str:
        if self.unsafe_elsewhere:
            return self.unsafe_elsewhere
        if (lack := self.leading_lack(kind)) and not self.entrant.result.unsafe:
            return lack.title
        return self.causes_for(kind)[0].title if self.causes else ""

    @property
    def skips(self) -> str:
        lacks = f": lacks {some(list(self.lacks), 4)}" if self.lacks else ""
        return f"{len(self.skipped):,} skipped{lacks}" if self.skipped else ""

    def facts(self, columns: Sequence[Measure]) -> list[Fact]:
        """Return its figures at length. Its time and its HTML have lines of their own."""
        lines = []
        for column in columns:
            if column in _RISKS or not (figure := self.figures.get(column)):
                continue
            line = f"{figure.text} per 1,000, in {column.text_kind}" if column.text_kind else figure.text
            if figure.detail:
                line += f": {figure.detail}"
            lines.append((column.title, line))
        return lines

    def merit(self, columns: Sequence[Measure], kind: TextKind | None) -> list[float]:
        """Return its sort key: no warning, then the errors, then the shares. A missing figure is the worst."""
        merits = {column: self.figures[column].merit if column in self.figures else -inf for column in columns}
        errors = sum(merit for column, merit in merits.items() if kind and column.text_kind == kind)
        return [not self.entrant.warnings, errors, *(merit for column, merit in merits.items() if column.counts)]


def _harm(verdicts: Sequence[Verdict], kind: TextKind | None) -> float:
    return harm(verdicts, [kind]) if kind else 0


class Board(NamedTuple):
    op: str
    profile: str
    columns: list[Measure]
    standings: list[Standing]  # The best is first.
    text_kinds: list[TextKind]  # It can be ranked for these, and is ranked for the first.
    has_unscored: bool  # Some of its cases count for nobody.

    @property
    def key(self) -> str:
        return f"{self.op}-{self.profile}"

    @property
    def title(self) -> str:
        return f"{_TITLES.get(self.op, self.op.capitalize())}, by the profile {self.profile}"

    @property
    def text_kind(self) -> TextKind | None:
        return self.text_kinds[0] if self.text_kinds else None

    @property
    def languages(self) -> list[str]:
        return sorted({standing.entrant.about.language for standing in self.standings} - {""})

    @property
    def has_looks_for(self) -> bool:
        return self.op == "links" and any(standing.entrant.looks_for for standing in self.standings)

    def rank(self, standing: Standing, kind: TextKind | None) -> int:
        """Return its rank. Targets that tie have the same one."""
        return 1 + sum(other.merit(self.columns, kind) > standing.merit(self.columns, kind) for other in self.standings)

    def scope(self, standing: Standing) -> str:
        """Return a remark if it only turns HTML into text, and so gets no case about splitting words."""
        most = max(len(other.verdicts) for other in self.standings)
        if self.op != "words" or len(standing.verdicts) == most:
            return ""
        return f"only reads HTML: {len(standing.verdicts):,} of {most:,} cases"

    def order(self, kind: TextKind | None) -> str:
        names = [column.title for column in self.columns if column.counts]
        if kind:
            errors = [column.key for column in self.columns if column.text_kind == kind]
            names.insert(0, f"{' and '.join(errors)} links{' together' if errors[1:] else ''}, in {kind}")
        if not names:
            return "No case counts."
        has_warnings = any(standing.entrant.warnings for standing in self.standings)
        last = " Targets that are unsafe or stall come last." if has_warnings else ""
        return f"Best first, by {names[0]}{f'; ties by {names[1]}' if names[1:] else ''}.{last}"

    @property
    def notes(self) -> list[tuple[str, str]]:
        """What each column means, and how skips count."""
        notes = list({column.title: column.meaning for column in self.columns}.items())
        if self.has_looks_for:
            notes.insert(0, ("looks for", _LOOKS_FOR))
        if self.text_kinds:
            notes.append(("estimates", EVERYDAY_METHOD))
        notes.append(("skipped", "A skipped case counts as not passed, so no target gains by declaring a lack."))
        if any(map(self.scope, self.standings)):
            notes.append(("cases", "A target that only turns HTML into text gets no case about splitting words."))
        if self.op == "autolink":
            notes.append(("cases", "Each target gets the cases for what it takes: text, HTML or Markdown."))
        if self.has_unscored:
            notes.append(("left out", "For every target, the cases that need a linkref option."))
        return notes


class Scoreboard(NamedTuple):
    suite: str
    boards: list[Board]
    entrants: list[Entrant]
    notes: list[str]
    alerts: list[Fact]  # Lead the scoreboard, since no rank makes up for them.

    def key_to(self, board: Board) -> list[tuple[str, str]]:
        """Return a board's notes, but for those that an earlier board has."""
        earlier = takewhile(lambda other: other is not board, self.boards)
        said = {note for other in earlier for note in other.notes}
        return [note for note in board.notes if note not in said]


def rank(entrants: Sequence[Entrant], kind: TextKind = "chat") -> Scoreboard:
    entrants = _told_apart(entrants)
    fields: dict[tuple[str, str], dict[str, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    for entrant in entrants:
        for verdict in entrant.result.verdicts:
            fields[verdict.case.op, verdict.profile][entrant.key].append(verdict)
    boards = [
        _board(op, profile, [(one, field[one.key]) for one in entrants if one.key in field], kind)
        for op, operation in OPERATIONS.items()
        for profile in PROFILES[operation.area]
        if (field := fields.get((op, profile)))
    ]
    # Else `reference`, which does every operation, would add four tables of one row to any comparison.
    contested = {one.entrant.key for board in boards if len(board.standings) > 1 for one in board.standings}
    shown, walkovers = [], defaultdict(list)
    for board in boards:
        first, *others = board.standings
        if not others and first.entrant.key in contested and not any(verdict.fails for verdict in first.verdicts):
            walkovers[first.entrant.name].append(board.op)
        else:
            shown.append(board)
    notes = [
        f"No table for {', '.join(ops)}: {name} has no rival there, and fails no case."
        for name, ops in walkovers.items()
    ]
    if any(entrant.is_ours for entrant in entrants):
        notes.insert(0, "The built-in cases and `reference` have the same authors.")
    return Scoreboard(entrants[0].result.suite, shown, entrants, notes, _alerts(entrants))


def _alerts(entrants: Sequence[Entrant]) -> list[Fact]:
    """Name the calls under each verdict on HTML. A line for each would push the table off the screen."""
    lines = []
    for name, (_, meaning) in _HTML_VERDICTS.items():
        results = [one.result for one in entrants if one.result.html and one.result.html.name == name]
        calls = dict.fromkeys(spell(result.html.call) for result in results if result.html)
        rules = ", ".join(dict.fromkeys(rule for result in results for rule in result.unsafe or ()))
        if calls:
            lines.append((name, f"{', '.join(calls)}: {meaning}" + (f" ({rules})" if rules else "")))
    return lines


def _told_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    names = Counter(entrant.result.target for entrant in entrants)
    stems = Counter(without_version(entrant.result.target) for entrant in entrants)
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        name = entrant.result.target
        bare = without_version(name)
        stem = re.sub(r"[^\w.]+", "-", without_paths(bare).lower().removeprefix("./")).strip("-")[:40] or "target"
        key = next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(entrants) + 1))) if key not in named)
        if names[name] > 1:
            is_telling = name != entrant.given and sum(other.given == entrant.given for other in entrants) == 1
            name = f"{name} ({entrant.given if is_telling else len(named) + 1})"
        named[key] = entrant._replace(name=name, key=key, short_name=without_paths(bare if stems[bare] == 1 else name))
    return list(named.values())


def _board(op: str, profile: str, field: Sequence[tuple[Entrant, list[Verdict]]], kind: TextKind) -> Board:
    standings = [_standing(entrant, verdicts, op) for entrant, verdicts in field]
    if op == "autolink":  # NAME+all writes its HTML with the same call as NAME.
        standings = [one for one in standings if not one.as_installed(standings)]
    columns = [measure for measure in _COLUMNS if any(measure in standing.figures for standing in standings)]
    kinds = sorted((one for one in TEXT_KINDS if WRONG[one] in columns), key=lambda one: one != kind)
    has_unscored = any(needs_an_option(verdict) for _, verdicts in field for verdict in verdicts)
    board = Board(op, profile, columns, standings, kinds, has_unscored)
    ranked = sorted(standings, key=lambda one: (board.rank(one, board.text_kind), one.entrant.name.lower()))
    return board._replace(standings=ranked)


def _standing(entrant: Entrant, verdicts: list[Verdict], op: str) -> Standing:
    found = figures(entrant.result, op)
    if op == "links":
        if (html := entrant.result.html) and html.name:
            found[HTML] = Figure(html.name, _HTML_VERDICTS[html.name][0], is_warning=html.name == "unsafe")
        if entrant.worst:
            cost = entrant.worst.cost
            milliseconds = float(f"{min(cost.seconds, 1e9):.2g}") * 1000
            found[TIME] = Figure(str(cost), -milliseconds if milliseconds >= 1 else 0, is_warning=entrant.stalls)
    skipped = [one for one in verdicts if one.outcome == "skipped" and not needs_an_option(one)]
    return Standing(entrant, verdicts, found, skipped)
