"""Run the suite's cases on linkref with a mistake in it, and find the causes, all in the test's own process."""

from functools import cache

from linkproof.diagnosis.causes import find_causes
from linkproof.diagnosis.experiments import Experiments
from linkproof.diagnosis.proving import prove
from linkproof.diagnosis.reference import reference_answer
from linkproof.judging.judge import judge, of_all_lines
from linkproof.model.case import Case
from linkproof.model.lines import lines_of
from linkproof.model.operations import OPERATIONS, PROFILES
from linkproof.suite import load_suite
from mistakes import Question

LINES_ASKED = 12  # Of a generated case. All of them would take a second for each mistake.


def profile_of(op):
    return PROFILES[OPERATIONS[op].area][0]


@cache
def cases(op):
    every = load_suite().cases.values()
    fit = [one for one in every if one.op == op and profile_of(op) in one.answers]
    return [one for one in fit if one.level != "may" and not one.options]


@cache
def _right(op, text, query):
    return reference_answer(Case("", op, text, query=query), profile_of(op))


@cache
def _some_lines(id):
    case = next(one for one in cases(id.partition("/")[0]) if one.id == id)
    lines = lines_of(case, profile_of(case.op))
    return lines[:: len(lines) // LINES_ASKED + 1]


def target_with(mistake):
    def right(question):
        return _right(question.op, question.text, question.query)

    return lambda case, profile: mistake(right, Question(case.op, case.input, case.query, {}))


def causes_of(mistake, chosen, budget=6000):
    """Return the causes, the largest first. Each proof is put to the target again."""
    ask, profile = target_with(mistake), profile_of(chosen[0].op)

    def verdict_of(case):
        lines = _some_lines(case.id) if case.is_by_line else [case]
        return of_all_lines([judge(line, ask(line, profile), profile) for line in lines])

    verdicts = list(map(verdict_of, chosen))
    failures = [verdict for verdict in verdicts if verdict.fails]
    causes = find_causes(verdicts, prove(failures, Experiments(ask, reference_answer, budget)))
    assert sorted(one.case.id for cause in causes for one in cause.verdicts) == sorted(one.case.id for one in failures)
    for fails, passes in (cause.proof for cause in causes if cause.proof):
        assert verdict_of(fails.case).fails
        assert verdict_of(passes.case).outcome == "passed"
    return sorted(causes, key=lambda cause: -len(cause.verdicts))
