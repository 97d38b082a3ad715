import numpy as np


def cut(a, b, dist):
    a, b = np.float32(a), np.float32(b)
    da, db = dist(a), dist(b)
    if max(da, db) < -1e-6:
        return None
    if da < -1e-6:
        a += (b - a) * da / (da - db + 1e-9)
    elif db < -1e-6:
        b += (a - b) * db / (db - da + 1e-9)
    return [tuple(a), tuple(b)]


def clip_near(a, b):
    return cut(a, b, lambda p: p[2] + p[3])


def clip_near_w(a, b, near):
    return cut(a, b, lambda p: p[3] - near)
