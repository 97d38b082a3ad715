from collections import Counter

import numpy as np

PLANES = {"far": (2, -1), "top": (1, -1), "right": (0, -1), "near": (2, 1), "bottom": (1, 1), "left": (0, 1)}


def dist(p, k, s):
    return p[3] + s * p[k]


def clip_frustum(a, b):
    e = np.float32([a, b])
    for k, s in PLANES.values():
        da, db = dist(e[0], k, s), dist(e[1], k, s)
        if max(da, db) < -1e-6:
            return None
        if min(da, db) < -1e-6:
            t = da / (da - db + 1e-9)
            e[int(db < da)] = (1 - t) * e[0] + t * e[1]
    return e


def cuts_by_plane(edges):
    n = Counter(dict.fromkeys(PLANES, 0))
    for a, b in np.float32(edges):
        n.update(name for name, ks in PLANES.items() if (dist(a, *ks) > 0) ^ (dist(b, *ks) > 0))
    return n
