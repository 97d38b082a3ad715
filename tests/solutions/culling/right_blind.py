import numpy as np


def faces_eye(a, b, c, eye):
    n = np.cross(b - a, c - a)
    n /= np.linalg.norm(n)
    d = eye - np.mean([a, b, c], axis=0)
    d /= np.linalg.norm(d)
    return n @ d > 0


def is_front(a, b, c):
    return np.linalg.det([b - a, c - a]) < 0
