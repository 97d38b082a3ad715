"""Filling a triangle. The lesson is README.md, beside this file. Check with `grader check fill`."""

import numpy as np


def fill(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    """Which pixels the triangle a, b, c covers, as a bool array of shape (height, width).

    Each corner is an (x, y) array in pixels, with y running down. mask[y, x] is True when the pixel's centre,
    (x + 0.5, y + 0.5), is inside the triangle or exactly on its outline. The triangle may wind either way,
    and may lie partly or wholly outside the picture. One with |edge(a, b, c)| < 1e-6 covers nothing.
    """
    raise NotImplementedError
