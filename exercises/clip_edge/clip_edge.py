"""Cutting an edge at the near plane. The lesson is README.md, beside this file.

The ends a and b are clip-space (x, y, z, w) arrays. Both functions return the part of the edge that is kept,
as a pair of such points in the same direction: the one at a's end first. An end that is kept stays as it is,
and one that is short of the plane moves along the edge to the plane. When both are short, they return None.
An end exactly on the plane is not short of it. No other plane counts.
Check with `grader check clip_edge`.
"""

import numpy as np


def clip_near(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """The part of the edge where z + w ≥ 0.

    The ends come from a perspective matrix with near 0.1 and any far, so that is also where w ≥ 0.1.
    """
    raise NotImplementedError


def clip_near_w(a: np.ndarray, b: np.ndarray, near: float) -> tuple[np.ndarray, np.ndarray] | None:
    """The part of the edge where w ≥ near, for any near. Here z is only carried along, like x and y."""
    raise NotImplementedError
