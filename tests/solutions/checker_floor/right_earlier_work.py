import numpy as np

from exercises.interpolation.interpolation import interpolate
from exercises.weights.weights import weights

BACKGROUND, LIGHT, DARK = (24, 26, 30), (230, 220, 200), (60, 90, 130)


def draw(triangles, w, uv, width, height):
    def color(p):
        for i, corners in enumerate(triangles):
            shares = np.array(weights(*corners, p))
            if shares.min() >= 0:
                u, v = interpolate(shares, w[i], uv[i])
                return LIGHT if (u % 2 < 1) == (v % 2 < 1) else DARK
        return BACKGROUND

    return [[color(np.array([x + 0.5, y + 0.5])) for x in range(width)] for y in range(height)]
