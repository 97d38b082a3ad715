import numpy as np


def rot(i, j, a):
    m = np.eye(4)
    m[i, i] = m[j, j] = np.cos(a)
    m[j, i], m[i, j] = np.sin(a), -np.sin(a)
    return m


def rotation_x(a):
    return rot(1, 2, a)


def rotation_y(a):
    return rot(2, 0, a)


def rotation_z(a):
    return rot(0, 1, a)


def scale(x, y, z):
    return np.diag([x, y, z, 1])


def translation(x, y, z):
    m = np.identity(4)
    m[:3, 3] = x, y, z
    return m


def transform(m, point):
    return m @ np.append(point, 1)


def model_matrix(size, tilt, turn, position):
    return translation(*position) @ rotation_y(turn) @ rotation_x(tilt) @ scale(*size)
