"""Grids of triangles, turning the other way from another start, with caps fanned from their middles."""

import numpy as np


def lathe(radius, y, n, twist=0.0, ends=None):
    angle = 0.3 + np.linspace(0, 2 * np.pi, n, endpoint=False) + np.reshape(twist, (-1, 1))
    radius, y = np.reshape(radius, (-1, 1)), np.reshape(y, (-1, 1))
    grid = np.stack(np.broadcast_arrays(radius * np.cos(angle), y, radius * np.sin(angle)), axis=-1)
    corners = grid.reshape(-1, 3)
    a = np.arange(len(corners)).reshape(-1, n)
    if ends is None:
        a = np.vstack([a, a[:1]])
    b = np.roll(a, -1, axis=1)
    faces = [np.stack([a[:-1], a[1:], b[1:]], axis=-1), np.stack([a[:-1], b[1:], b[:-1]], axis=-1)]
    if ends is not None:
        faces.append(np.stack([a[0], b[0], np.full(n, len(corners))], axis=-1))
        faces.append(np.stack([b[-1], a[-1], np.full(n, len(corners) + 1)], axis=-1))
        corners = np.vstack([corners, [(0, end, 0) for end in ends]])
    return corners.astype(np.float32), np.vstack([part.reshape(-1, 3) for part in faces])


def sphere(detail):
    down = np.linspace(0, np.pi, detail + 1)[1:-1]
    return lathe(np.sin(down), -np.cos(down), detail, ends=(-1, 1))


def torus(detail):
    tube = np.linspace(0, 2 * np.pi, detail, endpoint=False)
    return lathe(1 + 0.4 * np.cos(tube), 0.4 * np.sin(tube), detail)


def cylinder(detail):
    return lathe(1, [-1, 1], 2 * detail, ends=(-1, 1))


def tower(detail):
    share = np.linspace(0, 1, detail + 1)
    return lathe(0.5, 2 * share, 4, share * np.pi / 2, ends=(0, 2))


def staircase(detail):
    box = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
    k, out, up, on = np.indices((detail, 2, 2, 2)).reshape(4, -1)
    radius, angle = 0.25 + 0.75 * out, np.radians(30 * (k + on)) + 1
    corners = np.column_stack([radius * np.cos(angle), 0.2 * k + 0.14 * up, radius * np.sin(angle)])
    return corners.astype(np.float32), np.vstack([box + 8 * step for step in range(detail)])
