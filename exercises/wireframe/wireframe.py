"""A wireframe. The lesson is README.md, beside this file. Check with `grader check wireframe`."""

import math

import numpy as np

FOV, NEAR, FAR = math.radians(60), 0.1, 100
BACKGROUND = (24, 26, 30)
EDGE_COLOR = (110, 175, 240)


def line(x0: int, y0: int, x1: int, y1: int) -> list[tuple[int, int]]:
    """The (x, y) pixels of the line from pixel (x0, y0) to pixel (x1, y1), both included, in any order.

    There is one for each step along the longer axis: the one nearest to the true line, or either at a tie.
    The line may run in any direction, its ends may be one pixel, and coordinates may be negative.
    """
    raise NotImplementedError


def segments(
    corners: np.ndarray, edges: list[list[int]], matrix: np.ndarray, width: int, height: int
) -> list[np.ndarray]:
    """What the near plane leaves of each edge, on the picture: [(x, y, w), (x, y, w)] for each, unrounded.

    `corners` is (V, 3), each edge is a pair of indices into it, and the 4×4 `matrix` takes (x, y, z, 1) to
    clip space. Keep the part of an edge where z + w ≥ 0, and leave out an edge that has none. Clip against no
    other plane. An end's x and y are as `to_pixel` gives them, and its w is the clip-space w, after the cut.
    Keep the edges' order, and the order of each one's two ends. Return nested lists, tuples or arrays.
    """
    raise NotImplementedError


def render(
    corners: np.ndarray,
    faces: list[list[int]],
    spin: float,
    yaw: float,
    pitch: float,
    dist: float,
    width: int,
    height: int,
) -> np.ndarray:
    """The mesh's edges on BACKGROUND, as a (height, width, 3) uint8 picture. Angles are in radians.

    The corners (V, 3) are used as given, and turned by rotation_y(spin) @ rotation_x(0.4 * spin). The camera
    is at orbit_eye(yaw, pitch, dist) and looks at the origin with +y up, through FOV, NEAR and FAR. It may be
    inside the mesh. Each side of each face is cut as in `segments`, and drawn as a `line` between the pixels
    that hold its ends, in any order, leaving out the pixels that are off the picture. Nothing else is drawn.

    A segment's colour is EDGE_COLOR times 0.62 - 0.22 * (w - dist), with that factor kept between 0.3 and 1
    and each channel truncated. w is the mean of its two ends' w, after the cut.
    """
    raise NotImplementedError
