import math

import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def passes(a, b, p):
    top = a[1] == b[1] and b[0] > a[0]
    left = b[1] < a[1]
    return edge(a, b, p) >= 0 if top or left else edge(a, b, p) > 0


def fill(a, b, c, width, height):
    mask = np.zeros((height, width), bool)
    if abs(edge(a, b, c)) < 1e-6:
        return mask
    if edge(a, b, c) < 0:
        b, c = c, b
    xs, ys = zip(a, b, c, strict=True)
    for y in range(max(0, math.floor(min(ys))), min(height, math.ceil(max(ys)))):
        for x in range(max(0, math.floor(min(xs))), min(width, math.ceil(max(xs)))):
            p = (x + 0.5, y + 0.5)
            mask[y, x] = passes(a, b, p) and passes(b, c, p) and passes(c, a, p)
    return mask
