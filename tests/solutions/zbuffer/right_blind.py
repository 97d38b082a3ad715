import math

import numpy as np

BACKGROUND = (24, 26, 30)
CLEAR_DEPTH = 2.0


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def cover(t, width, height):
    a, b, c = [[float(v) for v in p] for p in t]
    area = edge(a, b, c)
    if abs(area) < 1e-6:
        return
    x0 = max(0, math.floor(min(a[0], b[0], c[0])))
    x1 = min(width - 1, math.ceil(max(a[0], b[0], c[0])))
    y0 = max(0, math.floor(min(a[1], b[1], c[1])))
    y1 = min(height - 1, math.ceil(max(a[1], b[1], c[1])))
    a, b, c = [(round(p[0] * 16), round(p[1] * 16), p[2]) for p in (a, b, c)]
    area = edge(a, b, c)
    if area == 0:
        return
    if area < 0:
        b, c, area = c, b, -area
    sides = [(b, c), (c, a), (a, b)]
    bias = [0 if v[1] < u[1] or (v[1] == u[1] and v[0] > u[0]) else 1 for u, v in sides]
    for y in range(y0, y1 + 1):
        for x in range(x0, x1 + 1):
            e = [edge(u, v, (16 * x + 8, 16 * y + 8)) for u, v in sides]
            if e[0] >= bias[0] and e[1] >= bias[1] and e[2] >= bias[2]:
                yield x, y, (e[0] * a[2] + e[1] * b[2] + e[2] * c[2]) / area


def draw(triangles, colors, width, height):
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    depth = np.full((height, width), CLEAR_DEPTH)
    for t, color in zip(triangles, colors, strict=True):
        for x, y, z in cover(t, width, height):
            if z < depth[y, x]:
                depth[y, x] = z
                picture[y, x] = color
    return picture, depth
