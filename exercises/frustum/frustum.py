"""All six planes. The lesson is README.md, beside this file. Check with `grader check frustum`.

Points are clip-space (x, y, z, w) arrays, from a perspective matrix with near 0.1 and any far. A point is
inside a plane when its distance is 0 or more:

    left  w + x      bottom  w + y      near  w + z
    right w - x      top     w - y      far   w - z

For the near plane, w - 0.1 serves as well.
"""

import numpy as np


def clip_frustum(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """The part of the edge from a to b that is inside all six planes, or None if there is no such part.

    Return a pair of clip-space points in the same direction: the one at a's end first. Either end may be
    behind the eye. Take the planes in any order.
    """
    raise NotImplementedError


def cuts_by_plane(edges: np.ndarray) -> dict[str, int]:
    """How many of the edges each plane cuts, under the keys left, right, bottom, top, near and far.

    `edges` has the shape (n, 2, 4): n edges of two ends each. A plane cuts an edge that has one end inside it
    and the other outside. Ask each plane about the whole edge as it is given, whatever the other planes
    would do to it. All six keys are always there, with 0 for a plane that cuts nothing.
    """
    raise NotImplementedError
