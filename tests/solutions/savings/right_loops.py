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


def covered(a, b, c, width, height):
    count = 0
    xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
    for y in range(max(math.floor(min(ys)), 0), min(int(max(ys)) + 1, height)):
        for x in range(max(math.floor(min(xs)), 0), min(int(max(xs)) + 1, width)):
            p = (x + 0.5, y + 0.5)
            sides = edge(b, c, p), edge(c, a, p), edge(a, b, p)
            count += min(sides) >= 0 or max(sides) <= 0
    return count


def savings(spins, yaw, pitch, dist, width, height):
    eye = dist * np.array([math.cos(pitch) * math.sin(yaw), math.sin(pitch), math.cos(pitch) * math.cos(yaw)])
    right = unit(np.cross((0, 1, 0), eye))
    view = np.array([right, np.cross(unit(eye), right), unit(eye)])
    f = 1 / math.tan(math.radians(55) / 2)

    def land(point):
        x, y, z = (view @ (point - eye)).tolist()
        ndc = f / (width / height) * x / -z, f * y / -z
        return (ndc[0] / 2 + 0.5) * width, (0.5 - ndc[1] / 2) * height

    frames = []
    for spin in spins:
        culled = filled = without = 0
        for shape in np.eye(3) * 1.1, ry(0.7) @ rx(0.5) @ np.diag([2.8, 0.42, 0.42]):
            world = [ry(spin) @ rx(spin / 2) @ shape @ corner for corner in CORNERS]
            for face in FACES:
                for k in (1, 2):
                    a, b, c = world[face[0]], world[face[k]], world[face[k + 1]]
                    pixels = covered(land(a), land(b), land(c), width, height)
                    without += pixels
                    if np.cross(b - a, c - a) @ (eye - a) > 0:
                        filled += pixels
                    else:
                        culled += 1
        frames.append({"culled": culled, "filled": filled, "filled_without": without})
    return {name: (min(at[name] for at in frames), max(at[name] for at in frames)) for name in frames[0]}
