import numpy as np


def identity():
    return np.eye(4, dtype=np.float32)


def turning(i, j, a):
    m, a = identity(), np.float32(a)
    m[i, i] = m[j, j] = np.cos(a)
    m[j, i], m[i, j] = np.sin(a), -np.sin(a)
    return m


def rotation_x(a):
    return turning(1, 2, a)


def rotation_y(a):
    return turning(2, 0, a)


def rotation_z(a):
    return turning(0, 1, a)


def scale(x, y, z):
    return identity() * np.float32([x, y, z, 1])


def translation(x, y, z):
    return np.float32([[1, 0, 0, x], [0, 1, 0, y], [0, 0, 1, z], [0, 0, 0, 1]])


def transform(m, point):
    return np.float32(m[:, :3]) @ np.float32(point) + np.float32(m[:, 3])


def model_matrix(size, tilt, turn, position):
    m = identity()
    for step in scale(*size), rotation_x(tilt), rotation_y(turn), translation(*position):
        m = step @ m
    return m
