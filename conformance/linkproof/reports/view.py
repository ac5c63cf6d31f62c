"""A view holds all that a report says of one run: every label, share and title.

`summary.check_view` and `summary.diff_view` each build one. The terminal, Markdown, JUnit and the pages only lay it
out, and none of them asks which command made it. So a line that is added to `scores` or `alerts` is in every report.

Our own sentences stand in a view as plain text, with the invisible characters spelled out. A cause's title and a case's
texts stand as they are, since a page shows such characters in its own way.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from linkproof.diagnosis.causes import Cause
from linkproof.diagnosis.traits import mark_in
from linkproof.judging.judge import Verdict
from linkproof.model.text import count, spell
from linkproof.reports import wording
from linkproof.reports.wording import Fact, Terms
from linkproof.running.result import Result

_AT_AN_EDGE = ("too long", "too short", "starts wrong")
_LONGEST_PLAIN = 60


class CaseView(NamedTuple):
    verdict: Verdict
    terms: Terms
    name: str  # Its ID, or its place in the user's text.
    caption: str = ""  # A terminal prints this above the case, after its status.
    tags: str = ""  # A page prints this beside the name.
    rerun: str = ""  # This command runs the case alone.

    @property
    def status(self) -> str:
        return wording.status(self.verdict)

    @property
    def facts(self) -> list[Fact]:
        return wording.facts(self.verdict, self.terms)


class CauseView(NamedTuple):
    cause: Cause
    number: int  # `--cause` takes this.
    extent: str  # How much it spoils, as in "18 links in 1,000, 31 cases".
    cases: list[CaseView]  # The first is its ordinary example.
    levels: str = ""
    places: Sequence[str] = ()  # A page lists these places in the user's text, as file:line.
    brief_extent: str = ""  # The extent in fewer words, for a terminal.

    @property
    def title(self) -> str:
        return self.cause.title

    @property
    def proof(self) -> list[Fact]:
        """Two inputs that differ in one place, with the target's answers. Nothing in them is spelled out."""
        if not self.cause.proof:
            return []
        fails, passes = self.cases[0].terms.proof
        return [
            (fails, wording.input_and_answer(self.cause.proof.fails)),
            (passes, wording.input_and_answer(self.cause.proof.passes)),
        ]

    @property
    def others(self) -> list[Fact]:
        """The culprits that the title only counts. A fix needs them all."""
        single = [mark_in(name) or name.strip("`") for name in self.cause.others if mark_in(name) or " " not in name]
        phrases = [name for name in self.cause.others if " " in name and not mark_in(name)]
        names = "  ".join(filter(None, [" ".join(single), ", ".join(phrases)]))
        return [("others", spell(names, 2000))] if names else []

    @property
    def explanation(self) -> list[Fact]:
        """The lines under the title in a report of plain text."""
        lines = [*self.proof, ("note", self.cause.note)] if self.cause.note else self.proof
        return [(label, spell(text, 200)) for label, text in lines]

    @property
    def with_example(self) -> list[Fact]:
        """The explanation, and one ordinary example unless the proof is that."""
        example = self.cases[0].verdict
        if self.cause.proof and self.cause.proof.fails.case.input == example.case.input:
            return self.explanation
        return [*self.explanation, *wording.example(example, self.cases[0].terms)]

    @property
    def pair(self) -> list[Fact]:
        """The lines that show it best alone: the example if its marks show the culprit, and else the proof."""
        example = self.cases[0].verdict
        is_plain = example.case.input.isprintable() and len(example.case.input) <= _LONGEST_PLAIN
        if self.proof and (self.cause.needs_its_proof or not (is_plain and self.cause.symptom in _AT_AN_EDGE)):
            return [(label, spell(text, 200)) for label, text in self.proof]
        return wording.example(example, self.cases[0].terms)


class SectionView(NamedTuple):
    name: str
    size: str  # Counts its failures, as in "31 cases".
    causes: list[CauseView]
    is_news: bool = True  # A short report lists only such sections.
    caption: str = ""  # A page prints this under the title.

    def title(self, shown: int) -> str:
        """Return the title above the first `shown` causes."""
        causes = count(len(self.causes), "cause")
        if 0 < shown < len(self.causes):
            return f"{self.name}: {shown} of {causes}"
        title = f"{self.name}: {causes} of {self.size}"
        return title if shown else f"{title}, from number {self.causes[0].number}"


class RunView(NamedTuple):
    result: Result  # JSON and JUnit list its verdicts.
    terms: Terms
    title: str  # Only our own words, so Markdown may use it as a heading.
    headline: str
    tone: Literal["good", "bad", "differs"]
    subject: list[Fact]  # What was tested.
    details: list[Fact]  # How.
    opening: list[Fact]  # These say both, in fewer lines.
    sections: list[SectionView]
    the_rest: Fact  # What a reader can see next, and gives the command.
    to_do: list[str]
    notes: list[str]
    problems_of: str  # What the result's `problems` are about.
    alerts: Sequence[Fact] = ()  # Lead every report, as they tell of harm to the target's users.
    scores: Sequence[Fact] = ()
    trends: Sequence[Fact] = ()  # What changed since the baseline, by cause.
    asides: Sequence[str] = ()  # A short report has these lines for the sections that are no news.
    bookkeeping: Sequence[str] = ()  # Only a page has these notes.
    all_clear: str = ""  # This says so if there is nothing to fix.
    totals: Mapping[str, Mapping[str, int]] = {}  # The numbers of each outcome, by level.
    filters: Mapping[str, Sequence[str]] = {}  # A page can filter the failures by these values.
    holds_every_failure: bool = True  # A diff keeps only a few examples of each cause.

    @property
    def news(self) -> list[SectionView]:
        return [section for section in self.sections if section.is_news]

    @property
    def causes(self) -> Iterator[CauseView]:
        return (cause for section in self.sections for cause in section.causes)
