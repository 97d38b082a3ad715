import numpy as np


def perspective(fov_y, aspect, near, far):
    a, b = np.linalg.solve([[-near, 1], [-far, 1]], [-near, far])
    cot = np.cos(fov_y / 2) / np.sin(fov_y / 2)
    return [[cot / aspect, 0, 0, 0], [0, cot, 0, 0], [0, 0, a, b], [0, 0, -1, 0]]


def to_pixel(clip, width, height):
    x, y, _, w = clip.tolist()
    return [width * (w + x) / (2 * w), height - height * (w + y) / (2 * w)]
