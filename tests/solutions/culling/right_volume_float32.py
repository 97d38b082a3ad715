import numpy as np


def faces_eye(a, b, c, eye):
    p, q, r = np.float32([a, b, c]) - np.float32(eye)
    return bool(np.cross(p, q) @ r < 0)


def is_front(a, b, c):
    x, y = np.float32([a, b, c]).T
    return bool(x @ np.roll(y, -1) < y @ np.roll(x, -1))
