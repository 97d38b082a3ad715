"""The top-left rule. The lesson is README.md, beside this file. Check with `grader check top_left`."""

import numpy as np


def fill(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    """Which pixels the triangle a, b, c covers under the top-left rule, as a (height, width) bool array.

    Each corner is an (x, y) array in pixels, with y running down. mask[y, x] is True when the pixel's centre,
    (x + 0.5, y + 0.5), is inside the triangle. A centre exactly on the outline counts only if every edge that
    it lies on is a top edge (level, with the triangle below it) or a left edge (not level, with the triangle
    to its right). The triangle may wind either way, and may lie partly or wholly outside the picture. One
    with |edge(a, b, c)| < 1e-6 covers nothing.
    """
    raise NotImplementedError
