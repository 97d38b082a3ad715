"""Flat shading. The lesson is README.md, beside this file. Check with `grader check shading`."""

import numpy as np

AMBIENT = 0.25
# The direction toward the light in the course's scenes. The cases use other lights too.
LIGHT = (-0.4, 0.7, 0.6)


def lambert(color: np.ndarray, normal: np.ndarray, light: np.ndarray) -> np.ndarray:
    """The colour of a lit face: three whole numbers from 0 to 255, as an array, a tuple or a list.

    `color` is the face's own (red, green, blue), a uint8 array. `normal` points out of the face and `light`
    points toward the light. Both are (x, y, z) arrays of any length but 0.

    The brightness is AMBIENT plus (1 - AMBIENT) times the cosine of the angle between the two, where a
    negative cosine counts as 0. Multiply each channel by it and drop the fraction. A channel may be 1 off.
    """
    raise NotImplementedError
