import numpy as np

from exercises.weights.weights import blend


def interpolate(weights, w, values):
    depth = 1 / blend(weights, 1 / w)
    return depth * np.asarray(blend(weights, (values.T / w).T))
