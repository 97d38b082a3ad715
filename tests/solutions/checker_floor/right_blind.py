import math

import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


BACKGROUND = (24, 26, 30)
LIGHT = (230, 220, 200)
DARK = (60, 90, 130)


def draw(T, W, UV, width, height):
    m = np.full((height, width, 3), BACKGROUND, np.uint8)
    for (a, b, c), w, uv in zip(T, W, UV, strict=False):
        t = edge(a, b, c)
        x0 = max(0, int(min(a[0], b[0], c[0])))
        x1 = min(width - 1, int(max(a[0], b[0], c[0])))
        y0 = max(0, int(min(a[1], b[1], c[1])))
        y1 = min(height - 1, int(max(a[1], b[1], c[1])))
        for y in range(y0, y1 + 1):
            for x in range(x0, x1 + 1):
                p = (x + 0.5, y + 0.5)
                k = np.array([edge(b, c, p), edge(c, a, p), edge(a, b, p)]) / t
                k[2] = 1 - k[0] - k[1]
                if k.min() < 0:
                    continue
                q = k / w
                u, v = q @ uv / q.sum()
                m[y, x] = LIGHT if (math.floor(u) + math.floor(v)) % 2 == 0 else DARK
    return m
