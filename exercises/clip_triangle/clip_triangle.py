"""Cutting a triangle. The lesson is README.md, beside this file. Check with `grader check clip_triangle`."""

import numpy as np


def clip_triangle(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> list[np.ndarray]:
    """The part of the triangle where z + w ≥ 0, as a list of triangles: empty when nothing is left.

    The corners are clip-space (x, y, z, w) arrays, from a perspective matrix with near 0.1 and any far, so
    the kept part is also where w ≥ 0.1. They are never in a line. Only the near plane cuts. Each triangle
    that you return is three such corners, not divided by w: a (3, 4) array, a tuple or a list.

    Together the triangles cover the kept part exactly once, and each winds the same way as a, b, c. The rest
    is your choice: their order, the corner that each starts from, and the diagonal that splits four corners.
    A triangle of no area, which a corner exactly on the plane can leave, may be returned or left out.
    """
    raise NotImplementedError
