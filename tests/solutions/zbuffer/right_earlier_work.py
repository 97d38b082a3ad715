import numpy as np

from exercises.fill.fill import fill
from exercises.weights.weights import blend, weights


def draw(triangles, colors, width, height):
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    depth = np.full((height, width), 2.0)
    for triangle, color in zip(triangles, colors, strict=True):
        a, b, c = triangle[:, :2]
        for y, x in np.argwhere(fill(a, b, c, width, height)):
            z = blend(np.array(weights(a, b, c, np.array([x + 0.5, y + 0.5]))), triangle[:, 2])
            if z < depth[y, x]:
                picture[y, x], depth[y, x] = color, z
    return picture, depth
