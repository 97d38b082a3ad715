import numpy as np

BACKGROUND = (24, 26, 30)
CLEAR_DEPTH = 2.0


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def grid(t, width, height):
    a, b, c = np.asarray(t)
    ys, xs = np.mgrid[:height, :width]
    p = (xs + 0.5, ys + 0.5)
    area = edge(a, b, c)
    if abs(area) < 1e-6:
        return np.zeros((height, width), bool), np.zeros((height, width))
    wa, wb, wc = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
    return (wa >= 0) & (wb >= 0) & (wc >= 0), wa * a[2] + wb * b[2] + wc * c[2]


def draw(triangles, colors, width, height):
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    keys = triangles[:, :, 2].mean(axis=1)
    order = np.argsort(keys)[::-1]
    for t, color in zip(triangles[order], colors[order], strict=True):
        inside, _ = grid(t, width, height)
        picture[inside] = color
    return picture
