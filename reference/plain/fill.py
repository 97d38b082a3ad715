"""The fill as a textbook writes it, in numpy, with each step a field that can be swapped.

Keys describe a mistake by swapping one step, as in `PlainFill(sample=lambda x, y: (x, y)).mask`. The
results are masked arrays: the masked pixels are those that another way of writing the same steps could
leave differently, because they lie by an edge or where two depths meet.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from reference.frame import BACKGROUND, CLEAR_DEPTH
from reference.triangle import MIN_AREA, depth_slopes, edge

Array = np.ndarray
NEAR_EDGE = 1 / 32  # pixels, on each axis
NEAR_DEPTH = 1e-6  # as a share of the depth


def clamped_box(corners: Array, width: int, height: int) -> tuple[range, range]:
    """The columns and rows to visit."""
    (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)
    return (
        range(max(math.floor(left), 0), min(math.floor(right) + 1, width)),
        range(max(math.floor(top), 0), min(math.floor(bottom) + 1, height)),
    )


def same_sign(parts: Array, corners: Array) -> Array:
    """`parts` (3, ...) are the edge values across from a, b and c."""
    return np.logical_or((parts >= 0).all(axis=0), (parts <= 0).all(axis=0))


@dataclass(frozen=True)
class Fragments:
    """The pixels that one triangle covers or nearly covers, as flat arrays."""

    x: Array
    y: Array
    weights: Array  # (3, n)
    covered: Array
    by_edge: Array


@dataclass(frozen=True)
class PlainFill:
    order: Callable[[Array], Any] = lambda triangles: range(len(triangles))
    place: Callable[[Array], Array] = lambda corners: corners  # (3, 2) or (3, 3)
    skips: Callable[[float], Any] = lambda whole: abs(whole) < MIN_AREA
    box: Callable[[Array, int, int], tuple[range, range]] = clamped_box
    sample: Callable[[Array, Array], tuple[Array, Array]] = lambda x, y: (x + 0.5, y + 0.5)
    covers: Callable[[Array, Array], Array] = same_sign
    weigh: Callable[[Array, float], Array] = lambda parts, whole: parts / whole
    depth: Callable[[Array, Array], Any] = lambda weights, corners: corners[:, 2] @ weights
    passes: Callable[[Array, Array], Any] = np.less
    store: Callable[[Array, Array, Array], Array] = lambda z, stored, passed: np.where(passed, z, stored)
    clear: float = CLEAR_DEPTH
    background: Any = BACKGROUND
    # Off for a mistake that is about the edges themselves, which the mask would hide.
    masks_edges: bool = True

    def fragments(self, corners: Array, width: int, height: int) -> Iterator[Fragments]:
        """One set of fragments, or none for a triangle that is skipped."""
        a, b, c = corners
        if self.skips(whole := edge(a, b, c)):
            return
        columns, rows = (np.arange(along.start, along.stop) for along in self.box(corners, width, height))
        p = tuple(at.astype(corners.dtype) for at in self.sample(columns[None, :], rows[:, None]))
        parts = np.array([edge(b, c, p), edge(c, a, p), edge(a, b, p)])
        covered = self.covers(parts, corners)

        reach = NEAR_EDGE * np.abs(corners[[1, 2, 0], :2] - corners[[2, 0, 1], :2]).sum(axis=1)[:, None, None]
        inward = parts * np.sign(whole)
        by_edge = (inward >= -reach).all(axis=0) & (inward <= reach).any(axis=0) & self.masks_edges
        j, i = np.nonzero(covered | by_edge & _within(columns, width) & _within(rows, height)[:, None])
        yield Fragments(columns[i], rows[j], self.weigh(parts[:, j, i], whole), covered[j, i], by_edge[j, i])

    def mask(self, a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        """(H, W) bool: the pixels that one triangle covers."""
        mask, unsure = np.zeros((2, height, width), bool)
        for part in self.fragments(self.place(np.array([a, b, c])), width, height):
            mask[part.y[part.covered], part.x[part.covered]] = True
            unsure[part.y[part.by_edge], part.x[part.by_edge]] = True
        return np.ma.masked_array(mask, unsure)

    def draw(self, triangles: Array, colors: Array, width: int, height: int) -> tuple[Array, Array]:
        """The picture (H, W, 3) and the depths (H, W) of triangles (N, 3, 3) of pixel x, y and z."""
        picture = np.empty((height, width, 3), np.uint8)
        picture[:] = self.background
        depth, unsure = np.full((height, width), float(self.clear)), np.zeros((height, width), bool)
        stored_leeway = np.zeros((height, width))
        for index in self.order(triangles):
            corners = self.place(triangles[index])
            for part in self.fragments(corners, width, height):
                stored = depth[part.y, part.x]
                z = np.broadcast_to(self.depth(part.weights, corners), stored.shape)
                passed = self.passes(z, stored) & part.covered
                picture[part.y[passed], part.x[passed]] = colors[index]
                depth[part.y, part.x] = np.where(part.covered, self.store(z, stored, passed), stored)

                own = NEAR_DEPTH * np.abs(z) + NEAR_EDGE * np.abs(depth_slopes(*corners)).sum()
                leeway = own + stored_leeway[part.y, part.x]
                stored_leeway[part.y[passed], part.x[passed]] = own[passed]
                close = (self.passes(z - leeway, stored) != self.passes(z + leeway, stored)) & (z != stored)
                doubtful = part.by_edge | close
                unsure[part.y[doubtful], part.x[doubtful]] = True
        return np.ma.masked_array(picture, np.dstack([unsure] * 3)), np.ma.masked_array(depth, unsure)

    def picture(self, triangles: Array, colors: Array, width: int, height: int) -> Array:
        return self.draw(triangles, colors, width, height)[0]


def _within(indices: Array, length: int) -> Array:
    """Which indices numpy accepts: a negative one wraps to the far side."""
    return (indices >= -length) & (indices < length)
