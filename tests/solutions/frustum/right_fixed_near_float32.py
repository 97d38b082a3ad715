import numpy as np

NEAR = 0.1
PLANES = {
    "near": lambda x, y, z, w: w - NEAR,
    "far": lambda x, y, z, w: w - z,
    "left": lambda x, y, z, w: w + x,
    "right": lambda x, y, z, w: w - x,
    "top": lambda x, y, z, w: w - y,
    "bottom": lambda x, y, z, w: w + y,
}


def clip_frustum(a, b):
    a, b = np.float32([a, b])
    for distance in PLANES.values():
        da, db = distance(*a), distance(*b)
        if da < 0 and db < 0:
            return None
        if da < 0:
            a = a + da / (da - db) * (b - a)
        elif db < 0:
            b = b + db / (db - da) * (a - b)
    return a, b


def cuts_by_plane(edges):
    return {name: sum((d(*a) < 0) != (d(*b) < 0) for a, b in np.float32(edges)) for name, d in PLANES.items()}
