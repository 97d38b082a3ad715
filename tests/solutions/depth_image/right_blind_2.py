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


def depth_image(triangles, depth_test, width, height):
    depth = np.zeros((height, width))
    for t in triangles:
        for x, y, wa, wb, wc in cover(t, width, height):
            z = wa * t[0][2] + wb * t[1][2] + wc * t[2][2]
            if not depth_test or z > depth[y, x]:
                depth[y, x] = z
    return depth.astype(np.uint8)
