"""Ways of bending a `fill(a, b, c, width, height)`, from which keys make their mistakes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring.key import Solution
from grader.judge.expectation import UNSURE
from reference.plain.fill import PlainFill, clamped_box
from reference.triangle import has_area

Array = np.ndarray
Box = Callable[[Array, int, int], tuple[range, range]]

LEFT, TOP, RIGHT, BOTTOM = range(4)
# Which sides of the picture a solution may have forgotten.
FORGOTTEN = ([LEFT, TOP, RIGHT, BOTTOM], [LEFT, TOP], [RIGHT, BOTTOM], [LEFT, RIGHT], [TOP, BOTTOM])


def variant(plain: PlainFill, **steps: Any) -> Solution:
    """`plain.mask` with steps swapped. It makes no claim about a triangle with no area."""
    changed = replace(plain, **steps)

    def fill(a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        if has_area(a, b, c) and has_area(*changed.place(np.array([a, b, c]))):
            return changed.mask(a, b, c, width, height)
        return np.ma.masked_array(np.ones((height, width), bool), True)

    return fill


def raising(when: Callable[[Array, int, int], Any], otherwise: Solution) -> Solution:
    """A solution that raises an exception, of any type, where `when(corners, width, height)` holds."""

    def solution(a: Array, b: Array, c: Array, width: int, height: int) -> Any:
        if when(np.array([a, b, c]), width, height):
            raise Exception
        return otherwise(a, b, c, width, height)

    return solution


def overhang(corners: Array, width: int, height: int) -> Array:
    """How far the corners reach past the left, top, right and bottom of the picture."""
    return np.concatenate([-corners.min(axis=0), corners.max(axis=0) - (width, height)])


def gap(corners: Array, width: int, height: int) -> Array:
    """How far the nearest corner is past each of those sides."""
    return np.concatenate([-corners.max(axis=0), corners.min(axis=0) - (width, height)])


def unclamped(sides: list[int]) -> Box:
    """A box that is free to leave the picture on these sides."""

    def box(corners: Array, width: int, height: int) -> tuple[range, range]:
        columns, rows = clamped_box(corners, width, height)
        free = np.floor([corners.min(axis=0), corners.max(axis=0) + 1])[:, :2].astype(int).ravel()
        ends = np.array([columns.start, rows.start, columns.stop, rows.stop])
        ends[sides] = free[sides]
        return range(*ends[::2]), range(*ends[1::2])

    return box


def wrapping(plain: PlainFill, sides: list[int]) -> Solution:
    """A fill not clamped on these sides. Within its box, a later pixel may overwrite a wrapped one."""
    fill = variant(plain, box=unclamped(sides))

    def solution(a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        corners, mask = np.array([a, b, c]), fill(a, b, c, width, height)
        if corners.min() < 0:
            columns, rows = clamped_box(corners, width, height)
            if columns and rows:
                near = np.s_[: rows.stop + 2, : columns.stop + 2]
                mask.mask[near] |= (mask.data != plain.mask(a, b, c, width, height).data)[near]
            # int() and floor() start the box a pixel apart.
            left, top = np.floor(corners.min(axis=0)).astype(int)
            mask.mask[:, left % width] = mask.mask[top % height] = True
        return mask

    return solution


def bounded(start: Any = np.floor, stop: Any = np.ceil, short: Any = 0, axes: Any = (1, 1)) -> Box:
    """A box from `start` of the least to `stop` of the most, held `short` of the far sides, on these axes."""

    def box(corners: Array, width: int, height: int) -> tuple[range, range]:
        first = np.maximum(start(corners[:, :2].min(axis=0)), 0).astype(int)
        end = np.minimum(stop(corners[:, :2].max(axis=0)), np.subtract((width, height), short)).astype(int)
        right = clamped_box(corners, width, height)
        columns, rows = (range(first[at], end[at]) if axes[at] else right[at] for at in range(2))
        return columns, rows

    return box


def in_any_box(plain: PlainFill, **steps: Any) -> Solution:
    """A `variant` that strays outside the triangle, masked where only a generous box would reach."""
    fill = variant(plain, box=bounded(lambda low: low - 1, lambda high: high + 2), **steps)

    def solution(a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        corners, mask = np.array([a, b, c]), fill(a, b, c, width, height)
        centres = np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 0.5
        mask.mask |= mask.data & ((centres < corners.min(axis=0)) | (centres > corners.max(axis=0))).any(
            axis=2
        )
        return mask

    return solution


def with_no_area(when: Callable[[Array], Any], then: Solution, right: Solution) -> Solution:
    """`then` where `when(corners)` holds. On other triangles with no area, rounding decides what happens."""

    def solution(a: Array, b: Array, c: Array, *size: int) -> Any:
        if has_area(a, b, c):
            return right(a, b, c, *size)
        return then(a, b, c, *size) if when(np.array([a, b, c])) else UNSURE

    return solution
