from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key, close, largest, require
from grader.authoring.kits.triangles import exact_triangle, wound
from grader.judge.expectation import Expectation
from reference import triangle
from reference.plain.fill import same_sign
from reference.plain.ties import dot_product_parts

Point = np.ndarray

key = Key(
    hints=[
        "Begin with the two arrows that start at a: one to b, and one to p. Each is an end minus a start.",
        "The cross product of two arrows is the first's x times the second's y, less the first's y times the"
        " second's x. For `inside`, use it once for each edge, always going the same way round.",
        "Take the edge values of p for a to b, b to c and c to a. p is inside when none of them is negative,"
        " or when none of them is positive. Put that way, a 0 needs no special care.",
    ]
)


@key.function
def edge(a: Point, b: Point, p: Point) -> float:
    return triangle.edge(a, b, p)


@edge.expect
def within_rounding(value: float, *points: Point) -> Expectation:
    return close(value, largest(points) ** 2)


A, B, C = (1, 1), (17, 2), (6, 8)
edge.example("worked-example", A, B, C)
edge.example("pencil", A, C, B)
edge.example("in-a-line", (1, 2), (3, 3), (7, 5))
edge.example("no-length", (3, 2), (3, 2), (7, 5))
edge.example("tiny", (0.01, 0.02), (0.035, 0.025), (0.02, 0.039))


@edge.cases("value", 9)
def three_points(rng: Generator, index: int) -> tuple[Point, ...]:
    reach = (1, 20, 400)[index % 3]
    points = rng.uniform(-reach, reach, (3, 2)).round(3)
    require(abs(triangle.edge(*points)) > reach**2 / 3)
    return tuple(wound(points, index))


def unbracketed(a: Point, b: Point, p: Point, lost: set[int], turned: tuple[int, ...]) -> float:
    """The formula without the brackets round some of its four differences, which are numbered in order.

    A product whose first difference is in `turned` has its two factors written the other way round.
    """

    def product(first: int, left: tuple[float, float], right: tuple[float, float], sign: int) -> float:
        left, right = (right, left) if first in turned else (left, right)
        *before, factor = (left[0], -left[1]) if first in lost else (left[0] - left[1],)
        other, *after = (right[0], -right[1]) if first + 1 in lost else (right[0] - right[1],)
        terms = [*before, factor * other, *after]
        return sign * terms[0] + sum(terms[1:])

    return product(0, (b[0], a[0]), (p[1], a[1]), 1) + product(2, (b[1], a[1]), (p[0], a[0]), -1)


def cross_product_terms(a: Point, b: Point, p: Point) -> list[float]:
    return [(b[0] - a[0]) * (p[1] - a[1]), -(b[1] - a[1]) * (p[0] - a[0])]


def shoelace_terms(a: Point, b: Point, p: Point) -> list[float]:
    return [a[0] * (b[1] - p[1]), b[0] * (p[1] - a[1]), p[0] * (a[1] - b[1])]


edge.mistake(
    "sign-flipped",
    "The size is right, but the sign is the opposite. Look at which product is subtracted from which, and"
    " check that both arrows start at a.",
    lambda *given: -edge(*given),
)
edge.mistake(
    "half-area",
    "The result is half the size that it should be. The edge function is twice the triangle's area, so"
    " nothing needs halving.",
    *(lambda *given, k=k: edge(*given) * k for k in (0.5, -0.5)),
    lambda *given: abs(edge(*given)) / 2,
)
edge.mistake(
    "missing-parentheses",
    "A factor multiplies only one term of a difference, because * binds tighter than -. Each of the four"
    " differences needs its own parentheses.",
    *(
        lambda a, b, p, lost=lost, turned=turned: unbracketed(a, b, p, lost, turned)
        for lost in ({0}, {1}, {2}, {3}, {0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 1, 2, 3})
        for turned in ((), (0,), (2,), (0, 2))
        if all(lost & {first, first + 1} for first in turned)
    ),
    lambda a, b, p: (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1] * (p[0] - a[0])),
    lambda a, b, p: (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1] * p[0] - a[0]),
    lambda a, b, p: (b[0] - a[0]) * (p[1] - a[1]) - ((b[1] - a[1]) * p[0] - a[0]),
)
edge.mistake(
    "missing-parentheses",
    "A half reaches only one term of the formula, because * and / bind tighter than + and -. No half is needed"
    " at all: the edge function is twice the triangle's area.",
    *(
        lambda *given, terms=terms, at=at: sum(terms(*given)) - terms(*given)[at] / 2
        for terms in (cross_product_terms, shoelace_terms)
        for at in (0, -1)
    ),
)
edge.mistake(
    "sign-lost",
    "The result is never negative. Its sign is what tells the two sides apart, so look for an abs().",
    lambda *given: abs(edge(*given)),
)
edge.mistake(
    "sign-only",
    "The result gives the side but not the size. Return the cross product itself: later it measures areas.",
    lambda *given: np.sign(edge(*given)),
    lambda *given: edge(*given) >= 0,
    lambda *given: edge(*given) > 0,
)
edge.mistake(
    "made-whole",
    "The result has lost its fraction, or the points have lost theirs. Look for an int() or an integer array.",
    lambda *given: np.trunc(edge(*given)),
    *(lambda *given, to=to: edge(*to(given)) for to in (np.trunc, np.rint)),
)
edge.mistake(
    "products-added",
    "The two products are added. A cross product subtracts the second from the first.",
    lambda a, b, p: (b - a) @ (p - a)[::-1],
)
edge.mistake(
    "axes-not-crossed",
    "x is multiplied by x, and y by y. A cross product pairs each arrow's x with the other arrow's y.",
    *(lambda a, b, p, k=k: ((b - a) * (p - a)) @ (1, k) for k in (1, -1)),
)
edge.mistake(
    "start-not-subtracted",
    "A point is used where an arrow is needed. Both arrows start at a, so a is subtracted from b and from p.",
    lambda a, b, p: edge(a, b, p + a),
    lambda a, b, p: edge(a, b + a, p),
    lambda a, b, p: edge(a, b + a, p + a),
)


@key.function
def inside(a: Point, b: Point, c: Point, p: Point) -> bool:
    return triangle.inside(a, b, c, p)


inside.also_right(lambda a, b, c, p: same_sign(dot_product_parts(np.array([a, b, c]), *p), a))
inside.example("worked-inside", A, B, C, (6.5, 7.5))
inside.example("worked-outside", A, B, C, (7.5, 7.5))
inside.example("pencil-inside", A, C, B, (6.5, 7.5))
inside.example("tiny-inside", (0, 0), (0.02, 0.005), (0.01, 0.03), (0.012, 0.011))
inside.example("tiny-outside", (0, 0), (0.01, 0.03), (0.02, 0.005), (0.017, 0.017))


def point_with(shares: Any, corners: np.ndarray, index: int) -> tuple[Point, ...]:
    """The corners, and the point with these weights. Six indices meet each edge under both windings."""
    return *corners, (np.roll(shares, index % 3) @ corners).round(6)


def any_triangle(rng: Generator, index: int) -> np.ndarray:
    """The second six are about a pixel across, so that their edge values are small too."""
    corners = rng.uniform(-10, 30, (3, 2)).round(1)
    require(abs(triangle.edge(*corners)) > 300)
    return (wound(corners, index) / (20 if index // 6 == 1 else 1)).round(3)


@inside.cases("within", 12)
def within(rng: Generator, index: int) -> tuple[Point, ...]:
    near, along = (0.3 if index < 6 else 0.001), rng.uniform(0.1, 0.6)
    return point_with([near, along, 1 - near - along], any_triangle(rng, index), index)


@inside.cases("beyond", 18)
def beyond(rng: Generator, index: int) -> tuple[Point, ...]:
    """Well past an edge, a hair past it, and then past a corner."""
    past, along = (0.3, 0.001, 0.3)[index // 6], rng.uniform(0.2, 0.8) * (1 if index < 12 else -1)
    return point_with([-past, along, 1 + past - along], any_triangle(rng, index), index)


def on_a_line(rng: Generator, index: int, along: float) -> tuple[Point, ...]:
    return point_with([0, along, 1 - along], exact_triangle(rng, index), index)


@inside.cases("on-an-edge", 6, group="outline", exact=True)
def on_an_edge(rng: Generator, index: int) -> tuple[Point, ...]:
    return on_a_line(rng, index, rng.integers(1, 4) / 4)


@inside.cases("at-a-corner", 6, group="outline", exact=True)
def at_a_corner(rng: Generator, index: int) -> tuple[Point, ...]:
    return on_a_line(rng, index, 1)


@inside.cases("past-an-end", 12, group="outline", exact=True)
def past_an_end(rng: Generator, index: int) -> tuple[Point, ...]:
    return on_a_line(rng, index, -0.25 if index < 6 else 1.25)


def judging(test: Callable[..., Any]) -> Callable[..., bool]:
    """An `inside` that applies `test` to the edge values for a→b, b→c and c→a."""
    return lambda a, b, c, p: bool(test(np.array([edge(a, b, p), edge(b, c, p), edge(c, a, p)])))


def agree(values: np.ndarray) -> bool:
    return bool(values.min() >= 0 or values.max() <= 0)


inside.mistake(
    "one-winding",
    "Points are found inside triangles of one winding only. When the corners go round the other way, all"
    " three edge values have the other sign, and that is inside too.",
    *(judging(lambda e, k=k: (e * k >= 0).all()) for k in (1, -1)),
    *(judging(lambda e, k=k: (e * k > 0).all()) for k in (1, -1)),
)
inside.mistake(
    "edge-excluded",
    "Some points exactly on the outline are called outside. An edge value of 0 goes with either sign, so look"
    " at what each of your comparisons does with 0.",
    judging(lambda e: (e > 0).all() or (e < 0).all()),
    *(judging(lambda e, k=k: (e * k >= 0).all() or (e * k < 0).all()) for k in (1, -1)),
    *(judging(lambda e, at=at: agree(e) and e[at].all()) for at in ([0], [1], [2], [0, 1], [1, 2], [0, 2])),
)
inside.mistake(
    "line-past-the-edge",
    "A point in line with an edge, but past its end, is called inside. When one edge value is 0, the other"
    " two must still agree with each other.",
    judging(lambda e: agree(e) or not e.all()),
    *(judging(lambda e, at=at: (e * e[at] >= 0).all()) for at in range(3)),
)
inside.mistake(
    "edge-backward",
    "One edge is walked against the other two, so its sign is the opposite of theirs inside the triangle."
    " Go round one way: a to b, b to c, and c back to a.",
    *(judging(lambda e, signs=signs: agree(e * signs)) for signs in 1 - 2 * np.eye(3)),
)
inside.mistake(
    "edge-not-tested",
    "Points beyond one of the three edges are called inside. Check that each edge is tested, and none twice.",
    *(judging(lambda e, at=at: agree(np.delete(e, at))) for at in range(3)),
    *(judging(lambda e, at=at: (np.delete(e, at) * e.sum() >= 0).all()) for at in range(3)),
)
inside.mistake(
    "signs-multiplied",
    "The answer follows the product of the three edge values. A product cannot tell three positive values"
    " from one positive and two negative, so compare the signs themselves.",
    *(judging(lambda e, k=k: e.prod() * k >= 0) for k in (1, -1)),
    *(judging(lambda e, k=k: e.prod() * k > 0) for k in (1, -1)),
)
