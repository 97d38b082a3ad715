"""A floor in perspective. The lesson is README.md, beside this file.

Check with `grader check checker_floor`.
"""

import numpy as np

BACKGROUND = (24, 26, 30)
LIGHT = (230, 220, 200)
DARK = (60, 90, 130)


def draw(triangles: np.ndarray, w: np.ndarray, uv: np.ndarray, width: int, height: int) -> np.ndarray:
    """A picture of checkered triangles on BACKGROUND, as a uint8 array of shape (height, width, 3).

    `triangles` (N, 3, 2) holds each corner's (x, y) in pixels, with y running down; `w` (N, 3) its depth in
    front of the eye, which is positive; and `uv` (N, 3, 2) its texture coordinates, which may be negative.
    The triangles do not overlap, and each has some area. They may wind either way, and may lie partly outside
    the picture.

    A pixel whose centre, (x + 0.5, y + 0.5), is in a triangle takes the perspective-correct (u, v) there. It
    is LIGHT if floor(u) + floor(v) is even, and DARK if that is odd. A centre on an edge that two triangles
    share may be drawn by either, but must be drawn.
    """
    raise NotImplementedError
