import math

import numpy as np

BACKGROUND, LIGHT, DARK = (24, 26, 30), (230, 220, 200), (60, 90, 130)


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def draw(triangles, w, uv, width, height):
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    for (a, b, c), (wa, wb, wc), (ta, tb, tc) in zip(triangles.tolist(), w.tolist(), uv, strict=True):
        area = edge(a, b, c)
        xs, ys = zip(a, b, c, strict=True)
        for y in range(max(0, int(min(ys))), min(height, int(max(ys)) + 1)):
            for x in range(max(0, int(min(xs))), min(width, int(max(xs)) + 1)):
                p = (x + 0.5, y + 0.5)
                ka, kb, kc = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
                if min(ka, kb, kc) >= 0:
                    u, v = (ka * ta / wa + kb * tb / wb + kc * tc / wc) / (ka / wa + kb / wb + kc / wc)
                    picture[y, x] = DARK if (math.floor(u) + math.floor(v)) % 2 else LIGHT
    return picture
