from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from grader.authoring.key import Key, close, require
from grader.judge.expectation import Expectation
from reference import mesh, shapes
from reference.mesh import RADIUS, recentre

key = Key(
    hints=[
        "There are two steps. Which must come first, for a distance from the origin to mean the mesh's size?",
        "After recentring, work out each corner's length. You need only the greatest of them.",
        "Subtract the mean corner, then multiply the whole array by 1.5 over the greatest length of its"
        " rows.",
    ]
)


def reach(corners: np.ndarray) -> float:
    return norm(corners, axis=1).max()


@key.function
def one_size(corners: np.ndarray) -> np.ndarray:
    return mesh.one_size(corners)


@one_size.expect
def within_rounding(value: np.ndarray, corners: np.ndarray) -> Expectation:
    # Recentring loses digits in proportion to how far off centre the mesh is.
    return close(value, RADIUS * (1 + reach(corners) / reach(recentre(corners))))


one_size.example("pencil", ((10, 0, 0), (16, 8, 0)), group="off-centre")
one_size.example("worked-example", shapes.RAW_PYRAMID.corners, group="off-centre")
one_size.example("cube", shapes.cube().corners, group="centred")
SPIKED = np.array([(7, 2, -3), (1, 0, 0), (0, 1, 0), (0, 0, 1), (-1, -1, 0)], float)
one_size.example("farthest-first", SPIKED, group="off-centre")
one_size.example("farthest-last", SPIKED[::-1].copy(), group="off-centre")
one_size.example("repeated-corner", SPIKED[[1, 1, 0, 2, 1]], group="off-centre")


@one_size.cases("centred", 4, group="centred")
def centred(rng: Generator, index: int) -> tuple[np.ndarray]:
    corners = rng.uniform(-1, 1, (3 + 3 * index, 3)).round(3)
    corners[-1] -= corners.sum(axis=0)
    require(reach(corners) > 0.5)
    corners = np.roll(corners, index, axis=0)
    return ((corners * (1, 0.001, 400, 0.1)[index]).round(6),)


@one_size.cases("off-centre", 4, group="off-centre")
def off_centre(rng: Generator, index: int) -> tuple[np.ndarray]:
    (corners,) = centred(rng, index)
    return ((corners + reach(corners) * rng.uniform(1, 3, 3) * rng.choice((-1, 1), 3)).round(6),)


def measured_by(size: Callable[[np.ndarray], Any]) -> Callable[[np.ndarray], np.ndarray]:
    return lambda corners: recentre(corners) * RADIUS / size(recentre(corners))


def scaled(corners: np.ndarray) -> np.ndarray:
    return corners * RADIUS / reach(corners)


one_size.mistake(
    "scaled-before-recentring",
    "The mesh is measured or scaled before it is recentred, so its size or its place is wrong. Take the mean"
    " away first, and then measure and scale the recentred corners.",
    lambda corners: recentre(scaled(corners)),
    lambda corners: corners * RADIUS / reach(recentre(corners)) - corners.mean(axis=0),
)
one_size.mistake(
    "not-recentred",
    "The mesh is scaled, but it is still off centre. Scale the corners that have had their mean taken away.",
    scaled,
    lambda corners: corners * RADIUS / reach(recentre(corners)),
    lambda corners: one_size(corners) + corners.mean(axis=0),
)
one_size.mistake(
    "box-centre",
    "The mesh is centred on the middle of its bounding box. Centre it on the mean of all the corners.",
    lambda corners: scaled(corners - (corners.min(axis=0) + corners.max(axis=0)) / 2),
)
one_size.mistake(
    "largest-coordinate",
    "The size is taken from single coordinates. It is the straight-line distance to the farthest corner, to"
    " which x, y and z all add.",
    measured_by(lambda centred: abs(centred).max()),
    measured_by(np.max),
    measured_by(lambda centred: abs(centred).max(axis=0)),
    *(measured_by(lambda centred, k=k: np.ptp(centred, axis=0).max() / k) for k in (1, 2)),  # type: ignore[misc]
)
one_size.mistake(
    "squared-distance",
    "The mesh is divided by the square of the farthest distance. Look for a missing square root.",
    measured_by(lambda centred: reach(centred) ** 2),
)
one_size.mistake(
    "length-over-wrong-axis",
    "The size is the length of a column, or of the whole array. Each corner is a row, with a length of its"
    " own: look at the axis that the length is taken along.",
    measured_by(norm),
    measured_by(lambda centred: norm(centred, axis=0).max()),
)
one_size.mistake(
    "each-corner-scaled",
    "Every corner ends 1.5 away, which blows the mesh up into a ball. One factor must serve them all.",
    measured_by(lambda centred: norm(centred, axis=1, keepdims=True)),
)
one_size.mistake(
    "only-shrinks",
    "Large meshes shrink, but small ones keep their size. They must grow until the farthest corner is 1.5"
    " away.",
    measured_by(lambda centred: max(reach(centred), RADIUS)),
)
