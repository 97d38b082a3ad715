"""One size. The lesson is README.md, beside this file. Check with `grader check one_size`."""

import numpy as np

RADIUS = 1.5


def one_size(corners: np.ndarray) -> np.ndarray:
    """The corners (V, 3), in the same order, recentred and then scaled so that the farthest is RADIUS away.

    Recentring subtracts the mean corner. One factor scales all three axes, up or down. The corners may lie
    anywhere and be of any size, but are never all the same point. Do not round the result.
    """
    raise NotImplementedError
