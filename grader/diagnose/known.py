"""Recognising a catalogued mistake by its stored outputs."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.goldens import Case, Mistake
from grader.judge.expectation import UNSURE
from grader.result import Diagnosis
from grader.worker.outcome import Problem


def matching(
    cases: Sequence[Case], answers: Mapping[str, Any], wrong: set[str], mistakes: Sequence[Mistake]
) -> list[Diagnosis]:
    """The mistakes that give these answers on all of one function's cases. Several are look-alikes."""
    if all(isinstance(answers[case.name], Problem) and case.name in wrong for case in cases):
        return []  # any typo does that, so an exception's type alone names nothing
    found = {
        mistake.id: mistake.message
        for mistake in mistakes
        if mistake.function == cases[0].function
        and all(case.name in mistake.outcomes for case in cases if case.name in wrong)
        and all(
            _same(case, answers[case.name], mistake.outcomes[case.name])
            for case in cases
            if case.name in mistake.outcomes
        )
    }
    return alternatives(found)


def alternatives(messages: Mapping[str, str]) -> list[Diagnosis]:
    """Diagnoses, from their ids and messages, that all fit the same evidence."""
    lead = "Or, with the same result: "
    return [Diagnosis(id, lead * bool(at) + message) for at, (id, message) in enumerate(messages.items())]


def _same(case: Case, answer: Any, mistaken: Any) -> bool:
    if isinstance(mistaken, str) and mistaken == UNSURE:
        return True
    if isinstance(mistaken, Problem):
        return isinstance(answer, Problem) and mistaken.raised[0] in answer.raised
    return not isinstance(answer, Problem) and case.expect.resembles(answer, mistaken)
