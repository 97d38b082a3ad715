import math

import numpy as np

BACKGROUND = (24, 26, 30)


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def cover(t, width, height):
    a, b, c = [(float(p[0]), float(p[1])) for p in t]
    area = edge(a, b, c)
    if abs(area) < 1e-6:
        return
    x0 = max(0, math.floor(min(a[0], b[0], c[0])))
    x1 = min(width - 1, math.floor(max(a[0], b[0], c[0])))
    y0 = max(0, math.floor(min(a[1], b[1], c[1])))
    y1 = min(height - 1, math.floor(max(a[1], b[1], c[1])))
    for y in range(y0, y1 + 1):
        for x in range(x0, x1 + 1):
            p = (x + 0.5, y + 0.5)
            wa, wb, wc = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
            if wa >= 0 and wb >= 0 and wc >= 0:
                yield x, y, wa, wb, wc


LIGHT = (230, 220, 200)
DARK = (60, 90, 130)


def draw(triangles, w, uv, width, height):
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    for t, ws, st in zip(triangles, w, uv, strict=False):
        for x, y, wa, wb, wc in cover(t, width, height):
            qa, qb, qc = wa / ws[0], wb / ws[1], wc / ws[2]
            q = qa + qb + qc
            u = (qa * st[0][0] + qb * st[1][0] + qc * st[2][0]) / q
            v = (qa * st[0][1] + qb * st[1][1] + qc * st[2][1]) / q
            picture[y, x] = LIGHT if math.sin(math.pi * u) * math.sin(math.pi * v) >= 0 else DARK
    return picture
