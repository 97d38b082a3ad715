from math import cos, sin

import numpy as np


def rotation_x(a):
    return np.array([[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]])


def rotation_y(a):
    return np.array([[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]])


def rotation_z(a):
    return np.array([[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def scale(x, y, z):
    return np.diag([x, y, z, 1])


def translation(x, y, z):
    m = np.eye(4)
    m[:3, 3] = x, y, z
    return m


def transform(m, point):
    return m @ np.append(point, 1)


def model_matrix(size, tilt, turn, position):
    return translation(*position) @ rotation_y(turn) @ rotation_x(tilt) @ scale(*size)
