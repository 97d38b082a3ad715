import numpy as np


def affine(linear, move=(0, 0, 0)):
    return np.vstack([np.column_stack([linear, move]), [0, 0, 0, 1]])


def about(axis, a):
    k = np.cross(np.eye(3), axis)
    return np.eye(3) + np.sin(a) * k + (1 - np.cos(a)) * k @ k


def rotation_x(a):
    return affine(about((1, 0, 0), a))


def rotation_y(a):
    return affine(about((0, 1, 0), a))


def rotation_z(a):
    return affine(about((0, 0, 1), a))


def scale(x, y, z):
    return affine(np.diag([x, y, z]))


def translation(x, y, z):
    return affine(np.eye(3), (x, y, z))


def transform(m, point):
    return [sum(entry * part for entry, part in zip(row, [*point, 1], strict=True)) for row in m]


def model_matrix(size, tilt, turn, position):
    return affine(about((0, 1, 0), turn) @ about((1, 0, 0), tilt) * size, position)
