import numpy as np


def clip_triangle(a, b, c):
    v = np.float32([a, b, c])
    d = v @ np.float32([0, 0, 1, 1])
    ring = []
    for i in range(3):
        if (d[i - 1] > -1e-6) != (d[i] > -1e-6):
            t = d[i - 1] / (d[i - 1] - d[i] + 1e-9)
            ring.append((1 - t) * v[i - 1] + t * v[i])
        if d[i] > -1e-6:
            ring.append(v[i])
    return np.array([[np.mean(ring, axis=0), ring[i - 1], ring[i]] for i in range(len(ring))])
