from math import cos, pi, sin


def ring(r, y, n, start=0.0):
    return [(r * sin(start + 2 * pi * j / n), y, r * cos(start + 2 * pi * j / n)) for j in range(n)]


def band(low, high, n):
    return [[low + j, low + (j + 1) % n, high + (j + 1) % n, high + j] for j in range(n)]


def caps(top, n):
    return [list(range(n))[::-1], list(range(top, top + n))]


def sphere(detail):
    n = 2 * detail
    corners, faces = [], []
    for i in range(1, detail):
        a = pi * i / detail - pi / 2
        corners += ring(cos(a), sin(a), n)
    for i in range(detail - 2):
        faces += band(i * n, (i + 1) * n, n)
    south, last = len(corners), len(corners) - n
    for j in range(n):
        faces.append([south, (j + 1) % n, j])
        faces.append([south + 1, last + j, last + (j + 1) % n])
    return [*corners, (0, -1, 0), (0, 1, 0)], faces


def torus(detail):
    n = 2 * detail
    corners, faces = [], []
    for i in range(detail):
        a = 2 * pi * i / detail
        corners += ring(1 + 0.4 * cos(a), 0.4 * sin(a), n)
        faces += band(i * n, (i + 1) % detail * n, n)
    return corners, faces


def cylinder(detail):
    return ring(1, -1, detail) + ring(1, 1, detail), band(0, detail, detail) + caps(detail, detail)


def tower(detail):
    corners, faces = [], caps(4 * detail, 4)
    for i in range(detail + 1):
        corners += ring(0.5, 2 * i / detail, 4, pi / 2 * i / detail)
    for i in range(detail):
        for a, b, c, d in band(4 * i, 4 * i + 4, 4):
            faces += [[a, b, c], [a, c, d]]
    return corners, faces


def staircase(detail):
    corners, faces = [], []
    for k in range(detail):
        t, u = k * pi / 6, (k + 1) * pi / 6
        for y in (0.2 * k, 0.2 * k + 0.14):
            corners += [(r * sin(a), y, r * cos(a)) for r, a in ((1, t), (1, u), (0.25, u), (0.25, t))]
        faces += [[8 * k + i for i in face] for face in band(0, 4, 4) + caps(4, 4)]
    return corners, faces
