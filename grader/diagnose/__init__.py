"""Naming the mistake. A diagnosis must account for every case of a function, or it is not given."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.diagnose.known import matching
from grader.goldens import Case, Mistake
from grader.result import Diagnosis
from grader.worker.outcome import Problem


def diagnose(
    cases: Sequence[Case], answers: Mapping[str, Any], wrong: set[str], mistakes: Sequence[Mistake]
) -> list[Diagnosis]:
    """`answers` holds each case's answer or Problem, and `wrong` names the cases that failed."""
    found: dict[str, Diagnosis] = {}
    for function in dict.fromkeys(case.function for case in cases if case.name in wrong):
        own = [case for case in cases if case.function == function]
        named = matching(own, answers, wrong, mistakes)
        if not named and not any(
            isinstance(answers[case.name], Problem) and case.name in wrong for case in own
        ):
            from grader.diagnose.probes import probe

            named = probe([(case.expect, answers[case.name]) for case in own], f"`{function}`")
        for diagnosis in named:
            found.setdefault(diagnosis.id, diagnosis)
    return list(found.values())
