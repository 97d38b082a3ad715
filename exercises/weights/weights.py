"""Barycentric weights. The lesson is README.md, beside this file. Check with `grader check weights`."""

import numpy as np


def weights(a: np.ndarray, b: np.ndarray, c: np.ndarray, p: np.ndarray) -> np.ndarray:
    """The three weights of the point p in the triangle a, b, c: first a's, then b's, then c's.

    Each argument is an (x, y) array. The weights add up to 1, and blending the corners with them gives p.
    The triangle may wind either way, and its corners are never in a line. p is used as it is given, and may
    lie outside the triangle, where some weights are negative. Return an array, a tuple or a list, unrounded.
    """
    raise NotImplementedError


def blend(weights: np.ndarray, values: np.ndarray) -> float | np.ndarray:
    """What a point with these three weights gets from the values at the three corners.

    `values` is either 3 numbers, of shape (3,), and the result is one number; or 3 vectors, of shape (3, n)
    with a row for each corner, and the result is one vector of n numbers. The weights add up to 1, and may be
    negative. Do not round or clamp the result.
    """
    raise NotImplementedError
