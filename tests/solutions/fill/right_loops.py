import math

import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def fill(a, b, c, width, height):
    mask = np.zeros((height, width), bool)
    if abs(edge(a, b, c)) < 1e-6:
        return mask
    x0 = max(0, math.floor(min(a[0], b[0], c[0])))
    y0 = max(0, math.floor(min(a[1], b[1], c[1])))
    x1 = min(width - 1, int(max(a[0], b[0], c[0])))
    y1 = min(height - 1, int(max(a[1], b[1], c[1])))
    for y in range(y0, y1 + 1):
        for x in range(x0, x1 + 1):
            p = (x + 0.5, y + 0.5)
            e = edge(a, b, p), edge(b, c, p), edge(c, a, p)
            if min(e) >= 0 or max(e) <= 0:
                mask[y, x] = True
    return mask
