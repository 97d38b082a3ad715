import numpy as np


def fill(a, b, c, width, height):
    corners = np.array([[*a, 1], [*b, 1], [*c, 1]])
    if abs(np.linalg.det(corners)) < 1e-6:
        return np.zeros((height, width), bool)
    xs, ys = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
    shares = np.dstack([xs, ys, np.ones_like(xs)]) @ np.linalg.inv(corners)
    return (shares >= 0).all(axis=2)
