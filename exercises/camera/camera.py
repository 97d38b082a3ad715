"""The camera. The lesson is README.md, beside this file. Check with `grader check camera`."""

import numpy as np


def orbit_eye(yaw: float, pitch: float, dist: float) -> np.ndarray:
    """The (x, y, z) of an eye that is `dist` from the origin, as an array, a tuple or a list.

    With both angles 0 the eye is on the +z axis. A positive yaw swings it about the y axis toward +x, and a
    positive pitch raises it toward +y. The angles are in radians: yaw is any angle, and pitch lies between
    -π/2 and π/2. Use them as they are given, and do not round the result.
    """
    raise NotImplementedError


def look_at(eye: np.ndarray, target: np.ndarray, up: np.ndarray) -> np.ndarray:
    """The 4×4 view matrix, indexed [row][column], for a column (x, y, z, 1) on its right.

    It turns and moves the world, without stretching or mirroring it, so that `eye` comes to the origin,
    `target` lies on the -z axis, and `up` leans neither left nor right and points toward +y.

    Each argument is an (x, y, z) array. The target is any point but the eye. `up` is a direction of any
    length, at any angle to the line of sight but never along it.
    """
    raise NotImplementedError
