"""Generated shapes. The lesson is README.md, beside this file. Check with `grader check shapes`.

Each function takes a detail from 6 to 32 and returns (corners, faces): a (V, 3) array or a list of points,
and a list of faces, each a list of 3 or more corner indices from 0. Their order is up to you.

Every mesh is closed (each edge has exactly two faces, which share its corners by index) and wound
counterclockwise seen from outside. Faces are flat, and have no two corners in one place. Positions and
flatness must be right to 0.0001. A mesh's "gap" is the farthest that the middle of any face or edge lies
from the true surface.
"""

import numpy as np

Mesh = tuple[np.ndarray, list[list[int]]]


def sphere(detail: int) -> Mesh:
    """One piece, with every corner 1 from the origin.

    Its gap is at most 10 / detail², and it has at most 10·detail² faces.
    """
    raise NotImplementedError


def torus(detail: int) -> Mesh:
    """One piece, with every corner 0.4 from the circle of radius 1 that runs round the y axis at y = 0.

    Its gap is at most 10 / detail², and it has at most 10·detail² faces.
    """
    raise NotImplementedError


def cylinder(detail: int) -> Mesh:
    """One piece, of radius 1 round the y axis, from y = -1 to 1, with flat caps.

    Every corner is on the wall or on a cap. Its gap is from 1 / detail² to 5 / detail², as it is with
    `detail` to 2·detail equal steps round the wall, and it has at most 10·detail² faces.
    """
    raise NotImplementedError


def tower(detail: int) -> Mesh:
    """One piece of `detail` storeys, from y = 0 to 2, that twists through a quarter turn in all.

    Its detail + 1 floors are evenly spaced. Each is a level square whose four corners are 0.5 from the
    y axis, turned 90° / detail from the floor below. Start at any angle and twist either way. Walls join each
    floor to the next, and caps close the two ends. The only other corner allowed is the middle of a cap.
    """
    raise NotImplementedError


def staircase(detail: int) -> Mesh:
    """`detail` steps round the y axis, each a closed piece that shares no corner with another.

    Step k, from 0, is a wedge from y = 0.2·k to 0.2·k + 0.14. It has 8 corners: at both heights, at 0.25 and
    at 1 from the axis, and at two angles 30° apart. Each step begins at the angle where the one below ends.
    Start at any angle and climb either way round. You may add corners to round the inner and outer sides.
    """
    raise NotImplementedError
