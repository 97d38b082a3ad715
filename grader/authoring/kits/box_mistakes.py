"""Mistakes in a fill's bounding box: how it is rounded, and how it is clamped."""

import numpy as np

from grader.authoring.key import Function, Solution
from grader.authoring.kits.fills import (
    BOTTOM,
    FORGOTTEN,
    LEFT,
    RIGHT,
    TOP,
    bounded,
    gap,
    overhang,
    raising,
    variant,
    wrapping,
)
from reference.plain.fill import PlainFill, clamped_box

Array = np.ndarray


def add_box_mistakes(fill: Function, plain: PlainFill) -> None:
    fill.mistake(
        "box-excludes-max",
        "Pixels are missing from the last column or row that the triangle reaches. A range or a slice stops"
        " before its upper bound, so look at how that bound is rounded, and at what it is clamped to.",
        *(
            variant(plain, box=bounded(stop=stop, short=short, axes=axes))
            for stop, short in ((np.floor, 0), (np.floor, 1), (np.ceil, 1))
            for axes in ((1, 1), (1, 0), (0, 1))
        ),
        variant(plain, box=bounded(stop=np.rint, short=1)),
        variant(plain, box=bounded(stop=lambda high: np.floor(high - 0.5), axes=(0, 1))),
    )
    fill.mistake(
        "box-excludes-max",
        "Each row stops one pixel short on the right. A range or a slice stops before its upper bound, so that"
        " bound must be one past the last pixel that is inside.",
        _with_short_rows(plain),
    )
    fill.mistake(
        "box-excludes-min",
        "Pixels are missing from the first column or row that the triangle reaches. A pixel can start before"
        " the smallest coordinate and still have its centre inside, so see how the lower bound is rounded.",
        *(variant(plain, box=bounded(np.ceil, axes=axes)) for axes in ((1, 1), (1, 0), (0, 1))),
        *(
            variant(plain, box=bounded(nearest), masks_edges=False)
            for nearest in (np.rint, lambda low: np.floor(low + 0.5))
        ),
    )
    fill.mistake(
        "limits-swapped",
        "The box is held within the wrong side of the picture. x must stay below the width, and y below the height.",
        *(solution for x, y in ((1, 0), (0, 0), (1, 1)) for solution in _limited_by(plain, x, y)),
    )
    fill.mistake(
        "corners-clamped",
        "This is the triangle that you get by moving the corners into the picture, which changes its shape."
        " Clamp only the box, and leave the corners where they are.",
        *(
            lambda a, b, c, *size, short=short: variant(plain)(
                *np.clip([a, b, c], 0, np.subtract(size, short)), *size
            )
            for short in (0, 1)
        ),
    )
    fill.mistake(
        "skipped-for-its-corners",
        "A triangle is left out because its corners are outside the picture. It can still cover pixels, so let"
        " its clamped box decide.",
        *(
            lambda a, b, c, *size, test=test: (
                plain.mask(a, b, c, *size)
                & (not test([overhang(p[None], *size).max() > 0 for p in (a, b, c)]))
            )
            for test in (all, any)
        ),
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
        _with_sliced_rows(plain),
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


def _with_short_rows(plain: PlainFill) -> Solution:
    """A scanline fill's form of it. The same slip may cost the last row, and a clamp may hide it."""

    def solution(a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        wider = variant(plain)(a, b, c, width + 1, height)
        ends = np.zeros((height, width), bool)
        ends[np.flatnonzero(wider.data.any(axis=1))[-1:]] = ends[:, -1] = True
        short = wider[:, :-1] & wider[:, 1:]
        return np.ma.masked_array(short.data & ~ends, short.mask | ends)

    return solution


def _with_sliced_rows(plain: PlainFill) -> Solution:
    """A scanline fill whose slices start left of the picture, and so count from its right."""

    def solution(a: Array, b: Array, c: Array, width: int, height: int) -> Array:
        corners = np.array([a, b, c])
        margin = max(-int(corners[:, 0].min()) + 1, 0)
        wider = variant(plain)(*(corners + np.array([margin, 0])), width + margin, height)
        mask = wider[:, margin:].copy()
        for y in np.flatnonzero((wider.data | wider.mask)[:, :margin].any(axis=1)):
            if wider.mask[y].any():
                mask[y] = np.ma.masked
            else:
                columns = np.flatnonzero(wider.data[y]) - margin
                mask[y] = False
                mask[y, columns[0] : columns[-1] + 1] = True
        return mask

    return solution


def _limited_by(plain: PlainFill, x: int, y: int) -> tuple[Solution, Solution]:
    """Fills that hold x below size[x] and y below size[y]: by loops, and by a slice that must fit."""

    def box(corners: Array, *size: int) -> tuple[range, range]:
        return clamped_box(corners, size[x], size[y])

    def misfits(corners: Array, width: int, height: int) -> bool:
        columns, rows = box(corners, width, height)
        return bool(columns and rows) and (columns.stop > width or rows.stop > height)

    return variant(plain, box=box), raising(misfits, variant(plain, box=box))


def _misfits(sides: list[int], corners: Array, width: int, height: int) -> bool:
    wraps_whole = (gap(corners, width, height) > 0) & (np.arange(4) < RIGHT)
    return bool(((overhang(corners, width, height) > 0) & ~wraps_whole)[sides].any())
