"""Cases and mistakes for any `fill(a, b, c, width, height)` that gives a mask, whatever its tie rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Function, Solution
from grader.authoring.triangles import NEAR_MISSES, past_the_picture, within_the_picture
from reference.plain import PlainFill, clamped_box
from reference.plain_ties import for_one_winding
from reference.triangle import edge, has_area

Array = np.ndarray
Box = Callable[[Array, int, int], tuple[range, range]]

LEFT, TOP, RIGHT, BOTTOM = range(4)
# Which sides of the picture a solution may have forgotten.
FORGOTTEN = ([LEFT, TOP, RIGHT, BOTTOM], [LEFT, TOP], [RIGHT, BOTTOM], [LEFT, RIGHT], [TOP, BOTTOM])


def add_common_cases(fill: Function) -> None:
    """The groups `shapes` and `borders`, which have slack, and so test no tie."""
    fill.example("nearly-square", (1.2, 1.3), (9.9, 1.2), (9.8, 7.9), 13, 11, group="shapes")
    fill.example("nearly-square-turned", (2.2, 1.1), (2.1, 9.9), (7.9, 9.8), 11, 13, group="shapes")
    fill.example("speck", (3.3, 2.35), (3.75, 2.4), (3.45, 2.75), 7, 5, group="shapes")
    fill.example("sliver", (1.2, 1.35), (17.8, 6.9), (17.6, 7.7), 20, 10, group="shapes")
    for name, corners in NEAR_MISSES.items():
        fill.example(name, *corners, 12, 10, group="shapes")
    fill.cases("shape", 4, group="shapes")(within_the_picture)
    fill.example("off-to-the-left", (-9.2, 1.3), (-3.4, 2.2), (-6.1, 7.7), 12, 10, group="borders")
    fill.example("off-above", (2.2, -8.3), (4.1, -2.6), (8.7, -7.2), 12, 10, group="borders")
    fill.example("off-below", (2.2, 14.3), (4.1, 19.6), (8.7, 15.2), 12, 10, group="borders")
    fill.example("covers-everything", (-20.3, -9.1), (4.2, 40.4), (35.6, -8.3), 9, 6, group="borders")
    fill.cases("overhang", 5, group="borders")(past_the_picture)


def add_cases_with_no_area(fill: Function, group: str) -> None:
    fill.example("all-one-point", (3.5, 2.5), (3.5, 2.5), (3.5, 2.5), 8, 6, group=group, exact=True)
    fill.example(
        "next-to-no-area", (1.5, 1.5), (3.5, 1.5), (2.5, 1.5 + 2**-22), 8, 6, group=group, exact=True
    )

    @fill.cases("in-a-line", 3, group=group, exact=True)
    def in_a_line(rng: Generator, index: int) -> tuple[Any, ...]:
        step = [(1, 0), (0, 1), (1, 1)][index]
        corners = rng.integers(1, 4, 2) + 0.5 + np.outer(rng.permutation([0, 2, 4]), step)
        return *corners, *rng.integers(10, 14, 2)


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
        first = np.maximum(start(corners.min(axis=0)), 0).astype(int)
        end = np.minimum(stop(corners.max(axis=0)), np.subtract((width, height), short)).astype(int)
        right = clamped_box(corners, width, height)
        columns, rows = (range(first[at], end[at]) if axes[at] else right[at] for at in range(2))
        return columns, rows

    return box


def add_common_mistakes(fill: Function, plain: PlainFill) -> None:
    """`plain` is a right answer to `fill`."""
    _add_sampling_mistakes(fill, plain)
    _add_box_mistakes(fill, plain)
    fill.mistake(
        "one-winding",
        "Triangles of one winding come out empty. Their edge values, and their whole area, have the other"
        " sign, so look for a test that expects one sign only.",
        *(variant(plain, covers=for_one_winding(plain.covers, sign)) for sign in (1, -1)),
    )


def _add_sampling_mistakes(fill: Function, plain: PlainFill) -> None:
    wide = bounded(stop=lambda high: np.ceil(high) + 1)
    tight = bounded(lambda low: np.ceil(low - 0.5), lambda high: np.floor(high + 0.5))
    fill.mistake(
        "corner-sampling",
        "The triangle lands half a pixel too far right, too far down, or both. Pixel (x, y) is to be tested"
        " at its centre, which is half a pixel further on in x and in y.",
        *(
            variant(plain, sample=lambda x, y, dx=dx, dy=dy: (x + dx, y + dy), box=wide)
            for dx, dy in ((0, 0), (0.5, 0), (0, 0.5))
        ),
        variant(plain, sample=lambda x, y: (x, y), box=tight),
    )
    fill.mistake(
        "corners-rounded",
        "This is the triangle that you get by rounding the corners to whole pixels. Round only the bounds of"
        " your loops, and work out edge values from the corners as they are given.",
        variant(plain, place=np.rint),
        variant(plain, place=lambda corners: np.floor(corners + 0.5)),
        variant(plain, place=lambda corners: np.trunc(corners + 0.5)),
    )
    fill.mistake(
        "corners-truncated",
        "This is the triangle that you get by dropping the corners' fractions. Look for an int(), a floor or"
        " an integer array: only the bounds of your loops should be whole numbers.",
        variant(plain, place=np.trunc),
        variant(plain, place=np.floor),
    )


def _add_box_mistakes(fill: Function, plain: PlainFill) -> None:
    fill.mistake(
        "box-excludes-max",
        "Pixels are missing from the last column or row that the triangle reaches. A range or a slice stops"
        " before its upper bound, so look at how that bound is rounded, and at what it is clamped to.",
        *(
            variant(plain, box=bounded(stop=stop, short=short, axes=axes))
            for stop, short in ((np.floor, 0), (np.floor, 1), (np.ceil, 1))
            for axes in ((1, 1), (1, 0), (0, 1))
        ),
    )
    fill.mistake(
        "box-excludes-min",
        "Pixels are missing from the first column or row that the triangle reaches. A pixel can start before"
        " the smallest coordinate and still have its centre inside, so see how the lower bound is rounded.",
        *(variant(plain, box=bounded(np.ceil, axes=axes)) for axes in ((1, 1), (1, 0), (0, 1))),
    )
    fill.mistake(
        "box-not-clamped",
        "It goes wrong only when the triangle reaches past the picture. Keep the box in the picture on all"
        " four sides: an index past the end is an error, and a negative one wraps round to the far side.",
        *(wrapping(plain, sides) for sides in (*FORGOTTEN, [LEFT], [TOP], [RIGHT], [BOTTOM])),
        # Slices: the block of pixels does not fit its place, unless both its ends wrap.
        *(
            raising(lambda *box, sides=sides: _misfits(sides, *box), wrapping(plain, sides))
            for sides in FORGOTTEN
        ),
        # A bound that is one too large matters only where that next pixel is covered.
        variant(plain, box=bounded(short=-1)),
    )
    fill.mistake(
        "box-inside-out",
        "It fails only on a triangle that lies wholly outside the picture. Once clamped, such a box can end"
        " before it starts, or at a negative index. Deal with an empty box before you make arrays from it.",
        *(
            raising(lambda *box, sides=sides: gap(*box)[sides].max() > 0, plain.mask)
            for sides in FORGOTTEN[:3]
        ),
    )


def _misfits(sides: list[int], corners: Array, width: int, height: int) -> bool:
    wraps_whole = (gap(corners, width, height) > 0) & (np.arange(4) < RIGHT)
    return bool(((overhang(corners, width, height) > 0) & ~wraps_whole)[sides].any())


def is_flat(corners: Array, width: int, height: int) -> bool:
    return bool(edge(*corners) == 0)
