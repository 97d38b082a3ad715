import numpy as np


def edge(a, b, p):
    return np.linalg.det([b - a, p - a])


def inside(a, b, c, p):
    corners = np.vstack([np.column_stack([a, b, c]), np.ones(3)])
    shares = np.linalg.inv(corners) @ np.append(p, 1)
    return np.all(shares >= 0)
