import numpy as np


def edge(a, b, p):
    (ax, ay), (bx, by), (px, py) = np.float32([a, b, p])
    return ax * by - bx * ay + bx * py - px * by + px * ay - ax * py


def inside(a, b, c, p):
    u, v, q = np.float32([b, c, p]) - np.float32(a)
    scale = 1 / ((u @ u) * (v @ v) - (u @ v) ** 2)
    s = ((v @ v) * (q @ u) - (u @ v) * (q @ v)) * scale
    t = ((u @ u) * (q @ v) - (u @ v) * (q @ u)) * scale
    return s >= 0 and t >= 0 and s + t <= 1
