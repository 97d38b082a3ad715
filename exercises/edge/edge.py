"""The edge function. The lesson is README.md, beside this file. Check with `grader check edge`."""

import numpy as np


def edge(a: np.ndarray, b: np.ndarray, p: np.ndarray) -> float:
    """The cross product (b - a) × (p - a): twice the area of the triangle a, b, p, with a sign.

    Each argument is an (x, y) array. The result is one number, unrounded. It is positive when a, b, p go
    clockwise on a picture whose y runs down, negative the other way, and 0 when the three are in a line.
    """
    raise NotImplementedError


def inside(a: np.ndarray, b: np.ndarray, c: np.ndarray, p: np.ndarray) -> bool:
    """True if the point p is inside the triangle a, b, c or exactly on its outline, and False if not.

    Each argument is an (x, y) array. The triangle may wind either way, and its corners are never in a line.
    """
    raise NotImplementedError
