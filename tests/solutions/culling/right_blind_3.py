import numpy as np


def faces_eye(a, b, c, eye):
    n = np.cross(b - a, c - a)
    centre = (a + b + c) / 3
    return np.dot(n, eye - centre) > 0


def is_front(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) < 0
