"""Cutting faces into triangles. The lesson is README.md, beside this file. Check with `grader check fans`."""

import numpy as np


def fan(face: list[int]) -> list[tuple[int, int, int]]:
    """The n - 2 triangles of a face, which is a list of n >= 3 corner numbers.

    Each triangle is three of those numbers: the face's first, then two that follow one another in the face,
    in that order. The triangles come in order round the face too, beginning with its first three corners.
    """
    raise NotImplementedError


def good_starts(polygon: np.ndarray) -> list[int]:
    """The indices of the corners whose fan covers the polygon and nothing outside it, smallest first.

    `polygon` has shape (n, 2), with n >= 3: the (x, y) of each corner, in order round the outline. It may
    wind either way. Its outline does not cross itself, and no three of its corners are in a line. The list is
    empty if no corner will do.
    """
    raise NotImplementedError
