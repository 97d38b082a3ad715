import numpy as np


def interpolate(weights, w, values):
    """Multiplying through by all three w leaves a single division."""
    (u0, u1, u2), (w0, w1, w2), (a, b, c) = map(np.float32, (weights, w, values))
    k0, k1, k2 = u0 * w1 * w2, u1 * w2 * w0, u2 * w0 * w1
    return a + (k1 * (b - a) + k2 * (c - a)) / (k0 + k1 + k2)
