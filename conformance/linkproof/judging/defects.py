"""List what is wrong with an answer, so that a baseline can tell a worse answer from one that is only different.

    expected   ⸠a.com⸡, setup.py and ⸠b.org⸡.
    before     ⸠a.com⸡, setup.py and ⸠b.org.⸡      link 2
    different  ⸠a.com⸡, setup.py and b.org.        link 2
    worse      ⸠a.com⸡, ⸠setup.py⸡ and ⸠b.org⸡.    false link in word 2

An answer is worse if it has a defect that the earlier one had not, whatever it mends. It is better if it has fewer.
"""

import re
from collections import Counter
from collections.abc import Iterator

from linkproof.judging.judge import Verdict
from linkproof.judging.leeway import with_leeway
from linkproof.judging.mismatches import mismatches_between, nearest_answer, placed
from linkproof.model.case import Fault, Items

WRONG = "wrong"  # Every wrong answer has this defect, so a first failure is worse than a pass.
Defects = frozenset[tuple[int, str]]  # Each is the number of a line, or 0 for the whole case, and a name.

_NOUNS = {"links": "link", "words": "word", "search": "hit"}
_SPACE = re.compile(r"\s+")


def defects(verdict: Verdict) -> Defects:
    lines = verdict.wrong_lines or {0: verdict}
    return frozenset((number, name) for number, line in lines.items() for name in defects_of_line(line))


def defects_of_line(verdict: Verdict) -> Iterator[str]:
    if not verdict.fails:
        return
    yield WRONG
    yield from (flaw.rule for flaw in verdict.flaws if flaw.is_unsafe)
    if isinstance(verdict.reply, Fault):
        yield "no answer"
    if noun := _NOUNS.get(verdict.case.op):
        expected = nearest_answer(verdict)
        assert not isinstance(expected, str)
        lost, false = _lost_and_false(verdict, expected)
        yield from (f"{noun} {index + 1}" for index in lost)
        for place, number in Counter(false).items():
            yield from (f"false {noun}{place}" + (f" ({nth + 1})" if nth else "") for nth in range(number))


def _lost_and_false(verdict: Verdict, expected: Items) -> tuple[set[int], list[str]]:
    """Return the index of each expected result that is not right, and the place of each false one."""
    case, reply = verdict.case, verdict.reply
    if not isinstance(reply, tuple):
        return set(range(len(expected))), []
    wanted, _ = placed(case, expected, reply)
    found = mismatches_between(case, *placed(case, with_leeway(case, expected, reply), reply))
    false = [one for one in found if one.symptom == "repeated" or not one.expected]
    wrong = {one.expected for one in found if one.symptom not in ("repeated", "out of order")}
    lost = {index for index, item in enumerate(wanted) if item.span in wrong}
    # A false link that only grows or shrinks stays in its word.
    words = (1 + len(_SPACE.findall(case.input, 0, one.actual[0])) for one in false if one.actual)
    return lost, [f" in word {number}" for number in words]
