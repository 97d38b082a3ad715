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


CORNERS = np.array(
    [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)],
    float,
)
FACES = [(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)]
CUBE_COLOR = (90, 150, 240)
BAR_COLOR = (235, 140, 60)
FOV_Y = math.radians(55)
NEAR, FAR = 0.1, 100.0
AMBIENT = 0.25
LIGHT = (-0.4, 0.7, 0.6)


def unit(v):
    v = np.asarray(v)
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def rx(t):
    return np.array([[1, 0, 0], [0, math.cos(t), -math.sin(t)], [0, math.sin(t), math.cos(t)]])


def ry(t):
    return np.array([[math.cos(t), 0, math.sin(t)], [0, 1, 0], [-math.sin(t), 0, math.cos(t)]])


def render(spin, yaw, pitch, dist, method, cull, width, height):
    eye = dist * np.array([math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)])
    back = unit(eye)
    side = unit(np.cross((0, 1, 0), back))
    up = np.cross(back, side)
    view = np.eye(4)
    view[:3, :3] = side, up, back
    view[:3, 3] = -view[:3, :3] @ eye
    f = 1 / math.tan(FOV_Y / 2)
    proj = np.array(
        [
            [f / (width / height), 0, 0, 0],
            [0, f, 0, 0],
            [0, 0, (FAR + NEAR) / (NEAR - FAR), 2 * FAR * NEAR / (NEAR - FAR)],
            [0, 0, -1, 0],
        ]
    )
    turn = ry(spin) @ rx(spin / 2)
    items = []
    for shape, base in (
        (np.eye(3) * 1.1, CUBE_COLOR),
        (ry(0.7) @ rx(0.5) @ np.diag([2.8, 0.42, 0.42]), BAR_COLOR),
    ):
        world = [turn @ shape @ p for p in CORNERS]
        for i, j, k, toward in FACES:
            for tri in ((i, j, k), (i, k, toward)):
                a, b, c = (world[m] for m in tri)
                n = unit(np.cross(b - a, c - a))
                if cull and n @ (eye - a) <= 0:
                    continue
                t = []
                for p in (a, b, c):
                    cx, cy, cz, cw = proj @ view @ np.append(p, 1)
                    t.append(((cx / cw / 2 + 0.5) * width, (0.5 - cy / cw / 2) * height, cz / cw))
                level = AMBIENT + (1 - AMBIENT) * max(0, n @ unit(LIGHT))
                items.append((t, [int(ch * level) for ch in base]))
    if method == "painter":
        items.sort(key=lambda it: sum(p[2] for p in it[0]) / 3, reverse=True)
    picture = np.full((height, width, 3), BACKGROUND, np.uint8)
    depth = np.full((height, width), 2.0)
    for t, col in items:
        for x, y, wa, wb, wc in cover(t, width, height):
            z = wa * t[0][2] + wb * t[1][2] + wc * t[2][2]
            if method != "zbuffer" or z < depth[y, x]:
                depth[y, x] = z
                picture[y, x] = col
    return picture
