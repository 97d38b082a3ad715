"""What a key.py is written with. docs/authoring.md is the guide."""

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from grader.judge.expectation import Expectation
from grader.judge.plain import flattened
from grader.judge.values import Exactly, Numbers

Solution = Callable[..., Any]
Rule = TypeVar("Rule", bound=Callable[..., Expectation])
Draw = Callable[[np.random.Generator, int], tuple[Any, ...]]

# Sixteen roundings in float32: enough for any order of operations.
RELATIVE_ERROR = 16 * 2.0**-23


class Redraw(Exception):
    """Rejects a generated case's inputs as having more than one fair answer."""


def require(condition: Any) -> None:
    """Redraw the case unless `condition` holds."""
    if not condition:
        raise Redraw


def close(value: Any, scale: Any) -> Numbers:
    """Numbers within float32's error on operands as large as `scale`: one number, or one for each entry."""
    value = np.asarray(value, float)

    def tolerance(size: float) -> float:
        return float(f"{RELATIVE_ERROR * size:.1e}")

    if np.ndim(scale) == 0:
        return Numbers(value.tolist(), tolerance(scale))
    return Numbers(value.tolist(), np.vectorize(tolerance)(np.broadcast_to(scale, value.shape)).tolist())


def largest(*values: Any) -> float:
    """The largest magnitude among numbers and arrays, and at least 1."""
    return max([1.0, *(abs(x) for x in flattened(values) if isinstance(x, int | float) and math.isfinite(x))])


def by_type(value: Any, *arguments: Any) -> Expectation:
    """The default comparison: floats within a tolerance scaled by the operands, anything else exactly."""
    if any(isinstance(item, float) for item in flattened(value)):
        return close(value, largest(value, arguments))
    return Exactly(value)


@dataclass(frozen=True)
class Plan:
    """A case that is still to be built."""

    name: str
    group: str
    arguments: tuple[Any, ...] | Callable[[np.random.Generator], tuple[Any, ...]]
    exact: bool
    full: bool = False
    seconds: float | None = None


@dataclass(frozen=True)
class KnownMistake:
    id: str
    message: str
    variants: tuple[Solution, ...]


@dataclass
class Function:
    """One function of the stub. Calling it gives the reference's answer."""

    name: str
    answer: Solution
    rule: Callable[..., Expectation] = by_type
    plans: list[Plan] = field(default_factory=list)
    mistakes: list[KnownMistake] = field(default_factory=list)
    witnesses: list[Solution] = field(default_factory=list)

    def __call__(self, *arguments: Any) -> Any:
        return self.answer(*arguments)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def expect(self, rule: Rule) -> Rule:
        """Decorates `rule(value, *arguments)`, which says how to compare an answer with the reference's."""
        self.rule = rule
        return rule

    def example(
        self,
        name: str,
        *arguments: Any,
        group: str | None = None,
        exact: bool = False,
        full: bool = False,
        seconds: float | None = None,
    ) -> None:
        """A named case. A tuple argument reaches the student as a float64 array; a list stays a list."""
        self.plans.append(Plan(_slug(name), group or self.name, arguments, exact, full, seconds))

    def cases(
        self, name: str, count: int, *, group: str | None = None, exact: bool = False
    ) -> Callable[[Draw], Draw]:
        """Decorates `draw(rng, index)`, which returns the arguments of the cases NAME-1 to NAME-count."""

        def register(draw: Draw) -> Draw:
            for index in range(count):
                arguments = lambda rng, index=index: draw(rng, index)  # noqa: E731
                self.plans.append(Plan(f"{_slug(name)}-{index + 1}", group or self.name, arguments, exact))
            return draw

        return register

    def mistake(self, id: str, message: str, *variants: Solution) -> None:
        """A known mistake: what to tell the student, then the ways of making it."""
        self.mistakes.append(KnownMistake(_slug(id), message, variants))

    def also_right(self, *witnesses: Solution) -> None:
        """Other right formulations. A generated case that fails one of them is redrawn."""
        self.witnesses.extend(witnesses)


@dataclass
class Key:
    """`hints` go from a nudge to nearly the answer. `seconds` is each case's limit on CPU time."""

    hints: list[str]
    seconds: float = 2.0
    functions: dict[str, Function] = field(default_factory=dict)
    look_alikes: list[set[str]] = field(default_factory=list)

    def function(self, answer: Solution) -> Function:
        """Decorates the reference's answer, which has the name and parameters of the stub's function."""
        self.functions[answer.__name__] = Function(answer.__name__, answer)
        return self.functions[answer.__name__]

    def look_alike(self, *ids: str) -> None:
        """Mistakes that no case can tell apart. A student is told of them all."""
        self.look_alikes.append(set(ids))


def _slug(name: str) -> str:
    # Case names become file names, on systems that ignore letter case too.
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        raise ValueError(f"'{name}' must be lower-case letters and digits, joined by - or _")
    return name
