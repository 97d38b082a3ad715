import numpy as np


def weights(a, b, c, p):
    u, v, q = b - a, c - a, p - a
    uu, uv, vv, qu, qv = u @ u, u @ v, v @ v, q @ u, q @ v
    denominator = uu * vv - uv * uv
    beta = (vv * qu - uv * qv) / denominator
    gamma = (uu * qv - uv * qu) / denominator
    return [1 - beta - gamma, beta, gamma]


def blend(weights, values):
    return np.tensordot(weights, values, axes=1)
