import math

import numpy as np


def perspective(fov_y, aspect, near, far):
    f = 1 / math.tan(fov_y / 2)
    A = -(far + near) / (far - near)
    B = -2 * far * near / (far - near)
    return np.array([[f / aspect, 0, 0, 0], [0, f, 0, 0], [0, 0, A, B], [0, 0, -1, 0]])


def to_pixel(clip, width, height):
    x, y = clip[0] / clip[3], clip[1] / clip[3]
    return (x + 1) / 2 * width, (1 - y) / 2 * height
