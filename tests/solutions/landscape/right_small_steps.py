import math

import numpy as np


def fog(picture, depth, sky, start, end):
    w = np.where(depth == 2, np.inf, 2 / (10.01 - 9.99 * depth))
    thickness = np.interp(w, (start, end), (0, 1))[..., None]
    return np.rint(picture * (1 - thickness) + sky * thickness)


def pick(blocks, eye, direction):
    (x, y, z), (dx, dy, dz) = eye.tolist(), (direction / np.linalg.norm(direction) * 0.01).tolist()
    solid = set(map(tuple, np.argwhere(blocks).tolist()))
    for _ in range(10_000):
        cell = math.floor(x), math.floor(y), math.floor(z)
        if cell in solid:
            return list(cell)
        x, y, z = x + dx, y + dy, z + dz
    return None
