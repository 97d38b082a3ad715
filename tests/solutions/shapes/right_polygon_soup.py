"""Faces made from points and welded afterwards: a subdivided octahedron, an antiprism, and curved steps."""

from itertools import pairwise, product
from math import cos, hypot, pi, sin


def weld(polygons):
    index = {}
    faces = [[index.setdefault(tuple(round(x, 6) for x in p), len(index)) for p in at] for at in polygons]
    return list(index), faces


def at(r, y, angle):
    return r * sin(angle), y, r * cos(angle)


def sphere(detail):
    polygons = []
    for sx, sy, sz in product((1, -1), repeat=3):
        for i, j in product(range(detail), repeat=2):
            for steps in ((0, 0), (1, 0), (0, 1)), ((1, 0), (1, 1), (0, 1)):
                points = [(i + u, j + v, detail - i - u - j - v) for u, v in steps]
                if min(p[2] for p in points) >= 0:
                    moved = [(sx * x, sy * y, sz * z) for x, y, z in points][:: sx * sy * sz]
                    polygons.append([[x / hypot(*p) for x in p] for p in moved])
    return weld(polygons)


def torus(detail):
    def point(i, j):
        return at(1 + 0.4 * sin(pi * i / detail), -0.4 * cos(pi * i / detail), pi * j / detail)

    cells = product(range(2 * detail), repeat=2)
    return weld([point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j)] for i, j in cells)


def between(low, high):
    for j in range(len(low)):
        yield low[j - 1], low[j], high[j - 1]
        yield low[j], high[j], high[j - 1]


def cylinder(detail):
    low, high = ([at(1, y, (2 * j + y / 2) * pi / detail) for j in range(detail)] for y in (-1, 1))
    return weld([low[::-1], high, *between(low, high)])


def tower(detail):
    floors = [
        [at(0.5, 2 * i / detail, (j + i / detail) * pi / 2) for j in range(4)] for i in range(detail + 1)
    ]
    return weld(
        [floors[0][::-1], floors[-1], *(wall for pair in pairwise(floors) for wall in between(*pair))]
    )


def staircase(detail):
    polygons = []
    for k in reversed(range(detail)):
        arc = [(k + part / 3) * pi / 6 for part in range(4)]
        outline = [(1, a) for a in arc] + [(0.25, a) for a in arc[::-1]]
        low, high = ([at(r, 0.2 * k + up, a) for r, a in outline] for up in (0, 0.14))
        polygons += [low[::-1], high, *between(low, high)]
    return weld(polygons)
