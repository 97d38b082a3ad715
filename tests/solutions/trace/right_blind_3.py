import numpy as np


def trace(corner, model, view, projection, width, height):
    M, V, P = np.float32([model, view, projection])
    p = np.float32([*corner, 1])
    v = (V @ M @ p)[:3]
    c = (P @ V @ M) @ p
    if c[3] < 0.1:
        return {"view": v, "clip": c, "ndc": None, "pixel": None}
    n = (c / c[3])[:3]
    px = np.rint((n[:2] * np.float32([1, -1]) + 1) * np.float32([width, height]) / 2)
    return {"view": v, "clip": c, "ndc": n, "pixel": px}
