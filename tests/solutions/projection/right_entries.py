import math

import numpy as np


def perspective(fov_y, aspect, near, far):
    f = 1 / math.tan(fov_y / 2)
    m = np.zeros((4, 4))
    m[0, 0] = f / aspect
    m[1, 1] = f
    m[2, 2] = -(far + near) / (far - near)
    m[2, 3] = -2 * far * near / (far - near)
    m[3, 2] = -1
    return m


def to_pixel(clip, width, height):
    x, y = clip[0] / clip[3], clip[1] / clip[3]
    return (x / 2 + 0.5) * width, (0.5 - y / 2) * height
