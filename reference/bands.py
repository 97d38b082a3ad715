"""The fill's kernels. The picture is cut into bands of rows, and one thread draws a band from start to end.

A band is small enough to stay in the core's cache, so it can afford float64 depths, which keep nearly
touching surfaces apart. The frame's memory is written once, when the band is finished.
"""

from math import isfinite

import numpy as np
from numba import uint64 as unsigned
from numba.cpython.unsafe.numbers import trailing_zeros

from reference.frame import CLEAR_DEPTH
from reference.jit import formula, kernel
from reference.spans import centres_between, row_span, top_down
from reference.threads import batch_count, batch_items, my_parts
from reference.triangle import depth_slopes, has_area
from reference.vectors import Triple, triple

BAND_ROWS = 16


@formula
def _corners(triangles: np.ndarray, index: int) -> tuple[Triple, Triple, Triple]:
    triangle = triangles[index]
    return top_down(triple(triangle, 0), triple(triangle, 1), triple(triangle, 2))


@kernel
def sort_into_bands(
    counter: np.ndarray,
    triangles: np.ndarray,
    width: int,
    height: int,
    members: np.ndarray,
    extremes: np.ndarray,
) -> None:
    """Set bit t % 64 of members[band, t // 64] where triangle t may cover a pixel of that band.

    extremes[batch] receives the least and the greatest z among that batch's corners.
    """
    for batch in my_parts(counter, batch_count(len(triangles))):
        nearest, farthest = np.inf, -np.inf
        for index in batch_items(batch, len(triangles)):
            a, b, c = _corners(triangles, index)
            if not isfinite(a[2] + b[2] + c[2]):
                continue
            nearest, farthest = min(nearest, min(a[2], b[2], c[2])), max(farthest, max(a[2], b[2], c[2]))
            top, bottom = centres_between(a[1], c[1], height, False)
            left, right = centres_between(min(a[0], b[0], c[0]), max(a[0], b[0], c[0]), width, False)
            if top < bottom and left < right and has_area(a, b, c):
                for band in range(top // BAND_ROWS, (bottom - 1) // BAND_ROWS + 1):
                    members[band, index // 64] |= 1 << (index % 64)
        extremes[batch, 0], extremes[batch, 1] = nearest, farthest


@kernel
def fill_bands(
    counter: np.ndarray,
    triangles: np.ndarray,
    colors: np.ndarray,
    members: np.ndarray,
    depth_test: bool,
    top_left: bool,
    background: np.ndarray,
    frame_color: np.ndarray,
    frame_depth: np.ndarray,
    filled: np.ndarray,
) -> None:
    """Draw each band's triangles in list order. filled[band] receives the count of pixels inside them."""
    height, width = frame_depth.shape
    color, depth = np.empty((BAND_ROWS, width), np.uint32), np.empty((BAND_ROWS, width))
    clear = _packed(background, 0)
    for row in range(BAND_ROWS):
        for x in range(width):
            color[row, x], depth[row, x] = clear, CLEAR_DEPTH

    for band in my_parts(counter, len(members)):
        first_row, last_row = band * BAND_ROWS, min((band + 1) * BAND_ROWS, height)
        count, left, right = 0, width, 0
        for word in range(members.shape[1]):
            waiting = members[band, word]
            while waiting:
                index = 64 * word + trailing_zeros(waiting)
                waiting &= waiting - 1
                a, b, c = _corners(triangles, index)
                dz_dx, dz_dy = depth_slopes(a, b, c)
                paint = _packed(colors, index)
                top, bottom = centres_between(a[1], c[1], height, top_left)
                for y in range(max(top, first_row), min(bottom, last_row)):
                    start, stop = row_span(a, b, c, y, width, top_left)
                    z_at_0 = a[2] + dz_dx * (0.5 - a[0]) + dz_dy * (y + 0.5 - a[1])
                    row = unsigned(y - first_row)
                    for x in range(unsigned(start), unsigned(stop)):
                        z = z_at_0 + dz_dx * x
                        old_z, old_paint = depth[row, x], color[row, x]
                        wins = (z < old_z) | (not depth_test)
                        depth[row, x] = z if wins else old_z
                        color[row, x] = paint if wins else old_paint
                    count, left, right = count + max(stop - start, 0), min(left, start), max(right, stop)
        filled[band] = count
        left = min(left, right)
        for y in range(first_row, last_row):
            _hand_over(
                color[y - first_row], depth[y - first_row], left, right, clear, frame_color[y], frame_depth[y]
            )


@formula
def _packed(colors: np.ndarray, index: int) -> np.uint32:
    """One colour as one number, which a pixel takes in a single store."""
    return np.uint32(colors[index, 0] | colors[index, 1] << 8 | colors[index, 2] << 16)


@formula
def _hand_over(color, depth, left, right, clear, frame_color, frame_depth) -> None:
    """Copy one row to the frame, and clear it for the next band. Only `left` to `right` was drawn on."""
    for start, stop in ((0, left), (right, len(depth))):
        for x in range(unsigned(start), unsigned(stop)):
            _unpack(clear, frame_color, x)
        for x in range(unsigned(start), unsigned(stop)):
            frame_depth[x] = CLEAR_DEPTH
    for x in range(unsigned(left), unsigned(right)):
        _unpack(color[x], frame_color, x)
        color[x] = clear
    for x in range(unsigned(left), unsigned(right)):
        frame_depth[x] = depth[x]
        depth[x] = CLEAR_DEPTH


@formula
def _unpack(paint, row, x) -> None:
    red = unsigned(3) * x
    row[red], row[red + unsigned(1)], row[red + unsigned(2)] = paint, paint >> 8, paint >> 16
