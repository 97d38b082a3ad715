from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import itemgetter, methodcaller
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.frames import picture_of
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
from grader.judge.expectation import Expectation
from reference import raster, scenes
from reference.pipeline import project
from reference.plain.fill import PlainFill
from reference.scenes import BLUE, GREEN, ORANGE
from reference.slack import evidence

key = Key(
    hints=[
        "What is drawn last lies on top. Which triangle should that be?",
        "Work out one key for each triangle, the mean of its three z. Sort the triangles' indices by it, so"
        " that each can still find its colour.",
        "Start from a picture of the background. Go through the indices from the largest key to the"
        " smallest, and set every pixel that your fill covers to that triangle's colour. There is no depth"
        " buffer.",
    ],
    seconds=5,
)


@key.function
def draw(triangles: np.ndarray, colors: np.ndarray, width: int, height: int) -> np.ndarray:
    return raster.draw(triangles, colors, (width, height), "painter").color


@draw.expect
def with_slack(value: np.ndarray, triangles: np.ndarray, colors: np.ndarray, *size: Any) -> Expectation:
    return picture_of(evidence(triangles, size, "painter"), colors)


draw.example("worked-example", *listed([A, B], [BLUE, ORANGE], SMALL), group="layers")
draw.example("pencil", *listed([A, TILTED_B], [BLUE, ORANGE], SMALL), group="keys")
add_examples(draw, group="borders")
# Any order passes here, but sorting (key, triangle) pairs raises, and a dict of keys loses one.
draw.example(
    "equal-keys",
    *listed([[(x + dx, y, 0.5) for x, y in ((2, 2), (8, 1), (5, 8))] for dx in (0, 9)], [BLUE, BLUE], SMALL),
    group="keys",
)
# The farthest is in the middle of the list, so rounded keys fail whichever way their ties fall.
CLOSE = np.array([A, [(1.2, 0.7, 0), (18.9, 0.8, 0), (10.2, 9.3, 0)], B])
CLOSE[..., 2] = [[0.99996], [0.999995], [0.99998]]
draw.example("close-together", *listed(CLOSE, [BLUE, GREEN, ORANGE], SMALL), group="keys")
for name in ("crossing", "ring", "long-thin"):
    stage = scenes.load(name)
    screen = project(stage.scene(), stage.camera(0.1, 0.05), (48, 34))
    draw.example(name, *listed(screen.triangles.round(6), screen.colors, (48, 34)), group="keys")


def case(rng: Generator, corners: np.ndarray, z: np.ndarray, size: tuple[int, int]) -> tuple[Any, ...]:
    require(np.diff(np.sort(z.mean(axis=1))).min() > max(np.ptp(z) / 100, 2e-5))
    return listed(np.dstack([corners, z.round(6)]), random_colors(rng, len(z)), size)


@draw.cases("layers", 3, group="layers")
def in_layers(rng: Generator, index: int) -> tuple[Any, ...]:
    layers = np.array(((0.1, 0.7, 0.4), (-0.5, 0.3, -0.9, 0.6), (-0.2, -0.8, 0.7, 0.1, -0.5))[index])[:, None]
    z = layers + rng.uniform(0, 0.25, (len(layers), 3))
    return case(rng, scattered(rng, len(z), SIZES[index]), z, SIZES[index])


@draw.cases("tilted", 5, group="keys")
def tilted(rng: Generator, index: int) -> tuple[Any, ...]:
    near, far = ((-1, 1), (-1, 0.3), (0, 1), (0.95, 0.98), (0.999, 1))[index]
    z = rng.uniform(near, far, (6, 3))
    others = (z.min(axis=1), z.max(axis=1), np.median(z, axis=1), z.min(axis=1) + z.max(axis=1), *z.T)
    require(all((keys.argsort() != z.mean(axis=1).argsort()).any() for keys in others))
    return case(rng, scattered(rng, len(z), SIZES[index % 4]), z, SIZES[index % 4])


@draw.cases("off-a-side", 4, group="borders")
def off_a_side(rng: Generator, index: int) -> tuple[Any, ...]:
    corners = overhanging(rng, 3, SIZES[index], side=index)
    return case(rng, corners, rng.uniform(-0.9, 0.9, (3, 3)), SIZES[index])


PAINTER = PlainFill(
    order=lambda triangles: raster.draw_order(triangles, "painter"),
    passes=lambda z, _: np.ones(z.shape, bool),
)


def largest_first(key_of: Callable[[np.ndarray], Any]) -> Solution:
    def order(triangles: np.ndarray) -> list[int]:
        return sorted(range(len(triangles)), key=lambda index: -key_of(triangles[index]))

    return replace(PAINTER, order=order).picture


def losing_ties(triangles: np.ndarray, last: bool) -> np.ndarray:
    """One triangle for each key, largest first."""
    indices = np.arange(len(triangles))[:: -1 if last else 1]
    return indices[np.unique(-triangles[indices, :, 2].mean(axis=1), return_index=True)[1]]


def by_rounded_keys(rounded: Callable[[np.ndarray], np.ndarray]) -> Iterator[Solution]:
    """Rounding makes ties, which sorting downward keeps in order, and reversing a sorted list does not."""
    yield largest_first(lambda abc: rounded(abc[:, 2].mean()))
    yield replace(
        PAINTER, order=lambda at: rounded(at[..., 2].mean(axis=1)).argsort(kind="stable")[::-1]
    ).picture


def sorting_pairs(triangles: np.ndarray, *others: Any) -> np.ndarray:
    if len(np.unique(triangles[..., 2].mean(axis=1))) < len(triangles):
        raise ValueError
    return PAINTER.picture(triangles, *others)


UNSORTED = largest_first(lambda abc: 0)
draw.mistake(
    "nearest-first",
    "The nearest triangle is drawn first, so the far ones cover it. A larger z is farther: the order must"
    " run from the largest key down.",
    largest_first(lambda abc: -abc[:, 2].mean()),
)
draw.mistake(
    "not-sorted",
    "The triangles are drawn by their place in the list, whatever their depth. If you do sort them, check"
    " that the loop goes through the sorted result, and that no int() makes every key 0.",
    UNSORTED,
    replace(PAINTER, order=lambda triangles: range(len(triangles))[::-1]).picture,
)
draw.mistake(
    "key-is-nearest-corner",
    "The triangles are ordered by their nearest corner. The key is the mean z of all three.",
    largest_first(lambda abc: abc[:, 2].min()),
)
draw.mistake(
    "key-is-farthest-corner",
    "The triangles are ordered by their farthest corner. The key is the mean z of all three.",
    largest_first(lambda abc: abc[:, 2].max()),
)
draw.mistake(
    "key-is-one-corner",
    "The triangles are ordered by the z of just one of their corners. The key is the mean z of all three.",
    *(largest_first(itemgetter((at, 2))) for at in range(3)),
)
draw.mistake(
    "key-is-not-the-mean",
    "The key does not give the three corners' z an equal say. It is their sum divided by 3, with brackets"
    " round the sum, and not the median or the middle of their range.",
    largest_first(lambda abc: abc[:, 2] @ (1, 1, 1 / 3)),
    largest_first(lambda abc: np.median(abc[:, 2])),
    largest_first(lambda abc: abc[:, 2].min() + abc[:, 2].max()),
)
draw.mistake(
    "absolute-key",
    "A negative z counts as far away. NDC z runs from -1, the nearest, so take the abs() out of the key.",
    largest_first(lambda abc: abs(abc[:, 2].mean())),
    largest_first(lambda abc: abs(abc[:, 2]).mean()),
)
draw.mistake(
    "key-rounded",
    "Keys that differ are treated as equal. Look for a //, an int() or a round(): real keys differ only in"
    " their late decimals.",
    *by_rounded_keys(np.floor),
    *(way for to in (2, 3, 4) for way in by_rounded_keys(methodcaller("round", to))),
)
draw.mistake(
    "key-from-wrong-axis",
    "The key has pixel x or y in it. A triangle has a row for each corner, so its three z are a column:"
    " look at which numbers you average.",
    largest_first(lambda abc: abc[2].mean()),
    largest_first(np.mean),
)
draw.mistake(
    "colors-not-sorted",
    "The shapes have each other's colours. The two lists have not been put in the same order:"
    " sort their indices, or both together.",
    lambda triangles, *others: PAINTER.picture(triangles[PAINTER.order(triangles)], *others),
    lambda triangles, colors, *size: PAINTER.picture(triangles, colors[PAINTER.order(triangles)], *size),
    lambda triangles, colors, *size: UNSORTED(triangles, colors[PAINTER.order(triangles)], *size),
)
draw.mistake(
    "depth-tested",
    "This is a z-buffer's picture: it decides pixel by pixel. The painter draws each triangle whole, even"
    " where that looks wrong, so take the depth test out.",
    PlainFill().picture,
)
draw.mistake(
    "ties-compare-arrays",
    "It raises only when two keys are equal. Sorting tuples does that: at a tie Python goes on to compare the"
    " arrays in them. Sort by the key alone.",
    sorting_pairs,
)
draw.mistake(
    "equal-keys-lost",
    "Of two triangles with the same key, only one is drawn. A dict or an index() finds one triangle for each"
    " key: sort the triangles' indices instead.",
    *(replace(PAINTER, order=partial(losing_ties, last=last)).picture for last in (False, True)),
)
draw.mistake(
    "degenerate-filled",
    "A triangle whose corners are in a line is drawn as that line, where all three edge values are 0. It"
    " has no inside: skip it when its own edge value is all but 0.",
    replace(PAINTER, skips=lambda whole: False, masks_edges=False).picture,
)
add_fill_mistakes(draw, PAINTER, lambda plain: plain.picture)
