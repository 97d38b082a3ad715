"""Fog and digging. The lesson is README.md, beside this file. Check with `grader check landscape`."""

import numpy as np

NEAR, FAR = 0.1, 100.0
CLEAR_DEPTH = 2.0


def fog(picture: np.ndarray, depth: np.ndarray, sky: np.ndarray, start: float, end: float) -> np.ndarray:
    """The picture seen through fog, as a (height, width, 3) uint8 array.

    `picture` and `depth` are as your z-buffer returns them: depth[y, x] is NDC z, from a projection with NEAR
    and FAR, or CLEAR_DEPTH where nothing is drawn. `sky` is a uint8 (red, green, blue). `start` and `end` are
    view depths, with 0 < start < end.

    The fog's thickness is 0 up to a view depth w of `start`, 1 from `end` on, and grows evenly with w in
    between. Each channel moves that share of the way toward the sky's, and drops its fraction. It may be
    1 off. A pixel where nothing is drawn becomes the sky.
    """
    raise NotImplementedError


def pick(blocks: np.ndarray, eye: np.ndarray, direction: np.ndarray) -> tuple[int, int, int] | None:
    """The (x, y, z) index of the first block that a ray meets, or None if it meets none.

    `blocks` is a three-dimensional bool array of any shape. Where blocks[x, y, z] is True, a block fills the
    cube from (x, y, z) to (x + 1, y + 1, z + 1). Outside the array there is only air.

    The ray is eye + t · direction for every t ≥ 0. The eye may be inside or outside the array, and is at most
    100 from any block; if it is inside a block, that is the first. `direction` has any length but 0, and one
    or two of its parts may be 0. No ray just grazes a block: it misses by 0.01, or runs inside for 0.02.
    """
    raise NotImplementedError
