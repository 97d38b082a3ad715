"""The z-buffer. The lesson is README.md, beside this file. Check with `grader check zbuffer`."""

import numpy as np

BACKGROUND = (24, 26, 30)
CLEAR_DEPTH = 2.0


def draw(triangles: np.ndarray, colors: np.ndarray, width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw the triangles so that each pixel shows the nearest one. Return (picture, depth).

    triangles  (N, 3, 3): three corners each, of pixel x, pixel y and NDC z. y runs down. z is from -1 to 1,
               and smaller is nearer. N may be 0.
    colors     (N, 3) uint8: each triangle's red, green and blue, to be used as they are.
    picture    (height, width, 3) uint8, BACKGROUND where nothing is drawn.
    depth      (height, width) floats: the z of what each pixel shows, CLEAR_DEPTH where nothing is drawn.

    A triangle covers pixel (x, y) when the centre, (x + 0.5, y + 0.5), is inside; on an edge, either choice
    passes. Its z there is its corners' z, blended by the centre's weights. At equal z, the triangle that is
    earlier in the list keeps the pixel.

    Triangles wind either way, and may lie partly or wholly off the picture. One with |edge(a, b, c)| < 1e-6
    draws nothing.
    """
    raise NotImplementedError
