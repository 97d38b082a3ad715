import math

import numpy as np

CORNERS = [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]
FACES = [(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)]


def rx(a):
    return np.array([[1, 0, 0], [0, math.cos(a), -math.sin(a)], [0, math.sin(a), math.cos(a)]])


def ry(a):
    return np.array([[math.cos(a), 0, math.sin(a)], [0, 1, 0], [-math.sin(a), 0, math.cos(a)]])


def unit(v):
    return np.array(v) / np.linalg.norm(v)


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def render(spin, yaw, pitch, dist, method, cull, width, height):
    eye = dist * np.array([math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)])
    right = unit(np.cross((0, 1, 0), eye))
    view = np.array([right, np.cross(unit(eye), right), unit(eye)])
    f = 1 / math.tan(math.radians(55) / 2)

    def land(point):
        x, y, z = (view @ (point - eye)).tolist()
        ndc = f / (width / height) * x / -z, f * y / -z, (-100.1 / 99.9 * z - 20 / 99.9) / -z
        return (ndc[0] / 2 + 0.5) * width, (0.5 - ndc[1] / 2) * height, ndc[2]

    model = ry(spin) @ rx(spin / 2)
    bar = ry(0.7) @ rx(0.5) @ np.diag([2.8, 0.42, 0.42])
    todo = []
    for shape, color in [(np.eye(3) * 1.1, (90, 150, 240)), (bar, (235, 140, 60))]:
        for face in FACES:
            for k in (1, 2):
                a, b, c = (model @ shape @ CORNERS[i] for i in (face[0], face[k], face[k + 1]))
                normal = np.cross(b - a, c - a)
                if cull and normal @ (eye - a) <= 0:
                    continue
                light = 0.25 + 0.75 * max(0, unit(normal) @ unit((-0.4, 0.7, 0.6)))
                todo.append(([land(a), land(b), land(c)], [int(channel * light) for channel in color]))
    if method == "painter":
        todo.sort(key=lambda item: sum(corner[2] for corner in item[0]), reverse=True)

    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    depth = np.full((height, width), 2.0)
    for (a, b, c), color in todo:
        area = edge(a, b, c)
        if abs(area) < 1e-6:
            continue
        xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
        for y in range(max(int(min(ys)), 0), min(int(max(ys)) + 1, height)):
            for x in range(max(int(min(xs)), 0), min(int(max(xs)) + 1, width)):
                p = (x + 0.5, y + 0.5)
                u, v, w = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
                z = u * a[2] + v * b[2] + w * c[2]
                if min(u, v, w) >= 0 and (method != "zbuffer" or z < depth[y, x]):
                    picture[y, x], depth[y, x] = color, z
    return picture
