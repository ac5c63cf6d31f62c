"""Lay out the statement of `linkproof conform` for a terminal, as Markdown and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent
from typing import NamedTuple

from linkproof import __version__
from linkproof.diagnosis.causes import Cause
from linkproof.model.text import count, spell, to_json
from linkproof.probes.conformance import ADDRESSES, ESCAPING, URLS, Conformance, Part, Tally
from linkproof.reports import wording
from linkproof.reports.markdown import fenced
from linkproof.reports.recognising import STATEMENT_TITLE, signed
from linkproof.reports.terminal import say, say_facts
from linkproof.suite.unicode_release import VERSION

_MOST_CAUSES = 5
_DISCLAIMER = "This is a test result, and no certificate from Unicode."
_SOURCES = {"unicode": "Unicode's cases", "linkproof": "linkproof's cases", "sweep": "code points"}
_KEYS = {URLS: "urls", ADDRESSES: "email", ESCAPING: "escaping"}


class Statement(NamedTuple):
    found: Conformance
    command: str
    hashes: Mapping[str, str]  # The SHA-256 of each of Unicode's files, by its name.
    notes: Sequence[str]  # How those files differ from the copies that we tested.

    @property
    def facts(self) -> list[wording.Fact]:
        abilities = self.found.abilities
        facts = [
            ("target", abilities.described if abilities.version else f"{abilities.described} (it declares no version)"),
            ("standard", f"UTS #58, with the test files of Unicode {VERSION}"),
            *(("sha256", f"{digest}  {name}") for name, digest in self.hashes.items()),
            *(("note", note) for note in self.notes),
            ("tested by", f"linkproof {__version__}"),
            ("command", self.command),
        ]
        return [(label, spell(text, 10_000)) for label, text in facts]

    @property
    def not_tested(self) -> list[str]:
        result, sweep = self.found.result, self.found.sweep
        lines = [f"{part.name}: {part.why}." for part in self.found.parts if part.outcome == "not offered"]
        if sweep and sweep.is_sample:
            lines.append(f"Most code points: the sweep was a sample of {sweep.tried:,}, at the edges of each range.")
        if result.judged_on.get("links") == "strings":
            lines.append("The positions of links: the target gives only their text.")
        return [
            *lines,
            "Quoting the local part of an e-mail address.",
            "Each code point in a host, in an address or in escaping: the sweep puts it only in a URL's path.",
            "What the standard leaves open, such as schemes other than http and https.",
            "Whatever only the standard's text requires: linkproof's cases follow Unicode's data, tools and tests.",
        ]


def _figure(tally: Tally) -> str:
    return f"{tally.passed:,} of {tally.total:,}"


def _causes(part: Part) -> list[tuple[Cause, str]]:
    """Return each cause with its extent."""
    return [
        *((cause, count(len(cause.verdicts), "case")) for cause in part.causes),
        *((cause, f"{count(len(cause.verdicts), 'range')} of code points") for cause in part.sweep_causes),
    ]


def _reasons(part: Part) -> Iterator[str]:
    """Yield the lines that say why a part does not conform."""
    if part.why:
        yield f" -  {part.why}"
    causes = _causes(part)
    for number, (cause, extent) in enumerate(causes[:_MOST_CAUSES], 1):
        yield f"{number:>2}. {spell(cause.title)} ({extent})"
        yield indent(wording.as_block(wording.example(cause.example)), "    ")
    if len(causes) > _MOST_CAUSES:
        yield f"    and {count(len(causes) - _MOST_CAUSES, 'more cause')}"


def _failing(statement: Statement) -> list[Part]:
    return [part for part in statement.found.parts if part.outcome == "does not conform"]


def print_statement(statement: Statement) -> None:
    say_facts(statement.facts)
    say()
    for part in statement.found.parts:
        figures = ", ".join(f"{_figure(tally)} {_SOURCES[source]}" for source, tally in part.tallies.items())
        style = {"conforms": "bold green", "does not conform": "bold red"}.get(part.outcome, "bold")
        say(f"{part.name:<17} ", (part.outcome, style), f" ({figures or part.why})")
    for part in _failing(statement):
        say("\n", (part.name, "bold"), "\n", "\n".join(_reasons(part)))
    say(("\n".join(["\nNot tested:", *(f"  {line}" for line in statement.not_tested), _DISCLAIMER]), "dim"))


def to_markdown_statement(statement: Statement) -> str:
    """Return the statement for a README. All text but our own stands inside a code fence."""
    rows = [["", "result", *_SOURCES.values()], ["---", "---", *["--:"] * len(_SOURCES)]]
    for part in statement.found.parts:
        figures = [_figure(part.tallies[source]) if source in part.tallies else "" for source in _SOURCES]
        rows.append([part.name, f"**{part.outcome}**", *figures])
    blocks = [STATEMENT_TITLE, "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    blocks.append(f"Each figure says how many passed. {_DISCLAIMER}")
    blocks.append(fenced(wording.as_block(statement.facts)))
    for part in _failing(statement):
        blocks += [f"### {part.name}: what does not conform", fenced("\n".join(_reasons(part)))]
    blocks += ["### Not tested", "\n".join(f"- {line}" for line in statement.not_tested)]
    return signed("\n\n".join(blocks))


def to_json_statement(statement: Statement) -> str:
    found = statement.found
    version = found.abilities.version
    document = {
        "version": 1,
        "ok": found.account.is_ok,
        "standard": "UTS #58",
        "target": {"name": found.abilities.name.removesuffix(version).strip(), "version": version or None},
        "unicode": {"version": VERSION, "sha256": statement.hashes},
        "linkproof": __version__,
        "command": statement.command,
        "parts": {_KEYS[part.name]: _part_as_json(part) for part in found.parts},
        "sweep_is_sample": found.sweep.is_sample if found.sweep else None,
        "not_tested": statement.not_tested,
        "notes": [*statement.notes, _DISCLAIMER],
    }
    return to_json(document, indent=1) + "\n"


def _part_as_json(part: Part) -> dict[str, object]:
    return {
        "result": part.outcome,
        "why": part.why or None,
        **{source: part.tallies[source]._asdict() if source in part.tallies else None for source in _SOURCES},
        "causes": [{"title": cause.title, "extent": extent} for cause, extent in _causes(part)],
    }
