import math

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


CORNERS = np.array(
    [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)],
    float,
)
FACES = [(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)]
LIGHT = np.array((-0.4, 0.7, 0.6))


def rx(a):
    c, s = math.cos(a), math.sin(a)
    return np.array([[1, 0, 0], [0, c, -s], [0, s, c]])


def ry(a):
    c, s = math.cos(a), math.sin(a)
    return np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]])


def unit(v):
    return v / np.linalg.norm(v)


def scene(spin, yaw, pitch, dist, cull, width, height):
    eye = dist * np.array([math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)])
    back = unit(eye)
    right = unit(np.cross((0, 1, 0), back))
    view = np.array([right, np.cross(back, right), back])
    f = 1 / math.tan(math.radians(55) / 2)
    aspect = width / height

    def land(p):
        v = view @ (p - eye)
        w = -v[2]
        nx, ny, nz = f / aspect * v[0] / w, f * v[1] / w, (100.1 - 20 / w) / 99.9
        return [(nx + 1) / 2 * width, (1 - ny) / 2 * height, nz]

    turn = ry(spin) @ rx(spin / 2)
    boxes = [
        (np.eye(3) * 1.1, (90, 150, 240)),
        (ry(0.7) @ rx(0.5) @ np.diag([2.8, 0.42, 0.42]), (235, 140, 60)),
    ]
    out = []
    for shape, base in boxes:
        local = CORNERS @ shape.T
        world = local @ turn.T
        for q in FACES:
            for i, j, k in ((q[0], q[1], q[2]), (q[0], q[2], q[3])):
                a, b, c = world[i], world[j], world[k]
                t = np.array([land(a), land(b), land(c)])
                n = np.cross(b - a, c - a)
                if cull and n @ (eye - a) <= 0:
                    continue
                light = 0.25 + 0.75 * max(0, unit(n) @ unit(LIGHT))
                out.append((t, [int(v * light) for v in base]))
    return out


def count(t, width, height):
    return grid(t, width, height)[0].sum()


def savings(spins, yaw, pitch, dist, width, height):
    rows = []
    for spin in spins:
        every = scene(spin, yaw, pitch, dist, False, width, height)
        front = scene(spin, yaw, pitch, dist, True, width, height)
        culled = 24 - len(front)
        filled = sum(count(t, width, height) for t, _ in front)
        without = sum(count(t, width, height) for t, _ in every)
        rows.append((culled, filled, without))
    names = ("culled", "filled", "filled_without")
    return {name: (min(col), max(col)) for name, col in zip(names, zip(*rows, strict=True), strict=True)}
