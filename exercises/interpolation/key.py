import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key, close
from grader.judge.expectation import UNSURE, Expectation
from reference import triangle
from reference.plain import blends

key = Key(
    hints=[
        "The values do not run evenly across the picture. Which two things made from them do?",
        "Make two plain blends with the same weights: one of each corner's value over its w, and one of 1"
        " over each w.",
        "Divide the first blend by the second. A neat way that serves vectors too: divide each weight by its"
        " corner's w, scale the three to add up to 1 again, and blend the values with those.",
    ]
)


@key.function
def interpolate(weights: np.ndarray, w: np.ndarray, values: np.ndarray) -> np.ndarray:
    return triangle.interpolate(weights, w, values)


@interpolate.expect
def within_rounding(value: np.ndarray, weights: np.ndarray, w: np.ndarray, values: np.ndarray) -> Expectation:
    return close(value, np.abs(values).max())


for name, along in ("quarter", 0.25), ("half", 0.5), ("three-quarters", 0.75):
    interpolate.example(f"worked-{name}", (1 - along, along, 0), (1, 5, 3), (0, 1, 7), group="numbers")
interpolate.example("pencil", (0.5, 0.5, 0), (2, 10, 4), (2, 10, 4), group="numbers")
interpolate.example("same-depth", (0.2, 0.3, 0.5), (4, 4, 4), (10, 20, 40), group="numbers")
interpolate.example("far-away", (0.2, 0.3, 0.5), (110, 300, 150), (1, -6, 3), group="numbers")
interpolate.example("very-near", (0.2, 0.3, 0.5), (0.06, 0.2, 0.3), (1, -6, 3), group="numbers")
interpolate.example("at-a-corner", (0, 0, 1), (1, 5, 3), (2, -6, 7), group="numbers")
interpolate.example(
    "colours", (0.25, 0.25, 0.5), (1, 2, 8), ((255, 0, 40), (10, 255, 0), (0, 90, 255)), group="vectors"
)


def point(rng: Generator, index: int, shape: tuple[int, ...]) -> tuple[np.ndarray, ...]:
    first, second = rng.uniform(0.1, 0.4, 2).round(4)
    w = rng.permutation([1, 2.5, 6]) * rng.uniform(1, 1.5, 3) * (0.1, 1, 10)[index % 3]
    values = rng.uniform(0.2, 1, shape) * (-1, 300)[index % 2]
    values[index % 3] *= -1
    return np.roll([first, second, 1 - first - second], index).round(4), w.round(3), values.round(3)


@interpolate.cases("number", 6, group="numbers")
def numbers(rng: Generator, index: int) -> tuple[np.ndarray, ...]:
    return point(rng, index, (3,))


@interpolate.cases("vector", 7, group="vectors")
def vectors(rng: Generator, index: int) -> tuple[np.ndarray, ...]:
    return point(rng, index, (3, 2 + index % 3 + index // 6 * 3))


interpolate.mistake(
    "affine",
    "This is the plain blend, in which w makes no difference. It is right only when all three corners are"
    " equally far away. Each corner needs dividing by its own w, before the blend.",
    *blends.AFFINE,
)
interpolate.mistake(
    "no-final-divide",
    "This is the blend of value/w, so it still has a 1/w in it. One more step takes that out again.",
    *blends.NO_FINAL_DIVIDE,
)
interpolate.mistake(
    "multiplies-by-w",
    "Each corner's value is multiplied by its w, so far corners count for more. They should count for less:"
    " what runs evenly across the picture is value/w.",
    *blends.MULTIPLIES_BY_W,
)
interpolate.mistake(
    "divides-by-blended-w",
    "The last step uses the blend of w, but w does not run evenly across the picture. 1/w does, and the blend"
    " of 1/w is not 1 over the blend of w.",
    *blends.USES_BLENDED_W,
)
interpolate.mistake(
    "final-multiply",
    "The two blends are right, but they are multiplied. To cancel the 1/w in the first, divide it by the"
    " second.",
    *blends.FINAL_MULTIPLY,
)
interpolate.mistake(
    "values-not-divided",
    "The plain blend of the values is divided by the blend of 1/w. The values must each be divided by their"
    " corner's w first, or there is no 1/w to cancel.",
    *blends.VALUES_NOT_DIVIDED,
)
interpolate.mistake(
    "unweighted-divisor",
    "The last step divides by the three 1/w added up as they are. They need the same weights as the values.",
    lambda weights, w, values: triangle.blend(weights / w, values) / (1 / w).sum(),
)
interpolate.mistake(
    "wrong-axis",
    "Numbers come out right, but vectors do not. `values` has a row for each corner, and numpy lines a (3,)"
    " array up with its columns. Look at the axis along which you divide, multiply and add.",
    lambda weights, w, values: weights @ (values / w) / (weights / w).sum(),
    lambda weights, w, values: values @ (weights / w) / (weights / w).sum(),
    lambda weights, w, values: (weights * values / w).sum(axis=0) / (weights / w).sum(),
    lambda weights, w, values: (weights * values / w).sum() / (weights / w).sum(),
    lambda weights, w, values: interpolate(weights, w, values).sum(),
)
interpolate.mistake(
    "made-a-colour",
    "The result has been made whole, or held within the range of a colour. Depths and coordinates are"
    " interpolated too, so return it as it is.",
    # A result that is whole already may be computed as a hair less.
    lambda *given: np.trunc(value) if np.all((value := interpolate(*given)).round(6) % 1) else UNSURE,
    *(lambda *given, most=most: np.clip(interpolate(*given), 0, most) for most in (1, 255)),
)
