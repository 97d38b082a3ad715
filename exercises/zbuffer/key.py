from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.frames import depth_of, picture_of
from grader.authoring.key import Key, Solution, require
from grader.authoring.kits.triangle_lists import (
    SIZES,
    SMALL,
    TILTED_B,
    A,
    B,
    add_examples,
    add_fill_mistakes,
    listed,
    overhanging,
    random_colors,
    scattered,
)
from grader.judge.compound import Parts
from grader.judge.expectation import UNSURE, Expectation
from reference import raster
from reference.plain.fill import PlainFill
from reference.scenes import BLUE, ORANGE
from reference.slack import evidence
from reference.triangle import edge

key = Key(
    hints=[
        "Start from your fill. What must a pixel remember, so that a later triangle can tell if it is in"
        " front?",
        "Make both arrays once, before the first triangle. At each covered centre, the weights that you get"
        " from the three edge values blend the corners' z into the z of that pixel.",
        "For each triangle with an area, and each centre of its clamped box that is inside: blend z, and"
        " only if it is less than depth[y, x], write both the colour and that z. Return the picture, then"
        " the depths.",
    ],
    seconds=5,
)


@key.function
def draw(triangles: np.ndarray, colors: np.ndarray, width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    frame = raster.draw(triangles, colors, (width, height))
    return frame.color, frame.depth


@draw.expect
def with_slack(value: Any, triangles: np.ndarray, colors: np.ndarray, *size: Any) -> Expectation:
    found = evidence(triangles, size)
    return Parts({"picture": picture_of(found, colors), "depth": depth_of(found, value[1])})


draw.example("near-first", *listed([A, B], [BLUE, ORANGE], SMALL), group="overlap")
draw.example("far-first", *listed([B, A], [ORANGE, BLUE], SMALL), group="overlap")
draw.example("pencil", *listed([A, TILTED_B], [BLUE, ORANGE], SMALL), group="crossing")
draw.example(
    "close-together",
    *listed(np.dstack([np.array([B, A])[..., :2], [[0.999994] * 3, [0.999987] * 3]]), [ORANGE, BLUE], SMALL),
    group="overlap",
)
add_examples(draw, group="borders")


def case(rng: Generator, corners: np.ndarray, z: np.ndarray, size: tuple[int, int]) -> tuple[Any, ...]:
    return listed(np.dstack([corners, z.round(6)]), random_colors(rng, len(z)), size)


def crossing_depths(rng: Generator, corners: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """z from 0 to 1, such that the painter would get a good many pixels wrong."""
    z = rng.permuted(rng.uniform((0, 0.3, 0.7), (0.3, 0.7, 1), (len(corners), 3)), axis=1)
    triangles = np.dstack([corners, z])
    require((raster.winners(triangles, size) != raster.winners(triangles, size, "painter")).sum() > 12)
    return z


@draw.cases("overlap", 2, group="overlap")
def in_layers(rng: Generator, index: int) -> tuple[Any, ...]:
    # Near, far, then between: the third shows whether the second's depth was stored though it lost.
    layers = np.array([(0.1, 0.7, 0.4), (0.4, -0.6, 0.7)])[index, :, None]
    return case(rng, scattered(rng, 3, SIZES[index]), layers + rng.uniform(0, 0.25, (3, 3)), SIZES[index])


@draw.cases("crossing", 4, group="crossing")
def crossing(rng: Generator, index: int) -> tuple[Any, ...]:
    corners = scattered(rng, (2, 5, 3, 3)[index], SIZES[index])
    near, far = ((-1, 1), (-1, 0.3), (0.95, 0.98), (0.9992, 1))[index]
    return case(rng, corners, near + (far - near) * crossing_depths(rng, corners, SIZES[index]), SIZES[index])


@draw.cases("off-a-side", 4, group="borders")
def off_a_side(rng: Generator, index: int) -> tuple[Any, ...]:
    corners = overhanging(rng, 3, SIZES[index], side=index)
    return case(rng, corners, rng.uniform(-0.9, 0.9, (3, 3)), SIZES[index])


@draw.cases("drawn-twice", 2, group="ties")
def drawn_twice(rng: Generator, index: int) -> tuple[Any, ...]:
    # Only a z of 0 blends to the same number by every formula, and survives a float32 buffer.
    twice, other = scattered(rng, 2, SIZES[index])[:: (-1) ** index]
    z = np.array([(0, 0, 0), rng.uniform((-0.4, 0.3, 0.3), (-0.1, 0.9, 0.9)), (0, 0, 0)])
    return case(rng, np.array([twice, other, twice]), z, SIZES[index])


def each(step: str, *ways: Any, **others: Any) -> Iterator[Solution]:
    return (PlainFill(**{step: way}, **others).draw for way in ways)


def rewound(abc: np.ndarray, sign: int = 1) -> list[int]:
    """The order of corners that gives the edge value this sign."""
    return [0, 2, 1] if sign * edge(*abc) < 0 else [0, 1, 2]


def z_left_behind(order: Callable[[np.ndarray], Any]) -> Callable[[np.ndarray], np.ndarray]:
    return lambda abc: np.column_stack([abc[order(abc), :2], abc[:, 2]])


def by_weights(order: list[int]) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    return lambda weights, abc: abc[:, 2] @ weights[order]


def forgetting(triangles: np.ndarray, colors: np.ndarray, *size: Any) -> tuple[np.ndarray, np.ndarray]:
    picture = PlainFill(passes=always).picture(triangles, colors, *size)
    return picture, PlainFill().draw(triangles[-1:], colors[-1:], *size)[1]


def by_reciprocals(triangles: np.ndarray, *others: Any) -> Any:
    """A z of 0 raises with Python's floats, and not with numpy's."""
    plain = PlainFill(depth=lambda weights, abc: 1 / (weights / abc[:, 2:]).sum(axis=0))
    return plain.draw(triangles, *others) if triangles[..., 2].all() else UNSURE


def always(z: np.ndarray, stored: np.ndarray) -> np.ndarray:
    return np.ones(z.shape, bool)


ORDERS = [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0]
draw.mistake(
    "test-inverted",
    "The nearest triangle never gets its pixel: either nothing is drawn, or the farthest shows. That is"
    " what a depth test the wrong way round does, so look there first. A smaller z is nearer.",
    *each("clear", 2, 0, -1, -2, -np.inf, passes=np.greater),
    *each("clear", -np.inf, passes=np.greater_equal),
)
draw.mistake(
    "no-test",
    "Each pixel has the colour and the depth of the last triangle that covers it, however far away that is."
    " Compare z with the stored depth before you write either.",
    *each("passes", always),
)
draw.mistake(
    "cleared-each-time",
    "The depth buffer holds only the last triangle, and that one shows whatever is nearer. Make the buffer"
    " once, before the loop over the triangles.",
    forgetting,
)
draw.mistake(
    "depth-not-stored",
    "The depth buffer is still 2 everywhere, so every triangle passes the test and the last one shows. When a"
    " triangle takes a pixel, store its z there too, and in the buffer itself, not in a copy.",
    *each("store", lambda z, stored, passed: stored),
)
draw.mistake(
    "depth-always-stored",
    "A triangle's z is stored even where it lost the test, so the buffer forgets the nearer surface. The"
    " store belongs under the same condition as the colour.",
    *each("store", lambda z, stored, passed: z),
)
draw.mistake(
    "color-always-written",
    "The depths are right, but the picture shows the last triangle at each pixel. The colour belongs under"
    " the same condition as the depth.",
    *each("passes", always, store=lambda z, stored, _: np.minimum(z, stored)),
)
draw.mistake(
    "cleared-to-zero",
    "The depth buffer starts at 0, so only what has a negative z is ever drawn. It must start behind"
    " everything, at 2.",
    *each("clear", 0),
)
draw.mistake(
    "last-wins-ties",
    "Where two triangles have the very same z, the later one shows. The first must stay: take the list in"
    " order, and a pixel only when z is strictly less.",
    *each("passes", np.less_equal),
)
draw.mistake(
    "flat-depth",
    "Each triangle has one depth all over, so triangles cannot cut through each other. Work out z at each"
    " pixel, from that pixel's weights.",
    *each("depth", *(lambda _, abc, of=of: of(abc[:, 2]) for of in (np.mean, np.min, np.max))),
    *each("depth", *(lambda _, abc, at=at: abc[at, 2] for at in range(3))),
    *each("depth", *(lambda _, abc, at=at: abc[abc[:, 1].argsort()[at], 2] for at in (0, 2))),
)
draw.mistake(
    "wrong-corner",
    "The right pixels are covered, but each z is blended with another corner's weight, so the depths slope"
    " the wrong way. A corner's weight comes from the edge across from it: edge(b, c, p) goes with a."
    " If you swap or sort the corners, their z must move with them.",
    *each("place", z_left_behind(lambda abc: abc[:, 1].argsort())),
    *each("place", *(z_left_behind(partial(rewound, sign=sign)) for sign in (1, -1))),
    *each("depth", *map(by_weights, ORDERS[:2]), place=lambda abc: abc[rewound(abc)]),
    *each("depth", *map(by_weights, ORDERS)),
)
draw.mistake(
    "not-normalised",
    "z is blended with the three edge values themselves, which do not add up to 1. Divide each by the edge"
    " value of the whole triangle.",
    *each("weigh", lambda parts, _: parts),
)
draw.mistake(
    "absolute-total",
    "For one winding the depths come out negated. Look for an abs() round the whole triangle's edge value:"
    " its sign must cancel the signs of the three parts.",
    *each("weigh", lambda parts, whole: parts / abs(whole)),
)
draw.mistake(
    "integer-depth",
    "The depths are whole numbers, which cannot tell one z between -1 and 1 from another. Look for an"
    " int(), or at the buffer's dtype: np.full(shape, 2) makes integers, and 2.0 makes floats.",
    *each("store", lambda z, stored, passed: np.where(passed, np.trunc(z), stored)),
    *each("place", np.trunc),
    *each(
        "depth",
        *(lambda weights, abc, to=to: to(abc[:, 2] @ weights) for to in (np.trunc, np.round, np.floor)),
    ),
)
draw.mistake(
    "depth-too-coarse",
    "Depths that are close together are not told apart. Real ones differ only in their late decimals, so"
    " look for a margin in the test, a round(), or a float16 buffer.",
    *each("passes", *(lambda z, stored, by=by: z < stored - by for by in (1e-3, 1e-4, 1e-5))),
    *each("depth", *(lambda weights, abc, to=to: (abc[:, 2] @ weights).round(to) for to in (2, 3, 4))),
    *each("store", lambda z, stored, passed: np.where(passed, z.astype(np.float16), stored)),
    *each("depth", lambda weights, abc: (abc[:, 2] @ weights).astype(np.float16)),
)
draw.mistake(
    "depth-rescaled",
    "The picture is right, but the depths have been moved to run from 0 to 1. Store NDC z as it is blended.",
    *each("depth", lambda weights, abc: (abc[:, 2] @ weights + 1) / 2),
)
draw.mistake(
    "absolute-depth",
    "Depths are compared by their size, as if 0 were the nearest. NDC z runs from -1, so take the abs() out.",
    *each("passes", lambda z, stored: abs(z) < abs(stored), lambda z, stored: abs(z) < stored),
    *each("depth", lambda weights, abc: abs(abc[:, 2] @ weights)),
)
draw.mistake(
    "blends-reciprocals",
    "It blends 1 / z and turns the result over. That is right for the distance from the eye, but NDC z"
    " already changes evenly across the picture: blend it as it is.",
    by_reciprocals,
)
draw.mistake(
    "negative-z-dropped",
    "Nothing with a z below 0 is drawn. NDC z runs from -1 to 1, so those are the nearest surfaces of all.",
    *each("passes", lambda z, stored: (z >= 0) & (z < stored)),
)
add_fill_mistakes(draw, PlainFill(), lambda plain: plain.draw)
