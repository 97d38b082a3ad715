import numpy as np

from exercises.clip_edge.clip_edge import clip_near

PLANES = {"far": (2, -1), "top": (1, -1), "right": (0, -1), "near": (2, 1), "bottom": (1, 1), "left": (0, 1)}


def as_near(axis, sign):
    """The matrix that makes this plane the near one. Its transpose undoes it."""
    m = np.eye(4)
    m[[axis, 2]] = m[[2, axis]]
    m[2] *= sign
    return m


def clip_frustum(a, b):
    for axis, sign in PLANES.values():
        m = as_near(axis, sign)
        kept = clip_near(m @ a, m @ b)
        if kept is None:
            return None
        a, b = np.array(kept) @ m
    return [a, b]


def cuts_by_plane(edges):
    outside = {name: -sign * edges[..., axis] > edges[..., 3] for name, (axis, sign) in PLANES.items()}
    return {name: int((ends.sum(axis=1) == 1).sum()) for name, ends in outside.items()}
