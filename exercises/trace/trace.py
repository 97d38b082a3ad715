"""One corner's journey. The lesson is README.md, beside this file. Check with `grader check trace`."""

from typing import Any

import numpy as np


def trace(
    corner: np.ndarray, model: np.ndarray, view: np.ndarray, projection: np.ndarray, width: int, height: int
) -> dict[str, Any]:
    """Follow the model-space corner (x, y, z) to a picture of this size, and return a dict of four stages.

        "view"   3 numbers: the corner after `model` and then `view`
        "clip"   4 numbers: that point after `projection`
        "ndc"    3 numbers: clip x, y and z, divided by w
        "pixel"  2 whole numbers: the position (x, y) on the picture, each rounded to the nearest

    Each is a flat array, a tuple or a list.

    The matrices are 4×4 and multiply columns. `projection` is a perspective one, with near 0.1 and any far.
    NDC (-1, 1) is at position (0, 0), and NDC (1, -1) at (width, height). Only "pixel" is rounded, and no
    case lands on a half.

    When the corner is short of the near plane (clip z + w < 0, which is the same as w < 0.1), "ndc" and
    "pixel" are None. No case lies on that plane, and no other plane counts: a corner beside the picture or
    past the far plane has all four, and its pixel may be negative.
    """
    raise NotImplementedError
