"""Try the class of every code point, and every pair of brackets.

Each code point is put into a link, in the places that tell its class from the others. A Soft `.` gets two:

    ⸠https://example.com/002E/a.b⸡     is kept inside a link
    ⸠https://example.com/002E/z⸡.      is left out at its end

A request for each of a million code points would take too long, so they go in batches, one link a line. The points that
go wrong there are only suspects, since one line may spoil another. Neighbouring suspects form a range, which is
reported once its ends and its middle also fail alone.
"""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from linkproof.judging.judge import Verdict, judge
from linkproof.model.case import Case, Fault, Item, Reply
from linkproof.model.errors import CannotRun, require_known
from linkproof.probes.classes import BRACKETS, CODE_POINTS, SURROGATES, assigned_by_version, link_class, prose_stop
from linkproof.targets.pool import Progress, TargetPool

_POINTS_A_REQUEST = 64
_REQUESTS_A_ROUND = 512
_OLDEST_LIKELY_VERSION = 6.0
_OPENER_OF = {closer: opener for opener, closer in BRACKETS.items()}
_CATEGORY_NAMES = {"Cc": "control", "Cn": "unassigned", "Co": "private use"}


class WrongRange(NamedTuple):
    points: list[int]  # In a sample, these are only the points that were tried.
    rule: str
    example: Verdict

    @property
    def name(self) -> str:
        edges = dict.fromkeys([self.points[0], self.points[-1]])
        return f"{'..'.join(f'U+{point:04X}' for point in edges)} {'..'.join(dict.fromkeys(map(_name, edges)))}"


class SweepResult(NamedTuple):
    op: str
    tried: int
    is_sample: bool
    wrong: list[WrongRange]
    hint: str

    @property
    def failed(self) -> int:
        return sum(len(found.points) for found in self.wrong)


class Sweep:
    def __init__(self, pool: TargetPool, offered: Sequence[str], jobs: int | None, progress: Progress | None) -> None:
        ops = [op for op in ("links", "shrink") if op in offered]
        if not ops:
            raise CannotRun(f"sweep needs links or shrink; {pool.name} does {', '.join(offered)}")
        self.op, self.pool, self.profile = ops[0], pool, pool.profile("links")
        self.jobs, self.progress = jobs or min(os.cpu_count() or 1, 4), progress
        self.has_stops = self.profile == "prose" and self.op == "links"

    def run(self, unicode: str | None) -> SweepResult:
        left_out = set(SURROGATES).union(*_assigned_after(unicode))
        if self.has_stops:
            left_out.add(0xFFFC)  # To end a link there is as good as to keep it (STOP-CHAR).
        points = [point for point in range(CODE_POINTS) if point not in left_out]
        # A process a case is slow, and shrink takes one link a request.
        is_sample = self.pool.target.starts_a_process_a_case or self.op == "shrink"
        if is_sample:
            runs = (list(run) for _, run in groupby(points, self._rule))
            points = sorted({edge for run in runs for edge in (run[0], run[-1])})
        suspects = set(self._suspects(points) if self.op == "links" else points)
        wrong = [found for run in self._runs(points, suspects) for found in self._confirmed(run)]
        if self.pool.gave_up and not wrong:
            raise CannotRun(self.pool.gave_up)
        hint = self.pool.gave_up or ("" if unicode else _older_unicode_hint(points, wrong))
        return SweepResult(self.op, len(points), is_sample, wrong, hint)

    def _rule(self, point: int) -> str:
        char = chr(point)
        if self.has_stops and char == "…":
            return "STOP-ELLIPSIS"
        return (self.has_stops and prose_stop(char)) or f"END-{link_class(char).upper()}"

    def _probes(self, point: int) -> list[tuple[str, str]]:
        """Return pairs of a link and what follows it, which together tell the character's class."""
        char, rule = chr(point), self._rule(point)
        # The number makes each link unique in a batch.
        inside, at_end = f"https://example.com/{point:04X}/a", f"https://example.com/{point:04X}/z"
        if rule == "END-HARD" or (self.has_stops and prose_stop(char)):
            probes = [(inside, f"{char}b")]
        elif rule == "END-CLOSE":
            probes = [(inside, f"{char}b"), (f"{at_end}{'[' if char == ')' else '('}b", f"{char}c")]
        else:
            starts_query_or_opens = char == "?" or rule == "END-OPEN"
            is_kept = rule == "END-INCLUDE" or (starts_query_or_opens and self.profile == "uts58")
            probes = [(f"{inside}{char}b", ""), (at_end + char, "") if is_kept else (at_end, char)]
        if rule == "END-CLOSE":
            opener = _OPENER_OF[char]
            lead = "" if opener.isascii() else "é"  # After ASCII, a wide opener would be a STOP.
            probes.append((f"{inside}{lead}{opener}b{char}", ""))
        return probes

    def _suspects(self, points: Sequence[int]) -> Iterator[int]:
        """Yield the points that go wrong when many are asked at once, one link a line."""
        batches = (points[start : start + _POINTS_A_REQUEST] for start in range(0, len(points), _POINTS_A_REQUEST))
        done = 0
        while (round := list(islice(batches, _REQUESTS_A_ROUND))) and not self.pool.gave_up:
            texts, placed = zip(*map(self._batch, round), strict=True)
            replies = self.pool.ask_all([Case("batch", "links", text) for text in texts], self.jobs)
            for links, reply in zip(placed, replies, strict=True):
                yield from _missing(links, reply)
            done += sum(map(len, round))
            if self.progress:
                self.progress(done, len(points))

    def _batch(self, points: Iterable[int]) -> tuple[str, list[tuple[int, int, str]]]:
        """Return a batch's text, and the code point, the offset and the text of each link in it."""
        lines, links, offset = [], [], 0
        for point in points:
            for link, rest in self._probes(point):
                lines.append(f"{link}{rest}\n")
                links.append((point, offset, link))
                offset += len(lines[-1])
        return "".join(lines), links

    def _runs(self, points: Iterable[int], chosen: set[int]) -> Iterator[list[int]]:
        """Yield the chosen points, in runs of neighbours that fall under one rule."""
        runs = groupby(points, lambda point: point in chosen and self._rule(point))
        return (list(run) for rule, run in runs if rule)

    def _confirmed(self, run: list[int]) -> Iterator[WrongRange]:
        """Ask a run's ends and middle alone. If one passes, the batch was to blame, and all are asked alone."""
        first = self._alone(run[0])
        if first and all(self._alone(point) for point in {run[len(run) // 2], run[-1]} - {run[0]}):
            yield WrongRange(run, self._rule(run[0]), first)
            return
        failures = {point: verdict for point in run if (verdict := self._alone(point))}
        for wrong in self._runs(run, set(failures)):
            yield WrongRange(wrong, self._rule(wrong[0]), failures[wrong[0]])

    def _alone(self, point: int) -> Verdict | None:
        for link, rest in self._probes(point):
            answer = link if self.op == "shrink" else (Item((0, len(link))),)
            case = Case(f"{self.op}/sweep.{point:04X}", self.op, link + rest, {self.profile: (answer,)})
            verdict = judge(case, self.pool.ask(case), self.profile)
            if verdict.is_wrong and not verdict.was_not_run:
                return verdict
        return None


def _missing(links: list[tuple[int, int, str]], reply: Reply) -> Iterator[int]:
    items = () if isinstance(reply, Fault | str) else reply
    found = {span or text for span, text, _ in items}
    missing = [point for point, start, link in links if (start, start + len(link)) not in found and link not in found]
    # A link too many belongs to no point, so all are suspects.
    return iter([point for point, _, _ in links] if len(items) > len(links) else missing)


def _assigned_after(version: str | None) -> list[range]:
    if version is None:
        return []
    by_version = assigned_by_version()
    version = ".".join([*version.split("."), "0"][:2])  # 15, 15.0 and 15.0.0 are one version.
    require_known("Unicode version", version, by_version)
    later = list(by_version)[list(by_version).index(version) + 1 :]
    return [span for name in later for span in by_version[name]]


def _older_unicode_hint(tried: Sequence[int], wrong: list[WrongRange]) -> str:
    """Suggest a version if all failures are newer than it, or nearly all that is newer fails."""
    failed, asked = {point for found in wrong for point in found.points}, set(tried)
    newer = newer_failed = 0
    for version, spans in reversed(assigned_by_version().items()):
        if float(version) < _OLDEST_LIKELY_VERSION:
            break
        added = [point for span in spans for point in span if point in asked]
        failures = len(failed.intersection(added))
        does_well_here = failures * 2 <= len(added)
        if newer_failed and does_well_here and (newer_failed == len(failed) or newer_failed >= 0.9 * newer):
            return (
                f"{newer_failed:,} of the {len(failed):,} wrong code points are newer than Unicode {version}. "
                f"If the target is built on that version, add --unicode {version}."
            )
        newer, newer_failed = newer + len(added), newer_failed + failures
    return ""


def _name(point: int) -> str:
    char = chr(point)
    if unicodedata.category(char) == "Cn" and link_class(char) != "Hard":
        return "<newer than this Python>"
    return unicodedata.name(char, f"<{_CATEGORY_NAMES.get(unicodedata.category(char), 'unnamed')}>")
