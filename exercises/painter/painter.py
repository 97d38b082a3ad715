"""The painter's method. The lesson is README.md, beside this file. Check with `grader check painter`."""

import numpy as np

BACKGROUND = (24, 26, 30)


def draw(triangles: np.ndarray, colors: np.ndarray, width: int, height: int) -> np.ndarray:
    """Paint whole triangles over each other, farthest first, with no depth test. Return the picture.

    triangles  (N, 3, 3): three corners each, of pixel x, pixel y and NDC z. y runs down. z is from -1 to 1,
               and larger is farther. N may be 0.
    colors     (N, 3) uint8: each triangle's red, green and blue, to be used as they are.
    picture    (height, width, 3) uint8, BACKGROUND where nothing is drawn.

    A triangle is as far as the mean z of its three corners. Equal means may be drawn in either order.

    A triangle covers pixel (x, y) when the centre, (x + 0.5, y + 0.5), is inside; on an edge, either choice
    passes. Triangles wind either way, and may lie partly or wholly off the picture. One with
    |edge(a, b, c)| < 1e-6 draws nothing.
    """
    raise NotImplementedError
