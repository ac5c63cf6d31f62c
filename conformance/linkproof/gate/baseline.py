"""A baseline: the known failures, and what was judged."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from linkproof.judging.defects import WRONG, Defects, defects
from linkproof.judging.judge import Verdict, judge
from linkproof.judging.matching import text_of
from linkproof.model.case import Fault, Level, Reply
from linkproof.model.destination import has_an_id, leads_to
from linkproof.model.link_parts import LinkParts
from linkproof.model.notation import parse
from linkproof.running.run import Pins

WITH_URLS = "+"  # After a digest: the target said where each link of that case leads.
_FOR_PIECES = "-"  # After a digest: the target lacked a feature, so only a piece of a link could fail that case.
_LONGEST_ANSWER = 80
_RANGE = re.compile(r"(\d{1,5})(?:-(\d{1,5}))?")
_ON_LINES = " on lines "


def _has_wrong_opaque_url(verdict: Verdict) -> bool:
    """Return whether a url misleads where a scheme with no `//` is involved, such as `mailto:`, or an app's ID."""
    if not verdict.misleads or not isinstance(verdict.reply, tuple):
        return False
    texts = [verdict.case.input[slice(*link.span)] if link.span else link.text for link in verdict.reply]
    links = [LinkParts(text) for text in (*texts, *(link.url for link in verdict.reply)) if text]
    return any((link.may_have_scheme and not link.has_scheme_and_host) or has_an_id(link) for link in links)


def _respells_a_reserved_character(verdict: Verdict) -> bool:
    """Return whether a url misleads only by an escape that 0.3.0 read as its character."""
    for line in verdict.lines or [verdict]:
        for answer in (line.reply, *line.case.answers.get(line.profile, ())):
            for link in answer if isinstance(answer, tuple) else ():
                text = text_of(link, line.case.input)
                if (
                    link.url
                    and not leads_to(text, link.url)
                    and leads_to(_as_read_by_0_3(text), _as_read_by_0_3(link.url))
                ):
                    return True
    return False


def _as_read_by_0_3(url: str) -> str:
    """Decode the reserved characters that 0.3.0 took to be the same as their escapes."""
    link = LinkParts(url)

    def decoded(escape: re.Match[str]) -> str:
        separators = {"path": "/?", "query": "&+"}.get(link.part_at(escape.start()), "")
        return escape[0] if unquote(escape[0]) in separators else unquote(escape[0])

    return re.sub("(?i)%(?:2[14689A-CF]|3[ABDF]|40)", decoded, url)


def _differs_only_in_detail(verdict: Verdict) -> bool:
    """Return whether two targets differ only in a url that one of them lacks, or in the house style of words."""
    case, reply = verdict.case, verdict.reply
    if not case.is_compared or not verdict.is_wrong or not isinstance(reply, tuple):
        return False
    if verdict.misleads:
        return not verdict.gives_urls or not replace(verdict, reply=case.answers[verdict.profile][0]).gives_urls
    return not judge(replace(case, is_compared=False), reply, verdict.profile).fails


def _has_only_newer_flaws(verdict: Verdict) -> bool:
    """Return whether 0.3.0 looked for none of the flaws in the verdict's HTML."""
    return bool(verdict.flaws) and all(
        verdict.case.op != "autolink"
        or flaw.where
        or (verdict.case.takes == "markdown" and flaw.rule in ("OUT-ESCAPE", "OUT-TEXT"))
        for flaw in verdict.flaws
    )


# A release that judges an unchanged case more strictly is a new edition. Each row tells the failures that it was the
# first to see. Under a baseline of an earlier edition, those are our change and not the user's regression.
STRICTER: dict[int, Callable[[Verdict], bool]] = {
    2: lambda verdict: verdict.misleads,
    3: lambda verdict: (
        _has_wrong_opaque_url(verdict)
        or _respells_a_reserved_character(verdict)
        or _has_only_newer_flaws(verdict)
        or _differs_only_in_detail(verdict)
    ),
}
EDITION = max(STRICTER)


class Known(Struct, frozen=True, forbid_unknown_fields=True):
    """A case that a baseline accepts: with its wrong answer, its error, or why it is not judged.

    Of a case of many lines, `answer` shows only the first wrong one. `lines` lists all that are wrong, as "2 5-9", and
    `digest` changes if the answer to any of them does. `marks` has a character for each, to tell which did.
    """

    answer: str | None = None
    error: str | None = None
    skipped: str | None = None
    lines: str | None = None
    digest: str | None = None
    marks: str | None = None  # Formats 1 and 2 have neither this nor `defects`.
    defects: str | None = None  # As in "link 1 on lines 2 5-9; OUT-ESCAPE on lines 2".
    reason: str = ""

    @classmethod
    def of(cls, verdict: Verdict, reason: str = "") -> "Known":
        if verdict.is_gap:
            return cls(skipped=verdict.note, reason=reason)
        wrong = verdict.wrong_lines
        first = next(iter(wrong.values()), verdict)
        entry = cls(defects=_written(defects(verdict)), reason=reason)
        if wrong:
            digest = hashlib.sha256(ascii([line.actual for line in wrong.values()]).encode()).hexdigest()[:8]
            entry = replace(entry, lines=_as_ranges(wrong), digest=digest, marks="".join(map(_mark, wrong.values())))
        if isinstance(first.reply, Fault):
            return replace(entry, error=first.actual)
        answer = first.actual
        if wrong and answer and len(answer) > _LONGEST_ANSWER:  # The digest stands for the rest.
            answer = answer[:_LONGEST_ANSWER] + "…"
        return replace(entry, answer=answer)

    def holds(self, verdict: Verdict) -> bool:
        """Return whether the verdict fails just as this entry says."""
        now = Known.of(verdict, self.reason)
        if self.defects is None:  # An older format says less.
            now = replace(now, defects=None, marks=None)
        return self == now

    def changed_line(self, verdict: Verdict) -> Verdict | None:
        """Return the first line that is wrong in another way than it was, if the digest shows one."""
        marks = dict(zip(_numbers(self.lines or ""), self.marks or "", strict=False))
        return next((line for number, line in verdict.wrong_lines.items() if marks.get(number) != _mark(line)), None)

    @property
    def stored_defects(self) -> Defects:
        entries = (entry.partition(_ON_LINES) for entry in (self.defects or "").split("; ") if entry)
        named = ((line, name) for name, _, lines in entries for line in _numbers(lines))
        return frozenset([*named, *((line, WRONG) for line in _numbers(self.lines or ""))])

    def earlier_defects(self, verdict: Verdict) -> Defects | None:
        """Return the defects that the verdict's case had, or None if an entry of an older format does not tell."""
        if self.defects is not None:
            return self.stored_defects
        earlier = None if self.lines or verdict.lines else self.judged_again(verdict)
        return defects(earlier) | {(0, WRONG)} if earlier else None

    def judged_again(self, verdict: Verdict) -> Verdict | None:
        """Return today's verdict on the stored answer, or None if that cannot be read back."""
        case = self.line_of(verdict).case
        reply: Reply | None = parse(case, self.answer or "") if self.error is None else Fault("raised", self.error)
        return None if reply is None else judge(case, reply, verdict.profile)

    def line_of(self, verdict: Verdict) -> Verdict:
        """Return the verdict of the line that the stored answer is of."""
        first = next(_numbers(self.lines or ""))
        return verdict.lines[first - 1] if 0 < first <= len(verdict.lines) else verdict


def _mark(line: Verdict) -> str:
    return base64.b64encode(hashlib.sha256(ascii(line.actual).encode()).digest())[:1].decode()


def _written(found: Defects) -> str:
    lines = defaultdict(list)
    for line, name in sorted(found):
        if name != WRONG:
            lines[name].append(line)
    return "; ".join(name if own == [0] else name + _ON_LINES + _as_ranges(own) for name, own in lines.items())


def _as_ranges(numbers: Iterable[int]) -> str:
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in ranges)


def _numbers(ranges: str) -> Iterator[int]:
    """Yield the numbers of the lines, or only 0, which stands for the whole case."""
    for first, last in _RANGE.findall(ranges) or [("0", "")]:
        yield from range(int(first), max(int(first), int(last or 0)) + 1)


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    suites: list[str]
    profiles: dict[str, str]  # By area.
    operations: dict[str, str]  # What each was judged on: spans or strings.
    features: list[str]  # Those that the judged cases need.
    known: dict[str, Known]
    judged: dict[str, str]  # Each judged case's digest, to tell what is new and what is lost.
    level: Level | None = None  # The last level at which a case was judged. Format 1 does not say.
    against: str | None = None  # The name and version of the target that gave the answers, if one did.
    edition: int = EDITION

    @property
    def pins(self) -> Pins:
        by_line = {id: entry.stored_defects for id, entry in self.known.items() if entry.lines}
        return Pins(self.profiles, self.features, by_line)


def stamp(verdict: Verdict) -> str:
    """Return what a baseline's `judged` holds for the verdict's case."""
    digest = digest_of(verdict, verdict.profile)
    return digest + WITH_URLS if verdict.gives_urls and not verdict.case.lacking else digest


def digest_of(verdict: Verdict, profile: str) -> str:
    return verdict.digest(profile) + (_FOR_PIECES if verdict.case.lacking else "")


EMPTY = Baseline([], {}, {}, [], {}, {})
