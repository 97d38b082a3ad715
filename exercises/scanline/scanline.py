"""Filling by rows. The lesson is README.md, beside this file. Check with `grader check scanline`."""

import numpy as np


def runs(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> list[tuple[int, int, int]]:
    """The pixels that the triangle a, b, c covers, as a list of runs (y, start, stop) in whole numbers.

    A run holds the pixels of row y from column `start` up to, but not including, column `stop`. A pixel is
    covered when its centre, (x + 0.5, y + 0.5), is inside the triangle; one on the outline may go either way.
    Give one run at most for each row, in any order, and none that reaches outside the picture. A row with no
    pixels may be left out, or given a run with stop <= start.

    Each corner is an (x, y) array in pixels, with y running down. The corners come in any order and are never
    in a line. The triangle may have a level or an upright edge, and may lie partly or wholly off the picture.
    """
    raise NotImplementedError
