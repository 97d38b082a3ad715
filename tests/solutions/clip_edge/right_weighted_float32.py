import numpy as np


def clip(a, b, plane, offset):
    ends = np.float32([a, b])
    d = ends @ np.float32(plane) - np.float32(offset)
    if (d < 0).all():
        return None
    if (d < 0).any():
        ends[d < 0] = (d[0] * ends[1] - d[1] * ends[0]) / (d[0] - d[1])
    return ends


def clip_near(a, b):
    return clip(a, b, (0, 0, 1, 1), 0)


def clip_near_w(a, b, near):
    return clip(a, b, (0, 0, 0, 1), near)
