import numpy as np


def weights(a, b, c, p):
    corners = np.array([[a[0], b[0], c[0]], [a[1], b[1], c[1]], [1, 1, 1]], np.float32)
    return np.linalg.inv(corners) @ np.array([p[0], p[1], 1], np.float32)


def blend(weights, values):
    return weights.astype(np.float32) @ values.astype(np.float32)
