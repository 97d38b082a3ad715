from itertools import permutations

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key, close, largest, require
from grader.judge.expectation import Expectation
from reference import triangle
from reference.triangle import edge

key = Key(
    hints=[
        "Each weight is a share of the triangle's area. Which piece grows as p comes near a?",
        "The weight of a is the edge value of the piece b, c, p, divided by the edge value of the whole a, b,"
        " c.",
        "Go round the corners for the others: c, a, p for b, and a, b, p for c. Keep every sign. To blend,"
        " add up each weight times its corner's row of `values`; the same line serves numbers and vectors.",
    ]
)


@key.function
def weights(a: np.ndarray, b: np.ndarray, c: np.ndarray, p: np.ndarray) -> np.ndarray:
    return triangle.weights(a, b, c, p)


@weights.expect
def within_rounding(
    value: np.ndarray, a: np.ndarray, b: np.ndarray, c: np.ndarray, p: np.ndarray
) -> Expectation:
    # A solution may multiply coordinates together before it subtracts them.
    reach = max(np.abs([a, b, c, p]).max(), 0.2)  # at the least, room for a guard of 1e-8 on the divisor
    return close(value, largest(value) * (1 + reach**2 / abs(edge(a, b, c))))


A, B, C = (100, 100), (100, 300), (300, 100)
weights.example("worked-example", A, B, C, (150.5, 150.5), group="inside")
weights.example("pencil", A, B, C, (200.5, 150.5), group="inside")
weights.example("at-a-corner", (1, 1), (17, 2), (6, 8), (17, 2), group="inside")
weights.example("on-an-edge", (0, 0), (8, 0), (2, 4), (6, 0), group="inside")
weights.example("beyond-an-edge", (0, 0), (4, 0), (0, 4), (5, 1), group="outside")
weights.example("tiny-triangle", (0, 0), (0.02, 0.005), (0.01, 0.03), (0.012, 0.011), group="inside")


def triangle_and_point(rng: Generator, index: int, shares: np.ndarray) -> tuple[np.ndarray, ...]:
    reach = (1, 20, 400)[index % 3]
    corners = rng.uniform(-reach / 2, reach, (3, 2)).round(3)
    require(edge(*corners) * (-1) ** index > reach**2 / 5)
    return *corners, (shares @ corners).round(3)


@weights.cases("inside", 6, group="inside")
def inside(rng: Generator, index: int) -> tuple[np.ndarray, ...]:
    return triangle_and_point(rng, index, rng.dirichlet((2, 2, 2)))


@weights.cases("outside", 6, group="outside")
def outside(rng: Generator, index: int) -> tuple[np.ndarray, ...]:
    beyond, other = -rng.uniform(0.2, 1), rng.uniform(0.1, 0.9) * (1 if index < 3 else -1)
    return triangle_and_point(rng, index, np.roll([beyond, other, 1 - beyond - other], index))


weights.mistake(
    "wrong-corner",
    "The three weights are right, but they go to the wrong corners. A corner's weight comes from the piece"
    " across from it, the one that does not touch it. Look at which two corners each edge value uses.",
    *(
        lambda *given, order=order: weights(*given)[order]
        for order in ([2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0])
    ),
)
weights.mistake(
    "corners-swapped",
    "For one winding, two of the weights have changed places. If you swap two corners to settle the winding,"
    " their weights must be swapped back; but the signs cancel, so no swap is needed.",
    *(
        lambda a, b, c, p, k=k, order=order: weights(a, b, c, p)[order if edge(a, b, c) * k < 0 else ...]
        for order in ([0, 2, 1], [1, 0, 2], [2, 1, 0])
        for k in (1, -1)
    ),
)
weights.mistake(
    "not-normalised",
    "These are the areas of the three pieces, not their shares, so they do not add up to 1."
    " Each must be divided by the edge value of the whole triangle.",
    *(lambda a, b, c, p, k=k: weights(a, b, c, p) * edge(a, b, c) * k for k in (1, -1, 0.5, -0.5)),
    *(lambda a, b, c, p, k=k: weights(a, b, c, p) * abs(edge(a, b, c)) * k for k in (1, 0.5)),
    *(lambda a, b, c, p, k=k: abs(weights(a, b, c, p) * edge(a, b, c)) * k for k in (1, 0.5)),
)
weights.mistake(
    "not-normalised",
    "Two of these are the areas of pieces, not their shares. Each piece must be divided by the whole triangle,"
    " measured in the same way as the pieces.",
    *(
        lambda a, b, c, p, at=at, k=k: summing_to_one(weights(a, b, c, p) * edge(a, b, c) * k, at)
        for at in range(3)
        for k in (1, -1, 0.5, -0.5)
    ),
    lambda a, b, c, p: weights(a, b, c, p) * (edge(a, b, c), edge(a, b, c), 1),
)
weights.mistake(
    "not-normalised",
    "Two weights are double or half what they should be, and the third makes up the rest. Measure the pieces and"
    " the whole in the same way: all as edge values, or all as areas.",
    *(lambda *given, at=at, k=k: summing_to_one(weights(*given) * k, at) for at in (0, 2) for k in (2, 0.5)),
)
weights.mistake(
    "not-normalised",
    "The weights are in the right proportions, but they do not add up to 1. Divide each piece by the whole"
    " triangle, measured in the same way as the pieces.",
    *(lambda *given, k=k: weights(*given) * k for k in (2, 0.5)),
    lambda a, b, c, p: (pieces := weights(a, b, c, p) * edge(a, b, c)) / np.linalg.norm(pieces),
)
weights.mistake(
    "matrix-transposed",
    "These solve the system whose matrix has a corner in each row. The weights multiply the corners, so with"
    " the weights on the right of the matrix, each corner must be a column.",
    lambda a, b, c, p: np.linalg.solve(np.column_stack([(a, b, c), np.ones(3)]), (*p, 1)),
)
weights.mistake(
    "absolute-areas",
    "The pieces' areas have lost their signs. That works inside the triangle, but outside it a weight must be"
    " negative. Look for an abs(), or an area formula that is never negative.",
    lambda *given: abs(weights(*given)),
    lambda a, b, c, p: abs(weights(a, b, c, p)) * np.sign(edge(a, b, c)),
    *(
        lambda a, b, c, p, at=at: summing_to_one(abs(weights(a, b, c, p)) * np.sign(edge(a, b, c)), at)
        for at in (0, 2)
    ),
    lambda *given: abs(weights(*given)) / abs(weights(*given)).sum(),
    *(lambda *given, at=at: summing_to_one(abs(weights(*given)), at) for at in range(3)),
)
weights.mistake(
    "absolute-total",
    "For one winding the weights come out negated. The pieces keep their signs but the whole does not, so the"
    " signs fail to cancel. Look for an abs() round the whole triangle's edge value.",
    *(lambda a, b, c, p, k=k: weights(a, b, c, p) * np.sign(edge(a, b, c)) * k for k in (1, -1)),
    *(
        lambda a, b, c, p, at=at, k=k: summing_to_one(weights(a, b, c, p) * np.sign(edge(a, b, c)) * k, at)
        for at in range(3)
        for k in (1, -1)
    ),
    lambda a, b, c, p: (pieces := weights(a, b, c, p) * edge(a, b, c)) / abs(pieces).sum(),
)
weights.mistake(
    "half-pixel-added",
    "These are the weights of a point half a pixel to the right and down. p is already the point to use:"
    " the caller adds the half.",
    lambda a, b, c, p: weights(a, b, c, p + 0.5),
)
weights.mistake(
    "point-snapped",
    "These are the weights of a point near p, on the pixel grid. Use p as it is given, with its fractions.",
    *(lambda a, b, c, p, to=to: weights(a, b, c, to(p)) for to in (np.floor, np.trunc, np.rint)),
    *(lambda a, b, c, p, to=to: weights(a, b, c, to(p) + 0.5) for to in (np.floor, np.trunc)),
)
weights.mistake(
    "piece-backward",
    "One piece has the wrong sign, because its corners are taken against the direction of the others. Go"
    " round one way in all three: b to c, c to a, and a to b.",
    *(lambda *given, signs=signs: weights(*given) * signs for signs in 1 - 2 * np.eye(3)),
    *(
        lambda *given, at=at, derived=derived: summing_to_one(
            weights(*given) * (1 - 2 * np.eye(3)[at]), derived
        )
        for at, derived in permutations(range(3), 2)
    ),
)
weights.mistake(
    "outside-refused",
    "Points inside the triangle are right, but those outside do not get their weights. Return the three"
    " numbers as they come, negative or not, and leave the inside test to the caller.",
    lambda *given: weights(*given).clip(0, 1),
    lambda *given: weights(*given).clip(0),
    lambda *given: weights(*given).clip(0) / weights(*given).clip(0).sum(),
    *(
        lambda *given, instead=instead: weights(*given) if weights(*given).min() >= 0 else instead
        for instead in (None, (0, 0, 0), (-1, -1, -1), (-1, 1, 1))
    ),
)
weights.mistake(
    "small-triangle-refused",
    "It goes wrong only on triangles smaller than a pixel, which are taken to have no area. The corners are"
    " never in a line here, and a small triangle has weights like any other.",
    *(
        lambda a, b, c, p, least=least, instead=instead: (
            weights(a, b, c, p) if abs(edge(a, b, c)) >= least else instead
        )
        for least in (1, 0.01)
        for instead in (None, (0, 0, 0), (-1, -1, -1), (-1, 1, 1))
    ),
)


def summing_to_one(shares: np.ndarray, derived: int) -> np.ndarray:
    """Many solutions find two weights, and take the third as what is left of 1."""
    return shares + (1 - shares.sum()) * np.eye(3)[derived]


@key.function
def blend(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    return triangle.blend(weights, values)


blend.example("blend-depths", (0.495, 0.2525, 0.2525), (0.95, 0.96, 0.97))
blend.example("blend-corners", (0.495, 0.2525, 0.2525), (A, B, C))


@blend.cases("blend", 8)
def numbers_and_vectors(rng: Generator, index: int) -> tuple[np.ndarray, ...]:
    first, second = rng.uniform(0.05, 0.45, 2).round(4) * (1 if index < 4 else (-2, 4))
    shape = ((3,), (3, 3), (3, 2), (3, 4))[index % 4]
    return np.array([first, second, 1 - first - second]), (
        rng.uniform(-3, 3, shape) * 10 ** (index % 3)
    ).round(3)


blend.mistake(
    "wrong-axis",
    "Numbers blend rightly, but vectors do not: the weights meet the components of each vector instead of the"
    " three corners. `values` has a row for each corner, so look at which axis you multiply along.",
    lambda weights, values: values @ weights,
    lambda weights, values: (weights * values).sum(axis=0),
    lambda weights, values: (weights * values).sum(),
    lambda weights, values: blend(weights, values).sum(),
)
blend.mistake(
    "not-summed",
    "Each corner's value is weighted, but the three are not added up into one.",
    lambda weights, values: (weights * values.T).T,
    lambda weights, values: weights * values,
)
blend.mistake(
    "weights-ignored",
    "This is the plain mean of the three values, whatever the weights are. Each value needs its own weight.",
    lambda weights, values: values.mean(axis=0),
)
blend.mistake(
    "made-a-colour",
    "The result has been made whole, or held within the range of a colour. Depths and coordinates are blended"
    " too, so return the sum as it is.",
    lambda weights, values: np.trunc(blend(weights, values)),
    *(lambda weights, values, most=most: np.clip(blend(weights, values), 0, most) for most in (1, 255)),
)
blend.mistake(
    "averaged",
    "The result is a third of what it should be. The weights already add up to 1, so their sum needs no"
    " dividing.",
    lambda weights, values: blend(weights, values) / 3,
)
