import numpy as np


def interpolate(weights, w, values):
    weights, w, values = np.float32(weights), np.float32(w), np.float32(values)
    k = weights / w
    k /= k.sum()
    return k @ values
