import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def weights(a, b, c, p):
    t = edge(a, b, c)
    return np.array([edge(b, c, p), edge(c, a, p), edge(a, b, p)]) / t


def blend(weights, values):
    return weights @ values
