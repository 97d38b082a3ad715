import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def fill(a, b, c, width, height):
    a, b, c = np.float32([a, b, c])
    m = np.zeros((height, width), bool)
    area = edge(a, b, c)
    if abs(area) < 1e-6:
        return m
    ys, xs = np.indices((height, width), dtype=np.float32)
    p = (xs + 0.5, ys + 0.5)
    m = (edge(a, b, p) / area >= 0) & (edge(b, c, p) / area >= 0) & (edge(c, a, p) / area >= 0)
    return m
