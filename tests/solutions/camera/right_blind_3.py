import cmath
import math


def orbit_eye(yaw, pitch, dist):
    v = cmath.rect(dist, pitch)
    h = cmath.rect(v.real, yaw)
    return [h.imag, v.imag, h.real]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def unit(v):
    return [k / math.hypot(*v) for k in v]


def look_at(eye, target, up):
    b = [e - t for e, t in zip(eye, target, strict=False)]
    r = cross(up, b)
    u = cross(b, r)
    axes = [unit(r), unit(u), unit(b)]
    return [[*v, -sum(i * j for i, j in zip(v, eye, strict=False))] for v in axes] + [[0, 0, 0, 1]]
