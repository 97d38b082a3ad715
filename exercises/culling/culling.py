"""Back faces. The lesson is README.md, beside this file. Check with `grader check culling`."""

import numpy as np


def faces_eye(a: np.ndarray, b: np.ndarray, c: np.ndarray, eye: np.ndarray) -> bool:
    """True if the eye sees the front of the triangle: the side from which a, b, c run counterclockwise.

    Each argument is an (x, y, z) point in the right-handed world. The triangle may be of any size, and
    its corners are never in a line. When the eye lies exactly in its plane, the answer is False.
    """
    raise NotImplementedError


def is_front(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> bool:
    """True if a triangle that has landed on the picture shows its front: edge(a, b, c) is negative.

    Each corner is an unrounded (x, y) position, with y growing downward. It may lie off the picture, and the
    triangle may be far smaller than a pixel. For corners exactly in a line the answer is False.
    """
    raise NotImplementedError
