"""Blending in perspective. The lesson is README.md, beside this file.

Check with `grader check interpolation`.
"""

import numpy as np


def interpolate(weights: np.ndarray, w: np.ndarray, values: np.ndarray) -> float | np.ndarray:
    """The perspective-correct value at a point of a triangle.

    `weights` (3,) are the point's weights on the picture: none is negative, and they add up to 1. `w` (3,)
    holds the corners' depths in front of the eye, all positive. `values` is either 3 numbers, of shape (3,),
    and the result is one number; or 3 vectors, of shape (3, n) with a row for each corner, and the result is
    one vector of n numbers. Do not round or clamp the result.
    """
    raise NotImplementedError
