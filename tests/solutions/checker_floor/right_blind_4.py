import math

import numpy as np

BACKGROUND = (24, 26, 30)
LIGHT = (230, 220, 200)
DARK = (60, 90, 130)


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def pixels(t, width, height):
    a, b, c = [[float(v) for v in p] for p in t]
    area = edge(a, b, c)
    if abs(area) < 1e-6:
        return
    xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
    for y in range(max(0, math.floor(min(ys))), min(height, math.ceil(max(ys)))):
        for x in range(max(0, math.floor(min(xs))), min(width, math.ceil(max(xs)))):
            p = (x + 0.5, y + 0.5)
            w0, w1, w2 = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
            if w0 >= 0 and w1 >= 0 and w2 >= 0:
                yield x, y, (w0, w1, w2)


def draw(triangles, w, uv, width, height):
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    for t, ws, tex in zip(triangles, w, uv, strict=False):
        for x, y, k in pixels(t, width, height):
            q = sum(k[j] / ws[j] for j in range(3))
            u = sum(k[j] * tex[j][0] / ws[j] for j in range(3)) / q
            v = sum(k[j] * tex[j][1] / ws[j] for j in range(3)) / q
            picture[y, x] = LIGHT if (math.floor(u) + math.floor(v)) % 2 == 0 else DARK
    return picture
