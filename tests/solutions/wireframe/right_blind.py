import math

import numpy as np


def matrix_for(spin, yaw, pitch, dist, width, height):
    c, s, C, S = math.cos(spin), math.sin(spin), math.cos(0.4 * spin), math.sin(0.4 * spin)
    ry = np.array([[c, 0, s, 0], [0, 1, 0, 0], [-s, 0, c, 0], [0, 0, 0, 1]])
    rx = np.array([[1, 0, 0, 0], [0, C, -S, 0], [0, S, C, 0], [0, 0, 0, 1]])
    b = np.array([math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)])
    r = np.array([math.cos(yaw), 0, -math.sin(yaw)])
    view = np.eye(4)
    view[:3, :3] = [r, np.cross(b, r), b]
    view[2, 3] = -dist
    f = 1 / math.tan(math.radians(30))
    proj = np.array(
        [[f * height / width, 0, 0, 0], [0, f, 0, 0], [0, 0, -100.1 / 99.9, -20 / 99.9], [0, 0, -1, 0]]
    )
    return proj @ view @ ry @ rx


def line(x0, y0, x1, y1):
    n = max(abs(x1 - x0), abs(y1 - y0))
    if n == 0:
        return [(x0, y0)]
    return [(round(x0 + (x1 - x0) * i / n), round(y0 + (y1 - y0) * i / n)) for i in range(n + 1)]


def segments(corners, edges, matrix, width, height):
    clip = [matrix @ [x, y, z, 1] for x, y, z in corners]
    out = []
    for i, j in edges:
        a, b = clip[i], clip[j]
        da, db = a[2] + a[3], b[2] + b[3]
        if da < 0 and db < 0:
            continue
        if da < 0:
            a = a + (b - a) * da / (da - db)
        elif db < 0:
            b = a + (b - a) * da / (da - db)
        out.append([((p[0] / p[3] + 1) * width / 2, (1 - p[1] / p[3]) * height / 2, p[3]) for p in (a, b)])
    return out


def render(corners, faces, spin, yaw, pitch, dist, width, height):
    img = np.full((height, width, 3), (24, 26, 30), np.uint8)
    es = [(f[i - 1], f[i]) for f in faces for i in range(len(f))]
    for a, b in segments(corners, es, matrix_for(spin, yaw, pitch, dist, width, height), width, height):
        k = min(1, max(0.3, 0.62 - 0.22 * ((a[2] + b[2]) / 2 - dist)))
        for x, y in line(int(a[0]), int(a[1]), int(b[0]), int(b[1])):
            if 0 <= x < width and 0 <= y < height:
                img[y, x] = (int(110 * k), int(175 * k), int(240 * k))
    return img
