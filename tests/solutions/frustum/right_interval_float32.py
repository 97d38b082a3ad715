import numpy as np

PLANES = {
    "near": (0, 0, 1, 1),
    "far": (0, 0, -1, 1),
    "left": (1, 0, 0, 1),
    "right": (-1, 0, 0, 1),
    "top": (0, -1, 0, 1),
    "bottom": (0, 1, 0, 1),
}


def clip_frustum(a, b):
    a, b = np.float32([a, b])
    t0, t1 = 0, 1
    for plane in np.float32(list(PLANES.values())):
        da, db = plane @ a, plane @ b
        if max(da, db) < 0:
            return None
        if da < 0:
            t0 = max(t0, da / (da - db))
        if db < 0:
            t1 = min(t1, da / (da - db))
    if t0 > t1:
        return None
    return a + t0 * (b - a), a + t1 * (b - a)


def cuts_by_plane(edges):
    return {
        name: ((np.float32(edges) @ np.float32(at)).prod(axis=1) < 0).sum() for name, at in PLANES.items()
    }
