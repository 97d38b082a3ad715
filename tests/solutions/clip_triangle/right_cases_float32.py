import numpy as np


def cut(inside, outside):
    di, do = inside[2] + inside[3], outside[2] + outside[3]
    t = di / (di - do)
    return (1 - t) * inside + t * outside


def clip_triangle(a, b, c):
    corners = np.float32([a, b, c])
    keeps = [bool(p[2] > -p[3]) for p in corners]
    if not any(keeps):
        return []
    if all(keeps):
        return corners[None]
    lone = keeps.index(sum(keeps) == 1)
    p, q, r = np.roll(corners, -lone, axis=0)
    if sum(keeps) == 1:
        return [[p, cut(p, q), cut(p, r)]]
    return [[q, r, cut(r, p)], [cut(q, p), q, cut(r, p)]]
