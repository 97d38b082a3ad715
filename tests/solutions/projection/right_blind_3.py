import math

import numpy as np


def perspective(fov_y, aspect, near, far):
    t = near * math.tan(fov_y / 2)
    squash = np.array([[near, 0, 0, 0], [0, near, 0, 0], [0, 0, near + far, near * far], [0, 0, -1, 0]])
    ortho = np.diag([1 / (t * aspect), 1 / t, -2 / (far - near), 1])
    ortho[2, 3] = -(far + near) / (far - near)
    return ortho @ squash


def to_pixel(clip, width, height):
    clip /= clip[3]
    return float(width / 2 + clip[0] * width / 2), float(height - (clip[1] + 1) * height / 2)
