import math

import numpy as np

FOV, NEAR, FAR = math.radians(60), 0.1, 100
BACKGROUND = (24, 26, 30)
EDGE_COLOR = (110, 175, 240)


def line(x0, y0, x1, y1):
    dx, dy = x1 - x0, y1 - y0
    n = max(abs(dx), abs(dy))
    if n == 0:
        return [(x0, y0)]
    return [(round(x0 + dx * i / n), round(y0 + dy * i / n)) for i in range(n + 1)]


def segments(corners, edges, matrix, width, height):
    clip = np.c_[corners, np.ones(len(corners))] @ matrix.T
    out = []
    for i, j in edges:
        a, b = clip[i], clip[j]
        da, db = a[2] + a[3], b[2] + b[3]
        if da < 0 and db < 0:
            continue
        if da < 0:
            a = a + (b - a) * (da / (da - db))
        elif db < 0:
            b = a + (b - a) * (da / (da - db))
        out.append([((p[0] / p[3] + 1) * width / 2, (1 - p[1] / p[3]) * height / 2, p[3]) for p in (a, b)])
    return out


def mvp(spin, yaw, pitch, dist, width, height):
    def ry(a):
        c, s = math.cos(a), math.sin(a)
        return np.array([[c, 0, s, 0], [0, 1, 0, 0], [-s, 0, c, 0], [0, 0, 0, 1]])

    def rx(a):
        c, s = math.cos(a), math.sin(a)
        return np.array([[1, 0, 0, 0], [0, c, -s, 0], [0, s, c, 0], [0, 0, 0, 1]])

    T = np.eye(4)
    T[2, 3] = -dist
    f = 1 / math.tan(FOV / 2)
    P = np.array(
        [
            [f * height / width, 0, 0, 0],
            [0, f, 0, 0],
            [0, 0, (FAR + NEAR) / (NEAR - FAR), 2 * FAR * NEAR / (NEAR - FAR)],
            [0, 0, -1, 0],
        ]
    )
    return P @ T @ rx(pitch) @ ry(-yaw) @ ry(spin) @ rx(0.4 * spin)


def render(corners, faces, spin, yaw, pitch, dist, width, height):
    img = np.full((height, width, 3), BACKGROUND, np.uint8)
    es = sorted({tuple(sorted((f[i - 1], f[i]))) for f in faces for i in range(len(f))})
    for a, b in segments(corners, es, mvp(spin, yaw, pitch, dist, width, height), width, height):
        k = min(1, max(0.3, 0.62 - 0.22 * ((a[2] + b[2]) / 2 - dist)))
        col = [int(c * k) for c in EDGE_COLOR]
        for x, y in line(math.floor(a[0]), math.floor(a[1]), math.floor(b[0]), math.floor(b[1])):
            if 0 <= x < width and 0 <= y < height:
                img[y, x] = col
    return img
