"""Moving, turning and stretching. The lesson is README.md, beside this file.

Every matrix is 4×4, indexed [row][column], and multiplies a column (x, y, z, 1) that stands on its right.
Return arrays or nested lists, unrounded. Angles are in radians, and may be negative or more than a full turn.
Check with `grader check transforms`.
"""

import numpy as np


def rotation_x(a: float) -> np.ndarray:
    """The matrix that turns by the angle a about the x axis. A positive angle takes +y toward +z."""
    raise NotImplementedError


def rotation_y(a: float) -> np.ndarray:
    """The matrix that turns by the angle a about the y axis. A positive angle takes +z toward +x."""
    raise NotImplementedError


def rotation_z(a: float) -> np.ndarray:
    """The matrix that turns by the angle a about the z axis. A positive angle takes +x toward +y."""
    raise NotImplementedError


def scale(x: float, y: float, z: float) -> np.ndarray:
    """The matrix that multiplies a point's three coordinates by these factors, which may be negative or 0."""
    raise NotImplementedError


def translation(x: float, y: float, z: float) -> np.ndarray:
    """The matrix that adds these amounts to a point's three coordinates."""
    raise NotImplementedError


def transform(m: np.ndarray, point: np.ndarray) -> np.ndarray:
    """All four numbers (x, y, z, w) that the matrix m makes of the point (x, y, z).

    m is any 4×4 array: its last row need not be 0, 0, 0, 1. Do not divide by w. Return the four side by
    side, as a list or an array of shape (4,), not (4, 1).
    """
    raise NotImplementedError


def model_matrix(size: np.ndarray, tilt: float, turn: float, position: np.ndarray) -> np.ndarray:
    """The one matrix that does four things to a point, in this order.

    First it scales by the three factors in `size`. Then it turns by `tilt` about the x axis, and after that
    by `turn` about the y axis. Last it moves by the three amounts in `position`.
    """
    raise NotImplementedError
