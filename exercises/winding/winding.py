"""Winding. The lesson is README.md, beside this file. Check with `grader check winding`."""

import numpy as np


def recentre(corners: np.ndarray) -> np.ndarray:
    """The corners (V, 3), in the same order, moved so that their mean is the origin."""
    raise NotImplementedError


def face_normal(corners: np.ndarray, face: list[int]) -> np.ndarray:
    """The sum of (b - a) × (c - a) over the triangles a, b, c of the face's fan: 3 numbers, not normalised.

    `corners` is (V, 3), and `face` holds 3 or more indices into it. The face may be dented, and its first
    three corners may lie in a line.
    """
    raise NotImplementedError


def fix_winding(corners: np.ndarray, faces: list[list[int]]) -> list[list[int]]:
    """The faces in the same order, each reversed if its normal points toward the mean corner.

    The mesh is closed and convex, of any size, and need not be centred. A face's first three corners may
    lie in a line. A face that you return may start from any of its corners.
    """
    raise NotImplementedError
