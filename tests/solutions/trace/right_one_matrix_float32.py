import numpy as np


def trace(corner, model, view, projection, width, height):
    m, v, p = (matrix.astype(np.float32) for matrix in (model, view, projection))
    point = np.array([*corner, 1], np.float32)
    clip = (p @ v @ m) @ point
    ndc = pixel = None
    if clip[2] >= -clip[3]:
        ndc = clip[:3] * (1 / clip[3])
        half = np.array([width, height], np.float32) / 2
        pixel = np.rint(half + half * ndc[:2] * np.float32([1, -1])).astype(int)
    return {"view": ((v @ m) @ point)[:3], "clip": clip, "ndc": ndc, "pixel": pixel}
