from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.frames import triangle_mask
from grader.authoring.key import Key, require
from grader.judge.expectation import Expectation
from reference.plain import PlainFill
from reference.raster import coverage
from reference.triangle import edge

key = Key(
    hints=[
        "Start with a mask of False, and ask one question of each pixel: is its centre inside?",
        "Work out the three edge values at (x + 0.5, y + 0.5). The centre is inside when none is negative, or"
        " when none is positive.",
        "Return early if the whole triangle's edge value is all but 0. Loop y, then x, from the floor of the"
        " smallest coordinate to the ceiling of the largest, held within the picture, and set mask[y, x].",
    ],
    seconds=3,
)


@key.function
def fill(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    return coverage(a, b, c, (width, height))


@fill.expect
def with_slack(value: np.ndarray, *arguments: Any) -> Expectation:
    return triangle_mask(*arguments)


fill.example("worked-example", (1, 1), (17, 2), (6, 8), 20, 10, group="shapes")
fill.example("pencil", (1, 1), (6, 8), (17, 2), 20, 10, group="shapes")


@fill.cases("shape", 8, group="shapes")
def within_the_picture(rng: Generator, index: int) -> tuple[Any, ...]:
    size = rng.integers(10, 20, 2) + 6 * index
    corners = (rng.uniform(0.02, 0.98, (3, 2)) * size).round(2)
    require(edge(*corners) * (-1) ** index > size.prod() / 4)
    return *corners, *size


fill.mistake(
    "corner-sampling",
    "Each pixel is tested at its top left corner, so the triangle lands half a pixel to the right and down.",
    PlainFill(sample=lambda x, y: (x, y)).mask,
)
fill.mistake(
    "edge-excluded",
    "A centre exactly on an edge is left out.",
    PlainFill(
        covers=lambda parts, _: (parts > 0).all(axis=0) | (parts < 0).all(axis=0), masks_edges=False
    ).mask,
)
fill.example("centres-on-edges", (0.5, 0.5), (8.5, 0.5), (0.5, 8.5), 12, 10, group="shapes", exact=True)
