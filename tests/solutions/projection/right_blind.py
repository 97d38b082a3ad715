import numpy as np


def perspective(fov_y, aspect, near, far):
    fov_y, aspect, n, f = np.float32([fov_y, aspect, near, far])
    top = n * np.tan(fov_y / 2)
    right = top * aspect
    squash = np.float32([[n, 0, 0, 0], [0, n, 0, 0], [0, 0, n + f, n * f], [0, 0, -1, 0]])
    ortho = np.float32(
        [[1 / right, 0, 0, 0], [0, 1 / top, 0, 0], [0, 0, -2 / (f - n), -(f + n) / (f - n)], [0, 0, 0, 1]]
    )
    return ortho @ squash


def to_pixel(clip, width, height):
    port = np.float32([[width / 2, 0, 0, width / 2], [0, -height / 2, 0, height / 2]])
    return list(port @ np.float32(clip) / (np.float32(clip[3]) + 1e-8))
