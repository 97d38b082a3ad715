"""Perspective. The lesson is README.md, beside this file. Check with `grader check projection`."""

import numpy as np


def perspective(fov_y: float, aspect: float, near: float, far: float) -> np.ndarray:
    """OpenGL's 4×4 projection matrix, indexed [row][column], for a column (x, y, z, 1) on its right.

    `fov_y` is the whole angle from the picture's bottom to its top, in radians, and `aspect` is its width
    over its height. `near` and `far` are distances in front of the eye, which looks down -z: 0 < near < far.

    The matrix makes w equal to -z. After a divide by w, x and y run from -1 to 1 across what is in view, and
    z from -1 at the near plane to 1 at the far one.
    """
    raise NotImplementedError


def to_pixel(clip: np.ndarray, width: int, height: int) -> tuple[float, float]:
    """Where the clip-space point (x, y, z, w) lands on a picture of this size: (x, y), unrounded.

    w is above 0. After the divide, (-1, 1) is the picture's top left corner, at (0, 0), and (1, -1) is its
    bottom right corner, at (width, height). A point out of view lands off the picture: do not clamp it.
    """
    raise NotImplementedError
