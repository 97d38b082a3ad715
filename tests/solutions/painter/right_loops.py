import math

import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def draw(triangles, colors, width, height):
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    pairs = list(zip(triangles.tolist(), colors, strict=True))
    pairs.sort(key=lambda pair: sum(corner[2] for corner in pair[0]) / 3, reverse=True)
    for (a, b, c), color in pairs:
        area = edge(a, b, c)
        if abs(area) < 1e-6:
            continue
        xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
        for y in range(max(math.floor(min(ys)), 0), min(int(max(ys)) + 1, height)):
            for x in range(max(math.floor(min(xs)), 0), min(int(max(xs)) + 1, width)):
                p = (x + 0.5, y + 0.5)
                u, v, w = edge(b, c, p), edge(c, a, p), edge(a, b, p)
                if min(u, v, w) >= 0 or max(u, v, w) <= 0:
                    picture[y, x] = color
    return picture
