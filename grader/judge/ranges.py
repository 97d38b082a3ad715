"""The expectation of a number for which a whole range is right."""

from dataclasses import dataclass
from typing import Any

from grader.judge.expectation import Expectation, Mismatch
from grader.judge.plain import alike, describe_type, is_number, show


@dataclass(frozen=True)
class InRange(Expectation):
    """Any number from `low` to `high`."""

    low: float
    high: float

    def describe(self) -> str:
        return f"a number from {self.low:.4g} to {self.high:.4g}"

    def verify(self, answer: Any) -> None:
        if not is_number(answer):
            raise Mismatch(f"Expected a single number, but got {describe_type(answer)}")
        if not self.low <= answer <= self.high:
            raise Mismatch(f"Expected {self.describe()}, but got {show(answer)}.")

    def resembles(self, answer: Any, mistaken: Any) -> bool:
        """A mistaken solution chooses within a range too, so a factor of two is near enough."""
        return not self.accepts(answer) and alike(answer, mistaken, relative=0.5)
