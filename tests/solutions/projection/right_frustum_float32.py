import numpy as np


def perspective(fov_y, aspect, near, far):
    fov_y, aspect, n, f = np.float32([fov_y, aspect, near, far])
    top = n * np.tan(fov_y / 2)
    right = top * aspect
    rows = [n / right, 0, 0, 0], [0, n / top, 0, 0], [0, 0, (n + f) / (n - f), 2 * n * f / (n - f)]
    return np.array([*rows, [0, 0, -1, 0]], np.float32)


def to_pixel(clip, width, height):
    viewport = np.float32([[width / 2, 0, 0, width / 2], [0, -height / 2, 0, height / 2]])
    return viewport @ np.float32(clip) / np.float32(clip[3])
