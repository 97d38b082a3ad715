import numpy as np

from exercises.weights.weights import blend, weights


def depth_image(triangles, depth_test, width, height):
    def grey(p):
        shares = [np.array(weights(*corners[:, :2], p)) for corners in triangles]
        depths = [0] + [blend(k, t[:, 2]) for k, t in zip(shares, triangles, strict=True) if k.min() >= 0]
        return int(max(depths) if depth_test else depths[-1])

    return [[grey(np.array([x + 0.5, y + 0.5])) for x in range(width)] for y in range(height)]
