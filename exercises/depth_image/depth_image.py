"""Depths as a grey picture. The lesson is README.md, beside this file.

Check with `grader check depth_image`.
"""

import numpy as np


def depth_image(triangles: np.ndarray, depth_test: bool, width: int, height: int) -> np.ndarray:
    """The depth buffer after drawing the triangles in order, as a uint8 array of shape (height, width).

    `triangles` (N, 3, 3) holds each corner's x and y in pixels, with y running down, and its z from 0 to 255.
    Larger z is nearer. The buffer starts at 0. A triangle covers each pixel whose centre, (x + 0.5, y + 0.5),
    is inside it, and its z there is blended from the corners with the centre's weights. With `depth_test`, z
    is stored only if it is larger than what is there; without, it is always stored. A pixel's grey is its
    depth with the fraction dropped, give or take one level; one that nothing covers is exactly 0.

    N may be 0. Each triangle has some area, may wind either way, and may lie partly outside the picture.
    """
    raise NotImplementedError
