import math

import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def fill(a, b, c, width, height):
    mask = np.zeros((height, width), bool)
    if abs(edge(a, b, c)) < 1e-6:
        return mask
    for y in range(height):
        yc, xs = y + 0.5, []
        for p, q in ((a, b), (b, c), (c, a)):
            if p[1] != q[1] and min(p[1], q[1]) <= yc <= max(p[1], q[1]):
                xs.append(p[0] + (yc - p[1]) * (q[0] - p[0]) / (q[1] - p[1]))
        if xs:
            x0, x1 = math.ceil(min(xs) - 0.5), math.floor(max(xs) - 0.5) + 1
            mask[y, max(x0, 0) : max(x1, 0)] = True
    return mask
